"""Figures coming into the game, and sides going out of it (K5 to K7, K10)."""

from companion.rules.squad.citymap import Cell
from companion.rules.squad.content import SQUAD, StoryCard, split_figure_id
from companion.rules.squad.effects import Add, Cause, Modify
from companion.rules.squad.events import FigureEntered, FigureWaits, SideOut
from companion.rules.squad.goals import Hour
from companion.rules.squad.play import Play
from companion.rules.squad.state import Figure, Timer
from companion.rules.squad.stats import is_side_meant


def free_entry(play: Play, side: str) -> Cell | None:
    """Each side enters on its own entry cells (K6)."""
    if play.city is None:
        return None
    taken = play.standing()
    cells = (cell for entry in play.story.entries[side] for cell in play.city.map.entries[entry])
    return next((cell for cell in cells if cell not in taken), None)


def nearest_free(play: Play, side: str) -> Cell | None:
    """For a hero who is put back by hand, and cannot wait in reserve."""
    if play.city is None:
        return None
    entry = play.city.map.entries[play.story.entries[side][0]][0]
    near = (*play.city.walk(entry, len(play.city.tiles), frozenset()), *play.city.neighbours)
    return next(cell for cell in near if cell not in play.standing())


def enter(play: Play, kind: str) -> None:
    """With no entry cell free, or no token, the figure waits in reserve (K6)."""
    side = play.pack.sides[play.pack.kinds[kind].side]
    is_twin = kind == side.leader and (play.find(kind) or kind in play.state.reserve)
    if is_twin or side.id in play.state.sides_out:
        return
    if not _try_to_enter(play, kind):
        _count_reserve(play, kind, +1)
        play.tell(FigureWaits(kind))


def _try_to_enter(play: Play, kind_id: str) -> bool:
    kind = play.pack.kinds[kind_id]
    in_use = {split_figure_id(figure.id)[1] for figure in play.living(kind.side)}
    numbers = range(1, play.pack.numbers.pieces_per_side + 1)
    name = next((f"{kind_id}-{n}" for n in numbers if n not in in_use), None)
    if kind_id == play.pack.sides[kind.side].leader:
        name = kind_id
    cell = free_entry(play, kind.side)
    if name is None or (play.city and cell is None):
        return False
    play.change(figures=(*play.state.figures, Figure(name, kind.side, kind.items, cell)))
    play.tell(FigureEntered(name, cell))
    return True


def recruit(play: Play, side: str, face: int) -> None:
    table = play.story.recruits.get(side, play.pack.sides[side].recruits)
    enter(play, table[face - 1])


def reserve_of(play: Play, side: str) -> list[str]:
    return [kind for kind in play.state.reserve if play.pack.kinds[kind].side == side]


def call_up_reserve(play: Play) -> None:
    """Waiting figures enter as their owner's turn begins, a leader first (K6)."""
    for side in play.sides_of(play.state.player):
        leader = play.pack.sides[side].leader
        for kind in sorted(reserve_of(play, side), key=lambda kind: kind != leader):
            while kind in play.state.reserve and _try_to_enter(play, kind):
                _count_reserve(play, kind, -1)


def _count_reserve(play: Play, kind: str, change: int) -> None:
    reserve = {**play.state.reserve, kind: play.state.reserve.get(kind, 0) + change}
    play.change(reserve={kind: waiting for kind, waiting in reserve.items() if waiting})


def is_wave(card: StoryCard, side: str) -> bool:
    """A card that the clock alone sets off, and that brings the side figures."""
    effects = (clause.effect for clause in card.clauses)
    adds = any(isinstance(e, Add) and is_side_meant(e.who, Cause("story"), side) for e in effects)
    return adds and bool(card.when) and all(isinstance(each, Hour) for each in card.when)


def bury(play: Play, figure: Figure) -> None:
    """A faction is out with its leader, or with nobody left or to come; the squad with its last
    hero. The rest of its figures then leave (K7).
    """
    side = figure.side
    if figure.attributes:
        play.alter(figure.id, dead=True, cell=None)
    else:
        play.change(figures=tuple(each for each in play.state.figures if each.id != figure.id))
    play.change(
        doings={name: done for name, done in play.state.doings.items() if name != figure.id},
        timers=tuple(timer for timer in play.state.timers if not _is_only_for(timer, figure)),
    )
    if figure.id == play.pack.sides[side].leader or not _has_anyone(play, side):
        waiting = reserve_of(play, side)
        play.change(
            figures=tuple(each for each in play.state.figures if each.side != side or each.dead),
            reserve={kind: n for kind, n in play.state.reserve.items() if kind not in waiting},
            sides_out=(*play.state.sides_out, side),
        )
        play.tell(SideOut(side))


def _is_only_for(timer: Timer, figure: Figure) -> bool:
    """Such an effect must not pass to the next figure with the same token."""
    who = timer.effect.who if isinstance(timer.effect, Modify) else None
    return who == figure.id or (who == "self" and timer.cause.figure == figure.id)


def _has_anyone(play: Play, side: str) -> bool:
    if side == SQUAD:
        return bool(play.heroes())
    untold = (card for card in play.story.cards.values() if card.id not in play.state.told)
    has_wave = any(is_wave(card, side) for card in untold)
    return has_wave or bool(play.living(side) or reserve_of(play, side))


def bring_back(play: Play, side: str) -> None:
    play.change(sides_out=tuple(each for each in play.state.sides_out if each != side))
