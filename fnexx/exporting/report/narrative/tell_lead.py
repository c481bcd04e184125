"""Changes of lead: a run of routine ones in a sentence, and the one that decided it in full."""

from collections.abc import Iterator, Sequence

from fnexx.common.i18n import _
from fnexx.exporting.report.narrative.lead import Change
from fnexx.exporting.report.narrative.voice import Voice
from fnexx.race.events import BattleRoll, DuelRoll, FlyingLap, Overtake, StartRoll
from fnexx.views.words import squares_text


def is_routine(voice: Voice, it: Change) -> bool:
    return it.how in ("pass", "stop", "somehow") and it.turn > 1 and it != voice.lead.decisive


def change(voice: Voice, it: Change) -> Iterator[str]:
    if it == voice.lead.decisive and it.turn > 1:
        yield from _build_up(voice, it)
        if move := _winning_move(voice, it):
            yield move
            return
    facts = {"driver": it.leader, "other": it.was, "when": it.turn, "turn": it.turn}
    yield _unseen(voice, it) if it.how == "unseen" else voice.say(_wording(voice, it), **facts)
    voice.mention(it.turn)


def still_in_front(voice: Voice, turn: int) -> Iterator[str]:
    car, line = voice.lead.by_turn[turn], _("{driver} still led on turn {turn}.")
    if car == voice.lead.by_turn.get(0) and voice.lead.changes[0].turn > turn:
        line = _("Pole-sitter {driver} still led on turn {turn}.")
    yield voice.say(line, driver=car, turn=voice.mention(turn))


def _unseen(voice: Voice, it: Change) -> str:
    """From where the new leader was last written down."""
    places = voice.timeline.places(it.leader)
    earlier = max((turn for turn in places if 0 < turn < it.turn), default=0)
    has_climbed = earlier and places[earlier] > 1
    if it.turn == voice.timeline.turns:
        line = _("By the flag, {driver} had got in front.")
        if has_climbed:
            line = _("{driver}, P{position} on turn {earlier}, had got in front by the flag.")
    elif has_climbed:
        line = _("{driver}, P{position} on turn {earlier}, was in front by turn {turn}.")
    else:
        line = _("By turn {turn}, {driver} was in front.")
    facts = {"turn": it.turn, "earlier": earlier, "position": places.get(earlier)}
    return voice.say(line, driver=it.leader, **facts)


def run_of_changes(voice: Voice, run: Sequence[Change]) -> Iterator[str]:
    first, last = run[0], run[-1]
    if not run[1:]:
        yield from change(voice, first)
        return
    cars = [*dict.fromkeys([first.was, *(it.leader for it in run)])]
    is_in_the_pits = all(it.how == "stop" for it in run)
    if is_in_the_pits:
        line = _(
            "From turn {turn} the leaders pitted one after another, {cars}, "
            "which left {driver} in front on turn {last}."
        )
        cars = [*dict.fromkeys(it.was for it in run)]
    elif not run[2:] and len(cars) == 2:
        line = voice.one_of(
            _("{other} got in front on turn {turn}, but by turn {last} {driver} was back ahead."),
            _(
                "{other} had a spell in the lead from turn {turn}, "
                "until {driver} took it back on turn {last}."
            ),
        )
    elif not run[2:]:
        line = voice.one_of(
            _("The lead passed to {other} on turn {turn}, and on to {driver} on turn {last}."),
            _("{other} hit the front on turn {turn}, only to lose out to {driver} on turn {last}."),
        )
    elif len(cars) == 2:
        line = _(
            "From turn {turn} to turn {last}, {cars} traded the lead {count} times, "
            "and {driver} came out of it in front."
        )
    else:
        line = voice.one_of(
            _(
                "Turns {turn} to {last} were a scramble between {cars}: the lead changed hands "
                "{count} times, and ended up with {driver}."
            ),
            _(
                "There were {count} more changes of lead from turn {turn} to turn {last}, "
                "among {cars}, before {driver} emerged in front."
            ),
        )
    facts = {"turn": first.turn, "last": voice.mention(last.turn), "count": len(run)}
    yield voice.say(line, cars=cars, other=first.leader, driver=last.leader, **facts)


