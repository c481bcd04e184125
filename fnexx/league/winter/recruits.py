"""Names for new drivers: the player's own first, and then invented ones."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import count
from random import Random
from typing import Any, TypeVar

from sqlmodel import Session, select

from fnexx.common.errors import Invalid
from fnexx.common.i18n import _
from fnexx.common.names import exact_key
from fnexx.common.resources import DATA
from fnexx.league.roster import fields
from fnexx.league.roster.values import parse_value
from fnexx.season.winter.paddock import Recruit
from fnexx.store.tables import Driver

T = TypeVar("T")

_TRIES_FOR_A_NEW_SURNAME = 30
_TRIES_FOR_A_SINGLE_SURNAME = 100


def recruit(*typed: str) -> Recruit:
    """From a name, a Japanese name and a nationality. Either name is enough."""
    if any(part.strip() for part in typed[len(Recruit._fields) :]):
        raise Invalid(_("Give a name, a Japanese name and a nationality at most."), field="name")
    wanted = map(fields.DRIVERS.field, Recruit._fields)
    values: list[Any] = [parse_value(*pair) for pair in zip(wanted, typed, strict=False)]
    if (name := next(filter(None, values[:2]), None)) is None:
        raise Invalid(_("A name cannot be empty."), field="name")
    return Recruit(name, *values[1:])


def names_in_league(session: Session) -> set[str]:
    """Of every season, since a namesake would take over the other's career."""
    spellings = session.exec(select(Driver.name, Driver.name_ja).distinct())
    return {exact_key(name) for pair in spellings for name in pair if name}


def keys_of(who: Recruit) -> set[str]:
    return {exact_key(name) for name in (who.name, who.name_ja) if name}


def recruits(
    seed: int | str,
    taken: Iterable[str] = (),
    racing: Iterable[str] = (),
    own: Sequence[Recruit] = (),
    renamed: Mapping[int, Recruit] | None = None,
) -> Iterator[Recruit]:
    """Without end. `racing` are the names whose surnames to avoid; `renamed` is by arrival."""
    taken, renamed = set(taken), renamed or {}
    surnames = {name.split()[-1] for name in racing}
    for index in count():
        chosen = {key for other, it in renamed.items() if other != index for key in keys_of(it)}
        barred = taken | chosen
        found = next((it for it in own if barred.isdisjoint(keys_of(it))), None)
        found = found or _invent(Random(f"recruit/{seed}/{index}"), barred, surnames)
        taken |= keys_of(found)
        surnames.add(found.name.split()[-1])
        yield renamed.get(index, found)


def _invent(random: Random, taken: set[str], surnames: set[str]) -> Recruit:
    def pick(among: Sequence[T]) -> T:
        return among[int(random.random() * len(among))]

    tries = 0
    while True:
        tries += 1
        nation = pick(_nations())
        given, given_ja = pick(nation["given"]).split("/")
        parts = [
            pick(nation["family"]) for _part in range(1 + tries // _TRIES_FOR_A_SINGLE_SURNAME)
        ]
        family = "-".join(part.split("/")[0] for part in parts)
        family_ja = "＝".join(part.split("/")[1] for part in parts)
        name_ja = nation.get("order", "{given}・{family}").format(given=given_ja, family=family_ja)
        found = Recruit(f"{given} {family}", name_ja, nation["code"])
        is_distinct = found.name.split()[-1] not in surnames or tries > _TRIES_FOR_A_NEW_SURNAME
        if is_distinct and taken.isdisjoint(keys_of(found)):
            return found


@cache
def _nations() -> list[dict[str, Any]]:
    """Each as often as its weight."""
    listed = tomllib.loads((DATA / "names.toml").read_text(encoding="utf-8"))
    nations = [{"code": code, **nation} for code, nation in listed.items()]
    return [nation for nation in nations for _share in range(nation["weight"])]
