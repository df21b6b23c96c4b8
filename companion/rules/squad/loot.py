"""Chests, locks and the table of trophies (K35)."""

from companion.rules.game import Refusal
from companion.rules.squad import heroes, stats
from companion.rules.squad.citymap import Cell
from companion.rules.squad.content import SQUAD
from companion.rules.squad.effects import Cause
from companion.rules.squad.events import TrophyWon
from companion.rules.squad.play import Play
from companion.rules.squad.refusals import AlreadyOpened, LockTooHard
from companion.rules.squad.state import Figure
from companion.rules.squad.steps import RollTrophyRow, RollTrophyTen

TROPHIES = 30


def chest_beside(play: Play, hero: Figure) -> Cell | None:
    """Of several, one that is still shut, and the easiest."""
    if play.city is None or hero.cell is None:
        return None
    chests = play.city.map.chests
    near = (cell for cell in play.city.on_or_beside(hero.cell) if cell in chests)
    return min(near, key=lambda cell: (cell in play.state.opened, chests[cell]), default=None)


def why_not_open(play: Play, hero: Figure) -> Refusal | None:
    """Each opens once, and a lock needs the intellect that the map gives it."""
    if play.city is None or (cell := chest_beside(play, hero)) is None:
        return None
    if cell in play.state.opened:
        return AlreadyOpened()
    needed, attributes = play.city.map.chests[cell], stats.of(play, hero).attributes
    return LockTooHard(needed) if attributes and attributes.intellect < needed else None


def open_chest(play: Play, hero: str) -> None:
    if (cell := chest_beside(play, play.figure(hero))) and cell not in play.state.opened:
        play.change(opened=(*play.state.opened, cell))
    play.next(RollTrophyTen(hero))


def pick_ten(play: Play, hero: str, d6: int) -> None:
    play.next(RollTrophyRow(hero, passed=(d6 - 1) // 2 * 10))


def win(play: Play, hero: str, passed: int, d10: int) -> None:
    """A d10's 0 is the tenth row."""
    trophy = play.pack.trophies[passed + (d10 or 10)]
    play.tell(TrophyWon(hero, trophy.number))
    heroes.set_off(play, trophy.clauses, Cause("trophy", str(trophy.number), (SQUAD,), hero))
