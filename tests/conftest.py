import gc
import os
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, settings

from companion.engine import games
from companion.engine.rules.protocol import Setup
from tests.brokers import Embedded, Mosquitto
from tests.games.squad.fixtures import PACK_FILES

# Hundreds of the tests start the program afresh, and must not each compile it again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a test that lacks a tool")


def pytest_configure():
    """Keep Kivy's clock from sleeping between frames, whichever test file is first to import it."""
    from companion.ui import Config

    Config.set("graphics", "maxfps", "0")


def pytest_collection_finish():
    """Building widgets would otherwise spend a third of its time in the garbage collector."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome, report.longrepr = "failed", report.longrepr[2]
    return report


@pytest.fixture
def broker():
    with Embedded() as running:
        yield running


@pytest.fixture
def mosquitto(tmp_path):
    with Mosquitto(tmp_path) as running:
        yield running


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLESIDE_HOME", str(tmp_path / "home"))


@pytest.fixture
def sit_down(tmp_path):
    """Opens real saves, and closes them afterwards. A path that exists is resumed."""
    opened = []

    def sit_down(
        name="game.save",
        *,
        auto=True,
        players=3,
        pack=PACK_FILES,
        story="free-play",
        with_map=False,
        bots=(),
        **options,
    ):
        path = tmp_path / name
        if path.exists():
            opened.append(games.open_game(path, auto=auto).table)
        else:
            setup = Setup(players, 7, story, options, with_map=with_map, bots=bots)
            opened.append(games.new_game(path, pack, setup, auto=auto).table)
        return opened[-1]

    yield sit_down
    for table in opened:
        table.close()


@pytest.fixture(scope="session")
def opengl():
    probe = "from companion.ui.app.screenshot import open_unseen_window; open_unseen_window()"
    if subprocess.run([sys.executable, "-c", probe], capture_output=True).returncode:
        pytest.skip("the app's tests need OpenGL (on Debian: libgl1 libegl1 libgl1-mesa-dri)")
