"""A workbook as a PDF, by way of LibreOffice."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from fnexx.common.errors import NotFound, Refusal
from fnexx.common.i18n import _, sentences

_PATIENCE_SECONDS = 300


def find_libreoffice() -> str | None:
    """On Windows and macOS its installer leaves it off the PATH."""
    programs = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)")))
    installed = [Path(folder, "LibreOffice", "program", "soffice.exe") for folder in programs]
    installed.append(Path("/Applications/LibreOffice.app/Contents/MacOS/soffice"))
    on_path = shutil.which("soffice") or shutil.which("libreoffice")
    return on_path or next((str(path) for path in installed if path.is_file()), None)


def in_format_of(path: Path, workbook: bytes) -> bytes:
    """The workbook as it is, or as a PDF if the file is named as one."""
    if path.suffix.lower() != ".pdf":
        return workbook
    way_out = _(
        "Export an .xlsx file instead, open it in Excel, and choose File > Print > "
        "Print Entire Workbook. The pages are already set up."
    )
    if (program := find_libreoffice()) is None:
        raise NotFound(sentences(_("A PDF needs LibreOffice, which is not installed."), way_out))
    try:
        with tempfile.TemporaryDirectory(prefix="fnexx-", ignore_cleanup_errors=True) as folder:
            return _convert(program, workbook, Path(folder))
    except (OSError, subprocess.SubprocessError) as error:
        raise Refusal(sentences(_("LibreOffice could not make the PDF."), way_out)) from error


def _convert(program: str, workbook: bytes, folder: Path) -> bytes:
    source = folder / "export.xlsx"
    source.write_bytes(workbook)
    # A profile of its own, or a LibreOffice that is already open would swallow the job.
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    subprocess.run(
        [program, profile, "--headless", "--convert-to", "pdf", "--outdir", folder, source],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        check=True,
        timeout=_PATIENCE_SECONDS,
    )
    return source.with_suffix(".pdf").read_bytes()
