"""A colour and a shape for each side, the same on the screen and on paper."""

from companion.art import theme
from companion.art.theme import Colour
from companion.rules.squad.content import Pack


def side_look(pack: Pack, side: str) -> tuple[Colour, str]:
    return theme.SIDES[list(pack.sides).index(side) % len(theme.SIDES)]
