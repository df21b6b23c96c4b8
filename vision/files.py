"""Pictures and films on disk."""

import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

# Asked for a format that it has not loaded, Pillow loads all that it has, which takes 80 ms.
import PIL.TiffImagePlugin
import PIL.WebPImagePlugin

from vision.errors import VisionError
from vision.frames import LONGEST_FRAME_SIDE, Frame, refuse_vast_frames
from vision.opencv import Image, shrunk

MOST_MEGAPIXELS = 120
LARGEST_PICTURE_MB = 400
_PICTURE_FORMATS = ("JPEG", "PNG", "BMP", "WEBP", "PPM", "TIFF")
_USUAL_FPS = 25.0
_PIXELS_A_STRIP = 1 << 22


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """An open file, or a sentence that says why not."""
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on some unreadable names
        raise VisionError("{file} is a folder, not a file.", file=str(path))
    try:
        with path.open("rb") as file:
            yield file
    except FileNotFoundError as error:
        raise VisionError("There is no file {file}.", file=str(path)) from error
    except PermissionError as error:
        raise VisionError("There is no permission to read {file}.", file=str(path)) from error
    except OSError as error:
        raise VisionError("The file {file} cannot be read.", file=str(path)) from error


def load_picture(path: Path) -> Image | None:
    """A picture as BGR, or None if the file is something else.

    Pillow decodes it because OpenCV's decoders print their complaints, and pad a cut-off JPEG
    with grey.
    """
    with reading(path) as file, warnings.catch_warnings(action="ignore"):
        # Pillow takes in the whole of a WebP, and hunts through a JPEG, before it gives a size.
        if os.fstat(file.fileno()).st_size > LARGEST_PICTURE_MB << 20 and _is_picture(file):
            raise VisionError("{file} is over {most} MB.", file=str(path), most=LARGEST_PICTURE_MB)
        try:
            picture = PIL.Image.open(file, formats=_PICTURE_FORMATS)
            if picture.width * picture.height > MOST_MEGAPIXELS * 1e6:
                raise PIL.Image.DecompressionBombError
            PIL.ImageOps.exif_transpose(picture, in_place=True)
            return _as_bgr(picture)
        except PIL.UnidentifiedImageError:
            return None
        except PIL.Image.DecompressionBombError as error:
            raise VisionError(
                "The picture {file} has more than {most} megapixels.",
                file=str(path),
                most=MOST_MEGAPIXELS,
            ) from error
        except (OSError, SyntaxError, ValueError) as error:
            raise VisionError("The picture {file} is damaged.", file=str(path)) from error


def _is_picture(file: BinaryIO) -> bool:
    """By its first bytes alone."""
    PIL.Image.preinit()
    start = file.read(16)
    return any((knows := PIL.Image.OPEN[kind][1]) and knows(start) for kind in _PICTURE_FORMATS)


def _as_bgr(picture: PIL.Image.Image) -> Image:
    """A strip at a time: each step makes a copy, and a whole picture may take half a gigabyte."""
    picture.load()
    width, height = picture.size
    bgr, rows = np.empty((height, width, 3), np.uint8), 1 + _PIXELS_A_STRIP // width
    for top in range(0, height, rows):
        bgr[top : top + rows] = _on_paper(picture.crop((0, top, width, min(top + rows, height))))
    return bgr


def _on_paper(picture: PIL.Image.Image) -> Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip and not scale
        picture = PIL.Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        paper = PIL.Image.new("RGBA", picture.size, "white")
        picture = PIL.Image.alpha_composite(paper, picture.convert("RGBA"))
    return cv2.cvtColor(np.asarray(picture.convert("RGB")), cv2.COLOR_RGB2BGR)


class Still:
    """A picture as a short film, long enough for its tokens to settle."""

    live = False

    def __init__(self, image: Image) -> None:
        image = shrunk(image, LONGEST_FRAME_SIDE)
        self._frames = (Frame(image, index, index / 10) for index in range(3))

    def read(self) -> Frame | None:
        return next(self._frames, None)

    def close(self) -> None:
        self._frames.close()


class Film:
    """Every frame of a film, timed by the film's own rate."""

    live = False

    def __init__(self, path: Path) -> None:
        with reading(path) as file:
            self._capture = cv2.VideoCapture(_name_for_ffmpeg(path, file), cv2.CAP_FFMPEG)
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        self._fps = fps if 0 < fps <= 1000 else _USUAL_FPS
        self._index = 0
        try:
            self._first: Frame | None = self._opening_frame(str(path))
        except VisionError:
            self.close()
            raise

    def read(self) -> Frame | None:
        first, self._first = self._first, None
        return first or self._next()

    def close(self) -> None:
        self._capture.release()

    def _opening_frame(self, name: str) -> Frame:
        get = self._capture.get
        refuse_vast_frames(name, get(cv2.CAP_PROP_FRAME_WIDTH), get(cv2.CAP_PROP_FRAME_HEIGHT))
        # FFmpeg plays any .txt file as a film of a scrolling terminal.
        is_text = get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi")
        if is_text or (frame := self._next()) is None:
            raise VisionError("The file {file} is not a picture or a film.", file=name)
        return frame

    def _next(self) -> Frame | None:
        read, image = self._capture.read()
        if not read:
            return None
        frame = Frame(image, self._index, self._index / self._fps)
        self._index += 1
        return frame


def _name_for_ffmpeg(path: Path, file: BinaryIO) -> str:
    name = str(path.absolute())  # or FFmpeg would take `data:1.mp4` for an address
    try:
        name.encode()
    except UnicodeEncodeError:  # a name in an old code page, which crashes OpenCV
        return f"/dev/fd/{file.fileno()}"
    return name
