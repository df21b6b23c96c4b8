"""Taking a card from another player, as a prize (C18) or with a weapon (C22).

A card that can be seen is chosen by its id, and a hidden one by its store, like `2:backpack`. With
light tracking, `ok` stands for any card that the app does not follow.
"""

from collections.abc import Mapping

from companion.engine.rules.protocol import OK
from companion.games.cyborg.rules import events, hands, parts, steps
from companion.games.cyborg.rules.content import SECTIONS, STORES, Section, Store, Weapon
from companion.games.cyborg.rules.transaction import Transaction

REACH: Mapping[Weapon | steps.Contested, tuple[Section | Store, ...]] = {
    "fight": ("body", "backpack"),
    "race": ("car", "trunk"),
    "laser": ("body", "pet", "backpack"),
    "mine": ("car", "trunk"),
    "turret": (*SECTIONS, *STORES),
}


def at_stake(contested: steps.Contested, pets_unlocked: bool) -> tuple[Section | Store, ...]:
    """List the sections and stores that a winner may take a card from (C18, C26)."""
    usual = REACH[contested]
    return (*usual, "pet") if contested == "fight" and pets_unlocked else usual


def prizes(tx: Transaction, loser: int, contested: steps.Contested) -> tuple[str, ...]:
    return _cards(tx, [loser], at_stake(contested, tx.state.pets_unlocked))


def targets(tx: Transaction, seat: int, weapon: Weapon) -> tuple[str, ...]:
    return _cards(tx, tx.others(seat), REACH[weapon])


def _cards(
    tx: Transaction, seats: list[int], within: tuple[Section | Store, ...]
) -> tuple[str, ...]:
    found = [] if tx.config.deals else [OK]
    for seat in seats:
        found += parts.installed(tx, seat, *(each for each in SECTIONS if each in within))
        for store in STORES:
            if store in within and (cards := tx.player(seat).store(store)):
                found += cards if tx.options.stored_cards == "open" else [f"{seat}:{store}"]
    return tuple(found)


def blind(choice: str) -> tuple[int, Store] | None:
    """Return the seat and the store that a choice names, or None if it names a card."""
    seat, _, name = choice.partition(":")
    return next(((int(seat), store) for store in STORES if store == name), None)


def holder(tx: Transaction, card: str) -> int:
    keepers = (seat for seat in tx.config.seats if card in tx.player(seat).held)
    return parts.wearer(tx, card) or next(keepers)


def choose(tx: Transaction, seat: int, choice: str, weapon: Weapon | None) -> None:
    if hidden := blind(choice):
        tx.next(steps.PickBlind(seat, *hidden, weapon))
    elif choice != OK:
        _take(tx, events.Took(seat, holder(tx, choice), choice, weapon), choice)


def pick(tx: Transaction, step: steps.PickBlind, position: int) -> None:
    """Take the card at one position of a hidden store.

    What is knocked off lands face up. A prize is seen only by its new holder.
    """
    card = tx.player(step.victim).store(step.store)[position]
    if step.seat == step.victim:
        hands.discard(tx, step.seat, card)
        return
    seen = card if step.weapon else step.store
    _take(tx, events.Took(step.seat, step.victim, seen, step.weapon), card)


def _take(tx: Transaction, took: events.Took, card: str) -> None:
    tx.tell(took)
    if took.weapon:
        hands.throw_away(tx, card)
    else:
        hands.lift(tx, card)
        hands.receive(tx, took.seat, card)
