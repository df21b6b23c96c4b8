"""Chests, locks and the table of trophies (K35)."""

from companion.engine.rules.protocol import Refusal
from companion.games.squad.rules import areas, heroes, stats, tasks
from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.content import SQUAD
from companion.games.squad.rules.dice import Die, dice_for
from companion.games.squad.rules.effects import Cause
from companion.games.squad.rules.events import TrophyWon
from companion.games.squad.rules.refusals import AlreadyOpened, LockTooHard
from companion.games.squad.rules.state import Figure
from companion.games.squad.rules.steps import RollTrophyRow, RollTrophyTen
from companion.games.squad.rules.transaction import Transaction


def chest_beside(tx: Transaction, hero: Figure) -> Cell | None:
    """Find a chest on or beside a hero's cell: of several, the easiest that is still shut."""
    if tx.city is None or hero.cell is None:
        return None
    chests = areas.chests(tx)
    near = (cell for cell in tx.city.on_or_beside(hero.cell) if cell in chests)
    return min(near, key=lambda cell: (cell in tx.state.opened, chests[cell]), default=None)


def why_not_open(tx: Transaction, hero: Figure) -> Refusal | None:
    """Find the objection to opening a chest.

    Each opens once, and a lock needs the intellect that the map gives it.
    """
    if tx.city is None or (cell := chest_beside(tx, hero)) is None:
        return None
    if cell in tx.state.opened:
        return AlreadyOpened()
    needed, attributes = areas.chests(tx)[cell], stats.of(tx, hero).attributes
    return LockTooHard(needed) if attributes and attributes.intellect < needed else None


def open_chest(tx: Transaction, hero: str) -> None:
    if (cell := chest_beside(tx, tx.figure(hero))) and cell not in tx.state.opened:
        tx.change(opened=(*tx.state.opened, cell))
    tasks.count_chest(tx)
    tx.next(RollTrophyTen(hero))


def trophy_dice(tx: Transaction) -> tuple[Die, ...]:
    return dice_for(len(tx.pack.trophies))


def skip_group(tx: Transaction, hero: str) -> None:
    """Go on to the row, in a table that the dice do not split into groups."""
    if len(tx.pack.trophies) > 1:
        tx.next(RollTrophyRow(hero, passed=0))
    elif tx.pack.trophies:
        win(tx, hero, 0, 1)


def pick_group(tx: Transaction, hero: str, face: int) -> None:
    groups, rows = trophy_dice(tx)
    tx.next(RollTrophyRow(hero, passed=groups.index(face) * rows.outcomes))


def win(tx: Transaction, hero: str, passed: int, roll: int) -> None:
    """Give a hero the trophy that was rolled or drawn. A roll past the last one starts again."""
    dice, trophies = trophy_dice(tx), list(tx.pack.trophies.values())
    row = passed + (dice[-1].index(roll) if dice else roll - 1)
    if row >= len(trophies):
        tx.next(RollTrophyTen(hero))
        return
    trophy = trophies[row]
    tx.tell(TrophyWon(hero, trophy.number))
    heroes.set_off(tx, trophy.clauses, Cause("trophy", str(trophy.number), (SQUAD,), hero))
