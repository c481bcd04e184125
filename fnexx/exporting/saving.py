"""Writing an export's files, without ever destroying the user's own work."""

import hashlib
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from fnexx.common import files
from fnexx.common.errors import NotAllowed, Refusal, Remedy
from fnexx.common.i18n import _

_DIGESTS_KEPT = 5_000
# Until its digest is in the ledger, another thread would take a new export for the user's work.
_saving = threading.Lock()


class Saved(NamedTuple):
    paths: list[Path]
    warnings: list[str]


class Export(NamedTuple):
    """Files that are made but not yet written: to save, or to send to a browser."""

    files: Mapping[Path, bytes]
    warnings: Sequence[str] = ()

    def save(
        self, overwrite: bool = False, after_each_file: Callable[[Path], object] = lambda path: None
    ) -> Saved:
        """Write every file, or none if one would replace anything but an untouched export."""
        with _saving:
            ours = _written_before()
            for path in self.files:
                if not overwrite and _holds_changes(path, ours):
                    cause = _(
                        "{path} exists, and is not an export as it was written: it may hold your "
                        "changes, so it was left as it is."
                    )
                    raise NotAllowed(cause.format(path=path), Remedy("overwrite"))
            for path, content in self.files.items():
                files.write_whole(path, content)
                _remember(content)
                after_each_file(path)
        return Saved(list(self.files), list(self.warnings))


def _holds_changes(path: Path, ours: Sequence[str]) -> bool:
    is_file = os.path.isfile(path)  # noqa: PTH113 (never raises)
    return is_file and _digest(files.read_bytes(path)) not in ours


def _ledger() -> Path:
    """Kept for the user, not the league, so that exporting never writes to a league file."""
    return files.settings_folder() / "exports.sha256"


def _written_before() -> list[str]:
    try:
        return _ledger().read_text(encoding="ascii", errors="ignore").split()
    except OSError:
        return []


def _remember(content: bytes) -> None:
    # Losing a digest costs only a confirmation later, so it must not fail the export.
    with suppress(OSError, Refusal):
        digests = _written_before()
        if len(digests) > 2 * _DIGESTS_KEPT or not digests:
            kept = "".join(f"{digest}\n" for digest in digests[-_DIGESTS_KEPT:])
            files.write_whole(_ledger(), kept.encode())
        with _ledger().open("a", encoding="ascii") as ledger:
            ledger.write(f"{_digest(content)}\n")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
