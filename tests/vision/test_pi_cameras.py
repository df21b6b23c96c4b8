import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest

from tests.drawing import LAYOUT, Piece, noisy, photograph, standing
from tests.vision.mjpeg import wait_until
from tests.vision.pi import PI_4, PI_5, Pi
from vision import (
    VisionError,
    Watch,
    attached_cameras,
    find_cameras,
    linux_cameras,
    open_source,
    pi_cameras,
)

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="a Pi runs Linux")


@pytest.fixture
def make_pi(monkeypatch, tmp_path):
    return partial(Pi, monkeypatch, tmp_path)


@pytest.fixture
def pi(make_pi):
    return make_pi("imx219")


def listed():
    return list(map(str, attached_cameras()))


@pytest.mark.parametrize("devices", [PI_4, PI_5], ids=["Pi 4", "Pi 5"])
def test_cameras_are_listed_by_their_models_and_nothing_else_is(make_pi, devices):
    pi = make_pi("imx708_wide", "ov9281", devices=devices)
    pi.add_webcam(8, "HD Pro Webcam C920")
    pi.add_webcam(36, "Integrated Camera: Integrated C")
    pi.add_device(40, "Dummy video device (0x0000)", "v4l2loopback", index=1)
    pi.add_device(41, "rockchip,rk3399-vpu-enc")
    assert listed() == [
        "camera:pi (Camera Module 3)",
        "camera:pi2 (ov9281)",
        "camera:8 (HD Pro Webcam C920)",
        "camera:36 (Integrated Camera)",
        "camera:40 (Dummy video device (0x0000))",
    ]


def test_a_computer_that_is_no_pi_lists_its_webcam_and_says_what_a_module_needs(
    make_pi, monkeypatch
):
    make_pi(devices={}).add_webcam(0, "USB Camera")
    monkeypatch.setenv("PATH", "")
    assert listed() == ["camera:0 (USB Camera)"]
    with pytest.raises(VisionError, match="rpicam-apps"):
        open_source("camera:pi")


def test_a_module_is_found_with_a_picture_and_let_go(pi):
    (found,) = find_cameras()
    assert (found.name, found.model, found.preview.mean()) == ("camera:pi", "Camera Module 2", 90)
    assert not pi.is_filming


@pytest.mark.parametrize(
    ("name", "camera", "mode", "size"),
    [
        ("camera:pi", 0, "2304:1296", (1920, 1080)),
        ("camera:pi2", 1, "1640:1232", (1640, 1232)),
        ("camera:0", 0, "2304:1296", (1920, 1080)),
    ],
)
def test_a_module_films_its_whole_view_and_focuses_once(make_pi, name, camera, mode, size):
    pi = make_pi("imx708_wide", "imx219")
    linux_cameras.open_camera(name).close()
    (run,) = pi.runs
    assert (run["camera"], run["mode"], (run["width"], run["height"])) == (camera, mode, size)
    assert (run["autofocus_mode"], run["timeout"], run["flush"]) == ("auto", 0, True)


def test_a_move_under_a_module_is_seen(pi):
    before, after = (photograph(standing(katie=place)) for place in ("B2", "D3"))
    held = photograph((Piece("katie", "C3", lift_mm=30, held=True),))
    pi.show(before, noisy(before, 2))
    seen = []
    watch = Watch(open_source("camera:pi"), LAYOUT, lambda report: seen.extend(report.sightings))
    watch.start()
    try:
        wait_until(lambda: seen)
        pi.go_on_to(held, held, after, noisy(after, 2))
        wait_until(lambda: len(seen) == 2)
    finally:
        watch.stop()
    assert [(it.token, it.at) for it in seen] == [("katie", "B2"), ("katie", "D3")]
    wait_until(lambda: not pi.is_filming)


def test_a_busy_module_is_called_busy_and_one_that_is_soon_free_is_waited_for(pi, monkeypatch):
    monkeypatch.setattr(pi_cameras, "BUSY_WAITS_S", 0)
    first = pi_cameras.open_camera("camera:pi")
    with pytest.raises(VisionError, match="Another program is using camera:pi"):
        open_source("camera:pi")
    assert first.read()
    monkeypatch.setattr(pi_cameras, "BUSY_WAITS_S", 60)
    clock = SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: first.close())
    monkeypatch.setattr(pi_cameras, "time", clock)
    pi_cameras.open_camera("camera:pi").close()
    assert len(pi.runs) == 4


def test_a_module_that_is_missing_or_will_not_start_says_so(pi):
    with pytest.raises(VisionError, match=r"No picture comes from camera:pi2.*ribbon"):
        open_source("camera:pi2")
    (pi.folder / "broken").touch()
    with pytest.raises(
        VisionError, match=r"camera:pi does not start: failed to configure streams\."
    ):
        open_source("camera:pi")
    troubles = []
    assert find_cameras(troubles.append) == []
    assert [it.values["name"] for it in troubles] == ["camera:pi"]


@pytest.mark.slow
def test_a_module_whose_ribbon_comes_loose_says_so_and_comes_back(pi, monkeypatch):
    monkeypatch.setattr(pi_cameras, "SILENT_AFTER_S", 0.3)
    monkeypatch.setattr(pi_cameras, "STARTS_WITHIN_S", 1.5)
    with closing(open_source("camera:pi")) as source:
        (pi.folder / "loose").touch()
        wait_until(lambda: "ribbon" in str(source.trouble))
        source.read()
        (pi.folder / "loose").unlink()
        wait_until(source.read)
    wait_until(lambda: not pi.is_filming)


@pytest.mark.slow
@pytest.mark.parametrize(
    "end", ["Path(sys.argv[1]).touch(); time.sleep(0.3)", "os.kill(os.getpid(), 9)"]
)
def test_no_process_outlives_a_program_that_never_closed_its_camera(pi, end):
    opening = "import os, sys, time, vision; from pathlib import Path"
    program = f"{opening}; camera = vision.open_source('camera:pi'); {end}"
    subprocess.run([sys.executable, "-c", program, pi.folder / "loose"])
    assert len(pi.runs) == 1
    wait_until(lambda: not pi.is_filming)
