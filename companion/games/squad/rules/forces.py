"""Figures coming into the game, and sides going out of it (K5 to K7, K10)."""

from dataclasses import replace

from companion.games.squad.rules.citymap import Cell
from companion.games.squad.rules.config import Config
from companion.games.squad.rules.content import JOINED, SQUAD, StoryCard, split_figure_id
from companion.games.squad.rules.dice import Die, dice_for
from companion.games.squad.rules.effects import Add, Cause, Modify, Suspend
from companion.games.squad.rules.events import Defected, FigureEntered, FigureWaits, SideOut
from companion.games.squad.rules.goals import Hour
from companion.games.squad.rules.state import Figure, Timer
from companion.games.squad.rules.stats import is_side_meant
from companion.games.squad.rules.transaction import Transaction


def free_entry(tx: Transaction, side: str, figure: str) -> Cell | None:
    """Find a free cell among the entry cells of a side's figure (K6)."""
    if tx.city is None:
        return None
    taken = tx.standing()
    entries = tx.story.entries_for(side, figure)
    cells = (cell for entry in entries for cell in tx.city.map.entries[entry])
    return next((cell for cell in cells if cell not in taken), None)


def nearest_free(tx: Transaction, side: str) -> Cell | None:
    """Find the free cell nearest to a side's entry.

    This is for a hero who is put back by hand, and cannot wait in reserve.
    """
    if tx.city is None:
        return None
    entry = tx.city.map.entries[tx.story.entries[side][0]][0]
    near = (*tx.city.walk(entry, len(tx.city.tiles), frozenset()), *tx.city.neighbours)
    return next(cell for cell in near if cell not in tx.standing())


def enter(tx: Transaction, kind: str) -> None:
    """Bring a figure of this kind into the game.

    With no entry cell free, or no token, the figure waits in reserve (K6).
    """
    side = tx.pack.sides[tx.pack.kinds[kind].side]
    is_twin = kind == side.leader and (tx.find(kind) or kind in tx.state.reserve)
    if is_twin or side.id in tx.state.sides_out:
        return
    if not _try_to_enter(tx, kind):
        _count_reserve(tx, kind, +1)
        tx.tell(FigureWaits(kind))


def _try_to_enter(tx: Transaction, kind_id: str) -> bool:
    kind = tx.pack.kinds[kind_id]
    name = f"{kind_id}-{token}" if (token := free_token(tx, kind.side)) else None
    if kind_id == tx.pack.sides[kind.side].leader:
        name = kind_id
    cell = free_entry(tx, kind.side, kind_id)
    if name is None or (tx.city and cell is None):
        return False
    tx.change(figures=(*tx.state.figures, Figure(name, kind.side, kind.items, cell)))
    tx.tell(FigureEntered(name, cell))
    return True


def free_token(tx: Transaction, side: str) -> int | None:
    """Find the lowest number among a side's tokens that no figure stands on."""
    in_use = {split_figure_id(figure.id)[1] for figure in tx.living(side)}
    return next((n for n in range(1, tx.pack.numbers.pieces_per_side + 1) if n not in in_use), None)


def can_defect(tx: Transaction, figure: Figure, side: str) -> bool:
    """Say whether a figure can go over to a side, which must have a token for it."""
    is_rank_and_file = split_figure_id(figure.id)[1] is not None
    has_room = side in tx.sides() and free_token(tx, side) is not None
    return is_rank_and_file and figure.side != side and has_room


def defect(tx: Transaction, figure: Figure, side: str) -> None:
    """Move a figure to another side as it stands, with its wounds, gear and timed effects."""
    kind = split_figure_id(figure.id)[0]
    name = f"{kind}-{free_token(tx, side)}"
    if side != tx.pack.kinds[kind].side:
        name += JOINED + side
    timers = (
        replace(timer, effect=replace(timer.effect, who=name))
        if isinstance(timer.effect, Modify | Suspend) and _is_only_for(timer, figure)
        else timer
        for timer in tx.state.timers
    )
    tx.change(
        figures=(*tx.state.figures, replace(figure, id=name, side=side)), timers=tuple(timers)
    )
    tx.tell(Defected(figure.id, name))
    bury(tx, figure)


