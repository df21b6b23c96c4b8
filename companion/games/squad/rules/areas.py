"""The parts of the city that an effect can name, and the loot that effects put there (K12)."""

from collections.abc import Mapping

from companion.games.squad.rules import effects as fx
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import TRADER
from companion.games.squad.rules.events import LootPlaced
from companion.games.squad.rules.steps import PlaceLoot
from companion.games.squad.rules.transaction import Transaction


def cells_in(tx: Transaction, where: str | None) -> list[Cell]:
    """List the street cells of a district, those indoors or outdoors, or else all of them.

    Indoors is under the ground, at headquarters or in a shop.
    """
    assert tx.city
    city = tx.city
    if where not in (fx.INDOORS, fx.OUTDOORS):
        return [cell for cell in city.neighbours if where in (None, city.tiles[cell].district)]
    roofed = {cell for cell in city.neighbours if city.tier(cell) != city.tiles[cell].district}
    roofed.update(*(tx.cells_of(seller) for seller in tx.pack.sellers if seller != TRADER))
    return [cell for cell in city.neighbours if (cell in roofed) == (where == fx.INDOORS)]


def chests(tx: Transaction) -> Mapping[Cell, int]:
    """Give the map's chests and those that effects have placed, with the intellect each needs."""
    return {**tx.city.map.chests, **dict.fromkeys(tx.state.new_chests, 0)} if tx.city else {}


def pickups(tx: Transaction) -> Mapping[Cell, str]:
    """Give the map's pickups and those that effects have placed."""
    return {**tx.city.map.pickups, **tx.state.new_pickups} if tx.city else {}


def bare_cells(tx: Transaction, where: str | None) -> tuple[Cell, ...]:
    """List the cells that new loot may lie on: those with nobody and nothing on them."""
    assert tx.city
    plan = tx.city.map
    taken = {*tx.standing(), *chests(tx), *pickups(tx), *plan.pads, *plan.hatches}
    taken.update(*plan.places.values(), *plan.entries.values(), *plan.lines)
    return tuple(it for it in cells_in(tx, where) if it not in taken and tx.city.neighbours[it])


def scatter(tx: Transaction, effect: fx.Scatter) -> None:
    """Have a cell drawn for each piece that there is room for. With no map, the table picks."""
    if tx.city is None:
        tx.tell(LootPlaced(effect))
    else:
        tx.next(*[PlaceLoot(effect)] * min(effect.count, len(bare_cells(tx, effect.where))))


def place(tx: Transaction, effect: fx.Scatter, cell: Cell) -> None:
    if effect.item:
        tx.change(new_pickups={**tx.state.new_pickups, cell: effect.item})
    else:
        tx.change(new_chests=(*tx.state.new_chests, cell))
    tx.tell(LootPlaced(effect, cell))
