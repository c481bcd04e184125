"""What many seasons and winters make of a league, as a table."""

from collections.abc import Sequence
from statistics import fmean, median

from fnexx.common.i18n import N_, _
from fnexx.common.table import Column, Row, Table
from fnexx.season.winter.long_run import Era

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


def era_summary(eras: Sequence[Era]) -> Row:
    """Means over the runs, where no other figure is named."""
    strength = [fmean(season) for season in zip(*(era.strength for era in eras), strict=True)]
    runs = [era.longest_title_run for era in eras]
    careers = [length for era in eras for length in era.careers]
    ages = [age for era in eras for age in era.leaving_ages]
    figures = {
        "strength_at_start": strength[0],
        "strength_at_end": strength[-1],
        "strength_lowest": min(strength),
        "strength_highest": max(strength),
        "spread_at_start": fmean(era.spread[0] for era in eras),
        "spread_at_end": fmean(era.spread[-1] for era in eras),
        "longest_title_run": median(runs),
        "longest_title_run_most": max(runs),
        "champion_teams": fmean(len(set(era.champions)) for era in eras),
        "career": median(careers) if careers else None,
        "age_on_leaving": median(ages) if ages else None,
        "new_drivers": fmean(era.debuts for era in eras) / len(strength),
    }
    rounded = {key: figure and round(figure, 2) for key, figure in figures.items()}
    return rounded | {"strength_by_season": [round(mean, 2) for mean in strength]}


def long_run_table(summaries: Sequence[Row], names: Sequence[str]) -> Table:
    """A column for each ruleset."""
    keys = ("value", "other")[: len(summaries)]
    rows = [
        {"figure": figure, **{key: it[figure] for key, it in zip(keys, summaries, strict=True)}}
        for figure in _FIGURES
    ]
    label = Column("figure", _("In the long run"), lambda row: _(_FIGURES[row["figure"]]))
    return Table([label, *map(Column, keys, names)], rows)
