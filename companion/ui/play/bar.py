"""The foot of the play screen: undo, the last event, the sensors, and the main button."""

from functools import partial
from typing import Any, NamedTuple

from kivy.uix.widget import Widget

from companion.engine.text.language import Language
from companion.media.theme import Colour
from companion.session import seat_screen
from companion.ui.widgets.boxes import Column, Row, Slot
from companion.ui.widgets.buttons import Action, Button, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.status import Status
from companion.ui.widgets.text import Icon, Text, one_line


class BarActions(NamedTuple):
    """What each of the bar's buttons does."""

    home: Action
    menu: Action
    undo: Action
    redo: Action
    log: Action
    sensors: Action
    main: Action


class Bar(Column):
    """The bar of controls at the foot of the play screen.

    Its controls keep their places and sizes, so that a finger can learn them.
    """

    def __init__(self, t: Language, actions: BarActions) -> None:
        self._t, self._actions = t, actions
        self._tall = tall = fit.dp(54 if fit.compact else 68)
        self._is_tight = fit.compact and fit.text > 1
        self._undo_tile = _HistoryTile("undo", t("Undo"), tall)
        self._log_tile = _HistoryTile("history", t("Log"), tall)
        self._undo = Column(self._undo_tile, size_hint_x=1 if fit.compact else 0.7)
        self._redo = Slot(width=fit.sizes.touch)
        self._last = (
            Column(Button("", actions.log, "history", least=tall), width=fit.sizes.touch)
            if self._is_tight
            else Column(self._log_tile)
        )
        self._sensors = Slot(width=fit.sizes.touch if fit.compact else fit.dp(150 * fit.text))
        self.main = Slot(width=fit.dp((180 if fit.compact else 280) * fit.text))
        home = Button("", actions.home, "home", colour=skin.muted, least=tall)
        menu = Button("", actions.menu, "dots_vertical", colour=skin.muted, least=tall)
        if fit.portrait and self._is_tight:
            first = Row(home, menu, self._last, self._sensors, self._redo, Widget())
            rows = [first, Row(self._undo, self.main)]
        elif fit.portrait:
            first = Row(home, menu, self._last, self._sensors)
            rows = [first, Row(self._undo, self._redo, self.main)]
        else:
            rows = [Row(home, menu, self._undo, self._redo, self._last, self._sensors, self.main)]
        super().__init__(*rows)

    def show_history(self, to_undo: str | None, can_redo: bool, last_event: str) -> None:
        actions = self._actions
        self._undo_tile.show(to_undo, actions.undo if to_undo else None)
        redo = actions.redo if can_redo else None
        self._redo.show(can_redo, lambda: Button("", redo, "redo", least=self._tall, repeats=True))
        self._log_tile.show(last_event, actions.log)

    def show_sensors(self, status: Status) -> None:
        label = "" if fit.compact else status.label
        style: dict[str, Any] = {"colour": status.colour, "size": "small", "least": self._tall}
        self._sensors.show(
            status, partial(Button, label, self._actions.sensors, status.icon, **style)
        )

    def show_main(self, button: seat_screen.Action, colour: Colour) -> None:
        def build() -> Widget:
            ink = skin.ground if button.commands else skin.muted
            lines = Column(
                one_line(button.label, "heading", ink, bold=True, align="center"),
                one_line(button.note, "small", ink, align="center"),
                spacing=0,
            )
            fill = skin.tone(colour) if button.commands else skin.raised
            tap = self._actions.main if button.commands else None
            return Tile(lines, tap=tap, fill=fill, least=self._tall)

        self.main.show((button, colour), build)

    def show_play_again(self, tap: Action) -> None:
        """Put the way to another game in place of the main button, once this one is over."""
        button = partial(Button, self._t("Play again"), tap, look="main", size="heading")
        self.main.show("over", partial(button, least=self._tall))


class _HistoryTile(Tile):
    """A tile with an icon, a title and a line of detail, which changes at every step.

    The detail is cut to one line: the log has it whole.
    """

    def __init__(self, icon: str, title: str, tall: float) -> None:
        self._title, self._detail = Text(title, bold=True), one_line(" ", "small", skin.muted)
        self._lines = Column(self._title, spacing=0)
        super().__init__(Icon(icon, skin.accent), self._lines, least=tall)

    def show(self, detail: str | None, tap: Action | None) -> None:
        self.tap, self.opacity = tap, 1 if tap else 0.45
        if detail and detail != self._detail.text:
            self._detail.text = detail
        if bool(detail) != bool(self._detail.parent):
            self._lines.hold(self._title, self._detail if detail else None)
