"""The whole app in a real window, on an X server of its own."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from companion.storage.settings import data_folder
from tests.firmware_bridge.wire import Cable
from tests.packaging.device import ROOT, leave_a_game_open, program, run, running

pytestmark = pytest.mark.slow


@contextmanager
def started(*command, **how):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, encoding="utf-8", **how) as process:
        try:
            yield process
        finally:
            process.terminate()


class Desktop:
    """The app is in a game, which greets its board once the loop is running."""

    def __init__(self, stack, folder, size, *, is_managed):
        screen = program("Xvfb"), "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset"
        server = stack.enter_context(started(*screen, stdout=subprocess.PIPE))
        self._display = {"DISPLAY": f":{server.stdout.readline().strip()}"}
        if is_managed:
            manager = program("openbox"), "--startup", "echo ready"
            variables = os.environ | self._display | {"HOME": str(folder)}
            started_up = started(*manager, env=variables, stdout=subprocess.PIPE)
            stack.enter_context(started_up).stdout.readline()
        self.cable = stack.enter_context(Cable(folder / "port"))
        leave_a_game_open(data_folder(), boards=(self.cable.source,))
        command = sys.executable, "-m", "companion", "--resume"
        app = running(*command, cwd=ROOT, SDL_VIDEODRIVER="x11", **self._display)
        self.app = stack.enter_context(app)
        self.cable.wait_for_sync()
        (self.window,) = self.do("search", "--onlyvisible", "--class", ".").split()

    def do(self, *words):
        return run(program("xdotool"), *map(str, words), env=os.environ | self._display, timeout=60)

    def geometry(self):
        lines = self.do("getwindowgeometry", "--shell", self.window).split()
        return {name: int(value) for name, value in (line.split("=") for line in lines)}


@pytest.fixture
def desktop(opengl, tmp_path):
    with ExitStack() as stack:
        yield lambda size, is_managed=False: Desktop(stack, tmp_path, size, is_managed=is_managed)


def log():
    return (data_folder() / "faults.log").read_text("utf-8")


@pytest.mark.parametrize(("width", "height"), [(1093, 614), (1920, 1080)])
def test_the_window_fills_the_screen_but_for_its_title(desktop, width, height):
    window = desktop(f"{width}x{height}", is_managed=True).geometry()
    assert (window["WIDTH"], height - 40 < window["HEIGHT"] < height) == (width, True)
    assert log() == ""


def test_a_window_that_is_not_maximised_fits_a_laptops_screen(desktop):
    window = desktop("1280x640").geometry()
    assert 0 <= window["X"] <= 1280 - window["WIDTH"]
    assert 0 <= window["Y"] <= 640 - window["HEIGHT"]


def test_the_app_outlasts_a_drag_of_its_corner_down_to_nothing(desktop):
    """It hears the signal to quit only after the events that came before."""
    screen = desktop("1400x900")
    sizes = [(1260 - 4 * step, 660 - 2 * step) for step in range(315)]
    screen.do(*(word for size in sizes for word in ("windowsize", screen.window, *size)))
    screen.do("sleep", 1)
    screen.app.terminate()
    assert (screen.app.wait(120), log()) == (0, "")


def test_a_crash_of_the_app_is_in_the_log(desktop):
    app = desktop("1280x720").app
    app.send_signal(signal.SIGSEGV)
    assert app.wait(20) == -signal.SIGSEGV
    assert "Segmentation fault" in log()
    assert "in run_app" in log()
