"""JSON, compressed: a season's logs shrink about tenfold."""

import json
import zlib
from typing import Any


def pack(data: object) -> bytes:
    return zlib.compress(json.dumps(data, separators=(",", ":")).encode(), level=3)


def unpack(blob: bytes) -> Any:
    return json.loads(zlib.decompress(blob))
