"""Beside the sheets: whose turn it is, experience, tasks and shops."""

from functools import partial

from kivy.uix.widget import Widget

from companion.art import theme
from companion.ui.kit.boxes import Card, Column, Row
from companion.ui.kit.buttons import Button
from companion.ui.kit.fit import fit
from companion.ui.kit.text import Icon, Text, caption
from companion.ui.squad import ledger
from companion.ui.squad.context import Context
from companion.ui.squad.shops import open_shop
from companion.ui.squad.tasks import open_tasks


def purse(cx: Context) -> Widget:
    t = cx.t
    earn = Button(t("Earn"), partial(ledger.award, cx), padding=fit.dp(2))
    return Column(
        Card(caption(t("Experience")), ledger.balances(cx), Row(earn, ledger.hand_in_button(cx))),
        Card(
            Button(
                t("Tasks: {n}", n=len(cx.view.tasks)), partial(open_tasks, cx), "clipboard_check"
            ),
            Button(t("Shops"), partial(open_shop, cx), "storefront"),
        ),
    )


def strip(cx: Context) -> Widget:
    balances = ledger.balances(cx, "heading")
    balances.size_hint_x = 1.5
    return Row(
        balances,
        Button("", partial(ledger.award, cx), "star_plus", colour=theme.TRADER),
        ledger.hand_in_button(cx),
        Button("", partial(open_tasks, cx), "clipboard_check"),
        Button("", partial(open_shop, cx), "storefront"),
    )


def turn_order(cx: Context) -> Widget:
    rows = []
    for seat, sides in enumerate(cx.names.terms.seats, 1):
        moves, colour = seat == cx.view.player, cx.colour(sides[0])
        is_out = all(side.is_out for side in cx.view.sides if side.player == seat)
        name = Text(
            cx.names.player(seat),
            colour=theme.INK if moves else theme.MUTED,
            bold=moves,
            strikethrough=is_out,
        )
        rows.append(
            Row(
                *(cx.emblem(side, 18) for side in sides),
                name,
                Icon("chevron_left", colour) if moves else None,
                fill=theme.PANEL.mixed(colour, 0.2) if moves else None,
                padding=(fit.sizes.gap, 0),
                least=fit.dp(36),
            )
        )
    return Card(caption(cx.t("To move")), Column(*rows, spacing=0))
