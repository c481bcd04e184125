"""Comparing the points that a file gives with ours, and finding the setting that would agree."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, cast

from fnexx.common.errors import Remedy
from fnexx.common.i18n import _
from fnexx.common.names import local_name
from fnexx.common.values import as_typed
from fnexx.league.imports.batch import Claim, Outcome, Remark
from fnexx.league.roster.editor import Editor
from fnexx.league.roster.usage import spans
from fnexx.race.ruleset.keys import Points
from fnexx.season.results import Placing, RaceKey
from fnexx.season.standings import Championship, points_for, scale, tidy

_USUAL_TABLES = (
    (25, 18, 15, 12, 10, 8, 6, 4, 2, 1),
    (10, 8, 6, 5, 4, 3, 2, 1),
    (10, 6, 4, 3, 2, 1),
    (9, 6, 4, 3, 2, 1),
    (8, 6, 4, 3, 2, 1),
)
_FACTORS = (0.5, 2, 0)
_MOST_DROPPED = 8


class _Line(NamedTuple):
    claim: Claim
    placing: Placing


def cross_check(editor: Editor, outcome: Outcome) -> None:
    """Totals are compared only if the races agree, since they would repeat the same difference."""
    check = _Check(editor, outcome)
    found = [*check.races(sprint=False), *check.races(sprint=True)]
    if not found and outcome.rounds:
        found = [*check.totals("drivers", "driver"), *check.totals("teams", "team")]
    outcome.warnings += found


class _Check:
    def __init__(self, editor: Editor, outcome: Outcome) -> None:
        self.editor, self.season, self.batch = editor, editor.season, outcome.batch
        self.system = self.season.rules.points

    def races(self, sprint: bool) -> Iterator[Remark]:
        races = self._lines(sprint)
        if not (wrong := [n for n in races if not self._agrees(races, n, sprint, self.system)]):
            return
        as_sprints = self.system._replace(table=self.system.sprint, fastest_lap=0, pole=0)
        if not sprint and all(self._agrees(races, n, sprint, as_sprints) for n in wrong):
            yield self._difference(races, wrong, sprint, self.system, Remedy("was-a-sprint"))
            return
        options = [self.system, *self._tables(races, sprint)]
        bonuses = [it._replace(fastest_lap=1) for it in options]
        options += [] if sprint else bonuses + [it._replace(pole=1) for it in options]
        # The fewest rounds that are left unexplained, then the fewest that need a factor.
        factors = [{n: self._factor(races, n, sprint, it) for n in races} for it in options]
        system, factor = min(
            zip(options, factors, strict=True),
            key=lambda pair: (
                sum(it is None for it in pair[1].values()),
                sum(not self._agrees(races, n, sprint, pair[0]) for n in races),
            ),
        )
        for remedy in self._settings(system):
            yield self._difference(races, wrong, sprint, self.system, remedy)
        left = [n for n in races if not self._agrees(races, n, sprint, system)]
        for number in (n for n in left if factor[n] is not None):
            remedy = Remedy("set-factor", round=number, factor=factor[number])
            yield self._difference(races, [number], sprint, system, remedy)
        if unexplained := [n for n in left if factor[n] is None]:
            yield self._difference(races, unexplained, sprint, system, None)

    def _lines(self, sprint: bool) -> dict[int, list[_Line]]:
        races: defaultdict[int, list[_Line]] = defaultdict(list)
        placings = (
            {
                (race, it.driver_id): it
                for race, result in self.season.scored.items()
                for it in result.placings
            }
            if self.batch.scores
            else {}
        )
        for claim in self.batch.scores:
            race = RaceKey(cast(int, claim.whose["round"]), claim.whose.get("session") == "sprint")
            driver = self.editor.named("drivers", str(claim.whose["driver"]))
            if race.sprint == sprint and driver and (placing := placings.get((race, driver.id))):
                races[race.round].append(_Line(claim, placing))
        return dict(sorted(races.items()))

    def _ours(
        self, line: _Line, race: RaceKey, system: Points, factor: float | None = None
    ) -> float:
        factor = self.season.scored[race].factor if factor is None else factor
        return points_for(line.placing, scale(system, race.sprint), factor)

    def _agrees(
        self,
        races: dict[int, list[_Line]],
        number: int,
        sprint: bool,
        system: Points,
        factor: float | None = None,
    ) -> bool:
        race = RaceKey(number, sprint)
        return all(
            _same(self._ours(it, race, system, factor), it.claim.points) for it in races[number]
        )

    def _factor(
        self, races: dict[int, list[_Line]], number: int, sprint: bool, system: Points
    ) -> float | None:
        tried = (
            self.season.scored[RaceKey(number, sprint)].factor,
            *(() if sprint else (1, *_FACTORS)),
        )
        return next((it for it in tried if self._agrees(races, number, sprint, system, it)), None)

    def _tables(self, races: dict[int, list[_Line]], sprint: bool) -> list[Points]:
        """The usual ones, then whatever the file most often gives for each position."""
        given: defaultdict[int, list[float]] = defaultdict(list)
        for claim, placing in (line for lines in races.values() for line in lines):
            if placing.position and claim.points > 0 and not placing.fastest_lap:
                given[placing.position].append(claim.points)
        seen = (given[place] or [0] for place in range(1, max(given, default=0) + 1))
        own = tuple(tidy(max(set(points), key=points.count)) for points in seen)
        is_sound = own and list(own) == sorted(own, reverse=True) and own[0] <= 10_000
        tables = [*(() if sprint else _USUAL_TABLES), *([own] if is_sound else [])]
        return [
            self.system._replace(sprint=it) if sprint else self.system._replace(table=it)
            for it in tables
        ]

    def _settings(self, system: Points) -> list[Remedy]:
        changed = (
            (key, it) for key, it in system._asdict().items() if it != getattr(self.system, key)
        )
        return [Remedy("set-rule", key=f"points.{key}", value=as_typed(it)) for key, it in changed]

    def _difference(
        self,
        races: dict[int, list[_Line]],
        rounds: list[int],
        sprint: bool,
        system: Points,
        remedy: Remedy | None,
    ) -> Remark:
        scores = (
            (line, self._ours(line, RaceKey(rounds[0], sprint), system))
            for line in races[rounds[0]]
        )
        claim, ours = next(
            (it.claim, ours) for it, ours in scores if not _same(ours, it.claim.points)
        )
        message = _(
            "the points of round {rounds} differ: {name} has {theirs} in the file, and {ours} here."
        )
        facts = {"name": claim.whose["driver"], "theirs": tidy(claim.points), "ours": ours}
        return Remark(message.format(rounds=spans(rounds), **facts), claim.cell, remedy)

    def totals(self, championship: Championship, word: str) -> Iterator[Remark]:
        named = (
            (self.editor.named(championship, str(it.whose[word])), it)
            for it in self.batch.totals
            if word in it.whose
        )
        claims = {row.id: (local_name(row), claim) for row, claim in named if row}

        def differences(system: Points) -> list[tuple[int, float]]:
            rows = self.season.standings(championship, system=system)
            return [
                (it.id, it.points)
                for it in rows
                if it.id in claims and not _same(it.points, claims[it.id][1].points)
            ]

        if not claims or not (wrong := differences(self.system)):
            return
        tables = [self.system, *(self.system._replace(table=it) for it in _USUAL_TABLES)]
        changes: list[dict[str, Any]] = [{}, {"fastest_lap": 1}, {"pole": 1}, {"team_cars": 1}]
        changes += [{"best_results": n} for n in range(len(self.season.results) - 1, 0, -1)][
            :_MOST_DROPPED
        ]
        options = (table._replace(**change) for change in changes for table in tables)
        remedies: Sequence[Remedy | None] = self._settings(
            next((it for it in options if not differences(it)), self.system)
        )
        (name, claim), ours = claims[wrong[0][0]], wrong[0][1]
        message = _(
            "{count} of {all} totals differ: {name} has {theirs} in the file, and {ours} here."
        )
        message = message.format(
            count=len(wrong), all=len(claims), name=name, theirs=tidy(claim.points), ours=ours
        )
        for remedy in remedies or [
            self._round_factor(championship, {id: it[1].points for id, it in claims.items()})
        ]:
            yield Remark(message, claim.cell, remedy)

    def _round_factor(self, championship: Championship, totals: dict[int, float]) -> Remedy | None:
        """The one round whose half or double points would account for every total."""
        rows = [row for row in self.season.standings(championship) if row.id in totals]
        for number in (
            n for n in self.season.results if self.season.calendar[n].points_factor == 1
        ):
            for factor in _FACTORS:
                if all(
                    _same(it.points + (factor - 1) * it.scores.get(number, 0), totals[it.id])
                    for it in rows
                ):
                    return Remedy("set-factor", round=number, factor=factor)
        return None


def _same(ours: float, theirs: float) -> bool:
    return abs(ours - theirs) < 0.01
