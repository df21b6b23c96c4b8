"""What all of this game's panels draw from."""

from collections.abc import Callable
from typing import NamedTuple, cast

from companion.art import theme
from companion.art.squad.sides import side_look
from companion.art.squad.signs import ITEM_ICONS
from companion.art.theme import Colour
from companion.rules.game import Command
from companion.rules.squad.content import Item
from companion.rules.squad.sheets import Sheet
from companion.rules.squad.view import View
from companion.text.squad.words import SquadWords
from companion.ui.desk import Desk
from companion.ui.kit.text import Icon

STAT_ICONS = {"strength": "arm_flex", "speed": "run_fast", "intellect": "head_cog"}


class Pick(NamedTuple):
    """The figure that is chosen on the map, and what the next tap there will mean for it."""

    figure: str
    weapon: str | None = None
    is_misplaced: bool = False


class Context:
    """`pick` chooses a figure on the map, in a game that has one. The words of a reminder that was
    refused are kept as `unsent_reminder`, for the next try.
    """

    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.t = desk.t
        self.names = cast(SquadWords, desk.words).names
        self.pack = self.names.pack
        self.options = self.names.terms.options
        self.story = self.names.terms.story
        self.city = self.names.terms.city
        self.pick: Callable[[Pick | None], None] = lambda _: None
        self.unsent_reminder = ""

    @property
    def view(self) -> View:
        return cast(View, self.desk.view)

    @property
    def choices(self) -> tuple[Command, ...]:
        """Those of the person whose turn it is, while nothing is being asked."""
        return self.desk.choices(self.view.player) if self.desk.is_free else ()

    def heroes(self) -> list[Sheet]:
        """The living ones."""
        return [sheet for sheet in self.view.figures() if sheet.hero and sheet.lives]

    def movers(self) -> list[Sheet]:
        """The figures on the map of the player to move."""
        sides = (side for side in self.view.sides if side.player == self.view.player)
        return [sheet for side in sides for sheet in side.figures if sheet.cell]

    def has_acted(self, sheet: Sheet) -> bool:
        return sheet.id in self.view.doings

    def colour(self, side: str) -> Colour:
        return side_look(self.pack, side)[0]

    def emblem(self, side: str, size: float = 22) -> Icon:
        colour, shape = side_look(self.pack, side)
        return Icon(shape, colour, size)


def item_icon(item: Item, size: float = 22) -> Icon:
    return Icon(ITEM_ICONS[item.kind], theme.GRADES[item.grade], size)
