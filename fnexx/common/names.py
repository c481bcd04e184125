"""Names: finding a thing by the one that a person typed, and showing them in full or short."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Protocol, TypeVar

from fnexx.common.errors import Ambiguous, NotFound, Remedy
from fnexx.common.i18n import _, comma_list, language, sentences

T = TypeVar("T")

_KANA_VOICING_MARKS = "\u3099\u309a"
_NAME_SEPARATORS = "・·"
# Letters that Unicode does not split into a base and an accent, and curly apostrophes.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe"})
_APOSTROPHES = str.maketrans("’‘", "''")
_NEEDS_NO_QUOTES = re.compile(r"[\w./・:-]+")
_MOST_LISTED = 12


class Bilingual(Protocol):
    name: str
    name_ja: str | None


def local_name(thing: Bilingual) -> str:
    """Its name in the language in force."""
    return thing.name_ja if thing.name_ja and language() == "ja" else thing.name


def all_names(thing: Bilingual) -> list[str]:
    return list(dict.fromkeys(filter(None, (local_name(thing), thing.name, thing.name_ja))))


def exact_key(name: str) -> str:
    """Equal for two names that differ only in case, width or spacing."""
    folded = unicodedata.normalize("NFKC", name).casefold().translate(_APOSTROPHES)
    return "".join(
        letter
        for letter in folded
        if not letter.isspace()
        and letter not in _NAME_SEPARATORS
        and unicodedata.category(letter) != "Cf"
    )


@lru_cache(maxsize=4096)
def loose_key(name: str) -> str:
    """Like `exact_key`, and blind to accents. Kana keep their voicing: バ is not ハ."""
    letters = unicodedata.normalize("NFD", exact_key(name).translate(_PLAIN_LETTERS))
    kept = (c for c in letters if not unicodedata.combining(c) or c in _KANA_VOICING_MARKS)
    return unicodedata.normalize("NFC", "".join(kept))


def quoted(word: str) -> str:
    """As it is typed in a command."""
    # Double quotes are the only ones that cmd.exe, PowerShell and sh all understand.
    return word if _NEEDS_NO_QUOTES.fullmatch(word) else '"{}"'.format(word.replace('"', '\\"'))


def nearest(name: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    """The known name that `name` most resembles, in whole or in one word."""
    by_key: dict[str, str] = {}
    for candidate in known:
        by_key[loose_key(candidate)] = candidate
        for word in candidate.replace("・", " ").split():
            by_key.setdefault(loose_key(word), candidate)
    close = difflib.get_close_matches(loose_key(name), by_key, n=1, cutoff=cutoff)
    return by_key[close[0]] if close else None


def matches(typed: str, things: Iterable[T], spellings: Callable[[T], Iterable[str]]) -> list[T]:
    """The things that `typed` could mean. A whole name beats a whole word, which beats a part."""
    named = [(thing, list(spellings(thing))) for thing in things]
    exact, loose = exact_key(typed), loose_key(typed)
    if not loose:
        return []
    tests: tuple[Callable[[str], bool], ...] = (
        lambda name: name == typed,
        lambda name: exact_key(name) == exact,
        lambda name: loose_key(name) == loose,
        lambda name: loose in map(loose_key, name.replace("・", " ").split()),
        lambda name: loose in loose_key(name),
    )
    for test in tests:
        if found := [thing for thing, names in named if any(map(test, names))]:
            return found
    return []


def find(
    typed: str,
    things: Iterable[T],
    spellings: Callable[[T], Iterable[str]],
    what: str,
    way_out: Remedy | str = "",
) -> T:
    """The one thing that `typed` means. `what` is a translated noun."""
    things = list(things)
    found = matches(typed, things, spellings)
    if len(found) == 1:
        return found[0]
    if found:
        names = [next(iter(spellings(thing))) for thing in found]
        listed = comma_list(names[:_MOST_LISTED] + ["…"] * (len(names) > _MOST_LISTED))
        message = _('"{typed}" matches more than one {what}: {names}. Type more of the name.')
        raise Ambiguous(message.format(typed=typed, what=what, names=listed), candidates=names)
    message = _('There is no {what} called "{typed}".').format(what=what, typed=typed)
    if guess := nearest(typed, (name for thing in things for name in spellings(thing))):
        hint = _('Did you mean "{name}"?').format(name=guess)
        raise NotFound(sentences(message, hint), candidates=[guess])
    if isinstance(way_out, Remedy):
        raise NotFound(message, way_out)
    raise NotFound(sentences(message, way_out))


_LATIN_NAME = re.compile(r"[-'’. A-Za-zÀ-ɏ]+")
_KANA = "ァ-ヺーｦ-ﾟ"
_KATAKANA_NAME = re.compile(rf"(?:[{_KANA}A-ZＡ-Ｚ＝=]+[・･·.． \u3000]+)+([{_KANA}＝=]{{2,}})")
# A double hyphen joins a double name, unless it is all that parts the two names.
_HYPHENED_KATAKANA_NAME = re.compile(rf"[{_KANA}]+[＝=]([{_KANA}]{{2,}})")
_KANJI_NAME = re.compile(r"([\u3400-\u9fff][^\s・]*)\s+\D+")
_SUFFIXES = ("Jr", "Jr.", "Sr", "Sr.", "Junior", "II", "III", "ジュニア", "シニア")


def short_names(names: Sequence[str]) -> list[str]:
    """Each driver's surname, unless someone else could be meant by it."""
    surnames = [_surname(name) for name in names]
    uses = Counter([*surnames, *names])
    return [s if uses[s] == 1 else name for s, name in zip(surnames, names, strict=True)]


def _surname(name: str) -> str:
    """The whole name where it is not plain which part is the surname."""
    for pattern in (_KATAKANA_NAME, _HYPHENED_KATAKANA_NAME, _KANJI_NAME):
        if japanese := pattern.fullmatch(name):
            return name if japanese[1] in _SUFFIXES else japanese[1]
    words = name.split()
    if not _LATIN_NAME.fullmatch(name) or len(words[-1]) < 3 or words[-1] in _SUFFIXES:
        return name
    first = len(words) - 1
    while first > 1 and words[first - 1].islower():  # de Cesaris, van der Garde
        first -= 1
    return " ".join(words[first:])
