"""A winter under way: what its rules ask, and the line that each answer leaves."""

from collections import Counter
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from typing import Any, Literal, NamedTuple, TypeVar, get_args

from fnexx.race.dice import Dice
from fnexx.race.ruleset.keys import OffSeason
from fnexx.season.winter.paddock import Driver, Member, Paddock, Recruit, Team
from fnexx.season.winter.scale import fit_scales

StepName = Literal[
    "money", "development", "suppliers", "ageing", "retirement", "rookies", "seats", "accounts"
]
STEPS: tuple[StepName, ...] = get_args(StepName)
# fmt: off
Purpose = Literal[
    "budget", "development", "deal", "roll-off", "first-pick", "draw", "supplier",
    "first-age", "first-contract", "ageing", "retirement",
    "rookie-age", "rookie-rating", "strength", "weakness", "street", "wet",
    "stand-in", "signing", "contract", "leaving", "accounts",
]
# fmt: on
Reason = Literal[
    "base", "age", "prize", "debt", "funded", "rating", "star", "budget", "parts", "drivers"
]
Terms = Mapping[Reason, int]
Source = Literal["automatic", "player", "ruling"]
T = TypeVar("T")

YES_OR_NO = (0, 1)
UNDECIDED = 0
"""In place of an id: the dice are to settle it, or are to be rolled again."""
_FACES = 6


class Ask(NamedTuple):
    key: str
    """The same however other questions are answered, so that an answer outlives a correction."""
    step: StepName
    purpose: Purpose
    subject: int
    team: int | None
    """Whose affair it is."""
    allowed: Sequence[int]
    """The outcomes that a choice, or a ruling, may name."""
    dice: int
    outcomes: Mapping[int, int]
    """By the sum of the dice."""
    default: int
    """What an automatic team chooses."""
    terms: Terms
    facts: Mapping[str, Any]

    @property
    def is_choice(self) -> bool:
        return self.purpose in ("supplier", "signing")


class Answer(NamedTuple):
    given: Dice | int
    """A roll, or the outcome itself."""
    source: Source = "automatic"


class Line(NamedTuple):
    """A roll or a decision. Finished winters store these, so fields and words keep their names."""

    key: str
    step: StepName
    purpose: Purpose
    subject: int
    dice: Sequence[int]
    terms: Terms
    value: int
    source: Source
    facts: Mapping[str, Any]


Steps = Generator[Ask, Answer, T]


class Winter:
    def __init__(self, paddock: Paddock, rules: OffSeason, recruits: Iterator[Recruit]) -> None:
        self.before, self.paddock = paddock, paddock.copy()
        self.rules, self.recruits = rules, recruits
        self.scales = fit_scales(self.paddock, rules)
        self.step: StepName = STEPS[0]
        self.lines: list[Line] = []
        self._asked = Counter[str]()

    def roll(
        self,
        purpose: Purpose,
        subject: Member,
        dice: int,
        table: Callable[[int], int],
        allowed: Sequence[int],
        terms: Terms | None = None,
        **facts: Any,
    ) -> Steps[int]:
        """`table` gives the outcome of the dice plus the terms."""
        added = sum((terms or {}).values())
        outcomes = {total: table(total + added) for total in range(dice, _FACES * dice + 1)}
        ask = self._ask(purpose, subject, allowed, terms, facts)
        return (yield from self._settle(ask._replace(dice=dice, outcomes=outcomes)))

    def decide(
        self,
        purpose: Purpose,
        subject: Member,
        default: int,
        allowed: Sequence[int],
        terms: Terms | None = None,
        **facts: Any,
    ) -> Steps[int]:
        """A team's choice, or an outcome without dice, asked so that it can be overruled."""
        ask = self._ask(purpose, subject, allowed, terms, facts)
        return (yield from self._settle(ask._replace(default=default)))

    def draw(self, purpose: Purpose, tied: Sequence[int], team: Team | None = None) -> Steps[int]:
        """One of these ids, each as likely as the next. More than a die can tell apart roll off."""
        faces, among = range(1, _FACES + 1), tied
        while len(tied) > _FACES:
            rolls = {}
            for key in tied:
                rolls[key] = yield from self.roll(
                    "roll-off", self.paddock.member(key), 1, int, faces
                )
            tied = [key for key in tied if rolls[key] == max(rolls.values())]
        subject = team or self.paddock.member(tied[0])
        if len(among) > len(tied) == 1:
            return (yield from self.decide(purpose, subject, tied[0], among, among=among))
        shared = [key for key in tied for _face in range(_FACES // len(tied))]
        by_face = dict(zip(faces, shared + [UNDECIDED] * _FACES, strict=False))
        drawn = tied[0] if len(tied) == 1 else UNDECIDED
        while drawn == UNDECIDED:
            drawn = yield from self.roll(purpose, subject, 1, by_face.__getitem__, tied, among=tied)
        return drawn

    def _ask(
        self,
        purpose: Purpose,
        subject: Member,
        allowed: Sequence[int],
        terms: Terms | None,
        facts: Mapping[str, Any],
    ) -> Ask:
        topic = f"{purpose}/{subject.id}/{facts.get('part', '')}"
        self._asked[topic] += 1
        key = f"{topic}/{self._asked[topic]}"
        team = subject.team if isinstance(subject, Driver) else subject.id
        counted = {reason: amount for reason, amount in (terms or {}).items() if amount}
        return Ask(key, self.step, purpose, subject.id, team, allowed, 0, {}, 0, counted, facts)

    def _settle(self, ask: Ask) -> Steps[int]:
        given, source = yield ask
        dice, value = ((), given) if isinstance(given, int) else (given, ask.outcomes[sum(given)])
        self.lines.append(Line(*ask[:4], dice, ask.terms, value, source, ask.facts))
        return value


def band(value: int, up_to: Sequence[float], figures: Sequence[float]) -> int:
    """A table's figure for the first column that reaches the value. The last holds beyond."""
    return nth(figures, sum(value > limit for limit in up_to))


def nth(figures: Sequence[float], index: int) -> int:
    return int(figures[max(0, min(index, len(figures) - 1))])
