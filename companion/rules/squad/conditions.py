"""Whether what a task, a story card or an ending waits for has come about."""

from companion.rules.squad import goals, turns
from companion.rules.squad.content import FACTIONS, SQUAD
from companion.rules.squad.play import Play
from companion.rules.squad.state import Figure


def visitors(play: Play, place: str, by: str | None = None) -> list[Figure]:
    """A place is reached once the move that led there can no longer be amended."""
    cells = play.cells_of(place)
    return [
        figure
        for figure in play.state.figures
        if figure.cell in cells and turns.doings(play, figure.id).move is None
        if (figure.id == by if by else figure.attributes or not play.story.has_squad)
    ]


def holds(play: Play, condition: goals.Condition) -> bool:
    state = play.state
    match condition:
        case goals.Hour(time):
            return state.time >= time
        case goals.Done(task):
            return task in state.finished_tasks
        case goals.Told(card):
            return card in state.told
        case goals.Reach(place, by):
            return bool(visitors(play, place, by))
        case goals.Dead(name) if name in play.pack.kinds:
            return play.pack.kinds[name].side in state.sides_out
        case goals.Dead(name):
            return any(figure.id == name and figure.dead for figure in state.figures)
        case goals.Out(side) if side == FACTIONS:
            return all(each == SQUAD for each in play.sides())
        case goals.Out(side):
            return side in state.sides_out
        case goals.Players(count):
            return len(play.seats) >= count
        case goals.OneLeft():
            return len({play.seat_of(side) for side in play.sides()}) <= 1


def all_hold(play: Play, conditions: tuple[goals.Condition, ...]) -> bool:
    return bool(conditions) and all(holds(play, each) for each in conditions)
