"""A pack's lists with their ids gathered first, so that any list can speak of any other."""

from collections.abc import Collection, Iterable
from functools import cache

from companion.engine.errors import UserError
from companion.engine.packs.reading import Reading
from companion.engine.packs.rows import ListRow
from companion.games.squad.packs.effects import KnownNames, parse_effects
from companion.games.squad.packs.fit import Home, check_fit
from companion.games.squad.packs.goals import GoalNames
from companion.games.squad.rules.clock import PIECE
from companion.games.squad.rules.content import HEADQUARTERS, SQUAD, TRADER
from companion.games.squad.rules.effects import GROUPS, Add, Clause, Effect, possible

ALL = "all"
ANY_WEAPON = "any-weapon"

Ids = dict[str, None]
"""In their order, and quick to look up in a list of any length."""


class Lists:
    """Holds the rows of a pack's lists by id, and reads the cells that refer to other lists."""

    def __init__(self, reading: Reading) -> None:
        self.reading, forms = reading, reading.format.forms
        self.ids = {name: reading.by_id(name) for name, form in forms.items() if form.key == "id"}
        self._check_ids()
        self._grouped = cache(self._group)
        self.weapons = self.having("items", "kind", "weapon")
        grey = self.having("items", "grade", "grey")
        self.grey_weapons = dict.fromkeys(each for each in self.weapons if each in grey)
        self.first_weapons = tuple(self.grey_weapons or self.weapons)
        self.leaders = {
            side: leader
            for side, row in self.ids["sides"].items()
            if (leader := row.maybe("leader", self.having("figures", "side", side)))
        }
        services, sellers = self.having("items", "kind", "service"), self.ids["sellers"]
        figures = dict.fromkeys([*self.ids["heroes"], *self.leaders.values()])
        self.names = KnownNames(
            targets=dict.fromkeys([*self.ids["sides"], *figures]),
            items=dict.fromkeys(item for item in self.ids["items"] if item not in services),
            kinds=self.ids["figures"],
            tasks=self.ids["tasks"],
            words=reading.words,
            sides=self.ids["sides"],
        )
        self.goal_names = GoalNames(
            places=dict.fromkeys([*(it for it in sellers if it != TRADER), *self.ids["places"]]),
            figures=figures,
            sides=self.ids["sides"],
            tasks=self.ids["tasks"],
            cards=self.ids["story"],
            words=reading.words,
        )

    def having(self, name: str, column: str, value: str) -> Ids:
        """Find the ids of a list's rows that have a value in a column, however it is spelt."""
        found: Ids = {}
        for spelt, ids in self._grouped(name, column).items():
            if self.reading.words.find(spelt, (value,)):
                found = found | ids if found else ids
        return found

    def rank_and_file(self, side: str) -> Ids:
        own = self.having("figures", "side", side)
        return dict.fromkeys(kind for kind in own if kind != self.leaders.get(side))

    def recruits(self, row: ListRow, text: str, side: str) -> tuple[str, ...]:
        """Read a table of reinforcements. Left empty, it is the side's rank and file."""
        known = self.rank_and_file(side)
        if self.reading.words.find(text, [*known, "no"]) == "no" and "no" not in known:
            return ()
        return row.picks(text, known) or tuple(known)

    def effects(self, row: ListRow, column: str, home: Home) -> tuple[Clause, ...]:
        with row.noting():
            clauses = parse_effects(row.cell(column), self.names)
            check_fit(clauses, home)
            for effect in possible(clauses):
                self._check_side(effect)
            return clauses
        return ()

    def _check_side(self, effect: Effect) -> None:
        match effect:
            case Add(side, _, str(kind)) if side in self.ids["sides"]:
                self.reading.words.pick(kind, self.having("figures", "side", side))

    def _group(self, name: str, column: str) -> dict[str, Ids]:
        groups: dict[str, Ids] = {}
        for key, row in self.ids[name].items():
            groups.setdefault(row.cell(column).lower(), {})[key] = None
        return groups

    def _check_ids(self) -> None:
        of_list = self.reading.of_list
        for name, wanted in (("sides", SQUAD), ("sellers", HEADQUARTERS), ("sellers", TRADER)):
            if wanted not in self.ids[name]:
                of_list(name, UserError("{file} must list '{id}'.", file=name + ".csv", id=wanted))
        for name in ("heroes", "storylines"):
            if not self.reading.rows(name):
                of_list(name, UserError("{file} lists nothing.", file=name + ".csv"))
        for lists in (("sides", "heroes", "figures"), ("sellers", "places")):
            taken = {*GROUPS, PIECE}
            for key, row in (each for name in lists for each in self.ids[name].items()):
                if key in taken:
                    row.fault(UserError("'{id}' already means something else.", id=key))
                taken.add(key)


def list_with(
    row: ListRow, column: str, known: Collection[str], keyword: str, meant: Iterable[str]
) -> tuple[str, ...]:
    """Read a list of ids, in which a keyword stands for those `meant`, unless it is an id."""
    found: list[str] = []
    for word in row.list_of(column, dict.fromkeys([*known, keyword])):
        found += [word] if word in known else meant
    return tuple(found)
