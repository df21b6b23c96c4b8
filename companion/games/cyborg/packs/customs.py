"""How designers write their own sheets, and the plain cards that stand in for unwritten ones."""

from difflib import get_close_matches
from itertools import product
from typing import get_args

from companion.engine.errors import UserError
from companion.engine.packs.drafts import (
    Cells,
    Customs,
    ListDraft,
    Surroundings,
    name_in,
    new_id,
    some_names,
    stem_of,
    text_in,
)
from companion.games.cyborg.rules.content import D6, Colour

_TEXT = "description, card text, flavour, flavor, текст карты"
_COLOURS = get_args(Colour)
_OWN_WORK = ("name", "text", "picture")
_ALIKE = 0.8
_MOST_SLOTS = 40
"""A longer list of slots is taken for the wrong sheet, and gets no parts."""


def _complete(draft: ListDraft, pack: Surroundings) -> None:
    """Make the deck fit the characters and slots, if the sheet is a designer's own, with no ids."""
    if "id" in draft.given or draft.name not in ("deck", "characters", "slots"):
        return
    if draft.name == "deck":
        _await(draft, pack, "owner", "characters")
        _await(draft, pack, "slot", "slots")
        if "colour" not in draft.given:
            parts = [it for it in draft.written.values() if _is_a(pack, it, "part")]
            for at, colour in enumerate(_COLOURS):
                draft.assume("colour", colour, parts[at :: len(_COLOURS)])
    elif "deck" in pack.imported:
        return
    else:
        _drop_plain_strays(draft, pack)
    _add_plain_parts(draft, pack)


def _await(draft: ListDraft, pack: Surroundings, column: str, name: str) -> None:
    """Let a column name what another list has yet to bring, unless it looks like a misspelling."""
    if name in pack.imported:
        return
    known = pack.named(name)
    said = dict.fromkeys(text_in(cells, column) for cells in draft.written.values())
    unknown = (it for it in said if it and stem_of(it) not in known)
    if awaited := [it for it in unknown if not get_close_matches(stem_of(it), known, 1, _ALIKE)]:
        draft.awaited.update(awaited)
        problem = UserError(
            "{file} does not have these yet, so import it next: {names}.",
            file=name + ".csv",
            names=some_names([{"name": it} for it in awaited]),
        )
        draft.note(problem)


def _drop_plain_strays(draft: ListDraft, pack: Surroundings) -> None:
    """Remove the cards of characters or slots that are gone, but none with words or a picture.

    If the police go with them, each new character gets a card of theirs.
    """
    column, known = "owner" if draft.name == "characters" else "slot", pack.named(draft.name)
    strays = [
        card
        for card in pack.lists["deck"]
        if card.get(column)
        and stem_of(text_in(card, column)) not in known
        and not any(cell for it, cell in card.items() if it.startswith(_OWN_WORK))
    ]
    if not strays:
        return
    gone = {text_in(card, "id") for card in strays}
    pack.lists["deck"] = [it for it in pack.lists["deck"] if text_in(it, "id") not in gone]
    pack.changed.add("deck")
    problem = UserError(
        "nameless cards for what is no longer listed leave the deck: {n}.", n=len(strays)
    )
    draft.note(problem)
    if any(_is_a(pack, card, "police") for card in strays):
        for owner in list(pack.ids("characters"))[: len(D6)]:
            if owner not in pack.before["characters"]:
                _add(pack, f"police {owner}", {"kind": "police", "owner": owner})


def _add_plain_parts(draft: ListDraft, pack: Surroundings) -> None:
    """Give each character a part for every slot that the deck has none for."""
    characters, slots = pack.ids("characters"), pack.ids("slots")
    if len(characters) > len(D6) or len(slots) > _MOST_SLOTS:
        return
    owners, places = pack.named("characters"), pack.named("slots")
    printed = {
        (owners.get(stem_of(text_in(it, "owner"))), places.get(stem_of(text_in(it, "slot"))))
        for it in pack.lists["deck"]
    }
    lacking = []
    for owner, (at, slot) in product(characters, enumerate(slots)):
        if (owner, slot) not in printed:
            colour = _COLOURS[at % len(_COLOURS)]
            part: Cells = {"kind": "part", "owner": owner, "slot": slot, "colour": colour}
            _add(pack, f"{owner} {slot}", part)
            lacking.append(name_in(characters[owner]))
    if lacking:
        problem = UserError(
            "the deck lacks parts for: {names}. Plain ones are added: {n}.",
            names=", ".join(dict.fromkeys(lacking)),
            n=len(lacking),
        )
        draft.note(problem)


def _add(pack: Surroundings, name: str, card: Cells) -> None:
    pack.append("deck", {"id": new_id(name, pack.taken()), **card})


def _is_a(pack: Surroundings, card: Cells, kind: str) -> bool:
    return bool(pack.words.find(text_in(card, "kind"), [kind]))


CUSTOMS = Customs(
    headings={
        "deck": {
            "name": "title, card, card name, карта, карточка, название карты",
            "text": _TEXT,
            "kind": "type, card type, тип карты",
            "owner": "character, чья",
            "copies": "quantity, штук, шт, в колоде, кол-во в колоде",
        },
        "characters": {
            "name": "character, персонаж, герой",
            "text": f"{_TEXT}, bio, ability, биография, способность",
        },
        "slots": {"name": "slot, слот", "face": "die, roll, кубик"},
    },
    grouping={"slots": "section"},
    complete=_complete,
    first=("characters", "slots"),
)
