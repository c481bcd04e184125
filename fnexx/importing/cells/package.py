"""The zip of XML parts that .xlsx and .ods files are, read as a stream."""

import io
import re
import zipfile
from collections.abc import Callable
from functools import lru_cache
from xml.parsers import expat

from fnexx.common import limits
from fnexx.common.i18n import _
from fnexx.importing.cells.cells import too_large

Attributes = dict[str, str]

_CHUNK = 1 << 20
_LONGEST_TAG = 16 * _CHUNK


@lru_cache(maxsize=512)
def local(name: str) -> str:
    """A name without its prefix, which each program chooses differently."""
    return name.rpartition(":")[2]


class Handler:
    """Receives a part's tags, without their prefixes, and its text."""

    skipped: re.Pattern[bytes] | None = None
    """Markup that says nothing, cut out beforehand because that is many times faster."""

    def start(self, tag: str, attributes: Attributes) -> None:
        pass

    def end(self, tag: str) -> None:
        pass

    def text(self, text: str) -> None:
        pass


class Element:
    def __init__(self, tag: str, attributes: Attributes, parent: str) -> None:
        self.tag = tag
        self.attributes = {local(name): value for name, value in attributes.items()}
        self.parent = parent
        self.text = ""

    def get(self, name: str) -> str:
        return self.attributes.get(name, "")


class _Collector(Handler):
    def __init__(self, wanted: Callable[[str], bool]) -> None:
        self.wanted = wanted
        self.found: list[Element] = []
        self.open: list[str] = [""]

    def start(self, tag: str, attributes: Attributes) -> None:
        if self.wanted(tag):
            self.found.append(Element(tag, attributes, self.open[-1]))
        self.open.append(tag)

    def end(self, tag: str) -> None:
        self.open.pop()

    def text(self, text: str) -> None:
        if any(map(self.wanted, self.open[-2:])):
            self.found[-1].text += text


class Package:
    def __init__(self, content: bytes) -> None:
        self._zip = zipfile.ZipFile(io.BytesIO(content))
        members = self._zip.infolist()
        # The sizes can be trusted: zipfile never unpacks more than a member declares.
        if sum(member.file_size for member in members) > limits.UNPACKED_BYTES:
            raise too_large(limits.UNPACKED_BYTES // 1_000_000, _("MB, once unpacked"))
        self._members = {_plain(member.filename): member for member in members}

    def has(self, part: str) -> bool:
        return _plain(part) in self._members

    def elements(self, part: str, *tags: str) -> list[Element]:
        """The elements with these tags in a small part, which may be absent."""
        collector = _Collector(tags.__contains__)
        if self.has(part):
            self.parse(part, collector)
        return collector.found

    def parse(self, part: str, handler: Handler) -> None:
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler = lambda tag, attributes: handler.start(local(tag), attributes)
        parser.EndElementHandler = lambda tag: handler.end(local(tag))
        parser.CharacterDataHandler = handler.text
        parser.EntityDeclHandler = _refuse_entities
        fed = 0
        with self._zip.open(self._members[_plain(part)]) as stream:
            while chunk := stream.read(_CHUNK):
                markup = handler.skipped.sub(b"", chunk) if handler.skipped else chunk
                parser.Parse(markup)
                fed += len(markup)
                if fed - parser.CurrentByteIndex > _LONGEST_TAG:
                    raise ValueError("a tag without end")
        parser.Parse(b"", True)


def _plain(part: str) -> str:
    """Some programs write a part's name with backslashes, or in another case than its links."""
    return part.replace("\\", "/").lstrip("/").lower()


def _refuse_entities(*declaration: object) -> None:
    raise ValueError("no spreadsheet declares entities, and they can expand without limit")
