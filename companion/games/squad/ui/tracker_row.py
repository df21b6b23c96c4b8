"""One figure's row of the tracker: its name and numbers, and three places for buttons."""

from collections.abc import Callable
from functools import partial

from kivy.input import MotionEvent
from kivy.uix.widget import Widget

from companion.games.squad.art.sides import side_look
from companion.games.squad.screens import tracker
from companion.games.squad.screens.tracker import FigureRow
from companion.games.squad.ui import figures
from companion.games.squad.ui.context import Context
from companion.media import theme
from companion.session.seat_screen import Action
from companion.ui.widgets.boxes import Column, Flow, Row, Slot
from companion.ui.widgets.buttons import Button, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, emblem_of

NUMBER_ICONS = {
    "lives": "heart",
    "steps": "shoe_print",
    "armour": "shield_half_full",
    "rounds": "ammunition",
    "accuracy": "crosshairs",
    "damage": "flash",
    "range": "ruler",
}
_UPPER = "lives", "steps", "armour", "rounds"
"""The numbers that always show. What a shot needs takes the place of the others."""


class _Number(Row):
    def __init__(self, key: str, text: str) -> None:
        left, _, full = text.partition("/")
        is_low = (key == "lives" and left != full) or (key == "rounds" and left == "0")
        is_vital = key in ("lives", "accuracy", "damage")
        super().__init__(
            Icon(NUMBER_ICONS[key], theme.ROSE if key == "lives" else skin.muted, 14),
            Text(
                text,
                _large() if is_vital else "small",
                theme.ROSE if is_low else theme.INK,
                bold=is_vital,
                snug=True,
            ),
            snug=True,
            spacing=fit.dp(1),
        )
        self.key = key


class _Face(Tile):
    """The name and the numbers. It knows which number a finger came down on."""

    touched = "lives"

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if self.collide_point(*touch.pos):
            numbers = (it for it in self.walk(restrict=True) if isinstance(it, _Number))
            self.touched = next((it.key for it in numbers if it.collide_point(*touch.pos)), "lives")
        return super().on_touch_down(touch)


