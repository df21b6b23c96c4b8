"""Which rule forbids what a player would do with a card.

With light tracking the app cannot see a hand, and takes the player's word for what is in it.
"""

from companion.rules.cyborg import cards, contests, hands, locations, loot, parts, steps
from companion.rules.cyborg import commands as do
from companion.rules.cyborg import refusals as no
from companion.rules.cyborg.content import KINDS, Kind
from companion.rules.cyborg.play import Play
from companion.rules.game import AnswerFirst, Refusal, Unknown


def objection(play: Play, seat: int, command: do.CardCommand) -> Refusal | None:
    card = command.card
    is_a_kind = isinstance(command, do.PlayCard) and card in KINDS
    if not is_a_kind and card not in play.cards_in_game():
        return Unknown(card)
    if isinstance(command, do.PlayCard):
        return _to_play(play, seat, card)
    if play.card(card).kind != "part":
        return no.NotAPart()
    match command:
        case do.Fit():
            return _not_to_hand(play, seat, card) or _to_fit(play, seat, card)
        case do.Scrap():
            if card not in (*play.player(seat).held, *play.player(seat).parts.values()):
                return no.NotHeld(seat)
            return None if is_before_the_roll(play) else no.OnlyBeforeTheRoll()
        case do.Fetch():
            return _to_fetch(play, seat, card)


def is_before_the_roll(play: Play) -> bool:
    """C10."""
    return play.state.roll is None and isinstance(play.step, steps.Anyone | None)


def _is_at(play: Play, seat: int, location: str) -> bool:
    visit = cards.visit_of(play, seat)
    return visit is not None and visit.location == location


def _not_to_hand(play: Play, seat: int, part: str) -> Refusal | None:
    if wearer := parts.wearer(play, part):
        return no.AlreadyFitted(wearer)
    return no.NotHeld(seat) if play.terms.deals and part not in play.player(seat).held else None


def _to_fit(play: Play, seat: int, part: str) -> Refusal | None:
    slot, is_own, visit = play.slot_of(part), play.is_own(seat, part), cards.visit_of(play, seat)
    if worn := play.player(seat).parts.get(slot):
        pushes_out = play.options.push_out == "yes" and is_own and not play.is_own(seat, worn)
        if not pushes_out:
            return no.SlotTaken(slot)
    if is_own:
        has_just_come = part in play.player(seat).in_hand or (visit and not play.terms.deals)
        return None if has_just_come or is_before_the_roll(play) else no.OnlyBeforeTheRoll()
    section = play.pack.slots[slot].section
    unlocked = play.state.pets_unlocked
    if visit and section in locations.installs(visit.location, unlocked):
        return None
    if section == "car" or not is_before_the_roll(play):
        return no.NotFittedHere(section, unlocked)
    return no.NoRepairKit() if play.terms.deals and not cards.held(play, seat, "repair") else None


def _to_fetch(play: Play, seat: int, part: str) -> Refusal | None:
    """As many as fit (C21)."""
    if part not in play.state.scrap:
        return no.NotInTheScrap()
    if not _is_at(play, seat, "scrapyard"):
        return no.OnlyAtTheScrapyard()
    fits = hands.fits_at_once(play, seat, part) or hands.stores_with_room(play, seat, part)
    return None if fits else no.NoRoom()


def _to_play(play: Play, seat: int, name: str) -> Refusal | None:
    kind, card = cards.kind_of(play, name), cards.held(play, seat, name)
    if play.terms.deals and card is None:
        return no.NotHeld(seat)
    match kind:
        case "part" | "repair":
            return no.NotPlayedAlone()
        case "handcuffs" | "shackles" | "virus" | "cancel":
            return _to_lay(play, seat, kind)
        case "laser" | "mine" | "turret":
            if not loot.targets(play, seat, kind):
                return no.NothingToHit()
            return None if _is_at(play, seat, "armoury") else no.OnlyAtTheArmoury()
        case "police":
            as_own = seat == play.state.turn and is_before_the_roll(play)
            as_foreign = _is_at(play, seat, "lair")
            works = as_own or as_foreign
            if card:
                works = as_own if play.is_own(seat, card) else as_foreign
            return None if works else no.PoliceNotNow()
        case "teleport" | "teleport-arena" | "teleport-autodrome":
            if play.step:
                return AnswerFirst()
            if seat != play.state.turn:
                return no.OutOfTurn(play.state.turn)
            return no.AlreadyRolled() if play.state.roll else None


def _to_lay(play: Play, seat: int, kind: Kind) -> Refusal | None:
    if not isinstance(play.step, steps.CardMoment) or seat not in contests.under_way(play).seats:
        return no.NotInAContest()
    is_race = contests.under_way(play).contested == "race"
    return no.NoUseInARace() if is_race and kind in ("handcuffs", "shackles") else None
