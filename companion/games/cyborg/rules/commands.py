"""Everything that a table can do. Tags and fields are the commands of `companion play`.

`player` is a seat. Left at 0, it is whoever's go it is.
"""

from typing import ClassVar

from companion.engine.rules.protocol import Answer, Command, Correction, Lasts


class Roll(Command, tag="roll"):
    """Roll the die for the turn's move.

    With no `face`, the die is asked for. It does not wait for the other players' discards.
    """

    lasts: ClassVar[Lasts] = Lasts.THE_TURN
    face: int = 0

    def as_offered(self) -> Command:
        return Roll()


class Move(Command, tag="move"):
    to: str
    player: int = 0


class Fight(Command, tag="fight"):
    """Move as far as the rival, and stop to fight."""

    rival: int
    player: int = 0


class EndTurn(Command, tag="end-turn"):
    """Finish the turn, asking for whatever it still lacks: the die, and where the move ends."""


class Fit(Command, tag="fit"):
    """Install a part.

    Before the roll, a foreign part costs a repair kit.
    """

    lasts: ClassVar[Lasts] = Lasts.THE_TURN
    card: str
    player: int = 0


class Scrap(Command, tag="scrap"):
    """Put a stored or installed part on the scrap."""

    lasts: ClassVar[Lasts] = Lasts.THE_TURN
    card: str
    player: int = 0


class Fetch(Command, tag="fetch"):
    """Take a part from the scrap."""

    card: str
    player: int = 0


class PlayCard(Command, tag="play-card"):
    """Play a card that is not a part.

    `card` is a card's id, or just its kind.
    """

    lasts: ClassVar[Lasts] = Lasts.THE_TURN
    card: str
    player: int = 0


class PutAway(Command, tag="put-away"):
    """Put away the card that a player owes, whoever is being asked what.

    `way` is as an answer to the question: a store, or the position of the card that goes.
    """

    lasts: ClassVar[Lasts] = Lasts.THE_GAME
    way: str
    player: int = 0


class Pass(Command, tag="pass"):
    """Play no more combat cards. An answer says so for both contestants, and this for one."""

    lasts: ClassVar[Lasts] = Lasts.THE_TURN
    player: int = 0


class NobodyCanFinish(Command, tag="nobody-can-finish"):
    """Declare that nobody can finish the game (C26)."""


class SetPart(Correction, tag="set-part"):
    """Correct which part a player has in a slot.

    With no `card`, the slot is emptied.
    """

    player: int
    slot: str
    card: str | None = None


class PlacePawn(Correction, tag="place"):
    player: int
    at: str


class SetTurn(Correction, tag="set-turn"):
    player: int


Travel = Move | Fight
CardCommand = Fit | Scrap | Fetch | PlayCard
CyborgCorrection = SetPart | PlacePawn | SetTurn
OwnAnswer = PutAway | Pass
"""What a player says for themselves, without waiting to be asked."""
CyborgCommand = (
    Answer | OwnAnswer | Roll | EndTurn | NobodyCanFinish | Travel | CardCommand | CyborgCorrection
)
