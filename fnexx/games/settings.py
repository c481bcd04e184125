"""The numbers that a game is played with: the shipped ones, and a user's file laid over them."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from fnexx.common import files
from fnexx.common.errors import Invalid, NotFound, Refusal, Remedy
from fnexx.common.i18n import _, comma_list
from fnexx.common.names import nearest
from fnexx.common.resources import DATA

Document = dict[str, Any]

_STRAIGHT_QUOTES = str.maketrans("“”‘’", "\"\"''")


def shipped_text(name: str) -> str:
    return (DATA / "games" / f"{name}.toml").read_text(encoding="utf-8")


def shipped(name: str) -> Document:
    return tomllib.loads(shipped_text(name))


def load(name: str, path: Path | None, check: Callable[[Document], object]) -> Document:
    """A game's settings, with those in the user's file in place of the shipped ones."""
    if path is None:
        return shipped(name)
    text = files.read_text(path)
    with blaming(path):
        if not (changes := _parse(text)):
            raise Invalid(_("It holds no settings."), Remedy("write-game-settings"))
        document = overlay(shipped(name), changes)
        check(document)
    return document


def overlay(base: Document, changes: object, section: str = "") -> Document:
    merged = dict(base)
    for key, value in section_of(changes, base, section).items():
        nested = isinstance(base[key], dict)
        merged[key] = overlay(base[key], value, key) if nested else value
    return merged


def section_of(value: object, known: Collection[str], section: str) -> Document:
    """`value` as a table of known keys, however they were capitalised."""
    if not isinstance(value, dict):
        cause = _("{key} must hold settings of its own: {names}.")
        raise Invalid(cause.format(key=section, names=comma_list(list(known))))
    found = {}
    for typed, inner in value.items():
        key = re.sub(r"[-\s]", "_", typed.strip().lower())
        if key not in known:
            raise NotFound(_unknown_key(f"{section}.{typed}" if section else typed, key, known))
        if key in found:
            raise Invalid(_("{key} is given twice. Remove one.").format(key=key))
        found[key] = inner
    return found


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Name the file in any refusal of what it holds."""
    try:
        yield
    except Refusal as refusal:
        refusal.cause = _("Cannot use {path}. {cause}").format(path=path, cause=refusal.cause)
        raise


def _parse(text: str) -> Document:
    # The second reading forgives an IME's full-width signs and a word processor's quotes.
    for reading in (text, unicodedata.normalize("NFKC", text).translate(_STRAIGHT_QUOTES)):
        try:
            return tomllib.loads(reading)
        except (ValueError, RecursionError) as error:
            cause = str(error)
    message = _("It is not valid TOML: {cause}.").format(cause=cause)
    raise Invalid(message, Remedy("write-game-settings"))


def _unknown_key(typed: str, key: str, known: Collection[str]) -> str:
    message = _('This game has no setting "{key}".').format(key=typed)
    if guess := nearest(key, known):
        return message + " " + _('Did you mean "{name}"?').format(name=guess)
    return message + " " + _("Choose from: {names}.").format(names=comma_list(list(known)))
