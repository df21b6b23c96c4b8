"""The table of the effects' verbs, with a row for each, and the Russian for their other words.

A row says how an effect is written and which record it becomes. The record's class then picks
its action in `rules/apply_effects.py` and its sentence in `text/effects.py`. The card editor's
chooser offers whatever rows there are.
"""

from collections.abc import Callable
from typing import Literal, NamedTuple, get_args

from companion.games.squad.rules import effects as fx

Slot = Literal[
    "who", "side", "count", "amount", "shift", "percent", "item", "kind", "task", "closable"
]  # fmt: skip
"""A kind of word that may follow a verb."""


class Verb(NamedTuple):
    """One verb of the effects.

    `make` is given a value for each slot that is written: all of `needs`, and then as many of
    `takes` as there are words for. A verb that `lasts` is also given `hours`, and one that
    `is_placed` is given `where`.
    """

    english: str
    russian: str
    make: Callable[..., fx.Effect]
    example: str
    needs: tuple[Slot, ...] = ()
    takes: tuple[Slot, ...] = ()
    lasts: Literal["never", "maybe", "always"] = "never"
    is_placed: bool = False

    @property
    def slots(self) -> tuple[Slot, ...]:
        return self.needs + self.takes


def _stat(stat: fx.Stat, russian: str) -> Verb:
    def make(who: str, amount: int, hours: int | None = None) -> fx.Modify:
        return fx.Modify(who, stat, amount, hours)

    return Verb(stat, russian, make, f"{stat} self +1", ("who", "amount"), lasts="maybe")


def _suspend(who: str = "all", *, hours: int) -> fx.Suspend:
    return fx.Suspend(who, hours)


def _pickups(item: str, count: int = 1, where: str | None = None) -> fx.Scatter:
    return fx.Scatter(count, item, where)


_CHESTS = "chest, сундуки, сундук, сундука, сундуков, ящики, ящик, ящика, ящиков"
_STATS = ("точность, меткость", "шаги", "броня", "урон", "сила", "скорость", "интеллект")
_ROWS = (
    Verb("clock", "часы", fx.Shift, "clock +3", ("shift",)),
    Verb("trader", "торговец", fx.BringTrader, "trader"),
    Verb("experience", "опыт", fx.Experience, "experience +2", ("amount",)),
    Verb("task", "задание", fx.OfferTask, "task lost-courier", ("task",)),
    Verb("cruiser", "крейсер", fx.Cruiser, "cruiser"),
    Verb("prices", "цены", fx.Prices, "prices -25% for 6h", ("percent",), lasts="always"),
    Verb("close", "закрыть", fx.Close, "close shops for 6h", ("closable",), lasts="always"),
    Verb("give", "дать", fx.Give, "give hero medkit", ("who", "item")),
    Verb("take", "забрать, отнять", fx.Take, "take heroes medkit", ("who", "item")),
    Verb("discard", "сбросить, отдать", fx.Discard, "discard hero", ("who",)),
    Verb("heal", "лечить, вылечить", fx.Heal, "heal heroes 2", ("who",), ("count",)),
    Verb("wound", "ранить", fx.Hurt, "wound all 1", ("who", "count")),
    Verb("recharge", "перезарядить", fx.Charge, "recharge heroes", ("who",)),
    Verb("drain", "разрядить", fx.Drain, "drain heroes", ("who",)),
    Verb("suspend", "отключить", _suspend, "suspend implants for 6h", (), ("who",), "always"),
    Verb("token", "жетон", fx.ReturnToken, "token hero", ("who",)),
    Verb("trophy", "трофей", fx.DrawTrophy, "trophy hero", (), ("who",)),
    Verb("add", "добавить", fx.Add, "add factions 1", ("who", "count"), ("kind",)),
    Verb("defect", "переманить", fx.Defect, "defect fighter to squad", ("who", "side")),
    Verb("miss", "пропустить", fx.MissTurn, "miss turn", (), ("who",)),
    Verb("chests", _CHESTS, fx.Scatter, "chests 2", (), ("count",), is_placed=True),
    Verb("place", "положить", _pickups, "place medkit 2", ("item",), ("count",), is_placed=True),
    *map(_stat, get_args(fx.Stat), _STATS),
)  # fmt: skip
VERBS = {verb.english: verb for verb in _ROWS}

FILLERS = {
    "suspend": ("implants", "of", "импланты"),
    "miss": ("a", "next", "turn", "следующий", "ход"),
    "discard": ("item", "предмет"),
    "defect": ("to", "в", "к"),
}
"""The words that make a verb's phrase read well, and say nothing."""

OPENINGS = {
    "suspend": ("suspend implants", "отключить импланты"),
    "miss": ("miss turn", "пропустить ход"),
    "discard": ("discard item", "отдать предмет"),
    "chests": ("chests", "ящики"),
}
"""How the chooser names a verb and begins its phrase, where the verb alone is not enough."""

CHOSEN = {"ally": fx.ALLY, "fighter": fx.FIGHTER}
"""Words for one figure. They give way to a pack's own hero or side of the same name."""

WHOM = {
    "all": ("всех", "всем"),
    "heroes": ("героев", "героям"),
    "factions": ("фракции", "фракциям"),
    "leaders": ("главарей", "главарям"),
    "own": ("своих", "своим"),
    "enemies": ("врагов", "врагам"),
    "self": ("себя", "себе"),
    "hero": ("героя", "герою"),
    "enemy": ("врага", "врагу"),
    "ally": ("своего", "своему"),
    "fighter": ("бойца", "бойцу"),
}
"""The Russian that the chooser writes for whom: after a verb in `DIRECT`, and after any other."""
DIRECT = ("heal", "wound", "recharge", "drain", "defect")

SPELLINGS = {verb.english: verb.russian for verb in _ROWS} | {
    "armour": "armor, броня",
    "open": "открыть",
    "for": "на",
    "if": "если",
    "faction": "фракция",
    "shops": "магазины",
    "hatches": "люки",
    "transport": "транспорт",
    "factions": "фракции, фракциям, фракций",
    "leaders": "главари, главарям, главарей",
    "own": "свои, своим, своих",
    "enemies": "враги, врагам, врагов",
    "self": "себе, себя",
    "hero": "герой, герою, героя",
    "enemy": "враг, врагу, врага",
    "ally": "свой, своему, своего",
    "fighter": "боец, бойцу, бойца",
}
