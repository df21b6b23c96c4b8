"""What is coming, under the dial, and setting the clock right."""

from functools import partial

from kivy.uix.widget import Widget

from companion.art import theme
from companion.art.theme import Colour
from companion.rules.squad import commands as do
from companion.text.language import signed
from companion.text.squad.effects import without_hours
from companion.ui.kit.boxes import Column, Grid, Row
from companion.ui.kit.buttons import Action, Button, Tile
from companion.ui.kit.fit import fit
from companion.ui.kit.text import Icon, Text, caption
from companion.ui.squad.context import Context
from companion.ui.squad.shops import open_trader


def countdowns(cx: Context) -> Widget:
    t, view, desk = cx.t, cx.view, cx.desk

    def row(
        icon: str, colour: Colour, title: str, note: str, hours: int, tap: Action, hold: Action
    ) -> Tile:
        left = Text(t.hours(hours), "body" if cx.city else "heading", colour, bold=True, snug=True)
        name = Text(title, "small" if cx.city else "body", bold=True)
        about = Text(note, "small", theme.MUTED) if note else None
        if cx.city:  # the column is narrow beside a map
            lines = Column(Row(name, left, spacing=0), about, spacing=0)
            return Tile(lines, tap=tap, hold=hold, padding=(fit.sizes.gap, fit.dp(4)))
        return Tile(Icon(icon, colour), Column(name, about, spacing=0), left, tap=tap, hold=hold)

    clock = partial(correct_clock, cx)
    rows = [row("triangle_down", theme.MIDNIGHT, t("Midnight"), "", view.midnight_in, clock, clock)]
    if hours := view.last_day_ends_in:
        rows.append(
            row("flag_checkered", theme.INK, t("The last day ends"), "", hours, clock, clock)
        )
    if visit := view.trader:
        place = cx.names.address(visit.place)
        hold = partial(
            desk.ask_number, t("The trader's hours left"), visit.hours_left, do.SetTraderHours
        )
        tap = partial(open_trader, cx)
        rows.append(row("incognito", theme.TRADER, t("Trader"), place, visit.hours_left, tap, hold))
    for index, each in enumerate(view.countdowns):
        name, gist = cx.names.source(each.cause), without_hours(cx.names, each.effect, each.cause)
        title = t("{name}: hours left", name=name)
        hold = partial(desk.ask_number, title, each.hours_left, partial(do.SetTimer, index))
        rows.append(row("timer_sand", theme.EFFECT, name, gist, each.hours_left, hold, hold))
    return Column(*rows, spacing=fit.dp(6))


def correct_clock(cx: Context) -> None:
    t, desk = cx.t, cx.desk
    shifts = [
        Button(signed(hours), partial(desk.do, do.ShiftClock(hours)), size="heading", padding=0)
        for hours in (-3, -2, -1, 1, 2, 3)
    ]
    back = partial(desk.ask_number, t("Hours back"), 1, lambda hours: do.ShiftClock(-hours))
    forward = partial(desk.ask_number, t("Hours forward"), 1, do.ShiftClock)
    further = [Button(t("Further back…"), back), Button(t("Further forward…"), forward)]
    players = [
        Button(
            cx.names.player(seat),
            partial(desk.do, do.SetTurn(seat)),
            look="chosen" if seat == cx.view.player else "plain",
        )
        for seat in range(1, len(cx.names.terms.seats) + 1)
    ]
    desk.open_dialog(
        t("The clock"),
        caption(t("Shift it, in hours")),
        Grid(shifts, 48, most=6),
        Grid(further, 150, most=2),
        caption(t("Whose turn is it?")),
        Grid(players, 140, most=3),
        caption(t("If the story says so")),
        Button(
            t("Summon the black trader"),
            partial(desk.do, do.SummonTrader()),
            "incognito",
            colour=theme.TRADER,
        ),
        icon="clock_edit_outline",
    )
