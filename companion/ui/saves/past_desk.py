"""A desk at which a game's panels show a step of the past, and can change nothing."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.games import Sitting
from companion.rules.game import Command, Event, Question
from companion.table.table import Entry
from companion.ui.desk import PageMaker
from companion.ui.games import SCREENS
from companion.ui.host import Host
from companion.ui.kit.boxes import Column
from companion.ui.kit.text import Text
from companion.ui.saves.recap import recap_sheet


class PastDesk:
    """It is nobody's turn here, and every seat sees only what the whole table could."""

    question: Question | None = None
    is_free = False

    def __init__(self, host: Host, sitting: Sitting, step: int) -> None:
        self.t, self.words, self.files = host.t, sitting.words(host.t), sitting.pack
        self._host, self._sitting, self._table = host, sitting, sitting.table
        self._look_at(step)
        self._page: PageMaker | None = None
        self._stage = Column(grow=True)
        self._panels = SCREENS[sitting.game.name].panels(self)
        self.widget = self._panels.arrange(self._stage, None, Column())
        self._show()

    def turn_to(self, step: int) -> None:
        """An open page is closed, since its figure or card may not be there at that step."""
        self._look_at(step)
        self._page = None
        self._show()

    def choices(self, seat: int) -> tuple[Command, ...]:
        return ()

    def view_of(self, seat: int) -> Any:
        return self.view

    def history(self, holding: type[Event] | None = None) -> Iterator[Entry]:
        return self._table.history(holding, to=self._step)

    def do(self, command: Command, *, vouched: bool = False) -> None:
        self._decline()

    def undo(self) -> None:
        self._decline()

    def ask_number(self, title: str, present: int, command: Callable[[int], Command]) -> None:
        self._decline()

    def back_button(self) -> Widget | None:
        return None

    def open_page(self, make: PageMaker) -> None:
        self._host.close_dialog()
        self._page = make
        self._show_stage()

    def close_page(self) -> None:
        self._host.close_dialog()
        self._page = None
        self._show_stage()

    def open_dialog(self, title: str, *content: Widget | None, icon: str, note: str = "") -> None:
        self._host.open_dialog(title, *content, icon=icon, note=note)

    def show_recap(self) -> None:
        with self._host.reporting_trouble():
            self._host.open_sheet(partial(recap_sheet, self._host, self._sitting))

    def _look_at(self, step: int) -> None:
        self.view: Any = self._table.rules.view(self._table.state_after(step), None)
        self._step = step

    def _show(self) -> None:
        self._panels.show()
        self._show_stage()

    def _show_stage(self) -> None:
        wanted = (self._page and self._page()) or self._panels.board
        if self._stage.children != [wanted]:
            self._stage.hold(wanted)

    def _decline(self) -> None:
        t = self.t
        how = Text(t("To change this game, open it from the list of saved games."))
        self.open_dialog(t("You are only looking back"), how, icon="filmstrip")
