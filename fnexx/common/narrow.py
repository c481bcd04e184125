"""Fitting tables and sentences to a narrow terminal, by folding and never by cutting."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from wcwidth import ljust, rjust, width, wrap

_NARROWEST_TEXT, _NARROWEST_LINE = 10, 20


def narrow_table(lines: Sequence[Sequence[str]], sides: Sequence[str], room: int) -> str:
    """One space between columns; then headers fold, and then the widest cells."""
    header, *rows = lines
    widths = [max(map(width, column)) for column in zip(*lines, strict=True)]
    bodies = [max(map(width, column[1:]), default=0) for column in zip(*lines, strict=True)]
    while sum(widths) + len(widths) - 1 > room:
        slack = [
            size - max(body, _narrowest(head))
            for size, body, head in zip(widths, bodies, header, strict=True)
        ]
        widest = widths.index(max(widths))
        if max(slack) <= 0 and widths[widest] <= _NARROWEST_TEXT:
            break
        widths[slack.index(max(slack)) if max(slack) > 0 else widest] -= 1
    rule = " ".join("-" * size for size in widths)
    folded = [list(_folded(line, widths, sides)) for line in (header, *rows)]
    return "\n".join([*folded[0], rule, *(part for row in folded[1:] for part in row)])


def narrow_text(text: str, room: int) -> str:
    """Lines that hold only a command stay whole, so that they can be copied."""
    folded = []
    for line in text.split("\n"):
        folded += [line] if line.lstrip().startswith("fnexx ") else narrow_line(line, room)
    return "\n".join(folded)


def narrow_line(line: str, room: int) -> list[str]:
    """What does not fit goes on below, a little further in."""
    if width(line) <= room:
        return [line]
    indent = " " * (len(line) - len(line.lstrip()) + 2)
    return wrap(line, max(room, _NARROWEST_LINE), subsequent_indent=indent, break_on_hyphens=False)


def _narrowest(header: str) -> int:
    """Its longest word. Japanese has no spaces, and folds after any two characters."""
    return max((len(word) if word.isascii() else 4 for word in header.split()), default=0)


def _folded(cells: Sequence[str], widths: Sequence[int], sides: Sequence[str]) -> Iterator[str]:
    parts = [wrap(cell, max(size, 1)) or [""] for cell, size in zip(cells, widths, strict=True)]
    for line in zip_longest(*parts, fillvalue=""):
        padded = (
            rjust(part, size) if side == "right" else ljust(part, size)
            for part, size, side in zip(line, widths, sides, strict=True)
        )
        yield " ".join(padded).rstrip()
