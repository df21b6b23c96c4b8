"""Items, and the table of trophies."""

from typing import get_args

from companion.engine.errors import UserError
from companion.engine.packs.rows import ListRow, read_each
from companion.games.squad.packs.lists import Lists
from companion.games.squad.packs.row_checks import check_ammunition, check_trophy
from companion.games.squad.rules import content
from companion.games.squad.rules.effects import possible

_WIDEST_SPREAD = 180


def read_item(lists: Lists, row: ListRow) -> content.Item:
    kind = row.one_of("kind", get_args(content.ItemKind))
    clauses = lists.effects(
        row, "effect", "hero" if kind in ("supply", "call", "service") else "worn"
    )
    if kind in ("weapon", "grenade") and clauses:
        row.fault(UserError("a weapon has no effect: change its numbers instead."))
    if kind == "ammo":
        with row.noting():
            check_ammunition(clause.effect for clause in clauses)
    return content.Item(
        id=row.id(),
        kind=kind,
        grade=row.one_of("grade", get_args(content.Grade)),
        name=row.text("name"),
        text=row.text("text", needed=False),
        price=row.number("price", empty=0),
        clauses=clauses,
        weapon=_weapon(row, is_thrown=kind == "grenade") if kind in ("weapon", "grenade") else None,
    )


def _weapon(row: ListRow, *, is_thrown: bool) -> content.Weapon:
    """Read a weapon's numbers.

    A band that is left empty ends where the one before it does, but for the red one.
    """
    grey = row.number("grey", 1)
    green = row.number("green", grey, empty=grey)
    blue = row.number("blue", green, empty=green)
    return content.Weapon(
        accuracy=row.number("accuracy"),
        damage=row.number("damage", 1),
        strength=row.number("strength", empty=0),
        grey=grey,
        green=green,
        blue=blue,
        magazine=1 if is_thrown else row.number("magazine", empty=0),
        spread=0 if is_thrown else row.number("spread", most=_WIDEST_SPREAD, empty=0),
        fragments=_fragments(row) if is_thrown else (),
        red=row.number("red", blue, empty=0),
    )


def _fragments(row: ListRow) -> tuple[tuple[int, int], ...]:
    """Read a grenade's pattern, as offsets from the landing cell.

    It is written as rows between slashes, with the landing cell in the middle: `.x./xxx/.x.`.
    """
    rows = "".join(row.cell("fragments").lower().replace("х", "x").split()).split("/")
    signs = {(x, y): sign for y, line in enumerate(rows) for x, sign in enumerate(line)}
    is_even = any(len(line) != len(rows[0]) for line in rows) or len(signs) % 2 == 0
    if is_even or not {"x"} <= set(signs.values()) <= {"x", "."}:
        problem = UserError("write 'fragments' as rows round a middle cell, like '.x./xxx/.x.'.")
        row.fault(problem)
    middle_x, middle_y = len(rows[0]) // 2, len(rows) // 2
    return tuple((x - middle_x, y - middle_y) for (x, y), sign in signs.items() if sign == "x")


def read_trophies(lists: Lists) -> dict[int, content.Trophy]:
    """Read the trophies, and check that none is red (K35)."""

    def trophy(row: ListRow) -> content.Trophy:
        clauses = lists.effects(row, "effect", "trophy")
        with row.noting():
            check_trophy(lists, possible(clauses))
        return content.Trophy(row.exact_number("number"), row.text("title"), clauses)

    trophies = read_each(lists.reading.by_number("trophies"), trophy)
    if list(trophies) != list(range(1, len(trophies) + 1)):
        problem = UserError("trophies.csv skips a number, so the dice count its rows in order.")
        lists.reading.of_list("trophies", problem, is_fault=False)
    return trophies
