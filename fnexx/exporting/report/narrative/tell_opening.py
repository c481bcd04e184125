"""What decided a race, and what kind of race it was."""

from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile

from fnexx.common.i18n import _, ngettext, pgettext
from fnexx.exporting.report.narrative import tell_referee
from fnexx.exporting.report.narrative.lead import Change
from fnexx.exporting.report.narrative.voice import Voice, in_place
from fnexx.race.events import TroubleRoll
from fnexx.views.words import listed

_IN_CONTROL = 2 / 3
"""Of the turns, led."""
_SECOND_ROW, _FAR_BACK = 4, 10
_LIVELY_CHANGES = 6
_HEAVY_TOLL = 1 / 4
"""Of the starters, retired."""


def paragraphs(voice: Voice) -> Iterator[Iterable[str]]:
    first, winner = in_place(voice.at_the_flag, 1), in_place(voice.standing, 1)
    if not voice.knows_the_flag:
        first = voice.lead.by_turn.get(voice.timeline.turns or -1, first)
    if first is None:
        if voice.report.race and voice.timeline.is_finished:
            line = _("By turn {turn} not one car was left running, and the race had no winner.")
            yield [line.format(turn=voice.timeline.turns)]
        elif voice.report.result:
            yield [*tell_referee.struck_out(voice), *_best_placed(voice)]
    elif winner != first:
        yield [*_overruled(voice, first), *_tally(voice, winner)]
    else:
        yield [
            _decided(voice, first),
            *_from_far_back(voice, first),
            *_tally(voice, first),
            *_character(voice),
            *tell_referee.struck_out(voice),
        ]


def _overruled(voice: Voice, first: int) -> Iterator[str]:
    line = _("{other} was first past the flag, but that was not the end of it.")
    yield voice.say(line, other=first)
    yield from tell_referee.sanctions(voice, first)
    yield from tell_referee.struck_out(voice)
    yield from _best_placed(voice)


def _best_placed(voice: Voice) -> Iterator[str]:
    places = {car: it.position for car, it in voice.standing.items() if it.position}
    if (car := min(places, key=places.__getitem__, default=None)) is None:
        yield _("The result names no winner.")
    elif places[car] == 1:
        yield voice.say(_("The win went to {driver}."), driver=car)
    else:
        line = _("The result names no winner: the best placed is {driver}, in P{position}.")
        yield voice.say(line, driver=car, position=places[car])


def _decided(voice: Voice, winner: int) -> str:
    lead = voice.lead
    if change := lead.decisive:
        line, cause = _turning_point(voice, change)
        facts = {"turn": change.turn, "led": lead.turns_led(winner), "turns": voice.timeline.turns}
        return voice.say(
            line, driver=winner, other=change.was, when=change.turn, cause=cause, **facts
        )
    if lead.is_whole:
        return voice.say(_("{driver} led from pole, and ended every turn in front."), driver=winner)
    team = voice.report.season.shown("teams", voice.standing[winner].team_id)
    line = _("{driver} won the race for {team}.") if team else _("{driver} won the race.")
    return voice.say(line, driver=winner, team=team)


def _turning_point(voice: Voice, change: Change) -> tuple[str, str]:
    """The sentence, and the cause of any mishap in it."""
    turns, is_last = voice.timeline.turns, change.turn == voice.timeline.turns
    if change.how == "retirement" and (cause := voice.timeline.retirements[change.was].cause):
        line = _(
            "The race turned when the leader, {other}, went out {when} ({cause}), "
            "and {driver} was there to take the win."
        )
        return line, cause
    if isinstance(change.event, TroubleRoll):
        line = _(
            "The race turned when the leader, {other}, hit trouble {when} ({cause}), "
            "and {driver} came through to win."
        )
        return line, change.event.cause
    if change.how == "orders":
        line = _("Team orders decided it: on turn {turn}, {other} let {driver} through to win.")
    elif is_last and change.how == "pass":
        line = voice.this_round(
            _("It came down to the very last turn, when {driver} passed {other} for the win."),
            _("{other} led into the very last turn, and {driver} snatched the win."),
            _("What a finish: a pass on {other} on the very last turn won it for {driver}."),
        )
    elif is_last:
        line = _("It came down to the very last turn, when {other} lost the race to {driver}.")
    elif change.turn == 1:
        line = _(
            "The start decided it: {driver} took the lead from {other} and kept it to the end."
        )
    elif voice.lead.is_whole and voice.lead.turns_led(change.leader) >= turns * _IN_CONTROL:
        line = _(
            "It was {driver}'s race: in front for {led} of the {turns} turns, "
            "and for good from turn {turn}."
        )
    elif change.how == "pass":
        line = voice.this_round(
            _("{driver} won it on the track, by passing {other} on turn {turn}."),
            _("One move decided it: on turn {turn}, {driver} passed {other} and went on to win."),
            _("The winning move came on turn {turn}, when {driver} got past {other}."),
        )
    elif change.how == "stop":
        line = _(
            "It was settled in the pits: {other} came in from the lead on turn {turn}, "
            "and {driver} led from there to the flag."
        )
    else:
        line = _("{driver} took the lead from {other} on turn {turn}, and held it to the flag.")
    return line, ""


def _from_far_back(voice: Voice, winner: int) -> Iterator[str]:
    if (grid := voice.standing[winner].grid or 0) > _SECOND_ROW:
        line = _("And that from P{grid} on the grid.")
        if grid >= _FAR_BACK:
            line = _("The winner had started only P{grid}.")
        yield line.format(grid=grid)


def _tally(voice: Voice, winner: int | None) -> Iterator[str]:
    """Only if no earlier round is missing, as one may be where results are imported."""
    report, season = voice.report, voice.report.season
    rounds = [number for number in season.calendar if number <= report.number]
    if winner is None or report.sprint or not rounds[1:] or set(rounds) - set(season.results):
        return
    won = [season.results[number].winner == voice.ids[winner] for number in rounds]
    in_a_row = len([*takewhile(bool, reversed(won))])
    line = _("That made it {count} wins this season for {driver}.")
    if sum(won) == 1:
        line = _("For {driver}, it was a first win of the season.")
    elif in_a_row > 1:
        line = _("That made it {run} in a row for {driver}, and {count} this season.")
    yield voice.say(line, driver=winner, count=sum(won), run=in_a_row)


def _character(voice: Voice) -> Iterator[str]:
    timeline, lead = voice.timeline, voice.lead
    racing = timeline.boards[1:]
    safety_cars = sum(is_out for is_out, _turns in groupby(it.safety_car for it in racing))
    out, troubles = len(timeline.retirements), []
    if any(board.weather in ("light", "heavy") for board in racing):
        troubles.append(pgettext("in a list of a race's troubles", "rain"))
    if safety_cars:
        line = ngettext("{count} safety car period", "{count} safety car periods", safety_cars)
        troubles.append(line.format(count=safety_cars))
    if timeline.is_logged and out > 1 and out >= len(timeline.boards[0].order) * _HEAVY_TOLL:
        troubles.append(_("{count} retirements").format(count=out))
    if troubles[1:]:
        yield _("It was a wild one, with {troubles}.").format(troubles=listed(troubles))
    elif lead.is_whole and len(lead.changes) >= _LIVELY_CHANGES:
        yield voice.this_round(
            _("In all, the lead changed hands {count} times."),
            _("It was a race of {count} changes of lead."),
        ).format(count=len(lead.changes))
