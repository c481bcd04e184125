"""Making the standard streams behave on Windows as they do elsewhere."""

import errno
import io
import sys
from typing import Any, TextIO


def prepare() -> None:
    # Pipes on Japanese Windows default to cp932, which has no é or ß.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        sys.stdout, sys.stderr = map(_telling_a_closed_pipe, (sys.stdout, sys.stderr))
        just_fix_windows_console()  # or Windows 10's prints the colour codes


class _Pipe(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:  # all that Windows says of a reader that has left
                raise BrokenPipeError(errno.EPIPE, error.strerror) from error
            raise


def _telling_a_closed_pipe(stream: TextIO) -> TextIO:
    if not isinstance(stream, io.TextIOWrapper) or stream.isatty():
        return stream
    pipe = io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False))
    return io.TextIOWrapper(pipe, stream.encoding, stream.errors, line_buffering=True)
