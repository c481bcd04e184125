"""What many seasons and winters make of a league, as a table."""

from collections.abc import Sequence

from fnexx.common.i18n import N_, _
from fnexx.common.table import Column, Row, Table
from fnexx.season.sampling import Sample

_FIGURES = {
    "strength_at_start": N_("Mean driver + chassis + engine, at the start"),
    "strength_at_end": N_("The same, in the last season"),
    "strength_lowest": N_("The same, in the weakest season"),
    "strength_highest": N_("The same, in the strongest season"),
    "spread_at_start": N_("Best car minus worst, at the start"),
    "spread_at_end": N_("Best car minus worst, in the last season"),
    "longest_title_run": N_("Longest run of teams' titles, median"),
    "longest_title_run_most": N_("Longest run of teams' titles, at most"),
    "champion_teams": N_("Teams with a title"),
    "career": N_("Seasons in a career, median"),
    "age_on_leaving": N_("Age on leaving, median"),
    "new_drivers": N_("New drivers a year"),
}


def long_run_table(summaries: Sequence[Row], names: Sequence[str]) -> Table:
    """A column for each ruleset."""
    keys = ("value", "other")[: len(summaries)]
    rows = [
        {"figure": figure, **{key: it[figure] for key, it in zip(keys, summaries, strict=True)}}
        for figure in _FIGURES
    ]
    label = Column("figure", _("In the long run"), lambda row: _(_FIGURES[row["figure"]]))
    return Table([label, *map(Column, keys, names)], rows)


def long_run_estimates(found: Sample, sides: int) -> dict[str, list[str]]:
    """Each figure's mean over the runs so far, under each ruleset."""

    def shown(key: tuple[int, str]) -> str:
        mean = found.mean(key) if key in found else None
        return f"{mean.value:.1f} ± {mean.margin:.1f}" if mean else "–"

    # Of a single run, the median run of titles is also the longest.
    labels = _FIGURES | {"longest_title_run": N_("Longest run of teams' titles")}
    return {
        _(label): [shown((side, figure)) for side in range(sides)]
        for figure, label in labels.items()
        if figure != "longest_title_run_most"
    }
