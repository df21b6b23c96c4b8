"""What a person can have open on a screen of Cyborg War, in place of the board."""

from companion.engine.rules.record import Record


class PlayersPage(Record):
    """A player's mat, with their hand if the app deals."""

    seat: int


class HandOver(Record):
    """The shared tablet on its way to a player, whose cards are still hidden."""

    seat: int


class OwnCards(Record):
    """A player's hand alone. The shared tablet draws that player's own screen for it."""

    seat: int


class PlayingACard(Record):
    """The kinds of card that a player may be holding, at a table with its own deck."""

    seat: int


class TheScrap(Record):
    """The parts in the scrap, for this player to take."""

    seat: int


class OnTheMap(Record):
    """One spot of the map, with whoever stands there."""

    spot: str


class TheDeal(Record):
    """What a table with its own deck must take out, deal and place before the first turn."""


class OtherPage(Record):
    """A page that is not the game's own, such as the log."""
