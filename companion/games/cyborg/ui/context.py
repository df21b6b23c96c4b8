"""The context that this game's panels share."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import islice
from typing import cast

from kivy.uix.widget import Widget

from companion.engine.rules.pictures import Emblem
from companion.engine.rules.protocol import Answer, Command
from companion.games.cyborg.art import style
from companion.games.cyborg.rules import steps
from companion.games.cyborg.rules.content import D6
from companion.games.cyborg.rules.view import View
from companion.games.cyborg.screens.cards import CardAction
from companion.games.cyborg.screens.focus import TheDeal
from companion.games.cyborg.screens.highlights import is_worth_retelling
from companion.games.cyborg.text.words import CyborgWords
from companion.media.pictures import decode_ahead
from companion.media.theme import Colour
from companion.session.news import by_command, public_passages
from companion.session.seat_screen import Focus, Section
from companion.ui.play.game_panels import PlayContext
from companion.ui.widgets.buttons import Action
from companion.ui.widgets.keypads import die_faces
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import emblem_of

_STEPS_LATELY = 40


class Context:
    """The play screen, with this game's names and colours and the page that is open."""

    def __init__(self, play: PlayContext, staged: Callable[[], None]) -> None:
        """`staged` is called when one of the game's pages comes or goes."""
        self.play, self._staged = play, staged
        self.t = play.t
        self.names = cast(CyborgWords, play.words).names
        self.pack = self.names.pack
        self.config = self.names.config
        self.people = self.config.people
        self._page: Callable[[], Page] | None = None
        self.hand: Widget | None = None
        """The cards of the hand that was last laid out, for a lesson to point at."""
        self.focus: Focus = None
        """What the page on the stage is about."""
        decode_ahead(self.pack.pictures.files.values())

    @property
    def view(self) -> View:
        """The game as the whole table may see it."""
        return cast(View, self.play.view)

    @property
    def is_dealing(self) -> bool:
        """Whether a table with its own deck may still need to be told what to deal."""
        return any(it.focus == TheDeal() for it in self.play.screen().actions)

    def card_actions(self, seat: int, focus: Focus = None) -> list[CardAction]:
        """List the card buttons on a player's own screen."""
        return [it for it in self.play.screen(focus, seat).actions if isinstance(it, CardAction)]

    def section(self, kind: str, focus: Focus = None, seen_by: int | None = None) -> Section:
        """Give the first section of a kind, as a seat or the table sees it."""
        return next(it for it in self.play.screen(focus, seen_by).sections if it.kind == kind)

    def is_secret(self, seat: int) -> bool:
        """Whether a person holds cards that the others at the table must not see."""
        return self.config.hides_hands and self.view.sheet(seat).holds_cards

    def is_on_a_phone(self, seat: int) -> bool:
        """Whether a person's secret cards are on their own phone, so that the tablet stays put."""
        return self.is_secret(seat) and self.play.has_phone(seat)

    @property
    def awaits_a_phone(self) -> bool:
        """Whether the open question is a discard that is being made on a phone."""
        asking = self.view.asking
        return isinstance(asking, steps.PutAway) and self.is_on_a_phone(asking.seat)

    def sending(self, *commands: Command) -> Action:
        return partial(self.play.do, *commands)

    def open_page(self, focus: Focus, make: Callable[[], Page]) -> None:
        """Open a page, which lasts until the game's next step."""

        def make_while_wanted() -> Page | None:
            return self.about(focus, make()) if self._page is make else None

        self._page = make
        self.play.open_page(make_while_wanted)

    def forget_page(self) -> None:
        """Let the open page go for good, so that not even undo brings a hand back."""
        self._page = None

    def about(self, focus: Focus, page: Page) -> Page:
        """Make this the `focus` for as long as the page is on the stage."""

        def follow(_: Widget, stage: Widget | None) -> None:
            self.focus = focus if stage else None
            self._staged()

        page.bind(parent=follow)
        return page

    def die_pad(self) -> Widget:
        """Give the die's faces for the foot of a page. Each page takes the pad from the last."""
        pad = self._die_pad
        if pad.parent:
            pad.parent.remove_widget(pad)
        return pad

    @cached_property
    def _die_pad(self) -> Widget:
        return die_faces(D6, lambda face: self.play.do(Answer(face)), low=True)

    def colour(self, seat: int) -> Colour:
        """Give a player's colour, toned for a panel in this theme."""
        return skin.tone(self.paint(seat))

    def paint(self, seat: int) -> Colour:
        """Give a player's colour on the map and on a mat, whatever the theme."""
        character = self.view.sheet(seat).character
        return style.colour_of(self.pack, character) if character else skin.muted

    def icon(self, seat: int) -> Emblem:
        character = self.view.sheet(seat).character
        return style.icon_of_character(self.pack, character) if character else "account"

    def emblem(self, seat: int, size: float = 22) -> Widget:
        return emblem_of(self.icon(seat), self.colour(seat), size, size if fit.compact else 0)

    def lately(self, most: int, between: str = " ") -> str:
        """Retell the last few things that happened, for those who were looking at the board."""
        commands = [*by_command(islice(self.play.history(), _STEPS_LATELY))][::-1]
        told = (it for entries in commands for it in public_passages(self.play.words, entries))
        worth = [*filter(is_worth_retelling, told)]
        return between.join(it.sentence for it in worth[-most:])
