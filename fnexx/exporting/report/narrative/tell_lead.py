"""Changes of lead, in a race report's words. The leader is whoever ends a turn in front."""

from collections.abc import Iterator

from fnexx.common.i18n import _
from fnexx.exporting.report.narrative.voice import Voice
from fnexx.race.events import Event, Overtake, PitStop, RaceEvent, RulingMade, TeamOrder


def cause_of_change(voice: Voice, turn: int) -> Event | None:
    """The pass, team order or pit stop by which the turn's last leader took over from its first."""
    was, leader = (board.leader for board in voice.around(turn))
    if leader in (was, None):
        return None
    moves = (e for e in voice.events(turn, RaceEvent) if isinstance(e, Overtake | TeamOrder))
    passes = [event for event in moves if event.position == 1]
    if passes and (passes[-1].car, passes[-1].other) == (leader, was):
        return passes[-1]
    if any(event.action != "note" for event in voice.events(turn, RulingMade)):
        return None
    stops = voice.events(turn, PitStop)
    return next((event for event in stops if event.car == was and event.places), None)


def change(voice: Voice, cause: Event) -> str:
    was, leader = (board.leader for board in voice.around(cause.turn))
    line = _stop(voice, cause) if isinstance(cause, PitStop) else _pass(voice, cause)
    return line.format(
        driver=voice.name(leader), other=voice.name(was), when=voice.when(cause.turn)
    )


def _stop(voice: Voice, event: Event) -> str:
    if voice.timeline.boards[event.turn].leader in _leaders_before(voice, event.turn):
        return _("{other} pitted {when}, and {driver} was back at the front.")
    return voice.one_of(
        _("{other} gave up the lead to pit {when}, and {driver} took over."),
        _("When {other} came in for tyres {when}, the lead fell to {driver}."),
        _("A stop for {other} {when} left {driver} out in front."),
    )


def _pass(voice: Voice, event: Event) -> str:
    leaders = _leaders_before(voice, event.turn)
    if isinstance(event, TeamOrder):
        return _("On team orders, {other} handed the lead to {driver} {when}.")
    if event.turn == 1:
        return _("{driver} beat pole-sitter {other} off the line.")
    if event.turn == voice.report.distance:
        return _("On the very last turn, {driver} snatched the lead from {other}.")
    if leaders[-2:-1] == [event.car]:
        return voice.one_of(
            _("{driver} hit straight back, repassing {other} {when}."),
            _("Back came {driver} {when}, past {other} and into the lead."),
        )
    if event.car in leaders:
        return _("{driver} got past {other} to retake the lead {when}.")
    return voice.one_of(
        _("{driver} passed {other} for the lead {when}."),
        _("There was a new leader {when}, as {driver} found a way past {other}."),
    )


def _leaders_before(voice: Voice, turn: int) -> list[int | None]:
    return [board.leader for board in voice.timeline.boards[1:turn]]


def otherwise(voice: Voice, turn: int) -> Iterator[str]:
    """For a turn in which no one pass or stop changed the lead."""
    before, board = voice.around(turn)
    if board.leader is None or (board.leader == before.leader and turn > 1):
        return
    driver = voice.name(board.leader)
    if board.leader == before.leader:
        yield _("Pole-sitter {driver} still led after the opening turn.").format(driver=driver)
        return
    if before.leader in board.squares:
        line = _("The lead went from {other} to {driver} {when}.")
    else:
        line = _("With {other} out, {driver} took over at the front {when}.")
    yield line.format(driver=driver, other=voice.name(before.leader), when=voice.when(turn))
