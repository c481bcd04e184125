"""Fitting tables and sentences to a narrow terminal, by folding and never by cutting."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from wcwidth import ljust, rjust, width, wrap

_NARROWEST_TEXT = 10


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
        if width(line) <= room or line.lstrip().startswith("fnexx "):
            folded.append(line)
        else:
            indent = " " * (len(line) - len(line.lstrip()) + 2)
            folded += wrap(line, max(room, 20), subsequent_indent=indent, break_on_hyphens=False)
    return "\n".join(folded)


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
