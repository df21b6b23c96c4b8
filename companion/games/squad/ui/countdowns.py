"""The countdowns under the dial, their page, and the dialog that corrects the clock."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.text.language import signed
from companion.games.squad.rules import commands as do
from companion.games.squad.screens.sections import COUNTDOWNS
from companion.games.squad.text.effects import without_hours
from companion.games.squad.ui.context import Context
from companion.games.squad.ui.goals import Goal, open_goals
from companion.games.squad.ui.reminders import open_form, open_reminders
from companion.games.squad.ui.shops import open_trader
from companion.games.squad.ui.tasks import open_tasks
from companion.media import theme
from companion.session.seat_screen import Item
from companion.ui.widgets.boxes import Column, Grid, Row
from companion.ui.widgets.buttons import Button, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text, caption, emblem_of, one_line

_COLOURS = {
    "midnight": theme.ROSE,
    "trader": theme.GOLD,
    "reminder": theme.WARNING,
    "effect": theme.EFFECT,
    "ending": theme.ROSE,
    "wave": theme.WARNING,
    "task": theme.GOLD,
    "story": theme.ACCENT,
    "end": theme.INK,
}
_NOTED_UNDER_THE_DIAL = ("trader", "reminder", "effect", "wave", "task")
"""An ending's note is long, and the page of goals says the same."""


class Countdowns(Column):
    """The mover's goal and the countdowns. As the hours pass only the numbers change.

    Where there is no room for a tile each, the countdowns are the lines of one tile, which opens
    their page.
    """

    def __init__(self, cx: Context) -> None:
        self._cx, self._is_brief = cx, fit.compact or fit.portrait
        self._goal, self._list = Goal(cx), Column(spacing=fit.dp(1 if self._is_brief else 4))
        self._rows: list[_Line] = []
        whole = partial(open_countdowns, cx)
        self._listed = (
            Tile(self._list, tap=whole, hold=whole, padding=_padding(), about=COUNTDOWNS)
            if self._is_brief
            else self._list
        )
        self._remind = Button(
            cx.t("Remind…"), partial(open_form, cx), "bell_plus", colour=theme.WARNING, size="small"
        )
        super().__init__(self._goal, self._remind, spacing=fit.dp(4))

    def show(self) -> None:
        cx = self._cx
        self._goal.follow()
        spare, rows = list(self._rows), []
        for coming in cx.items(COUNTDOWNS):
            row = next((each for each in spare if each.is_about(coming)), None)
            if row:
                spare.remove(row)
            rows.append(row or self._row(coming))
            rows[-1].show(coming)
        if rows != self._rows:
            if not (rows and self._rows):
                self.hold(self._goal, self._listed if rows else None, self._remind)
            self._rows = rows
            self._list.hold(*rows)

    def _row(self, coming: Item) -> "_Line":
        cx, has_note = self._cx, _kind_of(coming) in _NOTED_UNDER_THE_DIAL
        if self._is_brief:
            return _Line(coming, "small" if fit.compact else "body")
        return _Line(coming, "small", cx, has_note=has_note)


class _Line(Column):
    """One countdown.

    Given the context, it is a tile: a tap opens what it is about, and a long press corrects it.
    """

    def __init__(
        self, coming: Item, size: str, cx: Context | None = None, *, has_note: bool = False
    ) -> None:
        self._coming = coming
        kind, title, note = _subject_of(coming)
        self._left = Text(_time_left(coming), size, _COLOURS[kind], bold=True, snug=True)
        is_typed = kind == "reminder" and note
        name = (one_line if is_typed else Text)(title, size, bold=bool(cx))
        heading = Row(name, self._left, spacing=fit.dp(3))
        if cx is None:
            super().__init__(heading)
            return
        about = Text(note, "small", skin.muted) if note and has_note else None
        tile = Tile(
            emblem_of(coming.icon, _COLOURS[kind]) if size == "body" else None,
            Column(heading, about, spacing=0),
            tap=lambda: _open(cx, self._coming),
            hold=lambda: _correct(cx, self._coming),
            padding=_padding(),
        )
        super().__init__(tile)

    def is_about(self, coming: Item) -> bool:
        return _subject_of(self._coming) == _subject_of(coming)

    def show(self, coming: Item) -> None:
        self._coming, self._left.text = coming, _time_left(coming)


