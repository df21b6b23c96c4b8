"""Passing the shared tablet to a player, so that only they see their cards (C27)."""

from companion.games.cyborg.rules import steps
from companion.games.cyborg.rules.view import View
from companion.games.cyborg.screens.focus import HandOver, OwnCards
from companion.games.cyborg.text.names import CyborgNames
from companion.session.seat_screen import Action, Item, SeatKnowledge, Section


def way_to_cards(names: CyborgNames, now: SeatKnowledge, seat: int) -> HandOver | OwnCards | None:
    """Give what to open for a person's cards. Only a secret on the shared tablet is handed over."""
    config = names.config
    if not config.deals or seat in config.bots or now.seat not in (None, seat):
        return None
    is_secret = config.hides_hands and now.seat is None and now.view.sheet(seat).holds_cards
    return HandOver(seat) if is_secret else OwnCards(seat)


def hand_over(names: CyborgNames, view: View, seat: int) -> Section:
    """Say who is to take the tablet, and why. Nothing here depends on what their cards are."""
    t, who = names.t, names.player(seat)
    show = Action(t("Show my cards"), icon="eye", note=who, focus=OwnCards(seat))
    why = Item(
        _reason(names, view, seat), t("Everyone else, look away."), "eye_off", actions=(show,)
    )
    return Section("hand-over", t("Pass to {who}", who=who), (why,))


def _reason(names: CyborgNames, view: View, seat: int) -> str:
    t = names.t
    match view.asking:
        case steps.PutAway(holder) if holder == seat:
            return t("A new card needs a place.")
        case steps.CardMoment() if view.contest and seat in view.contest.seats:
            return t("A combat card can still turn the result.")
        case steps.Visit(visitor, location) if visitor == seat:
            return names.offer(location, view.pets_unlocked)
    return t("The cards are for their owner's eyes.")
