"""What a card says, and how to tell it from a different card of the same name."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from companion.games.cyborg.rules import locations, parts
from companion.games.cyborg.rules.content import Card
from companion.games.cyborg.rules.view import Sheet

if TYPE_CHECKING:
    from companion.games.cyborg.text.names import PrintedNames


def card_text(names: "PrintedNames", card: str) -> str:
    """Give a part's title and colour, or what any other card does, and then the pack's words."""
    it = names.pack.cards[card]
    gist = names.effect(it.kind)
    if it.slot:
        gist = f"{names.title(card)} · {names.colour(str(it.colour))}"
    return " · ".join(filter(None, [gist, names.t.of(it.text)]))


def held_card_text(names: "PrintedNames", card: str, holder: Sheet, pets_unlocked: bool) -> str:
    """Give a card's text. For a part, add what it is worth to its holder and how it goes on."""
    t, it, text = names.t, names.pack.cards[card], card_text(names, card)
    if it.slot is None:
        return text
    section, is_own = names.pack.slots[it.slot].section, holder.is_own(it)
    if it.slot in holder.parts:
        how = t("Its slot is taken.")
    elif is_own:
        how = t("It goes on before any roll.")
    elif section in locations.installs("autodrome", pets_unlocked):
        how = t("It goes on at the Autodrome.")
    elif section in locations.installs("laboratory", pets_unlocked):
        how = t("It needs the Laboratory or a repair kit.")
    else:
        how = t("It needs a repair kit.")
    worth = t("worth {n}", n=parts.points(it, is_own=is_own))
    return f"{text} · {worth}. {how}"


def namesakes(names: "PrintedNames", name_of: Callable[[str], str]) -> Iterator[list[list[Card]]]:
    """Yield each group of different cards that share a name, as lists of copies."""
    groups: dict[str, dict[object, list[Card]]] = defaultdict(lambda: defaultdict(list))
    for card in names.pack.cards.values():
        owner = card.owner if card.kind in ("part", "police") else None
        face = card.kind, owner, card.slot, card.colour, names.title(card.id), names.t.of(card.text)
        groups[" ".join(name_of(card.id).casefold().split())][face].append(card)
    return (list(faces.values()) for faces in groups.values() if len(faces) > 1)


def told_apart(names: "PrintedNames", name_of: Callable[[str], str]) -> dict[str, str]:
    """Name every card. Namesakes get the first mark in which they all differ, or else a number."""
    found = {card: name_of(card) for card in names.pack.cards}
    for group in namesakes(names, name_of):
        cards = [copies[0] for copies in group]
        marks = (
            [names.kind(it.kind) for it in cards],
            [names.title(it.id) for it in cards],
            [names.colour(it.colour) if it.colour else names.kind(it.kind) for it in cards],
            [str(number) for number in range(1, len(cards) + 1)],
        )
        telling = next(each for each in marks if len(set(each)) == len(cards))
        for copies, mark in zip(group, telling, strict=True):
            found |= {it.id: f"{found[it.id]} · {mark}" for it in copies}
    return found
