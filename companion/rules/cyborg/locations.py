"""A stop at a location (C15, C21). What is done there with cards is in `cards`."""

from collections.abc import Mapping

from companion.rules.cyborg import contests, events, steps
from companion.rules.cyborg.content import Location, Section
from companion.rules.cyborg.play import Play
from companion.rules.game import OK, Value

CONTESTED: Mapping[Location, steps.Contested] = {"arena": "fight", "autodrome": "race"}


def arrive(play: Play, seat: int, location: Location) -> None:
    play.alter(seat, place=location if play.roads else None)
    play.tell(events.Arrived(seat, location))
    play.next(steps.Visit(seat, location))


def ways_to_leave(play: Play, visit: steps.Visit) -> tuple[Value, ...]:
    """Just so, or with a challenge to a seat."""
    return (OK, *play.others(visit.seat)) if visit.location in CONTESTED else (OK,)


def leave(play: Play, visit: steps.Visit, rival: Value) -> None:
    """Every stop counts, even with nothing to do there."""
    if isinstance(rival, int):
        contests.begin(play, CONTESTED[visit.location], visit.seat, rival, visiting=True)
    else:
        play.next(steps.Respawn(visit.seat))


def installs(location: Location, pets_unlocked: bool) -> tuple[Section, ...]:
    """Which foreign parts can go on there (C21, C26)."""
    if location == "laboratory":
        return ("body", "pet") if pets_unlocked else ("body",)
    return ("car",) if location == "autodrome" else ()
