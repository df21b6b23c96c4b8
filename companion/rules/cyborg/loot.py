"""Taking a card from another player, as a prize (C18) or with a weapon (C22).

A card that can be seen is chosen by its id, and a hidden one by its store, like `2:backpack`. With
light tracking, `ok` stands for any card that the app does not follow.
"""

from collections.abc import Mapping

from companion.rules.cyborg import events, hands, parts, steps
from companion.rules.cyborg.content import SECTIONS, STORES, Section, Store, Weapon
from companion.rules.cyborg.play import Play
from companion.rules.game import OK

_REACH: Mapping[Weapon | steps.Contested, tuple[Section | Store, ...]] = {
    "fight": ("body", "backpack"),
    "race": ("car", "trunk"),
    "laser": ("body", "pet", "backpack"),
    "mine": ("car", "trunk"),
    "turret": (*SECTIONS, *STORES),
}


def at_stake(contested: steps.Contested, pets_unlocked: bool) -> tuple[Section | Store, ...]:
    """Where a winner may take a card from (C18, C26)."""
    usual = _REACH[contested]
    return (*usual, "pet") if contested == "fight" and pets_unlocked else usual


def prizes(play: Play, loser: int, contested: steps.Contested) -> tuple[str, ...]:
    return _cards(play, [loser], at_stake(contested, play.state.pets_unlocked))


def targets(play: Play, seat: int, weapon: Weapon) -> tuple[str, ...]:
    return _cards(play, play.others(seat), _REACH[weapon])


def _cards(play: Play, seats: list[int], within: tuple[Section | Store, ...]) -> tuple[str, ...]:
    found = [] if play.terms.deals else [OK]
    for seat in seats:
        found += parts.installed(play, seat, *(each for each in SECTIONS if each in within))
        for store in STORES:
            if store in within and (cards := play.player(seat).store(store)):
                found += cards if play.options.stored_cards == "open" else [f"{seat}:{store}"]
    return tuple(found)


def blind(choice: str) -> tuple[int, Store] | None:
    """Whose store it is and which, if that is what was chosen."""
    seat, _, name = choice.partition(":")
    return next(((int(seat), store) for store in STORES if store == name), None)


def holder(play: Play, card: str) -> int:
    keepers = (seat for seat in play.terms.seats if card in play.player(seat).held)
    return parts.wearer(play, card) or next(keepers)


def choose(play: Play, seat: int, choice: str, weapon: Weapon | None) -> None:
    if hidden := blind(choice):
        play.next(steps.PickBlind(seat, *hidden, weapon))
    elif choice != OK:
        _take(play, events.Took(seat, holder(play, choice), choice, weapon), choice)


def pick(play: Play, step: steps.PickBlind, position: int) -> None:
    """What is knocked off lands face up. A prize is seen only by its new holder."""
    card = play.player(step.victim).store(step.store)[position]
    seen = card if step.weapon else step.store
    _take(play, events.Took(step.seat, step.victim, seen, step.weapon), card)


def _take(play: Play, took: events.Took, card: str) -> None:
    play.tell(took)
    if took.weapon:
        hands.throw_away(play, card)
    else:
        hands.lift(play, card)
        hands.receive(play, took.seat, card)
