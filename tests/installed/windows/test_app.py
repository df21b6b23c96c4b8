"""Tableside.exe, in a real window."""

import shutil
import subprocess
from subprocess import PIPE

import pytest

from companion.storage import settings
from tests.installed.windows.wine import eventually, outcome, xdotool
from tests.packaging.test_desktop import started


@pytest.fixture(scope="module", autouse=True)
def window_manager():
    with started("openbox", "--startup", "echo ready", stdout=PIPE) as manager:
        manager.stdout.readline()
        yield


def without(pc, part):
    """Make a copy of the unpacked zip that lacks a part of its runtime."""
    copy = pc.folder / "copy"
    subprocess.run(["cp", "--archive", "--link", pc.unpacked, copy], check=True)
    (copy / "runtime" / part).rename(pc.folder / "lost")
    return copy


def test_the_demo_plays_in_a_window_until_that_is_closed(pc):
    app = pc.start("Tableside.exe", "demo", "--lang", "ru")
    window, first = pc.window(), pc.drawn_screen()
    xdotool("sleep", 15)
    (later := pc.drawn_screen()).save(pc.folder / "tableside-window.png")
    assert later != first
    xdotool("windowactivate", "--sync", window, "key", "alt+F4")
    assert outcome(app) == (0, "", "")
    assert pc.log.read_text() == ""


def test_a_double_click_opens_the_app_with_no_standard_streams(pc):
    double_click = "import os, pathlib, sys; os.startfile(pathlib.Path(sys.argv[1]))"
    pc.start("runtime/python.exe", "-c", double_click, f"Z:{pc.unpacked}/Tableside.exe")
    window = pc.window()
    pc.drawn_screen()
    xdotool("windowactivate", "--sync", window, "key", "alt+F4")
    eventually(lambda: not any("Tableside.exe" in it for it in pc.processes().values()))
    assert pc.log.read_text() == ""


def test_its_workers_have_no_console_either(pc):
    app = pc.start("Tableside.exe", "simulate", "cyborg", "--games", "2", "--report", "отчёт.html")
    assert all("pythonw.exe" in worker for worker in eventually(pc.workers))
    assert outcome(app) == (0, "", "")
    assert "Cyborg War" in (pc.folder / "отчёт.html").read_text()


def test_with_only_opengl_1_the_app_turns_to_angle(pc):
    chosen = (
        "import os; from companion.ui.app.window import open_window\n"
        "try: open_window()\n"
        "finally: print(os.environ.get('KIVY_GL_BACKEND'))"
    )
    old = pc.start("runtime/python.exe", "-c", chosen, MESA_GL_VERSION_OVERRIDE="1.4")
    assert outcome(old)[1].split() == ["angle_sdl2"]
    assert outcome(pc.start("runtime/python.exe", "-c", chosen))[1].split() == ["None"]


def test_angle_draws_the_app(pc):
    pc.start("Tableside.exe", KIVY_GL_BACKEND="angle_sdl2")
    pc.window()
    pc.drawn_screen().save(pc.folder / "tableside-angle.png")
    assert pc.log.read_text() == ""


def test_with_nothing_to_draw_with_a_box_says_so_in_the_owners_language(pc):
    settings.save(pc.folder / "home", settings.Settings(language="ru"))
    app = pc.start(
        "Tableside.exe", WINEDLLOVERRIDES="ucrtbase=n;libegl=d", KIVY_GL_BACKEND="angle_sdl2"
    )
    assert pc.message_box() == "Не удаётся открыть окно: обновите драйвер видеокарты."
    assert outcome(app)[0] == 2


def test_started_inside_the_zip_it_says_to_unpack_it(pc):
    """Explorer then unpacks that one file."""
    app = pc.start(shutil.copy(pc.unpacked / "Tableside.exe", pc.folder))
    assert "Извлечь все" in pc.message_box()
    assert outcome(app)[0] == 1


@pytest.mark.parametrize(
    ("lost", "told"),
    [
        ("python311.dll", "Unpack the zip again"),
        ("python311.zip", "Unpack the zip again"),
        ("packages/platformdirs", "Unpack the zip again"),
        ("packages/kivy", "faults.log"),
    ],
)
def test_with_a_part_lost_it_does_not_vanish(pc, lost, told):
    app = pc.start(without(pc, lost) / "Tableside.exe")
    assert told in pc.message_box()
    assert outcome(app)[0] != 0


def test_a_crash_in_a_drivers_thread_is_told(pc):
    copy = without(pc, "packages/kivy")
    (copy / "runtime/packages/kivy.py").write_text(
        "import ctypes, time; ctypes.windll.kernel32.CreateThread(0, 0, 8, 0, 0, 0); time.sleep(60)"
    )
    app = pc.start(copy / "Tableside.exe")
    assert "Your game is saved" in pc.message_box()
    assert outcome(app)[0] != 0
