"""The configuration of one game: its options and seats, checked against the pack (C2, C27, C28)."""

from dataclasses import dataclass
from typing import Literal

from companion.engine.errors import UserError
from companion.engine.rules.protocol import Setup
from companion.engine.rules.record import Record
from companion.engine.rules.seating import chosen_options, option_values, seated_names
from companion.games.cyborg.rules.content import BASE, ZONE, Pack, Roads

FEWEST_PLAYERS, USUAL_PLAYERS = 2, 4


class Options(Record):
    """The options of set-up, for the points on which tables disagree.

    Each default is our reading of the rules.
    """

    tracking: Literal["light", "full"] = "light"  # C27
    stored_cards: Literal["hidden", "open"] = "hidden"  # C27
    storing: Literal["auto", "ask"] = "auto"  # C7
    base: Literal["own", "zone"] = "own"  # C1
    deck: Literal["seated", "all"] = "seated"  # C2
    push_out: Literal["no", "yes"] = "no"  # C7
    stores: Literal["any", "sorted"] = "any"  # C7
    stop_short: Literal["no", "yes"] = "no"  # C12
    police: Literal["installed", "stored"] = "installed"  # C25


OPTION_VALUES = option_values(Options)
FIXED_OPTIONS = {
    "tracking": UserError("The app knows the cards only if it has dealt them from the start."),
    "deck": UserError("The deck is put together at the start."),
}
"""The options that cannot change in mid-game, each with the reason."""


@dataclass(frozen=True, eq=False)
class Config:
    """What the rules take from the pack and the set-up.

    A game without a map has no `roads` (C28).
    """

    pack: Pack
    options: Options
    names: tuple[str, ...]
    bots: tuple[int, ...]
    roads: Roads | None
    away: tuple[int, ...] = ()

    @property
    def seats(self) -> range:
        return range(1, len(self.names) + 1)

    @property
    def deals(self) -> bool:
        """Whether the app knows every card, and not only the installed parts (C27)."""
        return self.options.tracking == "full"

    @property
    def people(self) -> list[int]:
        return [seat for seat in self.seats if seat not in self.bots]

    @property
    def hides_hands(self) -> bool:
        """Whether the people at the table hide their stored cards from each other.

        One person among bots has nobody to hide a card from, unless another may come back.
        """
        return self.options.stored_cards == "hidden" and len(self.people) + len(self.away) > 1

    @property
    def base(self) -> str:
        return ZONE if self.options.base == "zone" else BASE


def configure(pack: Pack, setup: Setup) -> Config:
    """Check a set-up against the pack, and return the game's configuration.

    A bot holds no real cards, so with one at the table the app deals.
    """
    if setup.story is not None:
        raise UserError("This game has no storylines.")
    most = len(pack.characters)
    players = min(USUAL_PLAYERS, most) if setup.players is None else setup.players
    if not FEWEST_PLAYERS <= players <= most:
        raise UserError(
            "This game is for {least} to {most} players.", least=FEWEST_PLAYERS, most=most
        )
    implied = {"tracking": "full"} if setup.bots else {}
    options = chosen_options(Options, implied | dict(setup.options))
    roads = pack.roads if setup.with_map else None
    if setup.bots and options.tracking == "light":
        raise UserError("A bot needs full tracking.")
    if setup.bots and roads is None:
        raise UserError("A bot needs the map.")
    return Config(pack, options, seated_names(setup, players), setup.bots, roads, setup.away)
