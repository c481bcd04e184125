"""Where an export goes, and what it may replace."""

import hashlib
import os
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import click

from fnexx.cli.kit.context import Callback
from fnexx.common import files
from fnexx.common.errors import Refusal
from fnexx.common.i18n import N_, _, comma_list

_UNFIT_FOR_A_FILE_NAME = re.compile(r'[<>:"/\\|?*\s]+')
_LONGEST_SEASON_NAME = 60
_DIGESTS_KEPT = 5_000

paper_option = click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    help=N_("The paper to lay the pages out for."),
)


def export_options(callback: Callback) -> Callback:
    """Adds `output` and `force`."""
    force = click.option(
        "--force", is_flag=True, help=N_("Replace the file even if it holds changes of yours.")
    )
    output = click.option(
        "-o",
        "--output",
        type=click.Path(path_type=Path),
        metavar="FILE",
        help=N_("Where to write. Its ending picks the format."),
    )
    return output(force(callback))


def target(output: Path | None, season: str, what: str, endings: Sequence[str]) -> Path:
    """`output` if its ending is one of these, else `exports/SEASON-WHAT` with the first."""
    if output is None:
        stem = _UNFIT_FOR_A_FILE_NAME.sub("-", season)[:_LONGEST_SEASON_NAME].strip(".-")
        return Path("exports", f"{stem or 'season'}-{what}{endings[0]}")
    if output.suffix.lower() not in endings:
        raise Refusal(
            _("Cannot tell the format of {path}. End its name with one of: {endings}.").format(
                path=output, endings=comma_list(list(endings))
            )
        )
    return output


def save(contents: Mapping[Path, bytes], force: bool = False, format: str = "table") -> None:
    """Write each file and say so, unless one of them would destroy the user's own work."""
    ours = _written_before()
    for path in contents:
        if not force and not is_replaceable(path, ours):
            raise Refusal(
                _(
                    "{path} exists, and is not an export as fnexx wrote it: it may hold your "
                    "changes. Add --force to replace it, or write elsewhere with -o."
                ).format(path=path)
            )
    for path, content in contents.items():
        files.write_whole(path, content)
        _remember(content)
        click.echo(_("Wrote {path}").format(path=path), err=format != "table")


def is_replaceable(path: Path, ours: Sequence[str] | None = None) -> bool:
    if not os.path.isfile(path):  # noqa: PTH113 (never raises)
        return True
    return _digest(files.read_bytes(path)) in (_written_before() if ours is None else ours)


def _ledger() -> Path:
    """Kept for the user, not the league, so that exporting never writes to a league file."""
    return Path(os.environ.get("FNEXX_HOME") or click.get_app_dir("fnexx"), "exports.sha256")


def _written_before() -> list[str]:
    try:
        return _ledger().read_text(encoding="ascii", errors="ignore").split()
    except OSError:
        return []


def _remember(content: bytes) -> None:
    # Losing a digest costs only a --force later, so it must not fail the export.
    with suppress(OSError, Refusal):
        digests = _written_before()
        if len(digests) > 2 * _DIGESTS_KEPT or not digests:
            files.write_whole(
                _ledger(), "".join(f"{d}\n" for d in digests[-_DIGESTS_KEPT:]).encode()
            )
        with _ledger().open("a", encoding="ascii") as ledger:
            ledger.write(f"{_digest(content)}\n")


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
