"""The language in force, and gettext's functions for it.

Call `_` when the words are needed, never at import: mark constants with `N_` and pass them
to `_` later. Placeholders are named and filled with `str.format`.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

LANGUAGES = ("en", "ja")

_language = ContextVar("language", default="en")
"""It belongs to one command, request or call of the API, and so to its thread."""


def language() -> str:
    return _language.get()


def set_language(code: str) -> None:
    """For the rest of this thread, or of the `speaking` block that it is in."""
    if code not in LANGUAGES:
        raise ValueError(code)
    _language.set(code)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    before = language()
    set_language(code)
    try:
        yield
    finally:
        set_language(before)


def in_each_language(word: Callable[[], str]) -> dict[str, str]:
    """For words that are stored, and may be asked for in either."""
    words = {}
    for code in LANGUAGES:
        with speaking(code):
            words[code] = word()
    return words


def _(message: str) -> str:
    return translate(message, language())


def N_(message: str) -> str:
    """Mark a message for translation without translating it yet."""
    return message


def ngettext(singular: str, plural: str, count: float) -> str:
    # Japanese has one form, filed under the singular.
    return _catalog(language()).get(singular) or (singular if count == 1 else plural)


def pgettext(context: str, message: str) -> str:
    """Translate a word that means different things in different places."""
    return _catalog(language()).get(f"{context}\x04{message}", message)


def translate(message: str, code: str) -> str:
    return _catalog(code).get(message, message)


def comma_list(words: "list[str] | tuple[str, ...]") -> str:
    return ("、" if language() == "ja" else ", ").join(words)


def sentences(*parts: str) -> str:
    """Sentences run together. Japanese puts no space after one."""
    return "".join(it if it.endswith(("。", "！")) else f"{it} " for it in parts if it).rstrip()


@cache
def _catalog(code: str) -> dict[str, str]:
    """Read the .po files themselves, so that there is no compiled copy to go stale."""
    if code == "en":
        return {}
    import polib

    from fnexx.common.resources import DATA

    catalog = {}
    for path in sorted((DATA / "locale" / code).glob("*.po")):
        for entry in polib.pofile(str(path), encoding="utf-8").translated_entries():
            key = f"{entry.msgctxt}\x04{entry.msgid}" if entry.msgctxt else entry.msgid
            catalog[key] = entry.msgstr or entry.msgstr_plural[0]
    return catalog
