"""Lists the documents that make up the printed game."""

from collections.abc import Iterator

from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.games.squad.art.emblems import item_emblem, printed_emblem
from companion.games.squad.art.icons import chest_icon
from companion.games.squad.art.sides import side_look
from companion.games.squad.printing import decks, rulers, sheets, tables
from companion.games.squad.printing.previews import card_of
from companion.games.squad.rules.clock import PIECE
from companion.games.squad.rules.config import configure
from companion.games.squad.rules.content import SQUAD, Pack, token_of
from companion.games.squad.text.names import SquadNames
from companion.media import theme
from companion.workshop.printing.cards import card_picture, cards
from companion.workshop.printing.listings import listings
from companion.workshop.printing.parts import Face, Kit
from companion.workshop.printing.tokens import counters


def kit(pack: Pack, t: Language, cell_mm: float) -> Kit:
    stories = [
        SquadNames(configure(pack, Setup(None, story=story)), t) for story in pack.storylines
    ]
    names = stories[0]
    return Kit(
        title=t.of(pack.name),
        faces=dict(_faces(names)),
        documents={
            "cards": lambda paper: cards(paper, decks.every_card(stories)),
            "sheets": lambda paper: listings(paper, sheets.every_sheet(names)),
            "goods": lambda paper: listings(paper, tables.goods(names)),
            "rules": lambda paper: tables.rules(paper, stories),
            "rulers": lambda paper: rulers.draw(paper, names, cell_mm),
            "counters": lambda paper: counters(paper, _counters(names)),
        },
        preview=lambda entry: card_picture(card_of(stories, entry)),
    )


def _faces(names: SquadNames) -> Iterator[tuple[str, Face]]:
    """Yield each token with the face that is printed on it.

    A numbered token has its number first, where it is never crowded out.
    """
    pack, t = names.pack, names.t
    yield PIECE, Face(t("Clock piece"), "clock_outline", theme.ROSE)
    for hero in pack.heroes.values():
        yield (
            hero.id,
            Face(t.of(hero.name), printed_emblem(pack, hero.id), side_look(pack, SQUAD)[0]),
        )
    for side in pack.sides.values():
        colour, shape = side_look(pack, side.id)
        if side.leader:
            yield (
                side.leader,
                Face(names.figure(side.leader), printed_emblem(pack, side.leader), colour),
            )
        for number in range(1, pack.numbers.pieces_per_side + 1):
            label = f"{number} {t.of(side.short_name)}"
            yield token_of(f"any-{number}", side.id), Face(label, shape, colour)


def _counters(names: SquadNames) -> Iterator[Face]:
    pack, t, heroes = names.pack, names.t, len(names.pack.heroes)
    yield Face(t("Trader"), "incognito", theme.GOLD)
    for intellect in pack.map.chests.values() if pack.map else [0] * 8:
        label = t("Lock {n}", n=intellect) if intellect else t("Chest")
        yield Face(label, chest_icon(intellect), theme.GOLD)
    for item in map(pack.items.__getitem__, pack.map.pickups.values() if pack.map else ()):
        yield from [Face(t.of(item.name), item_emblem(pack, item.id), theme.GRADES[item.grade])] * 2
    yield from [Face(t("Clinical death"), "heart_pulse", theme.ROSE)] * heroes
    yield from [Face(t("Battery"), "battery", theme.ACCENT)] * (heroes * 4)
    yield from [Face(t("Cruiser flight"), "helicopter", theme.EFFECT)] * heroes
