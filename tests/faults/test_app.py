import os
import re
import subprocess
import sys

import pytest

from tests.faults import secrets_at_the_table as secret
from tests.faults.test_commands import dial_at
from tests.vision.mjpeg import Phone

FAULTS = ["Tap", "Job", "Worker", "EveryTick", "Layout", "Drawing", "Building", "Camera", "Serial"]


@pytest.mark.slow
def test_the_real_app_plays_on_through_every_kind_of_fault_and_shows_no_password(opengl, tmp_path):
    unseen = os.environ | {"SDL_VIDEODRIVER": "offscreen", "SDL_AUDIODRIVER": "dummy"}
    with secret.locked_broker(tmp_path) as broker, Phone(dial_at(0)) as phone:
        sources = secret.broker_url(broker), secret.camera_url(phone.host), tmp_path / "port"
        command = [sys.executable, "-m", "tests.faults.bad_evening", *sources]
        done = subprocess.run(
            command, env=unseen, capture_output=True, encoding="utf-8", timeout=200
        )
    assert done.returncode == 0, done.stderr
    log = (tmp_path / "home" / "faults.log").read_text("utf-8")
    assert sorted(re.findall(r"^(\w+): .* refused", log, re.MULTILINE)) == sorted(FAULTS)
    assert "faults.log" in done.stdout
    assert secret.leaks(done.stdout, done.stderr, folder=tmp_path) == []


def test_the_tests_own_tablet_is_not_guarded(opengl, tmp_path):
    from tests.ui.tablet import Clock, Tablet

    tablet = Tablet(tmp_path)
    Clock.schedule_once(lambda _: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        tablet.settle()
    tablet.switch_off()


@pytest.mark.slow
def test_a_launch_that_goes_well_writes_no_log(opengl, tmp_path):
    launch = """
import sys, pathlib
from companion.storage.fault_log import logging_faults
with logging_faults(pathlib.Path(sys.argv[1])):
    from companion.ui.app.window import open_window
    open_window()
    import kivy.uix.textinput
    kivy.uix.textinput.TextInput()
"""
    offscreen = os.environ | {"SDL_VIDEODRIVER": "offscreen"}
    subprocess.run([sys.executable, "-c", launch, tmp_path], env=offscreen, check=True)
    assert not (tmp_path / "faults.log").exists()
