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
from vision.frames import Frame
from vision.opencv import Image

MOST_MEGAPIXELS = 120
_PICTURE_FORMATS = ("JPEG", "PNG", "BMP", "WEBP", "PPM", "TIFF")
_USUAL_FPS = 25.0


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
        try:
            picture = PIL.Image.open(file, formats=_PICTURE_FORMATS)
            if picture.width * picture.height > MOST_MEGAPIXELS * 1e6:
                raise PIL.Image.DecompressionBombError
            return _as_bgr(PIL.ImageOps.exif_transpose(picture))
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


def _as_bgr(picture: PIL.Image.Image) -> Image:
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
        self._first = self._next()
        # FFmpeg plays any .txt file as a film of a scrolling terminal.
        is_text = self._capture.get(cv2.CAP_PROP_FOURCC) == cv2.VideoWriter.fourcc(*"ansi")
        if self._first is None or is_text:
            self.close()
            raise VisionError("The file {file} is not a picture or a film.", file=str(path))

    def read(self) -> Frame | None:
        first, self._first = self._first, None
        return first or self._next()

    def close(self) -> None:
        self._capture.release()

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
