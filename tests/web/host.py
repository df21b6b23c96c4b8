"""A real table with its real server, on loopback, and a real Chromium to visit it."""

import os
import shutil
import threading
from concurrent.futures import Future
from contextlib import contextmanager

import pytest

from companion.engine import games
from companion.session.session import Session
from companion.web.links import Kind, Role
from companion.web.server import Server

PHONE, TABLET = (360, 640), (1180, 820)
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def seat(number):
    return Role(Kind.SEAT, number)


class Host:
    """A new game, whose session ticks on a thread of its own. Touch it only through `ask`."""

    def __init__(self, save, pack, setup):
        self._is_over, started = False, Future()

        def run():
            files = games.find_pack(pack) if isinstance(pack, str) else pack
            self.session = Session(games.new_game(save, files, setup), bot_pause=0)
            self.server = Server(self.session)
            started.set_result(None)
            while not self._is_over:
                self.session.tick(wait=0.2)
            self.server.stop()
            self.session.close()

        self._thread = threading.Thread(target=run, daemon=True)
        self._thread.start()
        started.result(30)

    def ask(self, job):
        """Give what a function of the session gives, on the session's thread."""
        outcome = Future()

        def run():
            try:
                outcome.set_result(job(self.session))
            except BaseException as error:
                outcome.set_exception(error)

        self.session.post(run)
        return outcome.result(30)

    def link(self, role):
        return self.server.address_of(role)

    def close(self):
        self._is_over = True
        self._thread.join()


@contextmanager
def chromium(*flags):
    from playwright.sync_api import sync_playwright

    if not (program := os.environ.get("CHROMIUM") or shutil.which("chromium")):
        pytest.skip("needs Chromium (on Debian: chromium)")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=[*_QUIET, *flags])
