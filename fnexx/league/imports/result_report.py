"""What an import tells of the races that it stores: how each changed, and what looks wrong."""

from collections.abc import Sequence

from fnexx.common.errors import Remedy
from fnexx.common.i18n import _, comma_list, sentences
from fnexx.common.names import local_name
from fnexx.league.imports.batch import Item, Outcome, Remark, RoundChange
from fnexx.league.roster import fields
from fnexx.league.roster.editor import Edit
from fnexx.league.roster.fields import Value
from fnexx.league.stored_season import StoredSeason
from fnexx.season.results import Placing, RaceKey

_COMPARED = ("position", "status", "grid", "fastest_lap", "cause")


class ResultReport:
    def __init__(self, season: StoredSeason, outcome: Outcome) -> None:
        self.season, self.outcome = season, outcome

    def change(self, race: RaceKey, earlier: dict[int, Placing], new: list[Placing]) -> RoundChange:
        number, circuit, first = race.round, self.season.race_name(*race), new[0]
        if not earlier:
            winner = self.season.shown("drivers", first.driver_id) if first.position == 1 else None
            return RoundChange(number, "added", circuit, len(new), winner)
        later = {placing.driver_id: placing for placing in new}
        lines, joined, dropped = [], [], []
        for driver_id in later | earlier:
            name = local_name(self.season.drivers[driver_id])
            if driver_id not in later:
                dropped.append(name)
            elif driver_id not in earlier:
                joined.append(name)
            elif edits := self._edits(earlier[driver_id], later[driver_id]):
                lines.append((name, edits))
        return RoundChange(
            number, "corrected", circuit, lines=lines, joined=joined, dropped=dropped
        )

    def _edits(self, before: Placing, after: Placing) -> list[Edit]:
        old, new = self._shown(before), self._shown(after)
        edits = (Edit(f, old.get(f.name), new.get(f.name)) for f in fields.RESULTS.fields)
        return [edit for edit in edits if (edit.old or None) != (edit.new or None)]

    def _shown(self, placing: Placing) -> dict[str, Value]:
        team = {"team": self.season.shown("teams", placing.team_id)}
        return (
            {name: getattr(placing, name) for name in _COMPARED} | team | {"pole": placing.on_pole}
        )

    def warn_of_new_winner(
        self, race: RaceKey, old: Sequence[Placing], new: Sequence[Placing]
    ) -> None:
        before, after = (
            next((it.driver_id for it in lines if it.position == 1), None) for lines in (old, new)
        )
        if before and before != after:
            message = _("The winner of round {round}, {race}, changes from {old} to {new}.")
            names = {
                "old": self.season.shown("drivers", before),
                "new": self.season.shown("drivers", after) or "-",
            }
            message = message.format(round=race.round, race=self.season.race_name(*race), **names)
            is_struck = any((it.driver_id, it.status) == (before, "dsq") for it in new)
            remedy = None if race.sprint or is_struck else Remedy("was-a-sprint")
            self.outcome.upsets.append(Remark(message, remedy=remedy))

    def warn_of_retired_winners(self, lines: list[Item]) -> None:
        """Any unknown words count as a cause, so this is how an unknown word for a finish shows."""
        seen: dict[Value, Item] = {}
        for line in lines:
            if (line.values.get("position"), line.values.get("status")) == (1, "retired"):
                seen.setdefault(line.values.get("cause"), line)
        message = _(
            '"{cause}" is read as a cause of retirement, even for the winner. If it means that a'
            " car finished, write Finished instead."
        )
        self.outcome.warnings += [
            Remark(message.format(cause=cause), line.place("cause"))
            for cause, line in seen.items()
            if cause
        ]

    def warn_of_holes(self, number: int, lines: list[Item], placings: list[Placing]) -> None:
        taken = {placing.position for placing in placings if placing.position}
        if missing := [str(n) for n in range(1, max(taken, default=1)) if n not in taken]:
            message = _("Round {round} has nobody in position {positions}.")
            if any(placing.status == "dsq" for placing in placings):
                advice = _("If a disqualified car leaves the gap, renumber those behind it.")
                message = sentences(message, advice)
            self.outcome.warn(message, round=number, positions=comma_list(missing))
        blank = [x for x in lines if not x.values.get("position") and not x.values.get("status")]
        if blank:
            message = _("Round {round}: not classified, for want of a position: {names}.")
            if self.outcome.batch.from_race_sheet:
                message = _(
                    "Round {round}: with no position, these count as starters whose result is not"
                    " recorded: {names}. To complete it, give each a number or DNF."
                )
            names = comma_list([str(line.values["driver"]) for line in blank])
            self.outcome.warn(message, round=number, names=names)

    def warn_of_missed_sprints(self) -> None:
        season = self.season
        for number in (change.round for change in self.outcome.rounds if change.action == "added"):
            if season.calendar[number].sprint and number not in season.sprinted:
                message = _("Round {round} is over, with no result for its sprint.")
                self.outcome.warn(message, Remedy("import-sprint"), round=number)