def recruits(config: Config, side: str) -> tuple[str, ...]:
    """Give a side's table of reinforcements: the storyline's, or else its own."""
    return config.story.recruits.get(side, config.pack.sides[side].recruits)


def recruit_die(config: Config, side: str) -> Die | None:
    """Find the one die that picks a side's new figure. The app draws from a longer table."""
    dice = dice_for(len(recruits(config, side)))
    return dice[0] if len(dice) == 1 else None


def recruit(tx: Transaction, side: str, roll: int) -> None:
    """Bring in the figure that a die's face picks, or with no die, that of this row."""
    if table := recruits(tx.config, side):
        die = recruit_die(tx.config, side)
        enter(tx, table[die.index(roll) if die else roll - 1])


def reserve_of(tx: Transaction, side: str) -> list[str]:
    return [kind for kind in tx.state.reserve if tx.pack.kinds[kind].side == side]


def call_up_reserve(tx: Transaction) -> None:
    """Bring in the waiting figures of the player whose turn begins, a leader first (K6)."""
    for side in tx.sides_of(tx.state.player):
        leader = tx.pack.sides[side].leader
        for kind in sorted(reserve_of(tx, side), key=lambda kind: kind != leader):
            while kind in tx.state.reserve and _try_to_enter(tx, kind):
                _count_reserve(tx, kind, -1)


def _count_reserve(tx: Transaction, kind: str, change: int) -> None:
    reserve = {**tx.state.reserve, kind: tx.state.reserve.get(kind, 0) + change}
    tx.change(reserve={kind: waiting for kind, waiting in reserve.items() if waiting})


def is_wave(card: StoryCard, side: str) -> bool:
    """Say whether the clock alone sets a story card off, and it brings this side figures."""
    effects = (clause.effect for clause in card.clauses)
    adds = any(isinstance(e, Add) and is_side_meant(e.who, Cause("story"), side) for e in effects)
    return adds and bool(card.when) and all(isinstance(each, Hour) for each in card.when)


def bury(tx: Transaction, figure: Figure) -> None:
    """Take a dead figure off the map, and put its side out if that was the end of it.

    A faction is out with its leader, or with nobody left or to come; the squad with its last hero.
    The rest of its figures then leave (K7).
    """
    side = figure.side
    if figure.attributes:
        tx.alter(figure.id, dead=True, cell=None)
    else:
        tx.change(figures=tuple(each for each in tx.state.figures if each.id != figure.id))
    tx.change(
        doings={name: done for name, done in tx.state.doings.items() if name != figure.id},
        acted=tuple(name for name in tx.state.acted if name != figure.id),
        timers=tuple(timer for timer in tx.state.timers if not _is_only_for(timer, figure)),
    )
    if figure.id == tx.pack.sides[side].leader or not _has_anyone(tx, side):
        waiting = reserve_of(tx, side)
        tx.change(
            figures=tuple(each for each in tx.state.figures if each.side != side or each.dead),
            reserve={kind: n for kind, n in tx.state.reserve.items() if kind not in waiting},
            sides_out=(*tx.state.sides_out, side),
        )
        tx.tell(SideOut(side))


def _is_only_for(timer: Timer, figure: Figure) -> bool:
    """Say whether a timed effect applies to this figure alone.

    Such an effect must not pass to the next figure with the same token.
    """
    who = timer.effect.who if isinstance(timer.effect, Modify | Suspend) else None
    return who == figure.id or (who == "self" and timer.cause.figure == figure.id)


def _has_anyone(tx: Transaction, side: str) -> bool:
    if side == SQUAD:
        return bool(tx.heroes())
    untold = (card for card in tx.story.cards.values() if card.id not in tx.state.told)
    has_wave = any(is_wave(card, side) for card in untold)
    return has_wave or bool(tx.living(side) or reserve_of(tx, side))


def bring_back(tx: Transaction, side: str) -> None:
    tx.change(sides_out=tuple(each for each in tx.state.sides_out if each != side))
