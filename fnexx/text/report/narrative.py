"""A round told as a fan would post it. Every sentence states only what the log shows."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from fnexx.text.race_words import sentences
from fnexx.text.report import tell_finish, tell_qualifying, tell_race
from fnexx.text.report.rounds import RoundReport
from fnexx.text.report.voice import Voice


class Narrative(NamedTuple):
    """Paragraphs. An imported round has none."""

    qualifying: list[str]
    race: list[str]


def narrate(report: RoundReport) -> Narrative:
    voice = Voice(report)
    qualifying = _paragraphs(tell_qualifying.paragraphs(voice)) if report.timeline.boards else []
    if not report.timeline.turns:
        return Narrative(qualifying, [])
    race = _paragraphs(tell_race.paragraphs(voice)) + _paragraphs(tell_finish.paragraphs(voice))
    return Narrative(qualifying, race)


def _paragraphs(parts: Iterator[Iterable[str]]) -> list[str]:
    return [paragraph for part in parts if (paragraph := sentences(*part))]
