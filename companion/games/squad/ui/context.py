"""The context that all of this game's panels share."""

from collections.abc import Callable
from typing import cast

from kivy.uix.widget import Widget

from companion.games.squad.art.emblems import item_emblem, portrait_or
from companion.games.squad.art.sides import side_look
from companion.games.squad.rules import content
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.sheets import Sheet
from companion.games.squad.rules.view import View
from companion.games.squad.screens.focus import Pick, SquadFocus
from companion.games.squad.screens.legend import LEGEND
from companion.games.squad.text.words import SquadWords
from companion.media import theme
from companion.media.pictures import decode_ahead, picture_in
from companion.media.theme import Colour
from companion.session.seat_screen import Action, Item, SeatScreen, Section
from companion.ui.play.game_panels import PlayContext
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pictures import Illustration
from companion.ui.widgets.text import Icon, emblem_of


class Context:
    """The play screen, with this game's names, pack and view at hand.

    `choose` chooses a figure on the map, in a game that has one. The words of a reminder that was
    refused are kept as `unsent_reminder`, for the next try.
    """

    def __init__(self, play: PlayContext) -> None:
        self.play = play
        self.t = play.t
        self.names = cast(SquadWords, play.words).names
        self.pack = self.names.pack
        self.options = self.names.config.options
        self.story = self.names.config.story
        self.city = self.names.config.city
        self.choose: Callable[[Pick | None], None] = lambda _: None
        self.unsent_reminder = ""
        decode_ahead(self.pack.pictures.files.values())

    @property
    def view(self) -> View:
        return cast(View, self.play.view)

    def actions(self, kind: str, pick: Pick | None = None) -> list[Action]:
        """List the screen's actions of one kind, while this figure is chosen or none is."""
        return [action for action in self._screen(pick).actions if action.kind == kind]

    def items(self, kind: str, pick: Pick | None = None) -> list[Item]:
        """List the items of the screen's sections of one kind."""
        sections = self._screen(pick).sections
        return [item for section in sections if section.kind == kind for item in section.items]

    def legend(self, cell: Cell) -> Section:
        """Give the section that says what is on a cell."""
        return next(
            it for it in self.play.screen(SquadFocus(cell=cell)).sections if it.kind == LEGEND
        )

    def _screen(self, pick: Pick | None) -> SeatScreen:
        return self.play.screen(pick and SquadFocus(pick, is_narrow=fit.compact))

    def heroes(self) -> list[Sheet]:
        """List the living heroes."""
        return [sheet for sheet in self.view.figures() if sheet.hero and sheet.lives]

    def colour(self, side: str) -> Colour:
        return side_look(self.pack, side)[0]

    def emblem(self, side: str, size: float = 22) -> Icon:
        colour, shape = side_look(self.pack, side)
        return Icon(shape, colour, size)

    def portrait(self, figure: str, size: float) -> Widget | None:
        """Build a figure's picture, if the pack has one."""
        picture = picture_in(portrait_or(self.pack, figure, ""))
        return Illustration(picture, fit.dp(size), fit.dp(size)) if picture else None

    def item_icon(self, item: content.Item, size: float = 22, picture_size: float = 0) -> Widget:
        emblem = item_emblem(self.pack, item.id)
        return emblem_of(emblem, theme.GRADES[item.grade], size, picture_size)
