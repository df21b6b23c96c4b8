"""A pack's pictures at the size that a screen, a page or a printer wants.

Each is decoded once, small. A picture that is refused or damaged gives None, and whoever asked
draws what it would have drawn without one.
"""

import io
import threading
from collections.abc import Iterable
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageOps

from companion.engine.errors import UserError
from companion.engine.packs.picture_files import decode
from companion.engine.rules.pictures import Emblem, Picture, Pictured

SMALL_PIXELS, LARGE_PIXELS = 256, 1200
"""The longest side of a picture that stands for an icon, and of any other."""
ROUGH_PIXELS = SMALL_PIXELS // 2
"""A picture that is fitted to no more than this is never decoded large."""

_SMALL_KEPT, _LARGE_KEPT = 256, 6
_MOST_CROPPED = 1.55
"""How far a picture's proportions may be from its place's, for it to be cropped to fill that."""
_FACE_HEIGHT = 0.3
"""A tall picture loses more of its foot than of its head."""


def picture_in(emblem: Emblem) -> Picture | None:
    """Give an emblem's picture, if it has one that can be shown."""
    return emblem.picture if isinstance(emblem, Pictured) and can_show(emblem.picture) else None


def can_show(picture: Picture | None) -> bool:
    return picture is not None and _small(picture) is not None


def fitted(picture: Picture, size: tuple[int, int], *, is_round: bool = False) -> Image.Image:
    """Give a picture that `can_show` in RGBA, at just this size.

    One with no transparency, and nearly of that shape, is cropped to fill it. Any other is whole,
    with a clear margin.
    """
    image = _small(picture)
    assert image is not None
    if max(size[0] / image.width, size[1] / image.height) > 1 and max(size) > ROUGH_PIXELS:
        image = _large(picture)
    stretch = image.width / image.height * size[1] / size[0]
    if _is_opaque(image) and (is_round or 1 / _MOST_CROPPED <= stretch <= _MOST_CROPPED):
        image = ImageOps.fit(image, size, Image.Resampling.LANCZOS, centering=(0.5, _FACE_HEIGHT))
    else:
        image = _amid(image, size)
    if is_round:
        disc = Image.new("L", (4 * size[0], 4 * size[1]))
        ImageDraw.Draw(disc).ellipse((0, 0, disc.width - 1, disc.height - 1), 255)
        image.putalpha(ImageChops.multiply(image.getchannel("A"), disc.reduce(4)))
    return image


def packed(image: Image.Image) -> tuple[bytes, str]:
    """Give an RGBA picture as a file with its media type: a JPEG, unless some of it is clear."""
    file = io.BytesIO()
    if _is_opaque(image):
        image.convert("RGB").save(file, "JPEG", quality=88, subsampling=0)
        return file.getvalue(), "image/jpeg"
    image.save(file, "PNG")
    return file.getvalue(), "image/png"


def decode_ahead(pictures: Iterable[Picture]) -> None:
    """Decode pictures on another thread, so that no tap has to wait for one."""
    if waiting := list(pictures)[:_SMALL_KEPT]:
        threading.Thread(target=lambda: [*map(_small, waiting)], daemon=True).start()


@lru_cache(_SMALL_KEPT)
def _small(picture: Picture) -> Image.Image | None:
    try:
        return decode(picture.content, "", SMALL_PIXELS)
    except UserError:
        return None


@lru_cache(_LARGE_KEPT)
def _large(picture: Picture) -> Image.Image:
    return decode(picture.content, "", LARGE_PIXELS)


def _is_opaque(image: Image.Image) -> bool:
    return image.getchannel("A").getextrema() == (255, 255)


def _amid(image: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Scale a picture to lie whole in the middle of a clear one. Even a sliver keeps a pixel."""
    scale = min(size[0] / image.width, size[1] / image.height)
    width, height = (max(1, round(side * scale)) for side in image.size)
    whole, corner = Image.new("RGBA", size), ((size[0] - width) // 2, (size[1] - height) // 2)
    whole.paste(image.resize((width, height), Image.Resampling.LANCZOS), corner)
    return whole
