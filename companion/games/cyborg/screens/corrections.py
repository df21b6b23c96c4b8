"""The table's buttons for setting the app right: whose turn it is, a slot, and a pawn's cell."""

from companion.games.cyborg.art import style
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules.view import View
from companion.games.cyborg.screens.cards import parts_for
from companion.games.cyborg.text.names import CyborgNames
from companion.session.seat_screen import Action, Item, Section


def of_player(names: CyborgNames, view: View, seat: int) -> Section:
    """Offer to give a player the turn, and to put any part or none in each of their slots."""
    t, worn = names.t, view.sheet(seat).parts
    turn = Action(t("It is this player's turn"), (do.SetTurn(seat),))
    items = [Item(t("Whose turn it is"), names.player(view.player), "account", "turn", (turn,))]
    for slot in names.pack.slots:
        ways = [
            Action(names.card(card), (do.SetPart(seat, slot, card),))
            for card in parts_for(names, view, seat, slot)
        ]
        ways.append(Action(t("Nothing"), (do.SetPart(seat, slot),)))
        there = names.card(worn[slot].card) if slot in worn else t("Nothing")
        icon = style.icon_of_slot(names.pack, slot)
        items.append(Item(names.slot(slot), there, icon, slot, tuple(ways)))
    return Section("correction", t("Correction: what is really there?"), tuple(items))


def of_cell(names: CyborgNames, cell: str) -> Item:
    """Offer to stand any pawn on a cell."""
    t, seats = names.t, names.config.seats
    ways = tuple(Action(names.player(seat), (do.PlacePawn(seat, cell),)) for seat in seats)
    who = t("{place}: who is there?", place=names.place(cell))
    return Item(t("Correction"), who, "pencil", "correction", ways)
