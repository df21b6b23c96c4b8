"""A pack's pictures, as part of its content. The rules never look at them."""

import hashlib
from collections.abc import Mapping
from dataclasses import field
from functools import cached_property

from companion.engine.rules.record import Record

BACKS = "backs"
"""Stands for a list's name where a deck's back is asked for. The key is the deck's list."""


class Picture(Record):
    """The bytes of a picture's file, not yet decoded. It is known by their hash."""

    content: bytes

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Picture) and self.digest == other.digest

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"Picture({self.digest})"


class Pictured(Record):
    """A picture, with the icon that is drawn if it cannot be decoded."""

    picture: Picture
    icon: str


Emblem = str | Pictured
"""What stands for a thing beside its name: an icon's name, or a picture in the icon's place."""


class Pictures(Record):
    """The picture of each row that has one, and the icon of each that names one.

    A row is known by its list's name, and its id or number.
    """

    files: Mapping[tuple[str, str], Picture] = field(default_factory=dict)
    icons: Mapping[tuple[str, str], str] = field(default_factory=dict)

    def of(self, list_name: str, key: str | int) -> Picture | None:
        return self.files.get((list_name, str(key)))

    def emblem(self, list_name: str, key: str | int, usual: Emblem) -> Emblem:
        """Give a row's picture, or else the icon that it names, or else the usual emblem."""
        return pictured(self.of(list_name, key), self.icons.get((list_name, str(key)), usual))


def pictured(picture: Picture | None, otherwise: Emblem) -> Emblem:
    return Pictured(picture, icon_of(otherwise)) if picture else otherwise


def icon_of(emblem: Emblem) -> str:
    """Give an emblem's icon, for where a picture will not do."""
    return emblem.icon if isinstance(emblem, Pictured) else emblem