def _wording(voice: Voice, it: Change) -> str:
    has_led = voice.lead.has_led(it.leader, before=it.turn)
    match it.how:
        case "orders":
            return _("On team orders, {other} handed the lead to {driver} {when}.")
        case "retirement" | "trouble" if voice.last_named_turn == it.turn:
            return _("That left {driver} in the lead.")
        case "pass" | "somehow" if it.turn == 1:
            return _("{driver} got ahead of pole-sitter {other} on the opening turn.")
        case "stop" if has_led:
            return _("{other} pitted {when}, and {driver} was back at the front.")
        case "stop":
            return voice.one_of(
                _("{other} gave up the lead to pit {when}, and {driver} took over."),
                _("When {other} came in for tyres {when}, the lead fell to {driver}."),
            )
        case "pass" if has_led:
            return _("{driver} got past {other} to retake the lead {when}.")
        case "pass":
            return voice.one_of(
                _("{driver} passed {other} for the lead {when}."),
                _("There was a new leader {when}, as {driver} found a way past {other}."),
            )
    if it == voice.lead.decisive:
        return _("Then, {when}, {driver} took over at the front from {other}!")
    return _("The lead went from {other} to {driver} {when}.")


def _build_up(voice: Voice, it: Change) -> Iterator[str]:
    before = voice.timeline.boards[it.turn - 1]
    if it.turn == voice.timeline.turns and it.how in ("pass", "somehow"):
        gap = before.squares[it.was] - before.squares[it.leader] if before.squares else None
        if gap == 1:
            line = _("With one turn left {other} led, and {driver} was on the very next square.")
        elif gap:
            line = _("With one turn left {other} led, and {driver} was {squares} behind.")
        else:
            line = _("With one turn left {other} was still in front.")
        yield voice.say(line, other=it.was, driver=it.leader, squares=squares_text(gap or 0))
    since = max((earlier.turn for earlier in voice.lead.changes[:-1]), default=0)
    battles = [e for turn in range(since + 1, it.turn) for e in voice.events(turn, BattleRoll)]
    tries = sum((e.car, e.other) == (it.leader, it.was) and e.result != "pass" for e in battles)
    if tries and it.how == "pass":
        line = _("{driver} had attacked {other} {count} times, and been held off.")
        if tries == 1:
            line = _("{driver} had attacked {other} once, and been held off.")
        yield voice.say(line, driver=it.leader, other=it.was, count=tries)


def _winning_move(voice: Voice, it: Change) -> str | None:
    """With the dice that made it."""
    if not isinstance(it.event, Overtake):
        return None
    events = voice.events(it.turn, BattleRoll, DuelRoll, FlyingLap, StartRoll, Overtake)
    earlier = events[: events.index(it.event)]
    roll = next(e for e in reversed(earlier) if not isinstance(e, Overtake))
    facts: dict[str, object] = {"driver": it.leader, "other": it.was, "when": it.turn}
    match roll:
        case BattleRoll():
            line = _(
                "Then, {when}, {driver} went for it: {total} against {other_total} in the battle, "
                "and past {other}!"
            )
            facts |= {"total": roll.total, "other_total": roll.other_total}
        case DuelRoll():
            line = _(
                "Then, {when}, {driver} drew alongside {other}, "
                "and won the duel by {total} to {other_total}!"
            )
            facts |= {"total": sum(roll.dice), "other_total": sum(roll.other_dice)}
        case FlyingLap() if race := voice.report.race:
            line = _("Then, {when}, {driver} rolled double {die}, a flying lap, to pass {other}!")
            facts["die"] = race.setup.rules.checks.flying_lap_double
        case _:
            line = _("Then, at the restart {when}, {driver} got the jump on {other}!")
    return voice.say(line, **facts)
