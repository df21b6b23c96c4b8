"""Decoding a picture's file, within limits, as its owner saw it."""

import io
import struct
import warnings
from typing import TYPE_CHECKING

from companion.engine.errors import UserError

if TYPE_CHECKING:
    from PIL.Image import Image

MOST_MEGAPIXELS = 25
_FORMATS = ["PNG", "JPEG", "WEBP"]
_TURNS = {
    2: "FLIP_LEFT_RIGHT",
    3: "ROTATE_180",
    4: "FLIP_TOP_BOTTOM",
    5: "TRANSPOSE",
    6: "ROTATE_270",
    7: "TRANSVERSE",
    8: "ROTATE_90",
}
"""By EXIF orientation. Pillow's `exif_transpose` also rewrites all tags, and fails on odd ones."""


def decode(content: bytes, name: str, longest: int) -> "Image":
    """Give a picture upright, in RGBA, with no side over `longest` pixels.

    Raises UserError for a damaged one, and for one of too many pixels before any is decoded.
    """
    from PIL import ExifTags, Image  # slow to import, and a pack may have no pictures

    too_large = UserError("{file} is over {most} megapixels.", file=name, most=MOST_MEGAPIXELS)
    warnings.simplefilter("ignore", Image.DecompressionBombWarning)  # our limit is the lower
    try:
        image: Image.Image = Image.open(io.BytesIO(content), formats=_FORMATS)
        if image.width * image.height > MOST_MEGAPIXELS * 1e6:
            raise too_large
        image.draft(None, (longest, longest))  # a JPEG is then decoded at a fraction of its size
        orientation = image.getexif().get(ExifTags.Base.Orientation, 1)
        if image.mode == "I;16":  # converting would clip its greys, and not scale them
            image = image.point(lambda level: level / 257)
        if image.mode not in ("RGB", "CMYK") or image.has_transparency_data:
            image = image.convert("RGBA")
        image.thumbnail((longest, longest), Image.Resampling.LANCZOS)
        if turn := _TURNS.get(orientation):
            image = image.transpose(Image.Transpose[turn])
        return image.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, struct.error):
        raise UserError(
            "{file} is damaged, or is not a PNG, JPEG or WebP picture.", file=name
        ) from None