class TrackerRow(Row):
    """A figure's row, which keeps its size and rebuilds only the parts that change.

    Hit has a place of its own, where an enemy's row has no other button. `take` does an action.
    """

    def __init__(
        self,
        cx: Context,
        figure: str,
        take: Callable[[Action], object],
        open_sheet: Callable[[str], object],
    ) -> None:
        self._cx, self._figure, self._take, self._open_sheet = cx, figure, take, open_sheet
        self._row = FigureRow("")
        self._title, self._upper, self._lower = Slot(), Slot(), Slot()
        is_low_and_wide = fit.compact and (fit.portrait or fit.text > 1)  # one row to a line
        top = [Row(self._title, self._upper)] if is_low_and_wide else [self._title, self._upper]
        self._face = _Face(
            None if _is_cramped() else cx.portrait(figure, 44),
            Column(*top, self._lower, spacing=0),
            tap=self._tapped,
            hold=self._held_down,
            fill=theme.CLEAR,
            padding=(fit.dp(6), fit.dp(2), 0, fit.dp(2)),
        )
        widths = (fit.sizes.touch, fit.sizes.touch * fit.text, fit.dp(56) * fit.text)
        self._places = [Slot(width=round(width)) for width in widths]
        edge = fit.dp(3)
        super().__init__(
            self._face, *self._places, fill=skin.panel, spacing=edge, padding=(0, 0, edge, 0)
        )

    def show(self, row: FigureRow) -> None:
        self._row, cx = row, self._cx
        sheet = cx.view.sheet(self._figure)
        has_token = bool(sheet and sheet.hero and sheet.hero.has_token and sheet.lives)
        self._title.show((row.icon, has_token), partial(self._name, has_token=has_token))
        upper = [each for each in row.numbers if each[0] in _UPPER]
        lower = [each for each in row.numbers if each[0] not in _UPPER]
        self._upper.show(upper, partial(_numbers, upper, self._upper))
        if row.needs:
            self._lower.show(row.needs, self._needs)
        else:
            self._lower.show(lower, partial(_numbers, lower, self._lower))
        buttons = (
            row.action(tracker.CATCH) or row.action(tracker.LESS),
            row.action(tracker.MISS) or row.action(tracker.MORE),
            row.action(tracker.HIT) or row.action(tracker.TICK),
        )
        for place, action in zip(self._places, buttons, strict=True):
            look = action and (action.label, action.icon, action.note, _is_live(action))
            is_lethal = action is buttons[-1] and row.would_fell
            place.show((look, is_lethal), partial(self._button, action))
        tint = 0.16 if row.is_chosen else 0
        self.ground.rgba = skin.panel.mixed(cx.colour(cx.pack.side_of(self._figure)), tint)

    def show_fallen(self) -> None:
        """Keep the place of a figure that has left the game, so that no other row moves."""
        self.show(FigureRow(self._row.label, icon="skull"))

    def _name(self, *, has_token: bool) -> Widget:
        row = self._row
        is_dead = row.icon == "skull"
        return Row(
            self._sign(is_dead=is_dead),
            Text(row.label, _large(), skin.muted if is_dead else theme.INK, bold=True),
            Icon("heart_pulse", theme.ACCENT, 15) if has_token else None,
            least=self._title.minimum_height,
            spacing=fit.dp(3),
        )

    def _sign(self, *, is_dead: bool) -> Widget:
        """Build the side's sign. In a cramped row it is on a corner of the figure's picture."""
        cx, side = self._cx, self._cx.pack.side_of(self._figure)
        colour, shape = side_look(cx.pack, side)
        portrait = cx.portrait(self._figure, 19) if _is_cramped() and not is_dead else None
        if portrait is None:
            return emblem_of(self._row.icon or shape, skin.muted if is_dead else colour, 15)
        if self._figure in cx.pack.heroes and not self._row.icon:
            return portrait
        sign = Row(emblem_of(self._row.icon or shape, colour, 9), snug=True, fill=skin.panel)
        sign.pos_hint = {"y": 0}
        return Row(portrait, sign, snug=True, spacing=-fit.dp(4))

    def _needs(self) -> Widget:
        needs = (
            Text(f"≤{n}", _large(), theme.GRADES[band], bold=True, snug=True)
            for band, n in self._row.needs
        )
        return Row(*needs, least=self._lower.minimum_height, spacing=fit.dp(6))

    def _button(self, action: Action | None) -> Widget | None:
        if action is None:
            return None
        tap = partial(self._press, action.kind) if _is_live(action) else None
        about = self._figure
        if action.kind in (tracker.HIT, tracker.MISS):
            is_hit = action.kind == tracker.HIT
            return Button(
                action.label,
                tap,
                look=("main" if self._row.would_fell else "chosen") if is_hit else "plain",
                colour=theme.ROSE,
                note=action.note,
                size="small",
                padding=0,
                about=about,
            )
        is_stepper = action.icon in ("minus", "plus")
        colour = theme.ACCENT if action.icon == "checkbox_marked" else skin.muted
        tile = Tile(
            emblem_of(action.icon, theme.INK if is_stepper else colour, 24),
            Text(action.note, "small", bold=True, align="center") if action.note else None,
            tap=tap,
            repeats=is_stepper,
            about=about,
            orientation="vertical",
            spacing=0,
            padding=(0, fit.dp(3 if action.note else 12)),
        )
        tile.opacity = 1 if tap else 0.35
        return tile

    def _press(self, kind: str) -> None:
        """Do the row's action of this kind as it stands now, since a button outlives a change."""
        if action := self._row.action(kind):
            self._take(action)

    def _tapped(self) -> None:
        if action := self._row.action(tracker.DICE) or self._row.action(tracker.CHOOSE):
            self._take(action)
        else:
            self._open_sheet(self._figure)

    def _held_down(self) -> None:
        """Correct the number under the finger. For a range or a spare weapon, open the sheet."""
        if self._face.touched == "range" or self._row.shows_a_spare:
            self._open_sheet(self._figure)
        elif sheet := self._cx.view.sheet(self._figure):
            figures.correct(self._cx, sheet, self._face.touched)


def _is_cramped() -> bool:
    """Say whether a small screen or enlarged text leaves a row no room to spare."""
    return fit.compact or fit.text > 1


def _large() -> str:
    """Give the size of type for what is read from across the table, where there is room."""
    return "small" if _is_cramped() else "body"


def _is_live(action: Action) -> bool:
    return bool(action.commands or action.focus)


def _numbers(numbers: list[tuple[str, str]], line: Slot) -> Widget:
    """Build a line of numbers. It is never lower than it was, or the rows under it would move."""
    flow = Flow(_Number(key, text) for key, text in numbers)
    return Row(flow, least=max(line.minimum_height, fit.sizes.small))
