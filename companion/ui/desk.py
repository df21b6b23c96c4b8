"""What the play screen and a game's panels know of each other."""

from collections.abc import Callable, Iterator
from typing import Any, Protocol

from kivy.uix.widget import Widget

from companion.art.theme import Colour
from companion.rules.game import Command, Event, Question
from companion.table.table import Entry
from companion.text.language import Language
from companion.text.words import Words
from companion.ui.kit.pages import Page

PageMaker = Callable[[], Page | None]
"""Called again after every change. With nothing left to show it gives None, and is closed."""


class Desk(Protocol):
    """The play screen, as a game's panels see it. They draw `view` and send commands."""

    t: Language
    words: Words
    view: Any
    question: Question | None  # one that is for people, not for a bot
    choices: tuple[Command, ...]  # those of the person whose turn it is

    def do(self, command: Command, *, vouched: bool = False) -> None:
        """`vouched`: the control's own label has asked where the figure stands."""

    def back_button(self) -> Widget | None:
        """Takes back the last answer alone, if there was one that could have been mistyped."""

    def undo(self) -> None: ...

    def history(self, holding: type[Event] | None = None) -> Iterator[Entry]: ...

    def open_page(self, make: PageMaker) -> None: ...

    def close_page(self) -> None: ...

    def open_dialog(self, title: str, *content: Widget | None, icon: str, note: str = "") -> None:
        """It closes by itself when a command is sent."""

    def ask_number(self, title: str, present: int, command: Callable[[int], Command]) -> None: ...


class Panels(Protocol):
    """One game's part of the play screen. The widgets are made once, and `show` updates them."""

    dial: Widget
    countdowns: Widget
    board: Widget
    aside: Widget
    strip: Widget | None  # the aside in one line, where there is no room for a column
    end_turn: Command
    clock_width: float
    aside_width: float

    def show(self) -> None: ...

    def mover(self) -> tuple[str, Colour]:
        """Whose turn it is."""

    def prompt(self, question: Question) -> Page | None:
        """A question that deserves more than the ordinary prompt."""

    def is_asked_on_board(self, question: Question) -> bool:
        """Whether the board stays on the stage, and puts this question itself."""

    def ending(self) -> Page | None:
        """How the game ended, once it has."""

    def is_news(self, event: Event) -> bool:
        """Whether the table should be told, and not only the log."""

    def chimes(self, event: Event) -> bool: ...
