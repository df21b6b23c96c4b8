"""A pack's pictures for browsers.

A page names a picture by its hash, and only where it shows the thing itself. No address lists them,
and none tells a card's name, so a picture gives away no more than the page that it is on.
"""

from functools import cached_property, lru_cache

from companion.engine.packs.files import PackFiles, is_picture
from companion.engine.rules.pictures import Picture
from companion.media.pictures import can_show, decode_ahead, fitted, packed

_SIZES = {"emblem": (128, 128), "scene": (900, 450)}
_FILES_KEPT = 256


def address_of(picture: Picture, shape: str = "emblem") -> str:
    """Give a picture's address. It is the page's own with a query, so it needs the same secret."""
    return f"?picture={picture.digest}&shape={shape}"


class PictureFiles:
    """Makes the file for each picture's address. Any thread may ask."""

    def __init__(self, pack: PackFiles) -> None:
        self._pictures = [Picture(content) for name, content in pack.items() if is_picture(name)]
        self.file = lru_cache(_FILES_KEPT)(self._file)
        decode_ahead(self._pictures)

    @cached_property
    def _by_digest(self) -> dict[str, Picture]:
        return {picture.digest: picture for picture in self._pictures}

    def _file(self, digest: str, shape: str) -> tuple[bytes, str] | None:
        """Give a picture's bytes and media type, or None if there is none such."""
        picture = self._by_digest.get(digest)
        if picture and shape in _SIZES and can_show(picture):
            return packed(fitted(picture, _SIZES[shape]))
        return None
