"""The context that this game's panels share."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import islice
from typing import cast

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Answer, Command
from companion.games.cyborg.art import style
from companion.games.cyborg.rules import events as ev
from companion.games.cyborg.rules.content import D6
from companion.games.cyborg.rules.view import View
from companion.games.cyborg.screens.cards import CardAction
from companion.games.cyborg.screens.focus import PlayersPage
from companion.games.cyborg.text.words import CyborgWords
from companion.media.theme import Colour
from companion.session.news import by_command, public_passages
from companion.session.seat_screen import Focus, Item
from companion.ui.play.game_panels import PlayContext
from companion.ui.widgets.buttons import Action
from companion.ui.widgets.keypads import die_faces
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon

_WORTH_RETELLING = (
    ev.Moved | ev.Arrived | ev.ContestEnded | ev.Took | ev.Fitted | ev.Fetched | ev.Played
    | ev.Recalled | ev.Spawned
)  # fmt: skip
_STEPS_LATELY = 40


class Context:
    """The play screen, with this game's names and colours and the player's page that is open."""

    def __init__(self, play: PlayContext) -> None:
        self.play = play
        self.t = play.t
        self.names = cast(CyborgWords, play.words).names
        self.pack = self.names.pack
        self.config = self.names.config
        self.people = self.config.people
        self._page: Callable[[], Page] | None = None
        self.hand: Widget | None = None
        """The cards of the hand that was last laid out, for a lesson to point at."""
        self._players_page: tuple[int, Page] | None = None

    @property
    def view(self) -> View:
        """The game as the whole table may see it."""
        return cast(View, self.play.view)

    def card_actions(self, seat: int, focus: Focus = None) -> list[CardAction]:
        """List the card buttons on a player's own screen."""
        return [it for it in self.play.screen(focus, seat).actions if isinstance(it, CardAction)]

    def page_items(self, kind: str, owner: int, seen_by: int | None) -> tuple[Item, ...]:
        """Give the "mat" or "hand" on a player's page, as a seat or the table sees it."""
        sections = self.play.screen(PlayersPage(owner), seen_by).sections
        return next(it.items for it in sections if it.kind == kind)

    def do(self, *commands: Command) -> None:
        self._page = None
        self.play.do(*commands)

    def sending(self, *commands: Command) -> Action:
        return partial(self.do, *commands)

    def open_page(self, seat: int, make: Callable[[], Page]) -> None:
        """Open a player's page, which closes itself once a command is sent."""

        def make_while_wanted() -> Page | None:
            if self._page is not make:
                return None
            self._players_page = seat, (page := make())
            return page

        self._page = make
        self.play.open_page(make_while_wanted)

    @property
    def seat_on_stage(self) -> int | None:
        """The player whose page is open, if any."""
        seat, page = self._players_page or (None, None)
        return seat if page and page.parent else None

    def die_pad(self) -> Widget:
        """Give the die's faces for the foot of a page. Each page takes the pad from the last."""
        pad = self._die_pad
        if pad.parent:
            pad.parent.remove_widget(pad)
        return pad

    @cached_property
    def _die_pad(self) -> Widget:
        return die_faces(D6, lambda face: self.do(Answer(face)), low=True)

    def colour(self, seat: int) -> Colour:
        """Give a player's colour, toned for a panel in this theme."""
        return skin.tone(self.paint(seat))

    def paint(self, seat: int) -> Colour:
        """Give a player's colour on the map and on a mat, whatever the theme."""
        character = self.view.sheet(seat).character
        return style.colour_of(self.pack, character) if character else skin.muted

    def icon(self, seat: int) -> str:
        character = self.view.sheet(seat).character
        return style.icon_of_character(self.pack, character) if character else "account"

    def emblem(self, seat: int, size: float = 22) -> Icon:
        return Icon(self.icon(seat), self.colour(seat), size)

    def lately(self, most: int, between: str = " ") -> str:
        """Retell the last few things that happened, for those who were looking at the board."""
        commands = [*by_command(islice(self.play.history(), _STEPS_LATELY))][::-1]
        told = (it for entries in commands for it in public_passages(self.play.words, entries))
        worth = [it for it in told if any(isinstance(e, _WORTH_RETELLING) for e in it.events)]
        return between.join(it.sentence for it in worth[-most:])
