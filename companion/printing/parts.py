"""What a game hands over to be printed. Every text is already in its language."""

from collections.abc import Callable, Mapping

from companion.art import theme
from companion.art.theme import Colour
from companion.printing.paper import Paper
from companion.rules.record import Record


class Face(Record):
    """How a token or a counter looks."""

    name: str
    icon: str
    colour: Colour


class Card(Record):
    """`kind` runs along its top, and `facts` stand in bold at its foot."""

    kind: Face
    title: str
    text: str
    facts: tuple[str, ...]


class Line(Record):
    """`number` stands at the right, such as a price; or else there are so many `boxes` to tick."""

    name: str
    about: str = ""
    number: str = ""
    icon: str = ""
    colour: Colour = theme.EDGE
    boxes: int = 0


class Listing(Record):
    """A sheet, a price list or a table."""

    heading: Face
    note: str
    lines: tuple[Line, ...]


class Kit(Record):
    """`faces` are by token. Each of `documents` is a PDF's name, with what fills it."""

    title: str
    faces: Mapping[str, Face]
    documents: Mapping[str, Callable[[Paper], None]]
