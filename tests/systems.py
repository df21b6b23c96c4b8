"""What some tests need, and not every system has. Linux has it all."""

import ctypes
import sys
from typing import NamedTuple

import pytest

LINUX, WINDOWS = sys.platform == "linux", sys.platform == "win32"
WINE = WINDOWS and hasattr(ctypes.CDLL("ntdll"), "wine_get_version")

OFF_SCREEN = {"SDL_AUDIODRIVER": "dummy"} | ({"SDL_VIDEODRIVER": "offscreen"} if LINUX else {})
"""The environment of an app that nobody watches. Only on Linux can SDL do without a screen."""


class Need(NamedTuple):
    """A test is given its `mark`, and a helper calls `require`."""

    what: str
    is_met: bool

    @property
    def mark(self):
        return pytest.mark.skipif(not self.is_met, reason=f"needs {self.what}")

    def require(self):
        if not self.is_met:
            pytest.skip(f"needs {self.what}")


PTY = Need("a pseudo-terminal, to stand in for a cable", not WINDOWS)
FORK = Need("fork", not WINDOWS)
SIGNALS = Need("POSIX signals", not WINDOWS)
SHELL = Need("a POSIX shell, to run scripts", not WINDOWS)
MODES = Need("POSIX permissions", not WINDOWS)
POSIX_PATHS = Need("POSIX paths", not WINDOWS)
SYMLINKS = Need("symbolic links, which Windows lets only administrators make", not WINDOWS)
MOVING_OPEN_FILES = Need("a system that lets an open file be moved or deleted", not WINDOWS)
SIZE_LIMIT = Need("Linux's limit on the size of files, to stand in for a full disk", LINUX)
PROC = Need("Linux's /proc", LINUX)
CAMERAS = Need("cameras that open without asking the user", sys.platform != "darwin")
LINUX_TOOLS = Need("Linux, where the packages are built and installed", LINUX)


def is_private(file):
    """Whether only its owner can use a file. On Windows it is the user's folder that sees to it."""
    return WINDOWS or file.stat().st_mode & 0o777 == 0o600
