"""Which rule forbids a command. `Impossible` reasons come first: nobody can overrule those."""

from companion.engine.rules.protocol import (
    Answer,
    AnswerFirst,
    GameOver,
    NotAnOption,
    NothingAsked,
    Refusal,
    Unknown,
    outside,
)
from companion.games.cyborg.rules import (
    agenda,
    card_objections,
    contests,
    endings,
    owing,
    parts,
    roads,
    steps,
)
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import refusals as no
from companion.games.cyborg.rules.content import D6, LOCATIONS
from companion.games.cyborg.rules.performing import actor
from companion.games.cyborg.rules.transaction import Transaction

_LEAVES_HANDS_FREE = (
    steps.Anyone | steps.PutAway | steps.ChooseEnd | steps.Visit | steps.RollContest
    | steps.CardMoment
)  # fmt: skip
"""The questions during which cards can be handled, and a forgotten part entered."""


def objection(tx: Transaction, command: do.CyborgCommand) -> Refusal | None:
    if tx.state.ended:
        return GameOver()
    if isinstance(command, Answer):
        if (asked := agenda.question(tx)) is None:
            return NothingAsked()
        return None if command.value in asked.options else NotAnOption(asked.options)
    if isinstance(command, do.OwnAnswer):
        seat = actor(tx, command.player)
        return outside(seat, 1, len(tx.state.players)) or _to_answer_alone(tx, seat, command)
    if isinstance(command, do.Roll) and owing.roller(tx):
        return outside(command.face or 1, 1, len(D6))
    can_interrupt = isinstance(command, do.CardCommand | do.SetPart)
    if tx.step and not (can_interrupt and isinstance(tx.step, _LEAVES_HANDS_FREE)):
        return AnswerFirst()
    match command:
        case do.Roll(face):
            again = no.AlreadyRolled() if tx.state.roll else None
            return outside(face or 1, 1, len(D6)) or again
        case do.EndTurn():
            return None
        case do.NobodyCanFinish():
            is_open = tx.config.deals and not endings.is_dead_end(tx)
            return no.SomeoneCanFinish() if is_open else None
    is_correction = isinstance(command, do.CyborgCorrection)
    seat = command.player if is_correction else actor(tx, command.player)
    if no_such_seat := outside(seat, 1, len(tx.state.players)):
        return no_such_seat
    match command:
        case do.Move() | do.Fight():
            return _nowhere_to_go(tx, seat, command) or _to_travel(tx, seat, command)
        case do.SetPart(_, slot, card):
            return _to_set_part(tx, slot, card)
        case do.PlacePawn(_, at):
            return _no_cell(tx, seat, at)
        case do.SetTurn():
            return None
    return card_objections.objection(tx, seat, command)


def _to_answer_alone(tx: Transaction, seat: int, command: do.OwnAnswer) -> Refusal | None:
    if isinstance(command, do.Pass):
        return None if seat in contests.yet_to_pass(tx) else NothingAsked()
    if not (ways := owing.ways(tx, seat)):
        return NothingAsked()
    return None if command.way in ways else NotAnOption(ways)


def _nowhere_to_go(tx: Transaction, seat: int, command: do.Travel) -> Refusal | None:
    if tx.roads is None:
        return no.NoMap()
    if isinstance(command, do.Fight):
        return None if command.rival in tx.others(seat) else no.NoRival()
    return None if command.to in (*LOCATIONS, tx.config.base) else _no_cell(tx, seat, command.to)


def _no_cell(tx: Transaction, seat: int, spot: str) -> Refusal | None:
    if tx.roads is None:
        return no.NoMap()
    if spot not in tx.roads.links:
        return Unknown(spot)
    if other := tx.standing(but=seat).get(spot):
        return no.CellTaken(other)
    return None if tx.roads.is_cell(spot) else no.NoPlaceToStop()


def _to_travel(tx: Transaction, seat: int, command: do.Travel) -> Refusal | None:
    if seat != tx.state.turn:
        return no.OutOfTurn(tx.state.turn)
    reach = roads.reach(tx)
    if isinstance(command, do.Fight):
        is_within = command.rival in reach.rivals
    elif command.to == tx.config.base:
        if missing := parts.missing(tx, seat):
            return no.SetIncomplete(missing)
        is_within = reach.base
    else:
        is_within = command.to in (*reach.cells, *reach.locations)
    if tx.state.roll is None:
        return no.RollFirst()
    return None if is_within else no.OutOfReach(roads.distance(tx))


def _to_set_part(tx: Transaction, slot: str, card: str | None) -> Refusal | None:
    if slot not in tx.pack.slots:
        return Unknown(slot)
    if card is not None and card not in tx.cards_in_game():
        return Unknown(card)
    return no.WrongSlot() if card and tx.card(card).slot != slot else None
