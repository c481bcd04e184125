"""What a ruleset produces, alone or beside another, as a table and as one object."""

from collections.abc import Hashable, Iterator, Mapping
from typing import Any, NamedTuple

from fnexx.common.i18n import _, ngettext
from fnexx.common.intervals import Estimate
from fnexx.common.names import local_name
from fnexx.common.table import Column, Row, Table, plain
from fnexx.league.stored_season import StoredSeason
from fnexx.season.balance import Balance
from fnexx.season.sampling import Sample
from fnexx.views.estimates import keyed, with_margin
from fnexx.views.words import cause_name

_MOST_CHANGES_NAMED = 12
_SHARE = ".1%"
_MEAN_SHARE = ".2%"
"""Of a figure that is a share within each race, and not a yes or a no."""


class Measure(NamedTuple):
    key: Hashable
    path: tuple[str, ...]
    """Where it stands in the JSON object."""
    label: str
    format: str


class Maker(NamedTuple):
    name: str
    """Its key in JSON and CSV, which is the same in every language."""
    shown: str


def tyre_makers(season: StoredSeason) -> dict[int, Maker]:
    return {key: Maker(row.name, local_name(row)) for key, row in season.tyre_makers.items()}


class BalanceView:
    def __init__(self, study: Balance, found: Sample, makers: Mapping[int, Maker]) -> None:
        self._study, self._found, self._makers = study, found, makers
        self._is_comparison = len(study.calendars) == 2
        self._measures = [
            measure
            for measure in self._every_measure()
            if all((side, measure.key) in found for side in self._sides().values())
        ]

    def table(self, season: str, file: str) -> Table:
        headers = {"value": _("A race")}
        title = _("What the rules of season {season} produce")
        if self._is_comparison:
            headers = {"season": season, "value": file, "difference": _("Difference")}
            title = _("The rules of season {season} beside {file}, a race")
        by_name = {".".join(measure.path): measure for measure in self._measures}

        def column(name: str) -> Column:
            return Column(
                name, headers[name], lambda row: self._cell(by_name[row["measure"]], name)
            )

        columns = [Column("measure", "", lambda row: by_name[row["measure"]].label)]
        columns += map(column, headers)
        if self._is_comparison:
            columns.append(Column("exceeds_noise", "", lambda row: "*" * row["exceeds_noise"]))
        return Table(columns, self._rows(), title.format(season=season, file=file))

    def summary(self) -> dict[str, Any]:
        """The means; in a comparison the file's, with the season's and the differences within."""
        summary = self._means(self._sides()["value"])
        if self._is_comparison:
            summary |= {"season": self._means(0), "difference": self._means("difference")}
        return summary | {"measures": self._rows()}

    def notes(self) -> list[str]:
        if not self._is_comparison:
            return []
        old, new = (calendar[0].rules.flat() for calendar in self._study.calendars)
        changes = [f"{k}: {plain(old[k])} → {plain(new[k])}" for k in old if old[k] != new[k]]
        if not changes:
            return [_("The file's rules are the same as the season's.")]
        if count := len(changes[_MOST_CHANGES_NAMED:]):
            more = ngettext("and {count} more", "and {count} more", count)
            changes[_MOST_CHANGES_NAMED:] = [more.format(count=count)]
        return [*changes, _("* marks a difference that exceeds the noise of the dice.")]

    def _sides(self) -> dict[str, Hashable]:
        """Each group of columns, with its key in the sample."""
        if self._is_comparison:
            return {"season": 0, "value": 1, "difference": "difference"}
        return {"value": 0}

    def _estimate(self, measure: Measure, name: str) -> Estimate:
        key = self._sides()[name], measure.key
        is_share = measure.format == _SHARE and name != "difference"
        return self._found.share(key) if is_share else self._found.mean(key)

    def _cell(self, measure: Measure, name: str) -> str:
        sign = "+z" if name == "difference" else "z"
        return with_margin(self._estimate(measure, name), sign + measure.format)

    def _rows(self) -> list[Row]:
        rows: list[Row] = []
        for measure in self._measures:
            row: dict[str, object] = {"measure": ".".join(measure.path)}
            for name in self._sides():
                row |= keyed(name, self._estimate(measure, name))
            if self._is_comparison:
                key = "difference", measure.key
                row["exceeds_noise"] = self._found.exceeds_noise(key, len(self._measures))
            rows.append(row)
        return rows

    def _means(self, side: Hashable) -> dict[str, Any]:
        means: dict[str, Any] = {"retirements_by_cause": {}}
        for measure in self._measures:
            *group, name = measure.path
            within = means.setdefault(group[0], {}) if group else means
            within[name] = self._found.mean((side, measure.key)).value
        return means

    def _every_measure(self) -> Iterator[Measure]:
        def single(key: str, label: str, format: str = ".2f") -> Measure:
            return Measure(key, (key,), label, format)

        yield single("retirements", _("Retirements"))
        for cause in self._causes_seen():
            path = "retirements_by_cause", cause
            yield Measure(path, path, f"· {cause_name(cause)}", ".2f")
        yield single("safety_cars", _("Safety cars"))
        yield single("pile_ups", _("Pile-ups"))
        yield single("overtakes", _("Overtakes"))
        yield single("lead_changes", _("Lead changes"))
        yield single("zero_margins", _("Margins that are 0"), _MEAN_SHARE)
        yield single("stops", _("Pit stops"))
        yield single("wins_from_pole", _("Won from pole"), _SHARE)
        yield single("wins_by_best_six", _("Won by one of the six best cars"), _SHARE)
        yield single("grid_correlation", _("Correlation of grid and finish"), ".3f")
        for key, maker in self._makers.items():
            label, group = _("Points for a car on {maker}"), "points_by_tyre_maker"
            yield Measure((group, key), (group, maker.name), label.format(maker=maker.shown), ".2f")
        yield single("rating_point", _("Points that +1 rating brings a car"))

    def _causes_seen(self) -> list[str]:
        """The commonest first."""
        sides = range(len(self._study.calendars))
        seen = {
            cause: sum(self._found.mean((s, ("retirements_by_cause", cause))).value for s in sides)
            for cause in self._study.causes
        }
        return sorted(filter(seen.get, seen), key=lambda cause: -seen[cause])
