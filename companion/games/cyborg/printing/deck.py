"""Prints every card of the deck.

Each has its owner along the top, for sorting out the unseated.
"""

from functools import partial

from companion.engine.rules.pictures import BACKS
from companion.games.cyborg.art import style
from companion.games.cyborg.printing.faces import CARD_MM, deep, draw_band, face_of, pale
from companion.games.cyborg.rules.content import Card, Colour
from companion.games.cyborg.text.names import PrintedNames
from companion.media import theme
from companion.media.pictures import picture_in
from companion.workshop.printing.decks import print_deck
from companion.workshop.printing.paper import Paper
from companion.workshop.printing.parts import Face
from companion.workshop.printing.proof import Surface

WORTH: dict[Colour, tuple[int, int]] = {"green": (3, 2), "red": (2, 1)}
"""To its owner, and to anyone else (C17)."""

_WIDTH, _HEIGHT = CARD_MM
_HEAD_MM = 7
_ROOM_MM = _WIDTH - 5


def draw(paper: Paper, names: PrintedNames) -> None:
    t, pack = names.t, names.pack
    back = Face(t.of(pack.name), pack.pictures.emblem(BACKS, "deck", "robot"), style.HAZARD)

    def looks(card: Card) -> object:
        owner = card.owner and face_of(names, card.owner)
        slot = card.slot and pack.slots[card.slot]
        words, emblem = (names.title(card.id), t.of(card.text)), style.icon_of_card(pack, card.id)
        return card.kind, card.colour, words, emblem, owner, slot, paper.backs and back.icon

    print_deck(
        paper,
        list(paper.changed(pack.cards.values(), looks)),
        CARD_MM,
        partial(draw_card, paper, names),
        lambda _: back,
        t("Leave out the cards of the characters that nobody plays."),
    )


def draw_card(paper: Surface, names: PrintedNames, card: Card, x: float, y: float) -> None:
    nobody = Face(names.t("In every game"), "cards", theme.PAPER)
    owner = face_of(names, card.owner) if card.owner else nobody
    draw_band(paper, (x, y), (_WIDTH, _HEAD_MM), owner)
    (_draw_part if card.kind == "part" else _draw_action)(paper, names, card, x, y)
    paper.frame((x, y, x + _WIDTH, y + _HEIGHT))


def _draw_part(paper: Surface, names: PrintedNames, card: Card, x: float, y: float) -> None:
    assert card.slot
    assert card.colour
    slot, colour = names.pack.slots[card.slot], style.PART_COLOURS[card.colour]
    middle, section = x + _WIDTH / 2, style.SECTION_ICONS[slot.section]
    paper.icon((x + 4.7, y + 11), f"dice_{slot.face}" if slot.face else section, 5.2, style.SOOT)
    paper.text((x + 8.5, y + 11), names.slot(slot.id), 3.4, bold=True, room=_WIDTH - 11)
    flavour, icon = names.t.of(card.text), style.icon_of_card(names.pack, card.id)
    if flavour and picture_in(icon):
        paper.icon((x + 10.5, y + 22.5), icon, 16, deep(colour))
        paper.paragraph((x + 29.5, y + 14.5), flavour, 2.7, (19, 16))
    elif flavour:
        paper.icon((middle, y + 18), icon, 8, deep(colour))
        paper.paragraph((middle, y + 22), flavour, 2.7, (_ROOM_MM, 9))
    else:
        paper.icon((middle, y + 22.5), icon, 16, deep(colour))
    paper.paragraph((middle, y + 31), names.title(card.id), 4, (_ROOM_MM, 9), bold=True)
    _draw_worth(paper, names, card.colour, x, y + _HEIGHT - 13)


def _draw_worth(paper: Surface, names: PrintedNames, colour: Colour, x: float, y: float) -> None:
    t, tint = names.t, style.PART_COLOURS[colour]
    paper.box((x, y, x + _WIDTH, y + 13), pale(tint))
    band = Face(names.colour(colour), style.PART_SHAPES[colour], tint)
    draw_band(paper, (x, y), (_WIDTH, 5.2), band)
    labels = t("as own"), t("as foreign")
    for left, points, label in zip((x + 2.5, x + 19), WORTH[colour], labels, strict=True):
        paper.text((left, y + 9), str(points), 5.6, bold=True)
        paper.text((left + 4, y + 9.6), label, 2.9, room=15)


def _draw_action(paper: Surface, names: PrintedNames, card: Card, x: float, y: float) -> None:
    middle = x + _WIDTH / 2
    paper.panel((x, y + _HEAD_MM, x + _WIDTH, y + 32), style.EARTH, style.HAZARD)
    icon = style.icon_of_card(names.pack, card.id)
    down, size = (15, 14.5) if picture_in(icon) else (15.5, 13)
    paper.icon((middle, y + down), icon, size, paper.on_panel(style.HAZARD))
    title = names.title(card.id)
    paper.paragraph(
        (middle, y + 22.5), title, 4, (_ROOM_MM, 8.5), paper.on_panel(style.BONE), bold=True
    )
    text = f"{names.effect(card.kind)} {names.t.of(card.text)}"
    paper.paragraph((middle, y + 33), text, 3.3, (_ROOM_MM, 19.5))
