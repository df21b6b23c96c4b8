"""The input loop of `companion play`: every line gets one answer, whatever goes wrong."""

import logging
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from companion.cli.output import print_json
from companion.cli.play.consoles import JsonConsole, PlainConsole
from companion.cli.play.requests import lines_of
from companion.cli.play.sensors import Sensors
from companion.engine.table.errors import Damaged

_PAUSE_AFTER_FAULT_SECONDS = 0.1
"""A pause, so that a fault which comes back at once does not take the whole processor."""
_BOTS_TICK_SECONDS = 0.1

log = logging.getLogger(__name__)


def answer_input(
    console: JsonConsole | PlainConsole, sensors: Sensors, *, outlasts_it: bool = False
) -> None:
    """Tick the session and answer standard input, until that ends, or for ever if it `outlasts_it`.

    Input is read on a thread of its own, which posts one line at a time to the session.
    """
    session = console.session
    ended, answered = threading.Event(), threading.Semaphore(0)

    def answer(line: bytes) -> None:
        try:
            _answer(console, line)
        finally:
            answered.release()

    def read() -> None:
        try:
            # Its own reader: Python aborts at exit if a daemon thread holds that of sys.stdin.
            with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
                for line in lines_of(stream):
                    session.post(partial(answer, line))
                    answered.acquire()
        finally:
            session.post(ended.set)

    console.greet()
    if sys.stdin:
        threading.Thread(target=read, name="input", daemon=True).start()
    else:
        ended.set()
    ticked_at, is_bots_go = session.clock(), False
    while outlasts_it or not ended.is_set():
        before, ticked_at = ticked_at, session.clock()
        seconds = ticked_at - before if is_bots_go else 0  # a bot's rest begins with its go
        with _logging_exceptions(), suppress(Damaged):
            is_bots_go = session.bots.has_the_go()
            session.tick(
                seconds, wait=_BOTS_TICK_SECONDS if is_bots_go and not session.pending_step else 1
            )
        with _logging_exceptions():
            console.tell_of_save()
            sensors.report_errors(session)
        if session.table.damage:
            raise session.table.damage


def _answer(console: JsonConsole | PlainConsole, line: bytes) -> None:
    """Answer one line, even if that meets a fault.

    A step that reached the disk before the fault is answered as done.
    """
    is_json, step = isinstance(console, JsonConsole), console.table.step
    with _logging_exceptions():
        console.answer(line)
        return
    if console.table.step == step:
        reason = console.t("That was not done, because of a fault in Tableside.")
    else:
        with _logging_exceptions():
            console.answer(b'{"do": "status"}' if is_json else b"status")
            return
        reason = console.t("That was done, but a fault in Tableside keeps it from being shown.")
    if is_json:
        print_json({"ok": console.table.step != step, "rule": None, "reason": reason})
    else:
        print(reason, flush=True)


@contextmanager
def _logging_exceptions() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except Exception:
        log.exception("A step of the game failed.")
        time.sleep(_PAUSE_AFTER_FAULT_SECONDS)
