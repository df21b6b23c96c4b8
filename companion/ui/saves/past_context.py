"""A context in which a game's panels show a step of the past, and can change nothing."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from companion.engine.game import OpenSave
from companion.engine.rules.pictures import Emblem
from companion.engine.rules.protocol import Command, Event, Question
from companion.engine.table.steps import Entry
from companion.session.seat_screen import Focus, ScreenMaker, SeatKnowledge, SeatScreen
from companion.ui.app.game_parts import PANELS
from companion.ui.app.host import Host
from companion.ui.play.game_panels import PageMaker
from companion.ui.saves.recap import recap_sheet
from companion.ui.widgets.boxes import Column
from companion.ui.widgets.text import Text


class PastContext:
    """Stands in for the play screen's context, to show a game's panels at a past step.

    It is nobody's turn here, and every seat sees only what the whole table could.
    """

    question: Question | None = None
    is_free = False

    def __init__(self, host: Host, open_save: OpenSave, step: int) -> None:
        self.t, self.files = host.t, open_save.pack
        self._host, self._open_save, self._table = host, open_save, open_save.table
        self._page: PageMaker | None = None
        self._rules: object = None
        self.widget = Column(grow=True)
        self.turn_to(step)

    def has_phone(self, seat: int) -> bool:
        return False

    def invite_button(self) -> Widget | None:
        return None

    def turn_to(self, step: int) -> None:
        """Show another step.

        An open page is closed, since its figure or card may not be there at that step.
        """
        self._look_at(step)
        self._page = None
        self._show()

    def screen(self, focus: Focus = None, seat: int | None = None) -> SeatScreen:
        past = SeatKnowledge(None, self.view, None, False, tuple)
        return self._maker.make(self._step, past, focus)

    def history(self, holding: type[Event] | None = None) -> Iterator[Entry]:
        return self._table.history(holding, to=self._step)

    def do(self, *commands: Command, vouched: bool = False) -> None:
        self._decline()

    def do_instead(self, *commands: Command) -> None:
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

    def open_dialog(
        self, title: str, *content: Widget | None, icon: Emblem, note: str = ""
    ) -> None:
        self._host.open_dialog(title, *content, icon=icon, note=note)

    def show_recap(self) -> None:
        with self._host.reporting_errors():
            self._host.open_sheet(partial(recap_sheet, self._host, self._open_save))

    def _look_at(self, step: int) -> None:
        """Turn to a step, with new panels if it has other names or options than the last."""
        at, game = self._table.position_after(step), self._open_save.game.name
        self.view: Any = at.rules.view(at.state, None)
        self._step = step
        if at.rules is not self._rules:
            self._rules, self.words = at.rules, self._open_save.words(self.t, at)
            self._maker, self._stage = ScreenMaker(game, self.words, self.t), Column(grow=True)
            self._panels = PANELS.of(game)(self)
            self.widget.hold(self._panels.arrange(self._stage, None, Column()))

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
