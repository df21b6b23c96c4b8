"""The printed rules, with the locations and the cards at a glance."""

from collections.abc import Iterator

from companion.games.cyborg.art import style
from companion.games.cyborg.rules.config import Options
from companion.games.cyborg.rules.content import KINDS, LOCATIONS
from companion.games.cyborg.text.contents import table_rulebook
from companion.games.cyborg.text.names import PrintedNames
from companion.workshop.printing.listings import listings
from companion.workshop.printing.paper import Paper
from companion.workshop.printing.parts import Face, Listing, PrintedLine
from companion.workshop.printing.rulebook import print_rulebook


def draw(paper: Paper, names: PrintedNames) -> None:
    print_rulebook(paper, table_rulebook(names.t, names.pack, Options()), style.HAZARD)
    listings(paper, _at_a_glance(names))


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
