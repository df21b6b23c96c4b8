"""What pawns, cards and mats have in common."""

from companion.games.cyborg.art import style
from companion.games.cyborg.text.names import PrintedNames
from companion.media import theme
from companion.media.theme import Colour
from companion.workshop.printing.parts import Face
from companion.workshop.printing.proof import Surface
from vision import Point

CARD_MM = (41, 54)
"""Small enough for all of a player's cards to lie on one page."""


def face_of(names: PrintedNames, character: str) -> Face:
    pack = names.pack
    icon, colour = style.icon_of_character(pack, character), style.colour_of(pack, character)
    return Face(names.character(character), icon, colour)


def draw_band(paper: Surface, corner: Point, size: Point, face: Face) -> None:
    """Draw a band with a face's icon and name, on its colour."""
    (left, top), (width, height) = corner, size
    middle = top + height / 2
    paper.box((left, top, left + width, top + height), paper.fill(face.colour))
    paper.icon((left + 1.5 + height * 0.4, middle), face.icon, height * 0.75, style.SOOT)
    at, room = (left + height + 1.5, middle), width - height - 3.5
    paper.text(at, face.name, height * 0.52, style.SOOT, bold=True, room=room)


def pale(colour: Colour) -> Colour:
    return colour.mixed(theme.PAPER, 0.78)


def deep(colour: Colour) -> Colour:
    """Darken a colour enough to be read on white."""
    return colour.mixed(style.SOOT, 0.3)
