"""Standard output and error, made to behave alike on every system."""

import errno
import io
import os
import sys
from typing import Any, TextIO


def prepare_streams() -> None:
    """Make the streams take any text, and raise BrokenPipeError once their reader has gone."""
    if sys.platform == "win32":
        sys.stdout, sys.stderr = _as_elsewhere(sys.stdout), _as_elsewhere(sys.stderr)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has Russian, or a true minus


def _as_elsewhere(stream: TextIO) -> TextIO:
    """Have a pipe or a file written in UTF-8 with plain line ends, and not in a code page."""
    if not isinstance(stream, io.TextIOWrapper) or stream.isatty():
        return stream
    return io.TextIOWrapper(
        io.BufferedWriter(_Pipe(stream.fileno(), "w", closefd=False)),
        stream.encoding if os.environ.get("PYTHONIOENCODING") else "utf-8",
        stream.errors,
        newline="\n",
        line_buffering=stream.line_buffering or stream.write_through,
    )


class _Pipe(io.FileIO):
    """A stream on Windows, which calls a write that nobody will read an invalid argument."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
            raise
