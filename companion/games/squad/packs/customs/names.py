"""Finding the pack's things by the names that a sentence gives them, in any case or number."""

import re
from collections.abc import Callable, Collection
from functools import cached_property

from companion.engine.packs.drafts import Cells, Surroundings, stem_of, text_in
from companion.engine.packs.vocabulary import Vocabulary
from companion.games.squad.packs.effects import KnownNames
from companion.games.squad.packs.forms import RUSSIAN
from companion.games.squad.packs.goals import GoalNames
from companion.games.squad.rules.content import HEADQUARTERS, TRADER

_ENDING = re.compile(r"(?<=...)(?:[ая]ми|[ое]го|[ое]му|[ыи]ми|[оеыиая][вмх]|[аяыиоеуюйь]+|e?s|e)$")
_FLEETING = re.compile(r"(?<=..)[ое](?=[кц]$)")
_IDLE = ("the", "a", "an", "s")
_HEADQUARTERS = (
    "headquarters", "hq", "police headquarters", "police hq", "police station",
    "штаб", "управление", "полицейское управление", "управление полиции",
)  # fmt: skip


def roots_of(name: str) -> str:
    """Reduce a name to what its forms share: `Крысиного короля` and `Крысиный король`."""
    words = (word for word in stem_of(name).split("-") if word not in _IDLE)
    return "-".join(_FLEETING.sub("", _ENDING.sub("", word)) for word in words)


def is_a(pack: Surroundings, cells: Cells, column: str, *values: str) -> bool:
    return pack.words.find(text_in(cells, column), values) is not None


class Index:
    """Some ids by their names. A name that could mean two of them means neither."""

    def __init__(self, names: dict[str, str], among: Collection[str]) -> None:
        self._exact = {name: key for name, key in names.items() if key in among}
        self._loose: dict[str, set[str]] = {}
        for name, key in self._exact.items():
            self._loose.setdefault(roots_of(name), set()).add(key)

    def find(self, name: str) -> str | None:
        meant = self._loose.get(roots_of(name), set())
        return self._exact.get(stem_of(name)) or (min(meant) if len(meant) == 1 else None)


class Names:
    """What a pack's sentences can speak of."""

    def __init__(self, pack: Surroundings) -> None:
        self._pack = pack

    @cached_property
    def items(self) -> Index:
        return self._index("items", lambda it: not is_a(self._pack, it, "kind", "service"))

    @cached_property
    def prizes(self) -> Index:
        """The items that a trophy may give, which are never red (K35)."""
        pack = self._pack
        return self._index(
            "items",
            lambda it: not (is_a(pack, it, "kind", "service") or is_a(pack, it, "grade", "red")),
        )

    @cached_property
    def sides(self) -> Index:
        return self._index("sides")

    @cached_property
    def tasks(self) -> Index:
        return self._index("tasks")

    @cached_property
    def leaders(self) -> Index:
        return Index(self._pack.named("figures"), self._leaders)

    @cached_property
    def places(self) -> Index:
        names = dict.fromkeys(map(stem_of, _HEADQUARTERS), HEADQUARTERS)
        names |= self._pack.named("sellers") | self._pack.named("places")
        return Index(names, {*names.values()} - {TRADER})

    @cached_property
    def for_effects(self) -> KnownNames:
        ids = self._pack.ids
        targets = [*ids("sides"), *ids("heroes"), *self._leaders]
        return KnownNames(
            targets, ids("items"), ids("figures"), ids("tasks"), self._words, ids("sides")
        )

    @cached_property
    def for_goals(self) -> GoalNames:
        ids = self._pack.ids
        places = {*ids("sellers"), *ids("places")} - {TRADER}
        figures = [*ids("heroes"), *self._leaders]
        return GoalNames(places, figures, ids("sides"), ids("tasks"), ids("story"), self._words)

    @cached_property
    def _leaders(self) -> set[str]:
        return {text_in(it, "leader").lower() for it in self._pack.lists["sides"]} - {""}

    @cached_property
    def _words(self) -> Vocabulary:
        words = Vocabulary(RUSSIAN)
        for name in self._pack.lists:
            for spelling, key in self._pack.named(name).items():
                words.learn(spelling, key)
        return words

    def _index(self, name: str, fits: Callable[[Cells], bool] = bool) -> Index:
        among = {key for key, cells in self._pack.ids(name).items() if fits(cells)}
        return Index(self._pack.named(name), among)
