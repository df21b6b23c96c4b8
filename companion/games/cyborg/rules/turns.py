"""A turn: the draws, the roll, and the end of the move (C9 to C14, C28)."""

from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import contests, endings, events, locations, parts, roads, steps
from companion.games.cyborg.rules.content import LOCATIONS
from companion.games.cyborg.rules.transaction import Transaction

ROAD = "road"
"""Where a move with no map ends, if nothing comes of it."""


def open_turn(tx: Transaction) -> None:
    """Begin a turn, in which everyone draws, from the current player clockwise (C9)."""
    tx.tell(events.TurnBegan(tx.state.turn, tx.round))
    drawers = tx.clockwise(tx.state.turn)[: len(tx.state.deck)]
    tx.next(*map(steps.Draw, drawers), steps.LookAhead())


def look_ahead(tx: Transaction) -> None:
    """Put a dead end, or the people's moment before a bot's roll, on the agenda if either is due.

    A person's turn waits for their roll anyway. A bot's would pass the others by (C27).
    """
    people = map(tx.player, tx.config.people)
    if tx.state.turn in tx.config.bots and any(person.held for person in people):
        tx.next(steps.Anyone())
    if tx.config.deals and endings.is_dead_end(tx):
        tx.next(steps.DeadEnd())


def close_turn(tx: Transaction) -> None:
    """Pass the turn on. One that is missed counts towards the round, and nobody draws in it."""
    seat = tx.others(tx.state.turn)[0]
    tx.change(turn=seat, turns=tx.state.turns + 1, roll=None)
    if seat in (missing := list(tx.state.missing)):
        missing.remove(seat)
        tx.change(missing=tuple(missing))
        tx.tell(events.TurnMissed(seat))
        tx.next(steps.CloseTurn())
    else:
        tx.next(steps.OpenTurn())


def roll(tx: Transaction, face: int) -> None:
    tx.change(roll=face)
    tx.tell(events.Rolled(tx.state.turn, face, parts.multiplier(tx, tx.state.turn)))
    if tx.roads is None and tx.step != steps.ChooseEnd():
        tx.next(steps.ChooseEnd())


def play_out(tx: Transaction) -> None:
    tx.next(*[steps.RollMove()] * (tx.state.roll is None), steps.ChooseEnd())


def ends(tx: Transaction) -> dict[str, do.Travel]:
    """List every way that the move can end, by its name as an answer.

    The plainest comes first.
    """
    seat, reach = tx.state.turn, roads.reach(tx)
    places = (*(reach.cells if tx.roads else [ROAD]), *reach.locations)
    return {
        **{place: do.Move(place, seat) for place in places},
        **{f"fight-{rival}": do.Fight(rival, seat) for rival in reach.rivals},
        **({tx.config.base: do.Move(tx.config.base, seat)} if reach.base else {}),
    }


def travel(tx: Transaction, seat: int, command: do.Travel) -> None:
    """Move a pawn, and begin the fight, the visit or the ending that it leads to.

    A move that was allowed out of turn leaves the turn where it is.
    """
    if seat == tx.state.turn:
        tx.next(steps.CloseTurn())
    if isinstance(command, do.Fight):
        tx.alter(seat, place=tx.player(command.rival).place)
        contests.begin(tx, "fight", seat, command.rival, visiting=False)
    elif command.to in LOCATIONS:
        locations.arrive(tx, seat, LOCATIONS[LOCATIONS.index(command.to)])
    else:
        cell = command.to if tx.roads else None
        tx.alter(seat, place=cell)
        tx.tell(events.Moved(seat, cell))
        if command.to == tx.config.base:
            endings.end(tx, (seat,), on_points=False)
