"""The dialogs and tables for installing and scrapping parts, and for correcting a slot."""

from collections.abc import Iterable

from kivy.uix.widget import Widget

from companion.games.cyborg.art import style
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.screens.cards import CardAction, parts_for
from companion.games.cyborg.screens.focus import PlayersPage
from companion.games.cyborg.ui import cards
from companion.games.cyborg.ui.context import Context
from companion.session.seat_screen import Item
from companion.ui.widgets.boxes import Column, Flow, Grid, Row
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text

_EMBLEM_DP = 53


def loose_parts(cx: Context, seat: int) -> list[CardAction]:
    """List the parts that could go in a player's empty slots, at a table with its own deck."""
    slots, missing = cx.section("mat", PlayersPage(seat)).items, cx.view.sheet(seat).missing
    return [part for it in slots if it.key in missing for part in _actions(it, "fit")]


def open_slot(cx: Context, seat: int, slot: str) -> None:
    """Open a slot's dialog, with the parts that could go in and a button to scrap its own."""
    item = next(it for it in cx.section("mat", PlayersPage(seat), seat).items if it.key == slot)
    parts = [cards.part_button(cx, seat, it.card, it.command) for it in _actions(item, "fit")]
    cx.play.open_dialog(
        _title(cx, seat, slot),
        cards.card_grid(parts) if parts else None,
        *(Button(it.label, cx.sending(it.command), it.icon) for it in _actions(item, "scrap")),
        icon=item.icon,
        note=item.detail if slot in cx.view.sheet(seat).parts else cx.t("Which card goes here?"),
    )


def correct_slot(cx: Context, seat: int, slot: str) -> None:
    t, parts = cx.t, parts_for(cx.names, cx.view, seat, slot)
    buttons = [cards.part_button(cx, seat, card, do.SetPart(seat, slot, card)) for card in parts]
    cx.play.open_dialog(
        _title(cx, seat, slot),
        cards.card_grid(buttons) if buttons else None,
        Button(t("Nothing"), cx.sending(do.SetPart(seat, slot)), "close_circle"),
        icon="pencil",
        note=t("Correction: what is really there?"),
    )


def fitting_table(cx: Context, seat: int, parts: Iterable[CardAction]) -> Widget:
    """Make a row for each slot, and in it the emblem of each part's printed owner."""
    pack, sheet = cx.pack, cx.view.sheet(seat)
    rows: dict[str, list[Widget]] = {}
    for part in parts:
        card = pack.cards[part.card]
        button = Button(
            "",
            cx.sending(part.command),
            part.icon,
            look="main" if sheet.is_own(card) else "plain",
            colour=style.colour_of(pack, str(card.owner)),
        )
        rows.setdefault(str(card.slot), []).append(button)
    label = 76 * fit.text
    cells = [
        Row(Column(Text(cx.names.slot(slot), "small"), width=fit.dp(label)), Flow(rows[slot]))
        for slot in pack.slots
        if slot in rows
    ]
    return Grid(cells, label + 10 + _EMBLEM_DP * max(map(len, rows.values()), default=0), most=3)


def how_to_install(cx: Context) -> Widget:
    return Text(cx.t("To install a part, tap the emblem on its card."), "small", skin.muted)


def _actions(slot: Item, kind: str) -> list[CardAction]:
    return [it for it in slot.actions if isinstance(it, CardAction) and it.kind == kind]


def _title(cx: Context, seat: int, slot: str) -> str:
    return f"{cx.names.player(seat)}: {cx.names.slot(slot).lower()}"
