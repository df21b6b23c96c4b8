"""Discards that are owed, which players make side by side while play goes on (C8, C9).

A player owes while a card is in their hand, and can use no other card until it is put away. Before
each roll the debts are the open questions, clockwise, which is all that one tablet needs. But any
debtor may pay at any time, and whoever owes nothing may roll past the questions. A debt that was
passed is asked for again before any step whose outcome it could change.
"""

from itertools import dropwhile

from companion.games.cyborg.rules import endings, hands, steps
from companion.games.cyborg.rules.transaction import Transaction


def ways(tx: Transaction, seat: int) -> tuple[str, ...]:
    """List the ways in which a seat can put away the card that it owes, if it owes one."""
    return () if tx.state.ended else hands.ways_to_put_away(tx, seat)


def draw(tx: Transaction, seat: int, position: int) -> None:
    """Give a player a card from the deck. The next player's draw waits for no choice of theirs."""
    hands.draw(tx, seat, position)
    if tx.step == steps.PutAway(seat):
        tx.finish_step()
        _store_without_asking(tx, seat)


def pay(tx: Transaction, seat: int, way: str) -> None:
    hands.put_away(tx, seat, way)
    _store_without_asking(tx, seat)


def call_in(tx: Transaction) -> None:
    """Ask for the debts that the next step depends on."""
    tx.next(*(steps.PutAway(seat) for seat in _awaited(tx) for _ in tx.player(seat).in_hand))


def put_off(tx: Transaction) -> None:
    """Stop asking for the debts. They stay owed."""
    tx.change(agenda=behind(tx))


def behind(tx: Transaction) -> tuple[steps.Step, ...]:
    """Give what is on the agenda after the discards at its head."""
    return tuple(dropwhile(lambda step: isinstance(step, steps.PutAway), tx.state.agenda))


def roller(tx: Transaction) -> int | None:
    """Give the person who may roll past the others' discards, to move or to respawn."""
    if not isinstance(tx.step, steps.PutAway):
        return None
    match behind(tx):
        case () if tx.state.roll is None:
            seat = tx.state.turn
        case (steps.Respawn(seat), *_) if tx.roads:
            pass
        case _:
            return None
    return None if tx.player(seat).in_hand or seat in tx.config.bots else seat


def _awaited(tx: Transaction) -> list[int]:
    """List the seats whose stores or discards matter to the next step."""
    state, everyone = tx.state, tx.clockwise(tx.state.turn)
    match tx.step:
        case None if state.roll is None and not state.ended:
            return everyone
        case steps.OpenTurn() if state.turns == 0:
            return everyone
        case steps.LookAhead() if state.turn in tx.config.bots or _may_bring_a_dead_end(tx):
            return everyone
        case steps.Visit(_, "scrapyard" | "armoury" | "lair") | steps.ChooseTarget():
            return everyone
        case steps.Enact(effect, seat) if effect.word in ("discard", "steal from"):
            return [seat]
        case steps.RollContest() if state.contest:
            return list(state.contest.seats)
    return []


def _may_bring_a_dead_end(tx: Transaction) -> bool:
    """Say whether the debts could take the last cards that free a pet. No hand is looked at."""
    owed = sum(len(player.in_hand) for player in tx.state.players)
    return not tx.state.pets_unlocked and endings.cards_that_free_pets(tx) <= owed


def _store_without_asking(tx: Transaction, seat: int) -> None:
    while len(found := ways(tx, seat)) == 1:
        hands.put_away(tx, seat, found[0])
