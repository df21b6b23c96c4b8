"""Which rule forbids what a player would do with a card.

With light tracking the app cannot see a hand, and takes the player's word for what is in it.
"""

from companion.engine.rules.protocol import AnswerFirst, Refusal, Unknown
from companion.games.cyborg.rules import (
    cards,
    contests,
    hands,
    locations,
    loot,
    owing,
    parts,
    steps,
)
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules import refusals as no
from companion.games.cyborg.rules.content import KINDS, Kind
from companion.games.cyborg.rules.transaction import Transaction


def objection(tx: Transaction, seat: int, command: do.CardCommand) -> Refusal | None:
    card = command.card
    is_a_kind = isinstance(command, do.PlayCard) and card in KINDS
    if not is_a_kind and not tx.is_in_game(card):
        return Unknown(card)
    if isinstance(command, do.PlayCard):
        return _to_play(tx, seat, card)
    if tx.card(card).kind != "part":
        return no.NotAPart()
    match command:
        case do.Fit():
            return _not_to_hand(tx, seat, card) or _to_fit(tx, seat, card)
        case do.Scrap():
            if card not in (*tx.player(seat).held, *tx.player(seat).parts.values()):
                return no.NotHeld(seat)
            return None if _may_prepare(tx, seat) else no.OnlyBeforeTheRoll()
        case do.Fetch():
            return _to_fetch(tx, seat, card)


def is_before_the_roll(tx: Transaction) -> bool:
    """Say whether the turn's die has yet to be rolled, with no other business open (C10)."""
    return tx.state.roll is None and isinstance(tx.step, steps.Anyone | None)


def _may_prepare(tx: Transaction, seat: int) -> bool:
    """Say whether it is before the roll for this seat, whom only its own discard holds up."""
    only_discards = tx.state.roll is None and not owing.behind(tx)
    return (only_discards or is_before_the_roll(tx)) and not tx.player(seat).in_hand


def _is_at(tx: Transaction, seat: int, location: str) -> bool:
    visit = cards.visit_of(tx, seat)
    return visit is not None and visit.location == location


def _not_to_hand(tx: Transaction, seat: int, part: str) -> Refusal | None:
    if wearer := parts.wearer(tx, part):
        return no.AlreadyFitted(wearer)
    return no.NotHeld(seat) if tx.config.deals and part not in tx.player(seat).held else None


def _to_fit(tx: Transaction, seat: int, part: str) -> Refusal | None:
    slot, is_own, visit = tx.slot_of(part), tx.is_own(seat, part), cards.visit_of(tx, seat)
    if worn := tx.player(seat).parts.get(slot):
        pushes_out = tx.options.push_out == "yes" and is_own and not tx.is_own(seat, worn)
        if not pushes_out:
            return no.SlotTaken(slot)
    if is_own:
        has_just_come = part in tx.player(seat).in_hand or (visit and not tx.config.deals)
        return None if has_just_come or _may_prepare(tx, seat) else no.OnlyBeforeTheRoll()
    section = tx.pack.slots[slot].section
    unlocked = tx.state.pets_unlocked
    if visit and section in locations.installs(visit.location, unlocked):
        return None
    if section == "car" or not _may_prepare(tx, seat):
        return no.NotFittedHere(section, unlocked)
    return no.NoRepairKit() if tx.config.deals and not cards.held(tx, seat, "repair") else None


def _to_fetch(tx: Transaction, seat: int, part: str) -> Refusal | None:
    """Find the objection to taking a part from the scrap. As many may go as fit (C21)."""
    if part not in tx.state.scrap:
        return no.NotInTheScrap()
    if not _is_at(tx, seat, "scrapyard"):
        return no.OnlyAtTheScrapyard()
    fits = hands.fits_at_once(tx, seat, part) or hands.stores_with_room(tx, seat, part)
    return None if fits else no.NoRoom()


def _to_play(tx: Transaction, seat: int, name: str) -> Refusal | None:
    kind, card = cards.kind_of(tx, name), cards.held(tx, seat, name)
    if tx.config.deals and card is None:
        return no.NotHeld(seat)
    match kind:
        case "part" | "repair":
            return no.NotPlayedAlone()
        case "handcuffs" | "shackles" | "virus" | "cancel":
            return _to_lay(tx, seat, kind)
        case "laser" | "mine" | "turret":
            if not loot.targets(tx, seat, kind):
                return no.NothingToHit()
            return None if _is_at(tx, seat, "armoury") else no.OnlyAtTheArmoury()
        case "police":
            as_own = seat == tx.state.turn and is_before_the_roll(tx)
            as_foreign = _is_at(tx, seat, "lair")
            works = as_own or as_foreign
            if card:
                works = as_own if tx.is_own(seat, card) else as_foreign
            return None if works else no.PoliceNotNow()
        case "teleport" | "teleport-arena" | "teleport-autodrome":
            if tx.step and not _may_prepare(tx, seat):
                return AnswerFirst()
            if seat != tx.state.turn:
                return no.OutOfTurn(tx.state.turn)
            return no.AlreadyRolled() if tx.state.roll else None


def _to_lay(tx: Transaction, seat: int, kind: Kind) -> Refusal | None:
    if not isinstance(tx.step, steps.CardMoment) or seat not in contests.under_way(tx).seats:
        return no.NotInAContest()
    is_race = contests.under_way(tx).contested == "race"
    return no.NoUseInARace() if is_race and kind in ("handcuffs", "shackles") else None
