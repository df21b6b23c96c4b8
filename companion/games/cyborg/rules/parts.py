"""What installed parts are worth."""

from companion.games.cyborg.rules.content import Card, Section
from companion.games.cyborg.rules.transaction import Transaction


def worth(tx: Transaction, seat: int, part: str) -> int:
    """Return the points that a part gives to the player who has installed it (C17)."""
    return points(tx.card(part), is_own=tx.is_own(seat, part))


def points(part: Card, *, is_own: bool) -> int:
    return 1 + is_own + (part.colour == "green")


def score(tx: Transaction, seat: int) -> int:
    """Add up the points of a player's installed parts (C26)."""
    return sum(worth(tx, seat, part) for part in tx.player(seat).parts.values())


def installed(tx: Transaction, seat: int, *sections: Section) -> list[str]:
    """List a player's installed parts in these sections, in the order of their slots."""
    parts, slots = tx.player(seat).parts, tx.pack.slots.values()
    return [parts[slot.id] for slot in slots if slot.id in parts and slot.section in sections]


def multiplier(tx: Transaction, seat: int) -> int:
    """Return the number by which a player's car multiplies the die of a move (C12)."""
    return 1 + sum(2 if tx.is_own(seat, part) else 1 for part in installed(tx, seat, "car"))


def missing(tx: Transaction, seat: int) -> tuple[str, ...]:
    """List a player's empty slots.

    For the win, a foreign part is as good as one's own (C1).
    """
    return tuple(slot for slot in tx.pack.slots if slot not in tx.player(seat).parts)


def wearer(tx: Transaction, card: str) -> int | None:
    return next((n for n in tx.config.seats if card in tx.player(n).parts.values()), None)
