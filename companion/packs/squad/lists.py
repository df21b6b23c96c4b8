"""A pack's lists with their ids gathered first, so that any list can speak of any other."""

from companion.packs.files import PackFiles
from companion.packs.rows import Row, by_id, read_list
from companion.packs.squad.effects import Names, parse_effects
from companion.packs.squad.fit import Home, check_fit
from companion.packs.squad.goals import Cast
from companion.rules.squad.content import HEADQUARTERS, SQUAD, TRADER
from companion.rules.squad.effects import GROUPS, Clause
from companion.trouble import Trouble

_LISTS = (
    "heroes", "classes", "skills", "sides", "figures", "items", "sellers", "places", "tasks",
    "story",
)  # fmt: skip


class Lists:
    def __init__(self, files: PackFiles) -> None:
        self.files = files
        self.rows = {name: read_list(files, f"{name}.csv") for name in _LISTS}
        self.ids = {name: by_id(rows, lambda row: row) for name, rows in self.rows.items()}
        self._check_ids()
        self.weapons = self.having("items", "kind", "weapon")
        services = self.having("items", "kind", "service")
        leaders = [row.cell("leader").lower() for row in self.rows["sides"] if row.cell("leader")]
        self.names = Names(
            targets=[*self.ids["sides"], *self.ids["heroes"], *leaders],
            items=[item for item in self.ids["items"] if item not in services],
            kinds=self.ids["figures"],
            tasks=self.ids["tasks"],
        )
        self.cast = Cast(
            places=[*(each for each in self.ids["sellers"] if each != TRADER), *self.ids["places"]],
            figures=[*self.ids["heroes"], *leaders],
            sides=self.ids["sides"],
            tasks=self.ids["tasks"],
            cards=self.ids["story"],
        )

    def having(self, name: str, column: str, value: str) -> list[str]:
        return [key for key, row in self.ids[name].items() if row.cell(column).lower() == value]

    def rank_and_file(self, side: str) -> list[str]:
        leader = self.ids["sides"][side].cell("leader").lower()
        return [kind for kind in self.having("figures", "side", side) if kind != leader]

    def recruits(self, row: Row, column: str, side: str) -> tuple[str, ...]:
        recruits = row.list_of(column, self.rank_and_file(side))
        if len(recruits) != 6:
            raise row.fault(Trouble("'recruits' needs six figures, one for each face of a die."))
        return recruits

    def effects(self, row: Row, column: str, home: Home) -> tuple[Clause, ...]:
        with row.blamed():
            clauses = parse_effects(row.cell(column), self.names)
            check_fit(clauses, home)
        return clauses

    def _check_ids(self) -> None:
        for name, wanted in (("sides", SQUAD), ("sellers", HEADQUARTERS), ("sellers", TRADER)):
            if wanted not in self.ids[name]:
                raise Trouble("{file} must list '{id}'.", file=name + ".csv", id=wanted)
        for name in ("heroes", "places"):
            if not self.ids[name]:
                raise Trouble("{file} lists nothing.", file=name + ".csv")
        for lists in (("sides", "heroes", "figures"), ("sellers", "places")):
            taken = {*GROUPS, "clock"}
            for row in (row for name in lists for row in self.rows[name]):
                if row.id() in taken:
                    raise row.fault(Trouble("'{id}' already means something else.", id=row.id()))
                taken.add(row.id())
