"""The examples that have a diagram: a roll played by the real rules on a small made-up road."""

from dataclasses import replace

from companion.engine.rules.record import Text
from companion.engine.text.diagrams import Diagram, Piece, Square, square_key
from companion.engine.text.language import Language
from companion.engine.text.words import Example
from companion.games.cyborg.rules import parts, roads
from companion.games.cyborg.rules.config import Config, Options
from companion.games.cyborg.rules.content import Card, Location, Pack, Roads, Slot
from companion.games.cyborg.rules.state import Player, State
from companion.games.cyborg.rules.transaction import Transaction

# P is the player, R a rival and L a location. Signs that touch are joined by road.
_FORK = (
    "  .......",
    "  .",
    "P........",
)
_MEETING = (
    "  .......",
    "  .",
    "P.....R..",
    "   .",
    "   L",
)
_ROLL = 2
_LOCATION: Location = "laboratory"
_PAWNS = {"P": Piece("car_side"), "R": Piece("skull", is_enemy=True)}


def drawn_examples(t: Language, pack: Pack) -> dict[str, Example]:
    fork, meeting = _Drive(pack, _FORK), _Drive(pack, _MEETING)
    how_far = t(
        "You have one car part of your own, so your multiplier is {multiplier}. You roll {roll}, "
        "which makes {distance}. Take either road at the fork, but go the whole way.",
        multiplier=parts.multiplier(fork, 1),
        roll=_ROLL,
        distance=roads.distance(fork),
    )
    whom = t(
        "Your move is {distance}, and would end just where a rival stands. Fight, or stop a cell "
        "short. Or take the other road, or turn in at the location and lose the rest of the move.",
        distance=roads.distance(meeting),
    )
    return {"C12": Example(how_far, fork.diagram(t)), "C13": Example(whom, meeting.diagram(t))}


class _Drive(Transaction):
    """A game on a drawn road, in which a player with one own car part has just rolled."""

    def __init__(self, pack: Pack, drawing: tuple[str, ...]) -> None:
        self._drawing = drawing
        signs = {(x, y): sign for y, row in enumerate(drawing) for x, sign in enumerate(row)}
        self._spots = spots = {
            at: _LOCATION if sign == "L" else str(at) for at, sign in signs.items() if sign != " "
        }
        links = {
            spot: tuple(near for (a, b), near in spots.items() if abs(a - x) + abs(b - y) == 1)
            for (x, y), spot in spots.items()
        }
        self._road = Roads(links, {}, (0, 0))
        places = {signs[at]: spot for at, spot in spots.items()}
        self._start = places["P"]
        slot = Slot("car", "car", Text(), None, None)
        part = Card("part", "part", "you", slot.id, "green", Text(), Text())
        pack = replace(pack, slots={**pack.slots, slot.id: slot}, cards={part.id: part})
        you = Player(part.owner, self._start, {slot.id: part.id})
        state = State((you, Player("rival", places.get("R"))), roll=_ROLL)
        super().__init__(Config(pack, Options(), ("", ""), (), self._road), state)

    def diagram(self, t: Language) -> Diagram:
        reach = roads.reach(self)
        ends = {*reach.cells, *reach.locations, *(self.player(it).place for it in reach.rivals)}

        def square(spot: str, sign: str) -> Square:
            steps = len(roads.route(self._road, self._start, spot)) - 1
            is_counted = sign == "." and steps <= roads.distance(self)
            ground = Square("reach" if spot in ends else "plain", str(steps) * is_counted)
            return replace(ground, piece=_PAWNS.get(sign), icon="map_marker" * (sign == "L"))

        rows = tuple(
            tuple(
                None if sign == " " else square(self._spots[x, y], sign)
                for x, sign in enumerate(row)
            )
            for y, row in enumerate(self._drawing)
        )
        keys = {
            "P": square_key(Square(piece=_PAWNS["P"]), t("Your pawn")),
            "R": square_key(Square(piece=_PAWNS["R"]), t("A rival")),
            "L": square_key(Square(icon="map_marker"), t("A location")),
        }
        legend = (
            square_key(Square("reach"), t("Your move can end here")),
            square_key(Square(label="1"), t("Cells from where you stand")),
            *(key for sign, key in keys.items() if sign in "".join(self._drawing)),
        )
        return Diagram(rows, legend=legend)
