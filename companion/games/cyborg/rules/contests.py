"""Fights and races (C15 to C20)."""

from dataclasses import replace

from companion.engine.rules.protocol import OK, Value
from companion.games.cyborg.rules import events, hands, loot, parts, steps
from companion.games.cyborg.rules.content import STORES, Kind, Slot
from companion.games.cyborg.rules.events import Total
from companion.games.cyborg.rules.state import Contest, Laid
from companion.games.cyborg.rules.transaction import Transaction


def begin(
    tx: Transaction, contested: steps.Contested, seat: int, rival: int, *, visiting: bool
) -> None:
    tx.change(contest=Contest(contested, (seat, rival), visiting))
    tx.tell(events.Challenged(seat, rival, contested))
    tx.next(steps.RollContest(seat), steps.RollContest(rival), steps.CardMoment((seat, rival)))


def under_way(tx: Transaction) -> Contest:
    assert tx.state.contest, "a contest's steps are on the agenda only while it lasts"
    return tx.state.contest


def roll(tx: Transaction, face: int) -> None:
    contest = under_way(tx)
    tx.change(contest=replace(contest, dice=(*contest.dice, face)))


def totals(tx: Transaction, contest: Contest) -> tuple[Total, ...]:
    """Work out the total of each contestant who has rolled."""
    rolls = zip(contest.seats, contest.dice, strict=False)
    return tuple(_total(tx, contest, seat, die) for seat, die in rolls)


def _total(tx: Transaction, contest: Contest, seat: int, die: int) -> Total:
    """Work out one contestant's total.

    In a fight the same die picks the body part, and an empty slot gives 0 (C16).
    """
    slots, installed = tx.pack.slots.values(), tx.player(seat).parts
    if contest.contested == "fight":
        counted = [slot for slot in slots if slot.face == die]
        counted += [slot for slot in slots if slot.section == "pet" and slot.id in installed]
    else:
        counted = [slot for slot in slots if slot.section == "car" and slot.id in installed]
    against = [laid.kind for laid in contest.laid if laid.seat != seat]
    return Total(
        seat,
        die,
        rolled=next((slot.id for slot in counted if slot.face), None),
        points=tuple(
            (slot.id, parts.worth(tx, seat, installed[slot.id]) if slot.id in installed else 0)
            for slot in counted
        ),
        cancelled=tuple(slot.id for slot in counted if any(cancels(k, slot) for k in against)),
    )


def cancels(kind: Kind, slot: Slot) -> bool:
    """Say whether a combat card of this kind cancels the part in a slot (C19)."""
    return kind == "virus" or (kind, slot.limb) in (("handcuffs", "arm"), ("shackles", "leg"))


def leader(sums: tuple[Total, ...]) -> int | None:
    """Return the seat with the higher total, or None on a tie or until both have rolled (C18)."""
    is_decided = len({total.sum for total in sums}) > 1
    return max(sums, key=lambda total: total.sum).seat if is_decided else None


def lay(tx: Transaction, seat: int, kind: Kind, card: str | None) -> None:
    """Play a combat card in the contest.

    After a card, both may answer it. After a cancel there is nothing left to answer (C20).
    """
    contest = under_way(tx)
    store = next((each for each in STORES if card in tx.player(seat).store(each)), None)
    if card:
        hands.lift(tx, card)
    tx.change(contest=replace(contest, laid=(*contest.laid, Laid(seat, kind, card, store))))
    tx.finish_step()
    if kind == "cancel":
        _settle(tx, OK)
    else:
        tx.next(steps.CardMoment(contest.seats))


def ways_to_pass(tx: Transaction) -> tuple[Value, ...]:
    """List the answers with which a contestant can decline to play a card.

    With light tracking, the one tap that confirms can also name a part that was taken (C27).
    """
    contest = under_way(tx)
    if tx.config.deals or (winner := leader(totals(tx, contest))) is None:
        return (OK,)
    return loot.prizes(tx, contest.rival_of(winner), contest.contested)


def pass_(tx: Transaction, step: steps.CardMoment, answer: Value) -> None:
    """Take a contestant's pass, and settle the contest if nobody else is to be asked.

    People are asked once, together (C27). A bot answers for itself.
    """
    seat, bots = step.waiting[0], tx.config.bots
    if waiting := tuple(each for each in step.waiting[1:] if each in bots or seat in bots):
        tx.next(steps.CardMoment(waiting))
    else:
        _settle(tx, answer)


def yet_to_pass(tx: Transaction) -> tuple[int, ...]:
    return tx.step.waiting if isinstance(tx.step, steps.CardMoment) else ()


def pass_alone(tx: Transaction, seat: int) -> None:
    """Take one contestant's pass, in either order, and settle the contest once both have passed."""
    waiting = tuple(each for each in yet_to_pass(tx) if each != seat)
    tx.finish_step()
    if waiting:
        tx.next(steps.CardMoment(waiting))
    else:
        _settle(tx, None)


def _settle(tx: Transaction, prize: Value | None) -> None:
    """End the contest. The winner is asked for a prize, unless a table's answer has named it."""
    contest = under_way(tx)
    sums, is_cancelled = totals(tx, contest), any(it.kind == "cancel" for it in contest.laid)
    winner = None if is_cancelled else leader(sums)
    tx.change(contest=None)
    tx.tell(events.ContestEnded(sums, winner, is_cancelled))
    for laid in contest.laid:
        if laid.card and laid.store and is_cancelled and laid.kind != "cancel":
            hands.put_in(tx, laid.seat, laid.store, laid.card)
        elif laid.card:
            hands.throw_away(tx, laid.card)
    visitor = contest.seats[0] if contest.visiting else None
    tx.next(*(steps.Respawn(seat) for seat in contest.seats if seat != winner or seat == visitor))
    if winner and (tx.config.deals or prize is None):
        tx.next(steps.TakeLoot(winner, contest.rival_of(winner), contest.contested))
    elif winner:
        loot.choose(tx, winner, str(prize), weapon=None)
