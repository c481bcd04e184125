"""Opening a file as whatever it really is, whatever its name ends in.

Excel's readers are imported late: they bring openpyxl, which would slow the app's start.
"""

import re
from pathlib import Path

from fnexx.common import files
from fnexx.common.errors import Invalid, Refusal, Remedy
from fnexx.common.i18n import N_, _
from fnexx.importing.cells.cells import Book
from fnexx.importing.cells.delimited import read_delimited
from fnexx.importing.cells.ods import is_encrypted, read_ods
from fnexx.importing.cells.package import Package

_ZIP = b"PK\x03\x04"
_OFFICE_97 = b"\xd0\xcf\x11\xe0"
_CONTROL_BYTES = re.compile(rb"[\x01-\x08\x0e-\x19]")
_OTHER_DOCUMENT = re.compile(r"\s*(%PDF|<[?!]|<html|<table|\{\\rtf|\[\s*\{|\{\s*\")|.*\0", re.I)

_ENCRYPTED = N_("{path} is protected by a password. Save a copy without one, and import that.")
_DAMAGED = N_("{path} is damaged or incomplete. Open it in Excel and save it again.")
_FOREIGN = N_("{path} is not a readable spreadsheet. Save it as .xlsx, .xls, .ods or CSV.")


def open_book(path: Path, encoding: str | None = None) -> Book:
    content = files.read_bytes(path)
    try:
        if content.startswith(_ZIP):
            return _read_zip(content, path)
        if content.startswith(_OFFICE_97):
            return _read_office_97(content, path)
        return _read_text(content, path, encoding)
    except Refusal:
        raise
    except Exception as error:
        # Damage can surface as nearly any error, from the zip, the XML or the .xls reader.
        raise _unreadable(_ENCRYPTED if "encrypted" in str(error) else _DAMAGED, path) from error


def _unreadable(message: str, path: Path) -> Invalid:
    return Invalid(_(message).format(path=path))


def _read_zip(content: bytes, path: Path) -> Book:
    from fnexx.importing.cells.xlsx import read_xlsx

    package = Package(content)
    if is_encrypted(package):
        raise _unreadable(_ENCRYPTED, path)
    if package.has("content.xml") and b"opendocument.text" not in content[:100]:
        book = read_ods(package)
    else:
        book = Book() if package.has("xl/workbook.bin") else read_xlsx(package)
    if not book.sheets:
        raise _unreadable(_FOREIGN, path)
    return book


def _read_office_97(content: bytes, path: Path) -> Book:
    """The container of .xls files, and also of Word files and of an encrypted .xlsx."""
    from fnexx.importing.cells.xls import read_xls

    if "EncryptedPackage".encode("utf-16-le") in content:
        raise _unreadable(_ENCRYPTED, path)
    if "WordDocument".encode("utf-16-le") in content:
        raise _unreadable(_FOREIGN, path)
    return read_xls(content)


def _read_text(content: bytes, path: Path, encoding: str | None) -> Book:
    try:
        text, encoding = files.decode(content, encoding)
    except Invalid as refusal:
        if _CONTROL_BYTES.search(content, 0, 1000) and not encoding:
            raise _unreadable(_FOREIGN, path) from None
        refusal.remedy = Remedy("name-encoding")
        raise
    if _OTHER_DOCUMENT.match(text[:1000]) or len(_CONTROL_BYTES.findall(text[:1000].encode())) > 3:
        raise _unreadable(_FOREIGN, path)
    book = read_delimited(text, path.stem)
    book.encoding = encoding
    return book
