"""Figures coming into the game, and sides going out of it (K5, K7, K10)."""

from itertools import count

from companion.rules.squad.content import SQUAD
from companion.rules.squad.events import FigureEntered, FigureWaits, SideOut
from companion.rules.squad.play import Play
from companion.rules.squad.state import Figure


def enter(play: Play, kind_id: str) -> None:
    """A side has only so many pieces. With all in play, the figure waits in reserve (K6)."""
    kind = play.pack.kinds[kind_id]
    if len(play.living(kind.side)) >= play.pack.numbers.pieces_per_side:
        _count_reserve(play, kind_id, +1)
        play.tell(FigureWaits(kind_id))
        return
    if kind_id == play.pack.sides[kind.side].leader:
        name = kind_id
    else:
        name = next(name for n in count(1) if not play.find(name := f"{kind_id}-{n}"))
    play.change(figures=(*play.state.figures, Figure(name, kind.side, (kind.weapon,))))
    play.tell(FigureEntered(name))


def recruit(play: Play, side: str, face: int) -> None:
    enter(play, play.pack.sides[side].recruits[face - 1])


def reserve_of(play: Play, side: str) -> list[str]:
    return [kind for kind in play.state.reserve if play.pack.kinds[kind].side == side]


def call_up_reserve(play: Play) -> None:
    """Waiting figures enter on their owner's turn, as pieces come free (K6)."""
    for side in play.sides_of(play.state.player):
        while len(play.living(side)) < play.pack.numbers.pieces_per_side:
            if not (waiting := reserve_of(play, side)):
                break
            _count_reserve(play, waiting[0], -1)
            enter(play, waiting[0])


def _count_reserve(play: Play, kind: str, change: int) -> None:
    reserve = {**play.state.reserve, kind: play.state.reserve.get(kind, 0) + change}
    play.change(reserve={kind: waiting for kind, waiting in reserve.items() if waiting})


def bury(play: Play, figure: Figure) -> None:
    """A faction is out with its leader, the squad with its last hero; the rest leave (K7)."""
    if figure.attributes:
        play.alter(figure.id, dead=True)
    else:
        play.change(figures=tuple(each for each in play.state.figures if each.id != figure.id))
    side = figure.side
    if figure.id == play.pack.sides[side].leader or (side == SQUAD and not play.heroes()):
        waiting = reserve_of(play, side)
        play.change(
            figures=tuple(each for each in play.state.figures if each.side != side or each.dead),
            reserve={kind: n for kind, n in play.state.reserve.items() if kind not in waiting},
        )
    if not play.living(side) and not reserve_of(play, side):
        play.tell(SideOut(side))
