"""JSON, compressed: a season's logs shrink about tenfold."""

import json
import zlib
from collections.abc import Callable
from typing import Any, Generic, TypeVar

Item = TypeVar("Item")

_LEVEL = 3


def pack(data: object) -> bytes:
    return zlib.compress(_json(data), _LEVEL)


def unpack(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))


class ListPacker(Generic[Item]):
    """Packs a list again and again as it grows, and compresses each item only once.

    The list may also be cut back, but an item must not change once it has been packed.
    """

    def __init__(
        self, key: str | None = None, as_data: Callable[[Item], object] = lambda item: item
    ) -> None:
        """With a `key`, what is packed is an object that has the list under that key."""
        self._key, self._as_data = key, as_data
        self._start_again()

    def pack(self, items: list[Item], **beside: object) -> bytes:
        """`beside` is the rest of the object, if there is a key."""
        if items[: len(self._items)] != self._items:
            self._start_again()
        if new := items[len(self._items) :]:
            comma = b"," if self._items else b""
            self._feed(comma + _json([self._as_data(item) for item in new])[1:-1])
            self._items += new
        rest = b"," + _json(beside)[1:] if beside else b"}"
        # Flushing ends a stream, so a copy writes the ending and the original can go on.
        ending = self._compressor.copy()
        return self._packed + ending.compress(b"]" + rest if self._key else b"]") + ending.flush()

    def _start_again(self) -> None:
        self._items: list[Item] = []
        self._compressor, self._packed = zlib.compressobj(_LEVEL), b""
        self._feed(b"{%s:[" % _json(self._key) if self._key else b"[")

    def _feed(self, text: bytes) -> None:
        self._packed += self._compressor.compress(text)


def _json(data: object) -> bytes:
    return json.dumps(data, separators=(",", ":")).encode()
