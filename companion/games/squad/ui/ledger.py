"""The widgets of experience: its two balances, earning it, handing it in, and its ledger."""

from collections.abc import Iterator
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.text.language import signed
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.events import ExperienceChanged
from companion.games.squad.screens.actions import reasons
from companion.games.squad.ui.context import Context
from companion.media import theme
from companion.ui.widgets.boxes import Column, Grid, Row
from companion.ui.widgets.buttons import Button, Choice, Look, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.paging import Unrolling
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text, caption

_USUAL_AWARDS = (1, 2, 3, 4, 5, 6, 8, 10)


def balances(cx: Context, size: str = "title") -> Widget:
    """Build the two balances. A tap opens the ledger, and a long press corrects the number."""

    def tile(balance: do.Balance, name: str, points: int) -> Widget:
        colour = theme.GOLD if balance == "banked" else theme.INK
        number = Text(str(points), size, colour, bold=True, align="center")
        correct = partial(cx.play.ask_number, name, points, partial(do.SetBalance, balance))
        words = Column(number, Text(name, "small", skin.muted, align="center"), spacing=0)
        return Tile(words, tap=partial(open_ledger, cx), hold=correct, padding=fit.dp(2))

    view = cx.view
    return Row(
        tile("carried", cx.t("Carried"), view.carried), tile("banked", cx.t("Banked"), view.banked)
    )


def hand_in_button(cx: Context) -> Button:
    """Build the button that hands experience in.

    Without a map its label says where the hero must be, so one tap is enough.
    """
    tap = partial(cx.play.do, do.HandIn(), vouched=True) if cx.view.carried else None
    note = "" if cx.city else cx.t("at headquarters")
    look: Look = "chosen" if cx.view.can_hand_in else "plain"
    return Button(cx.t("Hand in"), tap, look=look, colour=theme.GOLD, note=note, padding=fit.dp(2))


def award(cx: Context) -> None:
    t = cx.t
    chosen: do.Reason = "task"

    def choose(reason: do.Reason) -> None:
        nonlocal chosen
        chosen = reason

    def command(points: int) -> do.Award:
        return do.Award(points, chosen)

    def give(points: int) -> None:
        cx.play.do(command(points))

    keys = [
        Button(f"+{n}", partial(give, n), size="heading", least=fit.sizes.touch * 1.2)
        for n in _USUAL_AWARDS
    ]
    cx.play.open_dialog(
        t("Earn experience"),
        Choice(reasons(cx.names), chosen, choose, least=100),
        Grid(keys, 70, most=4),
        Button(t("Another number…"), partial(cx.play.ask_number, t("Earn experience"), 1, command)),
        icon="star_four_points",
    )


def open_ledger(cx: Context) -> None:
    cx.play.open_page(partial(_ledger_page, cx))


def _ledger_page(cx: Context) -> Page:
    t = cx.t
    lines = Unrolling(_lines(cx), t("Earlier"))
    heads = (caption(name, align="right") for name in (t("Carried"), t("Banked")))
    earn = Button(t("Earn"), partial(award, cx), padding=fit.dp(2))
    return Page(
        t("Experience"),
        Row(balances(cx, "heading"), Row(earn, hand_in_button(cx)))
        if fit.compact or fit.portrait
        else None,
        _line(Widget(), *heads)
        if lines.children
        else Text(t("Nothing earned yet."), colour=skin.muted),
        lines,
        icon="star_four_points",
        colour=theme.GOLD,
        note=t("Every point, newest first"),
        close=cx.play.close_page,
    )


def _lines(cx: Context) -> Iterator[Widget]:
    for entry in cx.play.history(ExperienceChanged):
        for event in reversed(entry.events):
            if isinstance(event, ExperienceChanged):
                reason = Column(
                    Text(cx.names.reason(event.cause)),
                    Text(cx.names.time(event.time), "small", skin.muted),
                    spacing=0,
                )
                yield _line(reason, _change(event.carried), _change(event.banked), filled=True)


def _change(points: int) -> Widget:
    colour = theme.GOLD if points > 0 else skin.muted
    return Text(signed(points) if points else "", "heading", colour, bold=True, align="right")


def _line(reason: Widget, *numbers: Widget, filled: bool = False) -> Widget:
    columns = (Column(number, width=fit.dp(92)) for number in numbers)
    padding = fit.sizes.margin, fit.sizes.gap / 2
    return Row(reason, *columns, fill=skin.raised if filled else None, padding=padding)
