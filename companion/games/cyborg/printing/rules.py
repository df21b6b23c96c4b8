"""The printed rules, with the locations and the cards at a glance."""

from collections.abc import Iterator
from dataclasses import replace

from companion.engine.text.language import Language
from companion.engine.text.words import Rulebook
from companion.games.cyborg.art import style
from companion.games.cyborg.rules.config import Options
from companion.games.cyborg.rules.content import KINDS, LOCATIONS, Pack
from companion.games.cyborg.text.contents import table_rulebook
from companion.games.cyborg.text.names import PrintedNames
from companion.workshop.printing.listings import listings
from companion.workshop.printing.paper import Paper
from companion.workshop.printing.parts import Face, Listing, PrintedLine
from companion.workshop.printing.rulebook import print_rulebook


def draw(paper: Paper, names: PrintedNames) -> None:
    print_rulebook(paper, own_rulebook(names.t, names.pack), style.HAZARD)
    listings(paper, _at_a_glance(names))


def own_rulebook(t: Language, pack: Pack) -> Rulebook:
    """Give the rulebook, with this pack's counts in place of the built-in one's."""
    book = table_rulebook(t, pack, Options())
    told = {
        "C6": t(
            "Cards that each begins with: {n}. They are put away as any others are.",
            n=pack.first_hand,
        ),
        "C7": t(
            "An own part is installed at once if its slot is free. Every other card goes in "
            "the backpack, which holds {backpack}, or the trunk, which holds {trunk}.",
            backpack=pack.room["backpack"],
            trunk=pack.room["trunk"],
        ),
    }
    own = {number: replace(book.rules[number], author=text) for number, text in told.items()}
    return replace(book, rules={**book.rules, **own})


def _at_a_glance(names: PrintedNames) -> Iterator[Listing]:
    t, in_deck = names.t, {card.kind for card in names.pack.cards.values()}
    places = (
        PrintedLine(
            names.place(at),
            names.offer(at),
            icon=style.icon_of_place(at),
            colour=style.colour_of_place(at),
        )
        for at in LOCATIONS
    )
    yield Listing(Face(t("Locations"), "map_marker", style.HAZARD), "", tuple(places))
    cards = (
        PrintedLine(
            names.kind(kind), names.effect(kind), icon=style.icon_of_kind(kind), colour=style.RUST
        )
        for kind in KINDS
        if kind in in_deck
    )
    yield Listing(Face(t("Cards"), "cards", style.HAZARD), "", tuple(cards))
