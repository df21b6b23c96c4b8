"""What a game hands over to be printed. Every text is already in its language."""

from collections.abc import Callable, Mapping
from typing import Any

from PIL.Image import Image

from companion.engine.plugins import Part
from companion.engine.rules.pictures import Emblem, Picture
from companion.engine.rules.record import Record
from companion.engine.text.language import Language
from companion.media import theme
from companion.media.theme import Colour
from companion.workshop.printing.paper import Paper


class Face(Record):
    """How a token or a counter looks."""

    name: str
    icon: Emblem
    colour: Colour


class Card(Record):
    """A card to print. `kind` runs along its top, and `facts` stand in bold at its foot.

    Its `back` is its kind, unless that would give the card away. A back whose emblem is a picture
    shows nothing else.
    """

    kind: Face
    title: str
    text: str
    facts: tuple[str, ...]
    back: Face | None = None
    picture: Picture | None = None


class PrintedLine(Record):
    """One line of a listing.

    `number` stands at the right, such as a price; or else there are so many `boxes` to tick.
    """

    name: str
    about: str = ""
    number: str = ""
    icon: Emblem = ""
    colour: Colour = theme.EDGE
    boxes: int = 0


class Listing(Record):
    """A sheet, a price list or a table."""

    heading: Face
    note: str
    lines: tuple[PrintedLine, ...]


class ListingEntry(Record):
    """A row of one of a pack's lists: the `nth`, from 0, whose first column has that `key`."""

    list_name: str
    key: str
    nth: int = 0


class Kit(Record):
    """Everything of a game's own that goes into its print-and-play kit.

    `faces` are by token. Each of `documents` is a PDF's name, with what fills it. `preview` draws
    one row's card; for a row that has none, what the table would read of it.
    """

    title: str
    faces: Mapping[str, Face]
    documents: Mapping[str, Callable[[Paper], None]]
    preview: Callable[[ListingEntry], Image]


KIT = Part[Callable[[Any, Language, float], Kit]]("printing.kit", "kit")
"""Makes a game's kit from a pack's content, for a board whose cells are so many millimetres."""
