"""How the table's own dice pick a row of a table, however long it is."""

from collections.abc import Sequence

from companion.engine.text.language import Language
from companion.games.squad.rules.dice import Die, dice_for


def how_to_roll(t: Language, rows: int) -> str:
    """Say which dice to roll for a table, and how to read them. With no choice, say nothing."""
    match dice_for(rows):
        case (die,):
            parts = [t("Roll a d{sides}.", sides=die.sides), odd_faces(t, die)]
        case (first, second):
            parts = [
                t("A d{sides} picks a group: {groups}.", sides=first.sides, groups=groups(t, rows)),
                odd_faces(t, first),
                t("Then a d{sides} picks the row in it.", sides=second.sides),
                odd_faces(t, second),
                t("Past row {n}, start again with the first die.", n=rows)
                if first.outcomes * second.outcomes > rows
                else "",
            ]
        case _:
            parts = [t("The app draws one by lot.")] if rows > 1 else []
    return " ".join(filter(None, parts))


def odd_faces(t: Language, die: Die) -> str:
    """Say what to make of the faces that do not speak for themselves, if a die has any."""
    if spare := [face for face in Die(die.sides).faces if face not in die.faces]:
        listed = ", ".join(str(face) for face in sorted(spare, key=lambda face: not face))
        return t("On {faces}, roll again.", faces=listed)
    return t("A 0 counts as 10.") if 0 in die.faces else ""


def groups(t: Language, rows: int) -> str:
    """List the rows that each roll of the first of two dice leads to."""
    first, second = dice_for(rows)
    size = second.outcomes
    return ", ".join(
        t("{faces} gives {rows}", faces=roll, rows=span(n * size + 1, min(rows, (n + 1) * size)))
        for n, roll in enumerate(rolls(first.outcomes))
    )


def rolls(rows: int) -> list[str]:
    """Label each row of a table: with its faces if one die picks it, and else with its number."""
    dice = dice_for(rows)
    share = dice[0].share if len(dice) == 1 else 1
    return [span(n * share + 1, (n + 1) * share) for n in range(rows)]


def table_in_a_line(t: Language, rows: Sequence[str]) -> str:
    """Word a whole table, with how to roll on it."""
    if len(rows) == 1:
        return rows[0]
    listed = ", ".join(f"{roll} {row}" for roll, row in zip(rolls(len(rows)), rows, strict=True))
    return f"{listed}. {how_to_roll(t, len(rows))}"


def span(first: int, last: int) -> str:
    return f"{first}–{last}" if last > first else str(first)
