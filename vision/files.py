"""Files on disk, and the pictures in them."""

import os
import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedReader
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
from vision.opencv import Image

MOST_MEGAPIXELS = 120
LARGEST_PICTURE_MB = 400
_PICTURE_FORMATS = ("JPEG", "PNG", "BMP", "WEBP", "PPM", "TIFF")
# By their first bytes. FFmpeg opens some as films, but gives only one tile of a phone's photograph.
_UNREAD_FORMATS = {
    "AVIF": rb"....ftyp(avi[fs]|m[is]f1(....)+avi[fs])",
    "HEIC": rb"....ftyp(he[iv][cxms]|m[is]f1)",
    "JPEG XL": rb"\xff\x0a|....JXL ",
    "PDF": rb"%PDF-",
}
_PIXELS_A_STRIP = 1 << 22


@contextmanager
def reading(path: Path) -> Iterator[BufferedReader]:
    """Open a file to read, or raise a `VisionError` that says why it cannot be."""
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
    """Load a picture as BGR, or return None if the file is something else.

    Pillow decodes it because OpenCV's decoders print their complaints, and pad a cut-off JPEG with
    grey.
    """
    with reading(path) as file, warnings.catch_warnings(action="ignore"):
        if is_mjpeg(path):
            return None
        _refuse_unread_formats(file.peek()[:64], path)
        # Pillow takes in the whole of a WebP, and hunts through a JPEG, before it gives a size.
        if os.fstat(file.fileno()).st_size > LARGEST_PICTURE_MB << 20 and _is_picture(file):
            raise VisionError("{file} is over {most} MB.", file=str(path), most=LARGEST_PICTURE_MB)
        try:
            picture = PIL.Image.open(file, formats=_PICTURE_FORMATS)
            if picture.width * picture.height > MOST_MEGAPIXELS * 1e6:
                raise PIL.Image.DecompressionBombError
            if picture.format in ("PNG", "WEBP") and getattr(picture, "is_animated", False):
                raise VisionError(
                    "{file} is an animation: save one picture of it, or a film as MP4.",
                    file=str(path),
                )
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


def is_mjpeg(path: Path) -> bool:
    """Say whether a file is a film of bare JPEGs, by its name: a photograph may hold several."""
    return path.suffix.lower() in (".mjpeg", ".mjpg")


def _refuse_unread_formats(start: bytes, path: Path) -> None:
    for kind, signature in _UNREAD_FORMATS.items():
        if re.match(signature, start, re.DOTALL):
            raise VisionError(
                "{file} is in the {kind} format, which Tableside cannot read: save it as JPEG.",
                file=str(path),
                kind=kind,
            )


def _is_picture(file: BinaryIO) -> bool:
    """Say whether a file is a picture, by its first bytes alone."""
    PIL.Image.preinit()
    start = file.read(16)
    return any((knows := PIL.Image.OPEN[kind][1]) and knows(start) for kind in _PICTURE_FORMATS)


def _as_bgr(picture: PIL.Image.Image) -> Image:
    """Convert a picture to BGR, a strip at a time.

    Each step makes a copy, and a whole picture may take half a gigabyte.
    """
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
