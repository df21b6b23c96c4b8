"""Walking, riding and climbing, and amending a move (K21 to K24, K36)."""

from dataclasses import replace
from typing import Any

from companion.games.squad.rules import areas, gear, routes, turns
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.commands import Climb
from companion.games.squad.rules.events import Moved, MoveTakenBack, PickedUp, Way
from companion.games.squad.rules.state import OpenMove
from companion.games.squad.rules.transaction import Transaction


def move(tx: Transaction, name: str, to: Cell) -> Climb | None:
    """Move a figure to a cell.

    Returns the climb that is still to come, if any, since an extra action may need its die. Until
    the figure does anything else or a die is rolled, another move takes this one's place.
    """
    assert tx.city
    route = routes.routes(tx, tx.figure(name)).get(to)
    _take_back(tx, name)
    figure = tx.figure(name)
    if to == figure.cell:
        return None
    if figure.cell and turns.doings(tx, name).phase == "move":
        turns.note(tx, name, phase="ride", move=OpenMove(figure.cell))
    if route is None:  # it was allowed anyway
        put(tx, name, to, "hand")
    else:
        put(tx, name, route.boards or route.hatch or to, "foot")
    if route and route.ride:
        if route.ride == "cruiser" and not routes.is_way_back(tx, tx.city, to):
            tx.alter(name, tickets=figure.tickets - 1)
            _remember(tx, name, used_ticket=True)
        put(tx, name, route.hatch or to, route.ride)
        turns.reach_phase(tx, name, "shoot")
    if route and route.hatch:
        turns.reach_phase(tx, name, "extra")
        return Climb(name)
    _pick_up(tx, name, to)
    return None


def rely_on_sight(tx: Transaction, looker: str, seen: str) -> None:
    """Make final the moves that let one figure see another: its own, and any out of the way."""
    start, end = tx.figure(looker).cell, tx.figure(seen).cell
    if not (tx.city and start and end and (line := tx.city.line(start, end))):
        return
    turns.settle(tx, looker)
    for name, done in tx.state.doings.items():
        if done.move and not line.is_clear_of({*tx.standing(), done.move.origin}):
            turns.settle(tx, name)


def climb(tx: Transaction, name: str) -> None:
    figure = tx.figure(name)
    put(tx, name, routes.way_out(tx, figure, figure.cell or ""), "hatch")


def put(tx: Transaction, name: str, cell: Cell, way: Way) -> None:
    if cell != tx.figure(name).cell:
        tx.alter(name, cell=cell)
        tx.tell(Moved(name, cell, way))


def _pick_up(tx: Transaction, name: str, cell: Cell) -> None:
    """Give a hero the token that lies on the cell where their move ends, if any does (K36)."""
    assert tx.city
    hero, item = tx.figure(name), areas.pickups(tx).get(cell)
    if item and hero.attributes and cell not in tx.state.picked_up:
        tx.change(picked_up=(*tx.state.picked_up, cell))
        tx.alter(name, items=(*hero.items, item))
        tx.tell(PickedUp(name, item))
        _remember(tx, name, picked_up=True)


def _remember(tx: Transaction, name: str, **what: Any) -> None:
    if move := turns.doings(tx, name).move:
        turns.note(tx, name, move=replace(move, **what))


def _take_back(tx: Transaction, name: str) -> None:
    assert tx.city
    figure, move = tx.figure(name), turns.doings(tx, name).move
    if move is None:
        return
    if move.picked_up and (item := areas.pickups(tx)[figure.cell or ""]) in figure.items:
        tx.change(picked_up=tuple(cell for cell in tx.state.picked_up if cell != figure.cell))
        gear.remove(tx, name, item)
    tx.alter(name, cell=move.origin, tickets=figure.tickets + move.used_ticket)
    turns.note(tx, name, phase="move", move=None, spent=0)
    tx.tell(MoveTakenBack(name))
