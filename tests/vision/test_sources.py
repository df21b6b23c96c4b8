import queue
from contextlib import closing
from itertools import count
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tests.drawing import save_film
from tests.vision.mjpeg import Phone, wait_until
from vision import VisionError, find_cameras, live, open_source, sources
from vision import webcams as driver
from vision.live import LiveSource, read_sparingly
from vision.shots import Pixels


def plain(level):
    return np.full((48, 64, 3), level, np.uint8)


@pytest.fixture
def webcams(monkeypatch):
    """Stands in for the machine's devices: number 1 works, and number 2 opens but shows nothing."""
    held = set()

    class Webcam:
        def __init__(self, number):
            self.number = number
            if self.isOpened():
                held.add(number)

        def isOpened(self):  # noqa: N802
            return self.number in (1, 2)

        def set(self, *_):
            return False

        def read(self):
            return (True, plain(7)) if self.number == 1 else (False, None)

        def release(self):
            held.discard(self.number)

    monkeypatch.setattr(cv2, "VideoCapture", Webcam)
    monkeypatch.setattr(sources, "sys", SimpleNamespace(platform="win32"))
    return held


def test_only_cameras_that_give_a_picture_are_listed_and_all_are_let_go(webcams):
    (found,) = find_cameras()
    assert (found.name, found.preview.mean()) == ("camera:1", 7)
    assert not webcams


def test_a_camera_is_held_from_opening_to_closing(webcams):
    source = open_source("camera:1")
    wait_until(source.read)
    assert (source.live, webcams) == (True, {1})
    source.close()
    wait_until(lambda: not webcams)


@pytest.mark.parametrize(("system", "place"), [("linux", 0), ("win32", -1)])
def test_mjpg_is_asked_for_last_on_windows_and_first_elsewhere(webcams, monkeypatch, system, place):
    asked = []
    monkeypatch.setattr(cv2.VideoCapture, "set", lambda _, *setting: asked.append(setting))
    monkeypatch.setattr(driver, "sys", SimpleNamespace(platform=system))
    open_source("camera:1").close()
    assert asked[place] == (cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    assert (cv2.CAP_PROP_FRAME_HEIGHT, 1080) in asked


@pytest.mark.parametrize(
    ("backend", "codec", "is_raw"),
    [(cv2.CAP_V4L2, "MJPG", True), (cv2.CAP_V4L2, "YUYV", False), (cv2.CAP_MSMF, "MJPG", False)],
)
def test_a_webcams_own_jpegs_are_taken_where_its_driver_gives_them(
    webcams, monkeypatch, backend, codec, is_raw
):
    settings, rows = {}, iter([b"spoilt"])
    answers = {cv2.CAP_PROP_BACKEND: backend, cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*codec)}
    padded = cv2.imencode(".jpg", plain(90))[1].tobytes() + bytes(99)

    def read(_):
        if settings.get(cv2.CAP_PROP_CONVERT_RGB, 1):
            return True, plain(90)
        return True, np.frombuffer(next(rows, padded), np.uint8)[None]

    monkeypatch.setattr(cv2.VideoCapture, "set", lambda _, *it: settings.update([it]) or True)
    monkeypatch.setattr(cv2.VideoCapture, "get", lambda _, key: answers[key], raising=False)
    monkeypatch.setattr(cv2.VideoCapture, "read", read)
    assert np.array_equal(find_cameras()[0].preview, plain(90))
    with closing(open_source("camera:1")) as source:
        wait_until(lambda: (frame := source.read()) and np.array_equal(frame.image, plain(90)))
    assert (cv2.CAP_PROP_CONVERT_RGB in settings) == is_raw


def test_frames_that_come_too_soon_are_passed_over(tmp_path, monkeypatch):
    film = save_film(tmp_path / "film.avi", [plain(level) for level in range(0, 250, 50)])
    capture = cv2.VideoCapture(str(film))
    with monkeypatch.context() as patch:
        patch.setattr(live, "time", SimpleNamespace(monotonic=count().__next__))
        levels = [read_sparingly(capture, not_before).mean() for not_before in (3, 0)]
        assert read_sparingly(capture, 99) is None
    assert levels == pytest.approx([100, 150], abs=3)


def test_a_missing_camera_is_one_sentence_and_opencv_adds_nothing(capfd):
    with pytest.raises(VisionError, match="There is no camera:97"):
        open_source("camera:97")
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("name", ["camera:", "camera:front", "camera:-1", "camera:200"])
def test_a_camera_must_have_a_number(name):
    with pytest.raises(VisionError, match="camera:0 to camera:99"):
        open_source(name)


def test_a_slow_reader_gets_the_newest_frame_and_gets_it_once():
    class Queued(queue.Queue):
        def read(self, _not_before):
            self.task_done()
            return self.get()

        def close(self):
            pass

    capture = Queued()
    capture.unfinished_tasks = 1  # so that join() waits for the read after the last frame
    for level in range(5):
        capture.put(Pixels(plain(level)))
    source = LiveSource(capture, reopen=lambda: None)
    capture.join()
    frame = source.read()
    assert (frame.index, frame.image.mean(), source.read()) == (4, 4, None)
    capture.put(None)
    source.close()


def test_a_stream_gives_what_the_phone_shows_now():
    with Phone(plain(50)) as phone:
        source = open_source(phone.url.replace("http://", " HTTP://katie:hunter2@"))
        wait_until(lambda: (frame := source.read()) and frame.image.mean() < 60)
        phone.image = plain(200)
        wait_until(lambda: (frame := source.read()) and frame.image.mean() > 190)
        source.close()
