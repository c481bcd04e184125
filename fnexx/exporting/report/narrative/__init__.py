"""A race told as a fan would post it. Every sentence states only what was recorded."""

from collections.abc import Iterable
from typing import NamedTuple

from fnexx.common.i18n import sentences
from fnexx.exporting.report.narrative import tell_finish, tell_opening, tell_qualifying, tell_race
from fnexx.exporting.report.narrative.voice import Voice
from fnexx.exporting.report.rounds import RoundReport


class Narrative(NamedTuple):
    """Paragraphs, in the order in which a post has them."""

    opening: list[str]
    """What decided the race."""
    qualifying: list[str]
    course: list[str]
    """As far as the deciding turn."""
    finish: list[str]
    deciding_turn: int | None
    """On which the winner went in front for good; the last, if nobody else ever led."""
    turns_left: int | None
    """After the last change of lead, if one is known."""

    @property
    def race(self) -> list[str]:
        return [*self.opening, *self.course, *self.finish]


def narrate(report: RoundReport) -> Narrative:
    voice = Voice(report)
    opening = _joined(tell_opening.paragraphs(voice))
    qualifying = _joined(tell_qualifying.paragraphs(voice))
    dated, deciding = list(tell_race.paragraphs(voice)), voice.lead.deciding_turn
    course = [paragraph for turn, paragraph in dated if turn <= (deciding or turn)]
    run_in = [paragraph for _turn, paragraph in dated[len(course) :]]
    finish = _joined([*run_in, *tell_finish.paragraphs(voice)])
    left = report.timeline.turns - voice.lead.decisive.turn if voice.lead.decisive else None
    return Narrative(opening, qualifying, _joined(course), finish, deciding, left)


def _joined(paragraphs: Iterable[Iterable[str]]) -> list[str]:
    return [paragraph for parts in paragraphs if (paragraph := sentences(*parts))]
