"""Reading and writing the user's files so that a failure is explained and loses nothing."""

import codecs
import errno
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path

from fnexx.common import limits
from fnexx.common.errors import Invalid, NotAllowed, NotFound, Refusal
from fnexx.common.i18n import _

_DATABASE_HEADER = b"SQLite format 3\0"
_NARROW = ["utf_8", "cp932", "cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_FOREIGN_WORD = re.compile(rb'(?<![^\s,;"])[^\s,;"\x80-\xff]*+[\x80-\xff][^\s,;"]*')


def read_bytes(path: Path, limit: int = limits.FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            # In pieces, since `read(limit)` sets the whole limit aside in memory.
            content = b"".join(islice(iter(lambda: file.read(2**20), b""), limit // 2**20 + 1))
    except OSError as error:
        kind = NotFound if isinstance(error, FileNotFoundError) else Refusal
        message = _("Cannot read {path}: {cause}.")
        raise kind(message.format(path=path, cause=explain(error))) from error
    _require_within(limit, content, path)
    return content


def _require_within(limit: int, content: bytes, path: Path | str) -> None:
    if len(content) > limit:
        cause = _("{path} is larger than the limit of {size} MB.")
        raise Refusal(cause.format(path=path, size=limit // 1_000_000))


def read_text(path: Path) -> str:
    return as_text(read_bytes(path, limits.TEXT_BYTES), path)


def as_text(content: bytes, path: Path | str) -> str:
    """A settings file, in whichever encoding and line endings Notepad saved it."""
    _require_within(limits.TEXT_BYTES, content, path)
    text, _encoding = decode(content)
    if "\0" in text:
        raise Refusal(_("{path} is not a text file. Save it as UTF-8 text.").format(path=path))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def decode(content: bytes, encoding: str | None = None) -> tuple[str, str]:
    """The text, and the name of the encoding that it was read in."""
    name = _codec(encoding or _detect(content))
    try:
        return content.decode(name).lstrip("\ufeff"), name
    except UnicodeDecodeError as error:
        message = _("Line {line} is not {encoding} text. Save the file again as UTF-8.")
        line = content.count(b"\n", 0, error.start) + 1
        raise Invalid(message.format(line=line, encoding=name)) from error


def _detect(content: bytes) -> str:
    from charset_normalizer import from_bytes

    is_wide = b"\0" in content
    sample, allowed = (content, _WIDE + _NARROW) if is_wide else (_foreign_words(content), _NARROW)
    fitting = [match.encoding for match in from_bytes(sample, cp_isolation=allowed, threshold=9)]
    # Bytes are not sound UTF-8 by chance, however odd the names in them look.
    return fitting[0] if fitting and (is_wide or "utf_8" not in fitting) else "utf-8"


def _foreign_words(content: bytes) -> bytes:
    """ASCII would drown the few words that tell. They repeat, as a short sample is misjudged."""
    found = () if content.isascii() else _FOREIGN_WORD.finditer(content)
    return b" ".join(islice(cycle(word[0] for word in found), 500))


def _codec(encoding: str) -> str:
    try:
        b"\0\0\0\0".decode(encoding)
    except (LookupError, ValueError) as error:
        message = _('There is no encoding called "{name}". Try utf-8, cp932 or cp1252.')
        raise NotFound(message.format(name=encoding), field="encoding") from error
    name = codecs.lookup(encoding).name
    # What Windows calls Shift JIS has more characters than the standard: 髙, 﨑, ①.
    return "cp932" if name == "shift_jis" else name.removesuffix("-sig")


def write_whole(path: Path, content: bytes) -> None:
    """Replace `path` in one step, or leave it as it was. Only a database replaces a database."""
    # Not tempfile's, whose files only their owner may read.
    draft = path.parent / f".fnexx-{os.urandom(8).hex()}.tmp"
    with _writing(path):
        if _is_database(path) and not content.startswith(_DATABASE_HEADER):
            message = _("{path} is a league or another database, and is kept. Choose another name.")
            raise NotAllowed(message.format(path=path))
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def make_folder(folder: Path) -> None:
    with _writing(folder):
        folder.mkdir(parents=True, exist_ok=True)


def _is_database(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_DATABASE_HEADER)) == _DATABASE_HEADER


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = _("Cannot write {path}: {cause}. Nothing was changed.")
        raise Refusal(cause.format(path=path, cause=explain(error))) from error


def explain(error: OSError) -> str:
    causes = {
        errno.ENOENT: _("there is no such file or folder"),
        errno.EISDIR: _("it is a folder"),
        errno.ENOTDIR: _("part of the path is a file, not a folder"),
        errno.EEXIST: _("part of the path is a file, not a folder"),
        errno.ENOSPC: _("the disk is full"),
        errno.EFBIG: _("the disk is full"),
        errno.EROFS: _("the folder is read-only"),
        errno.EACCES: _("it is open in another program, such as Excel, or access is denied"),
        errno.EPERM: _("it is open in another program, such as Excel, or access is denied"),
    }
    return causes.get(error.errno or 0, error.strerror or str(error))


def settings_folder() -> Path:
    """For what belongs to the user and to no league. It may not exist yet."""
    if home := os.environ.get("FNEXX_HOME"):
        return Path(home)
    if sys.platform == "darwin":  # where XDG_CONFIG_HOME would lead platformdirs away from it
        return Path.home() / "Library" / "Application Support" / "fnexx"
    from platformdirs import user_config_path

    return user_config_path("fnexx", appauthor=False, roaming=True)