def _padding() -> tuple[float, float]:
    return fit.sizes.gap, fit.dp(4)


def _kind_of(coming: Item) -> str:
    return coming.key.split()[0]


def _time_left(coming: Item) -> str:
    return coming.detail.partition("\n")[0]


def _subject_of(coming: Item) -> tuple[str, str, str]:
    """Give a countdown's kind, title and note, which stay the same as the hours pass."""
    return _kind_of(coming), coming.label, coming.detail.partition("\n")[2]


def open_countdowns(cx: Context) -> None:
    cx.play.open_page(partial(_page, cx))


def _page(cx: Context) -> Page:
    """Build the page of every countdown, with its note."""
    return Page(
        cx.t("What is coming"),
        *(_Line(each, "body", cx, has_note=True) for each in cx.items(COUNTDOWNS)),
        icon="timer_sand",
        close=cx.play.close_page,
    )


def _open(cx: Context, coming: Item) -> None:
    """Open what a countdown is about."""
    pages: dict[str, Callable[[Context], None]] = {
        "trader": open_trader,
        "task": open_tasks,
        "ending": open_goals,
    }
    if page := pages.get(_kind_of(coming)):
        page(cx)
    else:
        _correct(cx, coming)


def _correct(cx: Context, coming: Item) -> None:
    """Offer to correct a countdown's hours. Most of them follow from the clock."""
    match coming.key.split():
        case ["trader"] if visit := cx.view.trader:
            cx.play.ask_number(cx.t("The trader's hours left"), visit.hours_left, do.SetTraderHours)
        case ["effect", number]:
            _correct_effect(cx, int(number))
        case ["effect", *numbers]:
            effects = (_effect(cx, int(number)) for number in numbers)
            cx.play.open_dialog(coming.label, *effects, icon=coming.icon)
        case ["reminder"]:
            open_reminders(cx)
        case _:
            correct_clock(cx)


def _effect(cx: Context, number: int) -> Widget:
    """Build the tile of one of the effects that share a row."""
    timer, correct = cx.view.countdowns[number], partial(_correct_effect, cx, number)
    words = Column(
        Text(without_hours(cx.names, timer.effect, timer.cause), bold=True),
        Text(cx.names.source(timer.cause), "small", skin.muted),
        spacing=0,
    )
    left = Text(cx.t.hours(timer.hours_left), colour=theme.EFFECT, bold=True, snug=True)
    return Tile(words, left, tap=correct, hold=correct, about=number)


def _correct_effect(cx: Context, number: int) -> None:
    timer = cx.view.countdowns[number]
    title = cx.t("{name}: hours left", name=cx.names.source(timer.cause))
    cx.play.ask_number(title, timer.hours_left, partial(do.SetTimer, number))


def correct_clock(cx: Context) -> None:
    t, play = cx.t, cx.play
    shifts = [
        Button(signed(hours), partial(play.do, do.ShiftClock(hours)), size="heading", padding=0)
        for hours in (-3, -2, -1, 1, 2, 3)
    ]
    back = partial(play.ask_number, t("Hours back"), 1, lambda hours: do.ShiftClock(-hours))
    forward = partial(play.ask_number, t("Hours forward"), 1, do.ShiftClock)
    further = [Button(t("Further back…"), back), Button(t("Further forward…"), forward)]
    players = [
        Button(
            cx.names.player(seat),
            partial(play.do, do.SetTurn(seat)),
            look="chosen" if seat == cx.view.player else "plain",
        )
        for seat in range(1, len(cx.names.config.seats) + 1)
    ]
    summon = partial(play.do, do.SummonTrader())
    trader = Button(t("Summon the black trader"), summon, "incognito", colour=theme.GOLD)
    remind = Button(t("Remind…"), partial(open_form, cx), "bell_plus", colour=theme.WARNING)
    play.open_dialog(
        t("The clock"),
        caption(t("Shift it, in hours")),
        Grid(shifts, 48, most=6),
        Grid(further, 150, most=2),
        caption(t("Whose turn is it?")),
        Grid(players, 140, most=3),
        caption(t("If the story says so")),
        Grid([trader, remind], 200, most=2),
        icon="clock_edit_outline",
    )
