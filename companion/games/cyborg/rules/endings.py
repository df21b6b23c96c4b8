"""The win (C1), and the game that nobody can finish (C26)."""

from companion.games.cyborg.rules import events, parts
from companion.games.cyborg.rules.transaction import Transaction

PLAY_ON, ON_POINTS = "play-on", "on-points"


def end(tx: Transaction, winners: tuple[int, ...], *, on_points: bool) -> None:
    ended = events.Ended(winners, on_points)
    tx.change(ended=ended, agenda=(), roll=None)
    tx.tell(ended)


def go_on(tx: Transaction, way: str) -> None:
    if way == PLAY_ON:
        tx.change(pets_unlocked=True)
        tx.tell(events.PetsUnlocked())
    else:
        scores = {seat: parts.score(tx, seat) for seat in tx.config.seats}
        best = tuple(seat for seat, score in scores.items() if score == max(scores.values()))
        end(tx, best, on_points=True)


def cards_that_free_pets(tx: Transaction) -> int:
    """Count the cards still in the game that can take an installed pet part off its wearer."""
    kinds = {"laser", "turret", *["police"] * (tx.options.police == "installed")}
    return sum(tx.card(it).kind in kinds for it in tx.cards_in_game() if it not in tx.state.gone)


def is_dead_end(tx: Transaction) -> bool:
    """Say whether nobody can finish the game (C26).

    It is judged only from what lies face up, so that the verdict gives no hidden card away. A body
    or car part can always be won in a contest, and so can any stored card. Only a pet part that
    someone else has installed is out of reach.
    """
    if tx.state.pets_unlocked or cards_that_free_pets(tx):
        return False
    left = [tx.card(card) for card in tx.cards_in_game() if card not in tx.state.gone]
    kinds = [card.kind for card in left]
    pets = (card for card in left if tx.section_of(card.id) == "pet")
    loose = {(card.slot, card.owner) for card in pets if not parts.wearer(tx, card.id)}
    for seat in tx.config.seats:
        empty = [s for s in parts.missing(tx, seat) if tx.pack.slots[s].section == "pet"]
        lost = {slot for slot in empty if (slot, tx.player(seat).character) not in loose}
        if len(lost) <= kinds.count("repair") and lost <= {slot for slot, _ in loose}:
            return False
    return True
