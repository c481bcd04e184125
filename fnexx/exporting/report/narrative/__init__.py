"""A round told as a fan would post it. Every sentence states only what the log shows."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fnexx.common.i18n import sentences
from fnexx.exporting.report.narrative import tell_finish, tell_qualifying, tell_race
from fnexx.exporting.report.narrative.voice import Voice
from fnexx.exporting.report.rounds import RoundReport


class Narrative(NamedTuple):
    """Paragraphs. An imported round has none."""

    qualifying: list[str]
    race: list[str]


def narrate(report: RoundReport) -> Narrative:
    voice = Voice(report)
    has_qualified = report.timeline.boards and not report.sprint
    qualifying = _paragraphs(tell_qualifying.paragraphs(voice)) if has_qualified else []
    if not report.timeline.turns:
        return Narrative(qualifying, [])
    race = _paragraphs(tell_race.paragraphs(voice)) + _paragraphs(tell_finish.paragraphs(voice))
    return Narrative(qualifying, race)


def _paragraphs(parts: Iterator[Iterable[str]]) -> list[str]:
    return [paragraph for part in parts if (paragraph := sentences(*part))]
