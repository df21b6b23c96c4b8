"""The program's own faults: each is written down once, with its traceback and with no password.

Whoever survives an exception only logs it. This is where it is heard, and passed on to be shown.
"""

import faulthandler
import logging
import os
import shutil
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from companion.engine.errors import UserError
from companion.storage.passwords import without_passwords

LOG_FILE = "faults.log"
LOG_BYTES = 256 * 1024
LONGEST_ENTRY = 16 * 1024

_OURS = ("companion", "firmware_bridge", "vision")
_SENSORS, _SCREEN = "companion.sensors", "companion.screen"
_FORM = logging.Formatter("%(asctime)s %(levelname)s %(name)s [%(threadName)s] %(message)s")

log = logging.getLogger(__name__)
sensors_log = logging.getLogger(_SENSORS)
"""The logger for sensors and outputs, whose errors show as a status.

`vision` and the bridge count as such.
"""
screen_log = logging.getLogger(_SCREEN)
"""The logger for what was raised on the screen's thread, and may have left it behind the game."""


class Origin(Enum):
    """The part of the program that a fault arose in."""

    SENSOR = auto()
    SCREEN = auto()
    ELSEWHERE = auto()


class Fault(NamedTuple):
    """A logged exception, as it is passed on to be shown.

    Two of one `kind` are the same fault again. `log` is None if it could not be written.
    """

    kind: Hashable
    is_new: bool
    origin: Origin
    log: Path | None


class HadToStop(SystemExit):
    """The end of the program after a fault of its own. Python prints the `reason`."""

    def __init__(self, log: Path | None) -> None:
        self.reason = UserError(
            "Tableside met a fault of its own, and had to stop. {details}", details=whereabouts(log)
        )
        super().__init__(str(self.reason))


class FaultLog(logging.Handler):
    """A logging handler that writes each kind of fault to the log file once, and counts repeats.

    `tell` hears of each fault, on the thread that met it. Warnings are only written. No file is
    made until there is something to write.
    """

    def __init__(self, folder: Path) -> None:
        super().__init__(logging.WARNING)
        self.tell: Callable[[Fault], object] = _ignore
        self._path = folder / LOG_FILE
        self._counts: Counter[Hashable] = Counter()
        self._written: set[Hashable] = set()

    @property
    def path(self) -> Path | None:
        """The log's file, or None while some fault could not be written to it."""
        return self._path if len(self._written) == len(self._counts) else None

    def emit(self, record: logging.LogRecord) -> None:
        kind = _kind(record)
        self._counts[kind] += 1
        count = self._counts[kind]
        if kind not in self._written:
            if self._write(_entry(record)):
                self._written.add(kind)
        elif str(count).rstrip("0") == "1":
            heading = _entry(record).partition("\n")[0]
            self._write(f"{heading} ({count} times now)")
        if record.exc_info and record.levelno >= logging.ERROR and record.name.startswith(_OURS):
            log = self._path if kind in self._written else None
            self.tell(Fault(kind, count == 1, _origin(record.name), log))

    @contextmanager
    def catching_crashes(self) -> Iterator[None]:
        """Have each thread's stack written down if the process dies outright, as in a driver.

        No file can be opened by then, so this one is made at once, and may stay empty.
        """
        with ExitStack() as undo:
            with suppress(OSError):  # the app runs without a log
                faulthandler.enable(undo.enter_context(self._open()))
                undo.callback(faulthandler.disable)
            yield

    def _open(self) -> BinaryIO:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        return open(self._path, "ab", opener=partial(os.open, mode=0o600))

    def _write(self, entry: str) -> bool:
        """Append an entry, and say whether that worked.

        A full log is copied and emptied, not renamed: any copy of the app may have it open.
        """
        data = f"{entry}\n".encode(errors="replace")
        try:
            with self._open() as file:
                if file.tell() + len(data) > LOG_BYTES:
                    shutil.copy(self._path, self._path.with_suffix(".old.log"))
                    file.truncate(0)
                file.write(data)
        except OSError:
            return False
        return True


@contextmanager
def logging_faults(folder: Path) -> Iterator[FaultLog]:
    """Send every thread's faults to the log in this folder, in place of any such log further out.

    An exception that gets as far as this ends the program, with a sentence and status 1.
    """
    handler, root = FaultLog(folder), logging.getLogger()
    others = [each for each in root.handlers if not isinstance(each, FaultLog)]
    with ExitStack() as undo:
        for owner, name, ours in (
            (root, "handlers", [*others, handler]),
            (threading, "excepthook", _log_thread_exception),
            (sys, "unraisablehook", _log_unraisable),
        ):
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, ours)
        logging.captureWarnings(True)
        try:
            yield handler
        except (UserError, BrokenPipeError):
            raise
        except Exception:
            handler.tell = _ignore
            log.exception("The program had to stop.")
            raise HadToStop(handler.path) from None


def whereabouts(log: Path | None) -> UserError:
    """Give the sentence that says where a fault's details were written."""
    if log is None:
        return UserError("The details could not be written down: check the data folder.")
    return UserError("The details are in {path}.", path=log)


def _ignore(_: Fault) -> None:
    pass


def _log_thread_exception(ended: threading.ExceptHookArgs) -> None:
    if not isinstance(ended.exc_value, SystemExit):
        log.error("A thread has ended.", exc_info=ended.exc_value)


def _log_unraisable(lost: Any) -> None:
    log.warning("An exception had nowhere to go.", exc_info=lost.exc_value)


def _origin(logger: str) -> Origin:
    if logger.startswith((_SENSORS, "firmware_bridge", "vision")):
        return Origin.SENSOR
    return Origin.SCREEN if logger == _SCREEN else Origin.ELSEWHERE


def _kind(record: logging.LogRecord) -> Hashable:
    """Identify a fault by its type, where it arose, and where in our own code.

    Its words may differ every time.
    """
    if not (record.exc_info and (error := record.exc_info[1])):
        return record.pathname, record.lineno
    places = [
        (frame.f_globals.get("__name__", ""), line)
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    ours = [place for place in places if place[0].startswith(_OURS)]
    return type(error), *places[-1:], *ours[-1:]


def _entry(record: logging.LogRecord) -> str:
    """Format a record with no passwords, and shorten it if it is long.

    It is cut only once it is clean, or half a password might be left.
    """
    try:
        text = without_passwords(_FORM.format(record))
    except Exception:  # logging's own remedy prints the arguments as they are
        text = f"{record.name} made a record that cannot be read, at line {record.lineno}."
    half = LONGEST_ENTRY // 2
    return text if len(text) <= LONGEST_ENTRY else f"{text[:half]}\n…\n{text[-half:]}"
