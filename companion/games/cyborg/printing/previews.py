"""A row of any list as it is printed: a card of the deck, or its space on a mat."""

from PIL.Image import Image

from companion.games.cyborg.printing.deck import draw_card
from companion.games.cyborg.printing.faces import CARD_MM
from companion.games.cyborg.printing.mats import Mat
from companion.games.cyborg.text.house_rules import statement
from companion.games.cyborg.text.names import PrintedNames
from companion.workshop.printing.cards import card_picture
from companion.workshop.printing.parts import ListingEntry
from companion.workshop.printing.proof import Proof
from companion.workshop.printing.rulebook import rule_card


def preview(names: PrintedNames, entry: ListingEntry) -> Image:
    proof, pack = Proof(CARD_MM), names.pack
    match entry.list_name:
        case "characters":
            Mat(proof, names, entry.key).draw_portrait(0, 0)
        case "slots":
            Mat(proof, names, list(pack.characters)[-1]).draw_slot(pack.slots[entry.key], 0, 0)
        case "house_rules":
            rule = pack.written_rules[entry.key]
            return card_picture(rule_card(names.t, rule, statement(names, rule)))
        case _:
            draw_card(proof, names, pack.cards[entry.key], 0, 0)
    return proof.picture()
