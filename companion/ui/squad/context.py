"""What all of this game's panels draw from."""

from typing import cast

from companion.art import theme
from companion.art.theme import Colour
from companion.rules.squad.content import SQUAD, Item, Pack
from companion.rules.squad.view import Sheet, View
from companion.text.squad.words import SquadWords
from companion.ui.desk import Desk
from companion.ui.kit.text import Icon

_ITEM_ICONS = {
    "weapon": "pistol",
    "armour": "shield_half_full",
    "implant": "chip",
    "supply": "medical_bag",
    "service": "police_badge",
}
STAT_ICONS = {"strength": "arm_flex", "speed": "run_fast", "intellect": "head_cog"}


class Context:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.t = desk.t
        self.names = cast(SquadWords, desk.words).names
        self.pack = self.names.pack
        self.options = self.names.terms.options

    @property
    def view(self) -> View:
        return cast(View, self.desk.view)

    def heroes(self) -> list[Sheet]:
        """The living ones."""
        squad = next(side for side in self.view.sides if side.id == SQUAD)
        return [sheet for sheet in squad.figures if sheet.hero and sheet.lives]

    def colour(self, side: str) -> Colour:
        return side_look(self.pack, side)[0]

    def emblem(self, side: str, size: float = 22) -> Icon:
        colour, shape = side_look(self.pack, side)
        return Icon(shape, colour, size)


def side_look(pack: Pack, side: str) -> tuple[Colour, str]:
    return theme.SIDES[list(pack.sides).index(side) % len(theme.SIDES)]


def item_icon(item: Item, size: float = 22) -> Icon:
    return Icon(_ITEM_ICONS[item.kind], theme.GRADES[item.grade], size)
