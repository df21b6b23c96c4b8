"""Films on disk, with times that can be trusted whatever the file says of them."""

from collections.abc import Generator, Iterable, Iterator
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import cv2

from vision.errors import VisionError
from vision.files import is_mjpeg, reading
from vision.frames import LONGEST_FRAME_SIDE, Frame, refuse_vast_frames
from vision.mjpeg import Mjpeg
from vision.opencv import Image, shrunk

USUAL_FPS = 15.0

_MOST_FPS = 300
_LONGEST_GAP_S = 600
_MOST_SPOILT_FRAMES = 100
# A token has to be seen more than once, so a picture that stays on show is given again.
_ON_SHOW_S = 0.5
_AGAIN_AFTER_S = (0.1, 0.2, 0.3, 0.4)
_SHORTEST_FILM_S = 0.2

Frames = Generator[Frame, None, None]


class Film:
    """A source that gives every frame of a film in turn."""

    live = False

    def __init__(self, frames: Frames, name: str) -> None:
        self._frames = frames
        if (first := next(frames, None)) is None:
            raise VisionError("The file {file} is not a picture or a film.", file=name)
        self._unread = _with_pauses_filled(chain([first], frames))

    def read(self) -> Frame | None:
        return next(self._unread, None)

    def close(self) -> None:
        self._unread.close()
        self._frames.close()


def open_film(path: Path) -> Film:
    return Film(_jpeg_frames(path) if is_mjpeg(path) else _ffmpeg_frames(path), str(path))


def still_film(image: Image) -> Film:
    """Make a short film of a picture, long enough for its tokens to settle."""
    image = shrunk(image, LONGEST_FRAME_SIDE)
    return Film((Frame(image, index, index / 10) for index in range(3)), "")


class FilmClock:
    """Times frames from 0 by their stamps, and by the film's rate where those make no sense.

    A stamp may be missing, repeated, out of order, or a mere count of frames at 1,000 a second.
    Time that is made up for such frames is taken back from the gaps that follow.
    """

    def __init__(self, stated_fps: float) -> None:
        self._step = 1 / (stated_fps if 1 <= stated_fps <= _MOST_FPS else USUAL_FPS)
        self._stamp: float | None = None
        self._seconds = self._made_up = 0.0

    def time_of(self, stamp: float) -> float:
        """Give the next frame's time. OpenCV's stamp for a frame that has none is 0 or less."""
        if self._stamp is None:
            self._stamp = max(stamp, 0)
            return 0.0
        gap = 0.0
        if stamp > 0:
            gap, self._stamp = stamp - self._stamp, stamp
        if not 0 < gap < _LONGEST_GAP_S:
            gap = 0.0
        is_believed = gap >= 1 / _MOST_FPS
        step = max(gap - self._made_up, min(gap / 2, self._step)) if is_believed else self._step
        self._made_up += step - gap
        self._seconds += step
        return round(self._seconds, 6)


def _with_pauses_filled(frames: Iterable[Frame]) -> Frames:
    """Repeat a frame that stands for many.

    That is one before a long gap, and the last of a film that is jerky or is over at once.
    """
    last, is_jerky = None, False
    for frame in frames:
        gap = frame.seconds - last.seconds if last else 0
        is_jerky |= gap > _SHORTEST_FILM_S
        if last and gap > _ON_SHOW_S:
            yield from _again(last)
        yield (last := frame)
    if last and (is_jerky or last.seconds < _SHORTEST_FILM_S):
        yield from _again(last)


def _again(frame: Frame) -> Iterator[Frame]:
    return (Frame(frame.image, frame.index, frame.seconds + later) for later in _AGAIN_AFTER_S)


def _jpeg_frames(path: Path) -> Frames:
    with reading(path) as file:
        film, index = Mjpeg(file, str(path)), 0
        while (jpeg := film.read_whole()) and jpeg.image is not None:
            yield Frame(jpeg.image, index, index / USUAL_FPS)
            index += 1


def _ffmpeg_frames(path: Path) -> Frames:
    if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):  # as on Android
        raise VisionError(
            "The file {file} is not a picture, and this device plays only MJPEG films.",
            file=str(path),
        )
    with reading(path) as file:
        capture = cv2.VideoCapture(_name_for_ffmpeg(path, file), cv2.CAP_FFMPEG)
        if not capture.isOpened() and file.peek()[4:8] == b"ftyp":  # an MP4's index comes last
            raise VisionError("The film {file} is damaged or unfinished.", file=str(path))
    try:
        get = capture.get
        size = get(cv2.CAP_PROP_FRAME_WIDTH), get(cv2.CAP_PROP_FRAME_HEIGHT)
        refuse_vast_frames(str(path), *size)
        # FFmpeg plays any .txt file as a film of a scrolling terminal.
        if get(cv2.CAP_PROP_FOURCC) != cv2.VideoWriter.fourcc(*"ansi"):
            clock = FilmClock(get(cv2.CAP_PROP_FPS))
            for index, image in enumerate(_whole_pictures(capture)):
                yield Frame(image, index, clock.time_of(get(cv2.CAP_PROP_POS_MSEC) / 1000))
    finally:
        capture.release()


def _whole_pictures(capture: cv2.VideoCapture) -> Iterator[Image]:
    """Yield a film's pictures, skipping the spoilt ones.

    OpenCV does not tell the end apart from a spoilt frame.
    """
    failures = 0
    while failures < _MOST_SPOILT_FRAMES:
        is_read, image = capture.read()
        failures = 0 if is_read else failures + 1
        if is_read:
            yield image


def _name_for_ffmpeg(path: Path, file: BinaryIO) -> str:
    name = str(path.absolute())  # or FFmpeg would take `data:1.mp4` for an address
    try:
        name.encode()
    except UnicodeEncodeError:  # a name in an old code page, which crashes OpenCV
        return f"/dev/fd/{file.fileno()}"
    return name
