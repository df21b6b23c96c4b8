"""The rolls for a trophy, as they are asked for and as the rulebook shows them (K35)."""

from companion.engine.text.language import Language
from companion.games.squad.rules.content import Pack
from companion.games.squad.rules.dice import dice_for
from companion.games.squad.text.dice import groups, odd_faces, span

THREE_TENS = 30
"""The author's own number of trophies, whose rolls are told most simply as tens."""


def ask_for_group(t: Language, rows: int) -> tuple[str, ...]:
    """Give the title and lines that ask for the first of two dice."""
    die = dice_for(rows)[0]
    how = t("It picks a group of trophies: {groups}.", groups=groups(t, rows))
    if rows == THREE_TENS:
        how = t("1–2 gives trophies 1–10, 3–4 gives 11–20, and 5–6 the rest.")
    return _said(t("Roll a d{sides} for the trophy", sides=die.sides), how, odd_faces(t, die))


def ask_for_row(t: Language, rows: int, passed: int) -> tuple[str, ...]:
    """Give the title and lines that ask for the last die, or the only one."""
    match dice_for(rows):
        case (die,):
            return _said(t("Roll a d{sides} for the trophy", sides=die.sides), odd_faces(t, die))
        case (_, die):
            title = t("Now roll a d{sides} for the trophy", sides=die.sides)
            if rows == THREE_TENS:
                return title, t("It picks one of those ten. A 0 is the tenth.")
            left = min(die.outcomes, rows - passed)
            past = t(
                "There is no trophy at {faces}, and then both dice are rolled again.",
                faces=span(left + 1, die.outcomes),
            )
            which = t("It picks one of trophies {rows}.", rows=span(passed + 1, passed + left))
            return _said(title, which, odd_faces(t, die), past if left < die.outcomes else "")
    return (t("Which trophy is it?"),)


def example(t: Language, pack: Pack) -> str:
    titles = [t.of(each.title) for each in pack.trophies.values()]
    match dice_for(len(titles)):
        case (die,):
            return t(
                "The d{sides} shows {face}. So you find trophy {n}: {trophy}.",
                sides=die.sides,
                face=die.share + 1,
                n=2,
                trophy=titles[1],
            )
        case (_, _) if len(titles) == THREE_TENS:
            return t(
                "The d6 shows 3, which is the second ten. The d10 shows 0, which is the tenth in "
                "it. So you find trophy 20: {trophy}.",
                trophy=titles[19],
            )
        case (first, second):
            return t(
                "The first die shows {face}, which is the second group. The second die shows 2. "
                "So you find trophy {n}: {trophy}.",
                face=first.share + 1,
                n=second.outcomes + 2,
                trophy=titles[second.outcomes + 1],
            )
    if titles:
        return t("You open a chest, and with no roll you find: {trophy}.", trophy=titles[0])
    return t("You open a chest. It counts for a task, and holds nothing.")


def _said(*lines: str) -> tuple[str, ...]:
    return tuple(filter(None, lines))
