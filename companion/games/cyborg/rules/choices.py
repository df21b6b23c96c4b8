"""What a seat can do now. Anyone may have something to do with a card, whoever's turn it is."""

from collections.abc import Iterator

from companion.engine.rules.protocol import Answer, Command
from companion.games.cyborg.rules import agenda, contests, objections, owing, turns
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules.content import KINDS
from companion.games.cyborg.rules.transaction import Transaction


def choices(tx: Transaction, seat: int) -> tuple[Command, ...]:
    if tx.state.ended:
        return ()
    with_cards = (each for each in _with_cards(tx, seat) if not objections.objection(tx, each))
    return *_to_go_on(tx, seat), *with_cards, *_side_by_side(tx, seat)


def _to_go_on(tx: Transaction, seat: int) -> list[Command]:
    """List the seat's commands that carry the game forward: its answers, the roll or its moves.

    The face of a real die is not a choice, so the roll is offered without one.
    """
    if asked := agenda.question(tx):
        return [Answer(value) for value in asked.options if asked.seat == seat]
    if seat != tx.state.turn:
        return []
    if tx.state.roll:
        return list(turns.ends(tx).values())
    return [do.Roll()] if tx.config.deals else [do.Roll(), do.NobodyCanFinish()]


def _side_by_side(tx: Transaction, seat: int) -> Iterator[Command]:
    """Yield what a seat can do without waiting for another's answer."""
    yield from (do.PutAway(way, seat) for way in owing.ways(tx, seat))
    if seat in contests.yet_to_pass(tx):
        yield do.Pass(seat)
    if seat == owing.roller(tx):
        yield do.Roll()


def _with_cards(tx: Transaction, seat: int) -> Iterator[do.CardCommand]:
    player, deals = tx.player(seat), tx.config.deals
    for card in player.held if deals else tx.cards_in_game():
        if tx.card(card).kind == "part":
            yield do.Fit(card, seat)
    for name in player.held if deals else KINDS:
        yield do.PlayCard(name, seat)
    for card in (*player.held, *player.parts.values()):
        yield do.Scrap(card, seat)
    for card in tx.state.scrap:
        yield do.Fetch(card, seat)
