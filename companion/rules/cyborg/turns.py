"""A turn: the draws, the roll, and the end of the move (C9 to C14, C28)."""

from companion.rules.cyborg import commands as do
from companion.rules.cyborg import contests, endings, events, locations, parts, roads, steps
from companion.rules.cyborg.content import LOCATIONS
from companion.rules.cyborg.play import Play

ROAD = "road"
"""Where a move with no map ends, if nothing comes of it."""


def open_turn(play: Play) -> None:
    """Everyone draws, from the current player clockwise (C9)."""
    play.tell(events.TurnBegan(play.state.turn, play.round))
    drawers = play.clockwise(play.state.turn)[: len(play.state.deck)]
    play.next(*map(steps.Draw, drawers), steps.LookAhead())


def look_ahead(play: Play) -> None:
    """A person's turn waits for their roll anyway. A bot's would pass the others by (C27)."""
    people = map(play.player, play.terms.people)
    if play.state.turn in play.terms.bots and any(person.held for person in people):
        play.next(steps.Anyone())
    if play.terms.deals and endings.is_dead_end(play):
        play.next(steps.DeadEnd())


def close_turn(play: Play) -> None:
    play.change(turn=play.others(play.state.turn)[0], turns=play.state.turns + 1, roll=None)
    play.next(steps.OpenTurn())


def roll(play: Play, face: int) -> None:
    play.change(roll=face)
    play.tell(events.Rolled(play.state.turn, face, parts.multiplier(play, play.state.turn)))
    if play.roads is None and play.step != steps.ChooseEnd():
        play.next(steps.ChooseEnd())


def play_out(play: Play) -> None:
    play.next(*[steps.RollMove()] * (play.state.roll is None), steps.ChooseEnd())


def ends(play: Play) -> dict[str, do.Travel]:
    """Every way that the move can end, by its name as an answer. The plainest comes first."""
    seat, reach = play.state.turn, roads.reach(play)
    places = (*(reach.cells if play.roads else [ROAD]), *reach.locations)
    return {
        **{place: do.Move(place, seat) for place in places},
        **{f"fight-{rival}": do.Fight(rival, seat) for rival in reach.rivals},
        **({play.terms.base: do.Move(play.terms.base, seat)} if reach.base else {}),
    }


def travel(play: Play, seat: int, command: do.Travel) -> None:
    """A move that was allowed out of turn leaves the turn where it is."""
    if seat == play.state.turn:
        play.next(steps.CloseTurn())
    if isinstance(command, do.Fight):
        play.alter(seat, place=play.player(command.rival).place)
        contests.begin(play, "fight", seat, command.rival, visiting=False)
    elif command.to in LOCATIONS:
        locations.arrive(play, seat, LOCATIONS[LOCATIONS.index(command.to)])
    else:
        cell = command.to if play.roads else None
        play.alter(seat, place=cell)
        play.tell(events.Moved(seat, cell))
        if command.to == play.terms.base:
            endings.end(play, (seat,), on_points=False)
