"""From a pack's files to the content that the rules take."""

from collections.abc import Collection
from dataclasses import fields
from typing import Any, Literal, get_args

from companion.packs.files import MANIFEST, PackFiles, read_toml
from companion.packs.rows import Row, by_id, read_list
from companion.packs.squad.effects import Names, parse_effects
from companion.packs.squad.fit import Home, check_fit
from companion.rules.squad import content
from companion.rules.squad.content import HEADQUARTERS, SQUAD, TRADER, Pack
from companion.rules.squad.effects import ATTRIBUTES, GROUPS, Clause
from companion.trouble import Trouble

_LISTS = ("heroes", "classes", "skills", "sides", "figures", "items", "sellers", "places", "tasks")
_TARGETS: tuple[Literal["everyone", "opener"], ...] = ("everyone", "opener")
_STORYLINES = "storylines.toml"


def read_pack(files: PackFiles) -> Pack:
    return _Reader(files).pack()


class _Reader:
    """Ids are gathered first, so that any list can speak of any other."""

    def __init__(self, files: PackFiles) -> None:
        self.files = files
        self.rows = {name: read_list(files, f"{name}.csv") for name in _LISTS}
        self.ids = {name: by_id(rows, lambda row: row) for name, rows in self.rows.items()}
        self.weapons = self.having("items", "kind", "weapon")
        self.names = Names(
            targets=[*self.ids["sides"], *self.ids["heroes"]],
            items=[
                i for i in self.ids["items"] if i not in self.having("items", "kind", "service")
            ],
            kinds=[kind for side in self.ids["sides"] for kind in self.rank_and_file(side)],
            tasks=self.ids["tasks"],
        )

    def having(self, name: str, column: str, value: str) -> list[str]:
        return [row.id() for row in self.rows[name] if row.cell(column).lower() == value]

    def rank_and_file(self, side: str) -> list[str]:
        leader = self.ids["sides"][side].cell("leader").lower()
        return [kind for kind in self.having("figures", "side", side) if kind != leader]

    def pack(self) -> Pack:
        self.check_ids()
        manifest = read_toml(self.files, MANIFEST)
        events = self.events()
        items = by_id(self.rows["items"], self.item)
        return Pack(
            name=_table(MANIFEST, manifest, "pack").text("name"),
            numbers=_numbers(_table(MANIFEST, manifest, "numbers")),
            heroes=by_id(self.rows["heroes"], self.hero),
            classes=by_id(self.rows["classes"], self.hero_class),
            skills=by_id(self.rows["skills"], self.skill),
            sides=by_id(self.rows["sides"], self.side),
            kinds=by_id(self.rows["figures"], self.kind),
            items=items,
            sellers=by_id(self.rows["sellers"], self.seller),
            trader_places=by_id(self.rows["places"], lambda row: row.text("name")),
            events=events,
            tasks=by_id(self.rows["tasks"], self.task),
            storylines=self.storylines(events),
        )

    def check_ids(self) -> None:
        for name, wanted in (("sides", SQUAD), ("sellers", HEADQUARTERS), ("sellers", TRADER)):
            if wanted not in self.ids[name]:
                raise Trouble("{file} must list '{id}'.", file=name + ".csv", id=wanted)
        for name in ("heroes", "places"):
            if not self.ids[name]:
                raise Trouble("{file} lists nothing.", file=name + ".csv")
        taken = set(GROUPS)
        for row in (*self.rows["sides"], *self.rows["heroes"], *self.rows["figures"]):
            if row.id() in taken:
                raise row.fault(Trouble("'{id}' already means something else.", id=row.id()))
            taken.add(row.id())

    def effects(self, row: Row, column: str, home: Home) -> tuple[Clause, ...]:
        with row.blamed():
            clauses = parse_effects(row.cell(column), self.names)
            check_fit(clauses, home)
        return clauses

    def hero(self, row: Row) -> content.Hero:
        weapon = row.one_of("weapon", self.weapons)
        attributes = content.Attributes(*(row.number(name, 1) for name in ATTRIBUTES))
        story = row.text("text", needed=False)
        return content.Hero(row.id(), row.text("name"), story, attributes, weapon)

    def hero_class(self, row: Row) -> content.HeroClass:
        needs = content.Attributes(*(row.number(name, empty=0) for name in ATTRIBUTES))
        skills = row.list_of("skills", self.ids["skills"])
        return content.HeroClass(row.id(), row.text("name"), needs, skills)

    def skill(self, row: Row) -> content.Skill:
        return content.Skill(row.id(), row.text("name"), self.effects(row, "effect", "hero"))

    def side(self, row: Row) -> content.Side:
        own = self.having("figures", "side", row.id())
        leader = row.one_of("leader", own) if row.cell("leader") else None
        recruits = row.list_of("recruits", self.rank_and_file(row.id()))
        if len(recruits) != 6:
            raise row.fault(Trouble("'recruits' needs six figures, one for each face of a die."))
        return content.Side(row.id(), row.text("name"), leader, recruits)

    def kind(self, row: Row) -> content.FigureKind:
        return content.FigureKind(
            id=row.id(),
            side=row.one_of("side", self.ids["sides"]),
            name=row.text("name"),
            hits=row.number("hits", 1),
            steps=row.number("steps"),
            armour=row.number("armour", empty=0),
            weapon=row.one_of("weapon", self.weapons),
            worth=row.number("worth", empty=0),
        )

    def item(self, row: Row) -> content.Item:
        kind = row.one_of("kind", get_args(content.ItemKind))
        weapon = None
        if kind == "weapon":
            strength = row.number("strength", empty=0)
            weapon = content.Weapon(row.number("accuracy"), row.number("damage", 1), strength)
        is_worn = kind in ("armour", "implant", "weapon")
        return content.Item(
            id=row.id(),
            kind=kind,
            grade=row.one_of("grade", get_args(content.Grade)),
            name=row.text("name"),
            text=row.text("text", needed=False),
            price=row.number("price", empty=0),
            clauses=self.effects(row, "effect", "worn" if is_worn else "hero"),
            weapon=weapon,
        )

    def seller(self, row: Row) -> content.Seller:
        """The trader sells blue and red goods (K14), and shops sell weapons (K17)."""
        allowed: Collection[str] = self.weapons
        if row.id() == TRADER:
            allowed = self.having("items", "grade", "blue") + self.having("items", "grade", "red")
        elif row.id() == HEADQUARTERS:
            allowed = self.ids["items"]
        return content.Seller(row.id(), row.text("name"), row.list_of("goods", allowed))

    def task(self, row: Row) -> content.Task:
        repeats = bool(row.cell("repeatable")) and row.one_of("repeatable", ("yes", "no")) == "yes"
        reward = self.effects(row, "reward", "task")
        return content.Task(row.id(), row.text("title"), row.text("text"), reward, repeats)

    def events(self) -> dict[int, content.DailyEvent]:
        events: dict[int, content.DailyEvent] = {}
        for row in read_list(self.files, "events.csv", key="number"):
            number, target = row.number("number", 1), row.one_of("target", _TARGETS)
            if number in events:
                raise row.fault(Trouble("'{id}' is listed twice.", id=number))
            clauses = self.effects(row, "effect", target)
            title, text = row.text("title"), row.text("text")
            events[number] = content.DailyEvent(number, title, text, target, clauses)
        return dict(sorted(events.items()))

    def storylines(self, events: Collection[int]) -> dict[str, content.Storyline]:
        tables = read_toml(self.files, _STORYLINES)
        if not tables:
            raise Trouble("{file} lists nothing.", file=_STORYLINES)
        return {
            name: self.storyline(name, _table(_STORYLINES, tables, name), events) for name in tables
        }

    def storyline(self, name: str, row: Row, events: Collection[int]) -> content.Storyline:
        first = _table(_STORYLINES, row.cells, "figures", f"{name}.figures")
        factions = [side for side in self.ids["sides"] if side != SQUAD]
        sides = Row(first.file, first.where, {"all": list(first.cells)}).list_of("all", factions)
        grey = [each for each in self.weapons if each in self.having("items", "grade", "grey")]
        if not (weapons := row.list_of("weapons", grey)):
            raise row.fault(Trouble("'{column}' is empty.", column="weapons"))
        left_out = row.list_of("events_left_out", [str(card) for card in events])
        return content.Storyline(
            id=name,
            name=row.text("name"),
            text=row.text("text"),
            fewest_players=row.number("fewest_players", 2),
            most_players=min(row.number("most_players", 2), 1 + len(sides)),
            figures={side: first.list_of(side, self.rank_and_file(side)) for side in sides},
            weapons=weapons,
            tasks=row.list_of("tasks", self.ids["tasks"]),
            events_left_out=tuple(map(int, left_out)),
            headquarters=row.text("headquarters", needed=False),
        )


def _table(file: str, parent: Any, key: str, where: str = "") -> Row:
    if not isinstance(table := parent.get(key), dict):
        raise Trouble("{file} has no [{table}] table.", file=file, table=where or key)
    return Row(file, where or key, table)


def _numbers(row: Row) -> content.Numbers:
    numbers = content.Numbers(*(row.number(field.name) for field in fields(content.Numbers)))
    if not 3 <= numbers.attribute_budget <= 3 * numbers.highest_at_start:
        raise row.fault(Trouble("'attribute_budget' cannot be shared among three attributes."))
    row.number("pieces_per_side", least=1)
    return numbers
