"""What the play screen and a game's panels know of each other."""

from collections.abc import Callable, Iterator
from typing import Any, Protocol

from kivy.uix.widget import Widget

from companion.engine.packs.files import PackFiles
from companion.engine.rules.pictures import Emblem
from companion.engine.rules.protocol import Command, Event, Question
from companion.engine.table.steps import Entry
from companion.engine.text.language import Language
from companion.engine.text.words import Words
from companion.media.theme import Colour
from companion.session.seat_screen import Focus, SeatScreen
from companion.ui.widgets.pages import Page

PageMaker = Callable[[], Page | None]
"""Called again after every change. With nothing left to show it gives None, and is closed."""

NOTICES = "notices"
"""The name of a control that a board has if it must keep its place: a box that lies over it.

The banners then go in that box, and the hint's line keeps one height.
"""

READ_DICE = "read dice"
"""The name of a control that a game has if a roll lights up its board: a narrow `Slot` beside it.

While the board is on the stage, the dice that a camera has read go there, and hide no light.
"""


class PlayContext(Protocol):
    """The play screen, as a game's panels see it. They draw it, and send commands to it."""

    t: Language
    words: Words
    files: PackFiles
    view: Any  # what the whole table may see
    question: Question | None  # one that is for people, not for a bot
    is_free: bool  # it is a person's turn, and nothing is being asked

    def screen(self, focus: Focus = None, seat: int | None = None) -> SeatScreen:
        """The table's screen in words. A seat's own may hold its hidden cards."""

    def do(self, *commands: Command, vouched: bool = False) -> None:
        """Send commands. With `vouched`, the control's label has asked where the figure stands."""

    def do_instead(self, *commands: Command) -> None:
        """Send commands in place of the one whose question is open. What was allowed still is."""

    def back_button(self) -> Widget | None:
        """Takes back the last answer alone, if there was one that could have been mistyped."""

    def undo(self) -> None: ...

    def history(self, holding: type[Event] | None = None) -> Iterator[Entry]: ...

    def open_page(self, make: PageMaker) -> None: ...

    def close_page(self) -> None: ...

    def open_dialog(
        self, title: str, *content: Widget | None, icon: Emblem, note: str = ""
    ) -> None:
        """It closes by itself when a command is sent."""

    def ask_number(self, title: str, present: int, command: Callable[[int], Command]) -> None: ...

    def show_recap(self) -> None: ...

    def has_phone(self, seat: int) -> bool:
        """Whether a seat's private choices are made on its phone. A change shows panels anew."""

    def invite_button(self) -> Widget | None:
        """Offers phones, for wherever the tablet has to be passed round."""


class Panels(Protocol):
    """One game's part of the play screen. The widgets are made once, and `show` updates them."""

    @property
    def board(self) -> Widget:
        """What the stage shows when no page or question has it."""

    def arrange(self, stage: Widget, sensor_feed: Widget | None, advice: Widget) -> Widget:
        """Everything above the bar, with a place for the demo's camera and a sensor's advice."""

    def show(self) -> None: ...

    def main_colour(self) -> Colour:
        """The colour of the main button."""

    def focus(self) -> Focus:
        """What has been chosen or opened on this screen, which the hint may depend on."""

    def control(self, name: str) -> Widget | None:
        """The widget that a hint points at by this name."""

    def prompt(self, question: Question) -> Page | None:
        """A question that deserves more than the ordinary prompt."""

    def is_asked_on_board(self, question: Question) -> bool:
        """Whether the board stays on the stage, and puts this question itself."""

    def ending(self) -> Page | None:
        """How the game ended, once it has."""
