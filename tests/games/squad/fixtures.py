"""Katie's Squad on a bare table."""

import csv
import io
from dataclasses import astuple, replace
from functools import cache

from companion.engine import games
from companion.engine.rules.protocol import Setup
from companion.engine.rules.record import Text
from companion.games.squad.packs import read_pack
from companion.games.squad.packs.effects import KnownNames, parse_effects
from companion.games.squad.rules.commands import EndTurn, Move, PlaceFigure
from companion.games.squad.rules.config import configure
from companion.games.squad.rules.content import Attributes, DailyEvent
from companion.games.squad.rules.rules import SquadRules
from tests.bare_table import BareTable

PACK_FILES = games.find_pack("squad")


@cache
def built_in_pack():
    return read_pack(PACK_FILES)


PINNED_FIGURES = {  # hits, steps and the weapon
    "razor": (5, 6, "buzz-smg"),
    "lookout": (1, 6, "zip-gun"),
    "biker": (2, 7, "service-pistol"),
    "bruiser": (4, 4, "shotgun"),
    "docker": (3, 4, "zip-gun"),
    "smuggler": (2, 5, "shotgun"),
}
PINNED_PRICES = {"whisper": 14, "combat-stim": 4, "titan-spine": 11, "second-mind": 11}


@cache
def pinned_pack():
    """The built-in pack, with the numbers that are tuned for balance held still."""
    pack = built_in_pack()
    kinds = {
        name: replace(pack.kinds[name], hits=hits, steps=steps, armour=0, items=(weapon,))
        for name, (hits, steps, weapon) in PINNED_FIGURES.items()
    }
    numbers = replace(
        pack.numbers,
        base_lives=2,
        base_steps=3,
        price_per_level=2,
        recharge_price=2,
        trader_stock=0,
    )
    classes = {
        name: replace(it, needs=Attributes(*(min(level, 4) for level in astuple(it.needs))))
        for name, it in pack.classes.items()
    }
    items = {name: replace(pack.items[name], price=price) for name, price in PINNED_PRICES.items()}
    return replace(
        pack, numbers=numbers, kinds=pack.kinds | kinds, classes=classes, items=pack.items | items
    )


def pack_with_cards(*cells, target="everyone", pack=None):
    """With a deck of these effects, numbered from 1."""
    pack = pack or pinned_pack()
    districts = {key: district.name for key, district in pack.map.districts.items()}
    names = KnownNames(
        [*pack.sides, *pack.heroes],
        pack.items,
        pack.kinds,
        pack.tasks,
        sides=pack.sides,
        districts=districts,
    )
    cards = {
        number: DailyEvent(number, Text(cell), Text("..."), target, parse_effects(cell, names))
        for number, cell in enumerate(cells, 1)
    }
    return replace(pack, events=cards)


def files_with_card(cell):
    """The built-in pack's files, with this effect on every daily event."""
    header, *rows = csv.reader(io.StringIO(PACK_FILES["events.csv"].decode("utf-8-sig")))
    for row in rows:
        row[header.index("effect")], row[header.index("target")] = cell, "everyone"
    csv.writer(text := io.StringIO()).writerows([header, *rows])
    return {**PACK_FILES, "events.csv": text.getvalue().encode()}


class Tabletop(BareTable):
    def __init__(
        self,
        players=3,
        *,
        pack=None,
        auto=True,
        seed=1,
        story="free-play",
        with_map=False,
        **options,
    ):
        self.pack = pack or pinned_pack()
        setup = Setup(players, seed, story, options, with_map=with_map)
        super().__init__(SquadRules(configure(self.pack, setup)), seed, auto)

    @property
    def clock(self):
        return self.view.day, self.view.hour

    @property
    def balances(self):
        return self.view.carried, self.view.banked

    def sheet(self, figure):
        return self.view.sheet(figure)

    def figures(self, side):
        return [each.id for sheet in self.view.sides if sheet.id == side for each in sheet.figures]

    def cell(self, figure):
        return self.sheet(figure).cell

    def choices(self, kind):
        offered = self.rules.choices(self.state, self.view.player)
        return [each for each in offered if isinstance(each, kind)]

    def reach(self, figure):
        return {move.to for move in self.choices(Move) if move.figure == figure}

    def put(self, **cells):
        """`biker_3="C4"` puts biker-3 there, as a correction."""
        self.do(*(PlaceFigure(name.replace("_", "-"), cell) for name, cell in cells.items()))
        return self

    def turns(self, count):
        return self.do(*[EndTurn()] * count)


def quiet(players=3, **more):
    """A table whose cards do nothing."""
    return Tabletop(players, **{"event_effects": "manual"} | more)


def by_hand(players=3, **more):
    """A table, already set up, that answers its own questions."""
    table = Tabletop(players, **more)
    table.auto = False
    return table


def of_kind(events, *kinds):
    return [event for event in events if isinstance(event, kinds)]
