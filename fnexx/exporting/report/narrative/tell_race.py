"""The course of a race: the start, then what mattered, with routine changes of lead folded."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import groupby

from fnexx.common.i18n import _
from fnexx.exporting.report.narrative import tell_incidents, tell_lead, tell_referee
from fnexx.exporting.report.narrative.lead import Change
from fnexx.exporting.report.narrative.voice import Beat, Voice
from fnexx.race.events import RulingMade
from fnexx.views.words import compound_name, listed, weather_name

_SENTENCES_A_PARAGRAPH = 3
_NOTABLE_START = 4
"""Places gained."""


def paragraphs(voice: Voice) -> Iterator[tuple[int, list[str]]]:
    """Each with the turn that it reaches. The start and the deciding turn have their own."""
    if not voice.timeline.turns:
        return
    voice.new_paragraph()
    paragraph: list[str] = []
    last, deciding = 0, voice.lead.decisive and voice.lead.decisive.turn
    for turn, beat in _folded(voice):
        is_full = len(paragraph) >= _SENTENCES_A_PARAGRAPH
        is_new_act = turn > last > 0 and (is_full or last == 1 or deciding in (last, turn))
        if is_new_act or isinstance(beat, str):
            yield last, paragraph
            paragraph = []
            voice.new_paragraph()
        if isinstance(beat, str):
            yield turn, [beat]
        else:
            paragraph += beat()
        last = turn
    yield last, paragraph


def _folded(voice: Voice) -> Iterator[tuple[int, Beat | str]]:
    """Routine changes of lead with nothing else between them become one beat."""

    def is_routine(dated: tuple[int, object]) -> bool:
        return isinstance(dated[1], Change) and tell_lead.is_routine(voice, dated[1])

    for routine, group in groupby(_beats(voice), is_routine):
        dated = list(group)
        if routine:
            run = [change for _turn, change in dated if isinstance(change, Change)]
            yield run[-1].turn, partial(tell_lead.run_of_changes, voice, run)
            continue
        for turn, it in dated:
            yield turn, partial(tell_lead.change, voice, it) if isinstance(it, Change) else it


def _beats(voice: Voice) -> Iterator[tuple[int, Beat | Change | str]]:
    """A string is a paragraph of the player's."""
    changes = {change.turn: change for change in voice.lead.changes}
    sightings = voice.lead.last_sightings()
    yield from ((0, note) for note in tell_referee.notes(voice, 0))
    for turn in range(1, voice.timeline.turns + 1):
        beats: list[Beat | Change | str] = [*tell_incidents.beats(voice, turn, changes.get(turn))]
        if turn in sightings:
            beats.append(partial(tell_lead.still_in_front, voice, turn))
        if turn == 1:
            beats = [partial(_start, voice), *beats, partial(_getaway, voice)]
        elif _weather_changed(voice, turn):
            beats.insert(0, partial(_weather, voice, turn))
        yield from ((turn, beat) for beat in (*beats, *tell_referee.notes(voice, turn)))


def _start(voice: Voice) -> Iterator[str]:
    grid, first = voice.timeline.boards[:2]
    if first.weather in ("light", "heavy"):
        yield _("The race began in {weather}.").format(weather=weather_name(first.weather))
    elif first.weather and grid.weather in ("light", "heavy") and not voice.report.sprint:
        yield _("The rain had cleared by the start.")
    tyres = Counter(stints[0].compound for stints in voice.timeline.stints.values())
    starters = len(voice.timeline.order(0))
    if len(tyres) > 1 and all(tyres) and tyres.total() == starters:
        shares = [
            _("{count} on {compound} tyres").format(count=count, compound=compound_name(compound))
            for compound, count in tyres.most_common()
        ]
        yield _("The grid was split, with {shares}.").format(shares=listed(shares))
    if first.leader is not None and first.leader == grid.leader:
        line = _("Pole-sitter {driver} still led after the opening turn.")
        yield voice.say(line, driver=first.leader)


def _getaway(voice: Voice) -> Iterator[str]:
    grid, first = voice.timeline.boards[:2]
    gains = {car: grid.places[car] - it for car, it in first.places.items() if car in grid.places}
    inherited = sum(event.turn == 1 for event in voice.timeline.retirements.values())
    car = max(gains, key=gains.__getitem__, default=None)
    if car is not None and gains[car] - inherited >= _NOTABLE_START:
        line = _("{driver} made a flying start, from P{grid} to P{position}.")
        yield voice.say(line, driver=car, grid=grid.places[car], position=first.places[car])


def _weather_changed(voice: Voice, turn: int) -> bool:
    """By itself: a ruling is told as one."""
    before, now = (board.weather for board in voice.around(turn))
    is_ruled = any(event.action == "weather" for event in voice.events(turn, RulingMade))
    return now != before and now is not None and not is_ruled


def _weather(voice: Voice, turn: int) -> Iterator[str]:
    before, now = (board.weather for board in voice.around(turn))
    if before is None:
        line = _("On turn {turn} the weather was {weather}.")
    elif before == "fine":
        line = _("Rain was falling by turn {turn}.")
    elif now == "fine":
        line = _("By turn {turn} the rain had stopped.")
    elif now == "heavy":
        line = _("By turn {turn} it was pouring.")
    else:
        line = _("The rain had eased by turn {turn}.")
    yield line.format(turn=voice.mention(turn), weather=weather_name(now or "fine"))
    if stopped := [stop.car for stop in voice.timeline.stops if stop.turn == turn]:
        yield _("Straight away, {who} came in for tyres.").format(who=voice.names_or_count(stopped))
