"""An export's files: as PDF if so named, and written without destroying the user's own work."""

import hashlib
import os
import shutil
import subprocess
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from sqlmodel import col, select

from fnexx.common import files
from fnexx.common.errors import NotAllowed, NotFound, Refusal, Remedy
from fnexx.common.i18n import _, sentences
from fnexx.common.paths import file_stem
from fnexx.league.stored_season import StoredSeason
from fnexx.store.tables import Season

_DIGESTS_KEPT = 5_000
# Until its digest is in the ledger, another thread would take a new export for the user's work.
_saving = threading.Lock()
_PATIENCE_SECONDS = 300


class Export(NamedTuple):
    """Files that are made but not yet written: to save, or to send to a browser."""

    files: Mapping[Path, bytes]
    warnings: Sequence[str] = ()

    def save(
        self, overwrite: bool = False, after_each_file: Callable[[Path], object] = lambda path: None
    ) -> list[Path]:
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
        return list(self.files)


def season_stem(season: StoredSeason) -> str:
    """How its files' names begin. Of 2027/28 and 2027-28, the later season's end in _2."""
    older = select(Season.name).where(Season.id < season.row.id).order_by(col(Season.id))
    return file_stem(season.name, season.session.exec(older))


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


def find_libreoffice() -> str | None:
    """On Windows and macOS its installer leaves it off the PATH."""
    programs = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)")))
    installed = [Path(folder, "LibreOffice", "program", "soffice.exe") for folder in programs]
    installed.append(Path("/Applications/LibreOffice.app/Contents/MacOS/soffice"))
    on_path = shutil.which("soffice") or shutil.which("libreoffice")
    return on_path or next((str(path) for path in installed if path.is_file()), None)


def is_pdf(path: Path) -> bool:
    return path.suffix.lower() == ".pdf"


def in_format_of(path: Path, workbook: bytes) -> bytes:
    """The workbook as it is, or as a PDF if the file is named as one."""
    return as_pdf([workbook]) if is_pdf(path) else workbook


def as_pdf(workbooks: Sequence[bytes]) -> bytes:
    """One after the other."""
    way_out = _(
        "Export an .xlsx file instead, open it in Excel, and choose File > Print > "
        "Print Entire Workbook. The pages are already set up."
    )
    if (program := find_libreoffice()) is None:
        raise NotFound(sentences(_("A PDF needs LibreOffice, which is not installed."), way_out))
    try:
        with tempfile.TemporaryDirectory(prefix="fnexx-", ignore_cleanup_errors=True) as folder:
            return _convert(program, workbooks, Path(folder))
    except (OSError, subprocess.SubprocessError) as error:
        raise Refusal(sentences(_("LibreOffice could not make the PDF."), way_out)) from error


def _convert(program: str, workbooks: Sequence[bytes], folder: Path) -> bytes:
    from pypdf import PdfWriter

    sources = [folder / f"{number}.xlsx" for number in range(len(workbooks))]
    for source, workbook in zip(sources, workbooks, strict=True):
        source.write_bytes(workbook)
    # A profile of its own, or a LibreOffice that is already open would swallow the job.
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    subprocess.run(
        [program, profile, "--headless", "--convert-to", "pdf", "--outdir", folder, *sources],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
        timeout=_PATIENCE_SECONDS,
    )
    whole = PdfWriter()
    for source in sources:
        whole.append(source.with_suffix(".pdf"))
    whole.write(folder / "whole.pdf")
    return (folder / "whole.pdf").read_bytes()
