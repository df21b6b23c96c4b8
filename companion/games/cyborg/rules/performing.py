"""What each command sets in motion."""

from companion.engine.rules.protocol import Answer
from companion.games.cyborg.rules import agenda, cards, contests, events, hands, owing, steps, turns
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules.transaction import Transaction


def actor(tx: Transaction, player: int) -> int:
    """Return the seat that a command names, or else the one whose go it is."""
    if player:
        return player
    asked = agenda.question(tx)
    return asked.seat if asked else tx.state.turn


def perform(tx: Transaction, command: do.CyborgCommand) -> None:
    match command:
        case Answer(value):
            assert value is not None, "the table fills in an answer that is left to the app"
            agenda.answer(tx, value)
        case do.PutAway(way, player):
            owing.pay(tx, actor(tx, player), way)
        case do.Pass(player):
            contests.pass_alone(tx, actor(tx, player))
        case do.Roll(face):
            _roll(tx, face)
        case do.EndTurn():
            turns.play_out(tx)
        case do.Move() | do.Fight():
            turns.travel(tx, actor(tx, command.player), command)
        case do.Fit() | do.Scrap() | do.Fetch() | do.PlayCard():
            cards.use(tx, actor(tx, command.player), command)
        case do.NobodyCanFinish():
            tx.next(steps.DeadEnd())
        case do.SetPart(seat, slot, card):
            _set_part(tx, seat, slot, card)
        case do.PlacePawn(seat, at):
            tx.alter(seat, place=at)
            tx.tell(events.PawnPlaced(seat, at))
        case do.SetTurn(seat):
            tx.change(turn=seat, roll=None)
            tx.tell(events.TurnSet(seat))
    agenda.work(tx)


def _roll(tx: Transaction, face: int) -> None:
    """Roll past any discards: for the respawn that waits behind them, or else to move."""
    owing.put_off(tx)
    if tx.step:
        agenda.work(tx)
        if face:
            agenda.answer(tx, face)
    elif face:
        turns.roll(tx, face)
    else:
        tx.next(steps.RollMove())


def _set_part(tx: Transaction, seat: int, slot: str, card: str | None) -> None:
    """Correct the part in a slot.

    What was there goes to the scrap, so that no card is lost.
    """
    if old := tx.player(seat).parts.get(slot):
        hands.throw_away(tx, old)
    if card:
        hands.lift(tx, card)
        tx.alter(seat, parts={**tx.player(seat).parts, slot: card})
    tx.tell(events.PartSet(seat, slot, card))
