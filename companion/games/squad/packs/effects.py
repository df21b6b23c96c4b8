"""The one parser of the one-cell effect form: `heal heroes 2; accuracy all -10 for 6h` (K12).

clause  = ["if" opener ":"] outcome
outcome = "roll:" faces outcome {"," faces outcome}  |  all-of {"or" all-of}
all-of  = part {"and" part}
part    = "(" outcome ")"  |  verb {word} [place] [duration]
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import field
from typing import Literal, get_args

from companion.engine.errors import UserError
from companion.engine.packs.vocabulary import Vocabulary, plain
from companion.engine.rules.record import Record, Text
from companion.games.squad.packs.forms import RUSSIAN
from companion.games.squad.packs.verbs import CHOSEN, FILLERS, VERBS, Slot, Verb
from companion.games.squad.rules import effects as fx
from companion.games.squad.rules.state import DAY

LONGEST_CELL = 500
LARGEST_AMOUNT = 999
DEEPEST = 3
"""How many dice, choices and brackets may stand one inside another."""

_OPENERS: tuple[Literal["squad", "faction"], ...] = ("squad", "faction")
_ROLL = re.compile(r"(?:roll(?: a die)?|die|(?:бросить |бросьте )?кубик)\b ?:? ?")
_BRANCH = re.compile(r"([1-6])(?: ?- ?([1-6]))?(?: ?: ?| )(.+)")
_ROLL_EXAMPLE = "roll: 1-3 wound hero 2, 4-6 trophy"
_NOTHING = ("nothing", "ничего")
_SHELTERS = {
    fx.OUTDOORS: r" (?:outdoors|снаружи|на улице|под открытым небом)(?= |$)",
    fx.INDOORS: r" (?:indoors|внутри|в помещении|под крышей)(?= |$)",
}
_MIDNIGHT = r" (?:until (?:the )?(?:next )?midnight|до (?:следующей )?полуночи)(?= |$)"
_DAYS = r" (?:for|на) (?:([0-9]{1,3}) ?|a |one |одни |один )?(?:days?|сут(?:ки|ок)|день|дня|дней)\b"
_ENDING = re.compile(r"(?<=..)(?:[аяыиоеуюйьмх]|го)+$|[ое](?=[кц]$)")
"""What a Russian word may lose or change with its case: нижний and нижнем, рынок and рынке."""


class KnownNames(Record):
    """What the pack holds for an effect to speak of."""

    targets: Collection[str] = ()
    items: Collection[str] = ()
    kinds: Collection[str] = ()
    tasks: Collection[str] = ()
    words: Vocabulary = field(default_factory=lambda: Vocabulary(RUSSIAN))
    sides: Collection[str] = ()
    districts: Mapping[str, Text] = field(default_factory=dict)


def parse_effects(cell: str, names: KnownNames) -> tuple[fx.Clause, ...]:
    if len(cell) > LONGEST_CELL:
        raise UserError("an effect can have {most} letters at most.", most=LONGEST_CELL)
    text = re.sub("[−–—]", "-", cell.lower())  # spreadsheets prettify the minus
    parts = (" ".join(part.split()) for part in re.split(r"[;\n]", text))
    return tuple(clause for part in parts if part for clause in _clauses(part, names))


def _clauses(text: str, names: KnownNames) -> list[fx.Clause]:
    opener = None
    if condition := re.match(r"(?:if|если) (\w+) ?: ?", text):
        opener, text = names.words.pick(condition[1], _OPENERS), text[condition.end() :]
    return [fx.Clause(effect, opener) for effect in _outcome(text, names, 0)]


def _outcome(text: str, names: KnownNames, depth: int) -> fx.Outcome:
    if depth > DEEPEST:
        raise UserError("dice, choices and brackets can go {most} deep at most.", most=DEEPEST)
    if roll := _ROLL.match(text):
        return (_roll(text[roll.end() :], names, depth + 1),)
    if len(ways := _split(text, " (?:or|или) ")) > 1:
        return (fx.Choice(tuple(_outcome(way, names, depth + 1) for way in ways)),)
    if len(parts := _split(text, " (?:and|и) ")) > 1:
        return tuple(effect for part in parts for effect in _outcome(part, names, depth))
    if text.startswith("("):
        if not text.endswith(")"):
            raise UserError("a bracket is not closed in '{text}'.", text=text)
        inner = text[1:-1].strip()
        is_counted_within = _ROLL.match(inner) or len(_split(inner, " (?:or|или) ")) > 1
        return _outcome(inner, names, depth + (not is_counted_within))
    return () if text in _NOTHING else (_effect(text, names),)


def _split(text: str, separator: str) -> list[str]:
    """Split a text at the separators that stand outside all brackets."""
    parts, start = [], 0
    for found in re.finditer(separator, text):
        if text.count("(", 0, found.start()) == text.count(")", 0, found.start()):
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip(" ,") for part in (*parts, text[start:])]


def _roll(text: str, names: KnownNames, depth: int) -> fx.Roll:
    branches: list[fx.Branch] = []
    for part in _split(text, ","):
        if not (found := _BRANCH.fullmatch(part)) or found[1] > (found[2] or found[1]):
            raise unreadable(part, _ROLL_EXAMPLE)
        low, high = int(found[1]), int(found[2] or found[1])
        for other in branches:
            if (face := max(low, other.low)) <= min(high, other.high):
                raise UserError("the die's {face} is in two branches.", face=face)
        branches.append(fx.Branch(low, high, _outcome(found[3], names, depth)))
    return fx.Roll(tuple(branches))


def _effect(text: str, names: KnownNames) -> fx.Effect:
    first, _, rest = text.partition(" ")
    verb = VERBS[names.words.pick(first, VERBS)]
    rest, hours = take_duration(re.sub(r"(?<=\d) %", "%", f" {rest}"))
    rest, where = _place(rest, verb, names)
    idle = ("у", *FILLERS.get(verb.english, ()))
    words, slots = [word for word in rest.split() if word not in idle], verb.needs + verb.takes
    is_ill_timed = verb.lasts == ("always" if hours is None else "never")
    lacks_percent = "percent" in slots and "%" not in rest
    if is_ill_timed or lacks_percent or not len(verb.needs) <= len(words) <= len(slots):
        raise unreadable(text, verb.example)
    values = (_value(slot, word, names) for slot, word in zip(slots, words, strict=False))
    if verb.is_placed:
        return verb.make(*values, where=where)
    effect = verb.make(*values) if hours is None else verb.make(*values, hours=hours)
    if where is None:
        return effect
    if not isinstance(effect, fx.FigureEffect):
        raise unreadable(text, verb.example)
    return fx.Within(where, effect)


def unreadable(text: str, example: str) -> UserError:
    return UserError("cannot read '{text}'; write it like '{example}'.", text=text, example=example)


def _without(found: re.Match[str]) -> str:
    return found.string[: found.start()] + found.string[found.end() :]


def take_duration(text: str) -> tuple[str, int | None]:
    """Take how long an effect lasts out of its text, and give what is left and the hours."""
    text = re.sub(r"(?<=\d) ?(?:h|ч\.?|час(?:а|ов)?|hours?)(?= |$)", "h", text)
    if found := re.search(_MIDNIGHT, text):
        return _without(found), fx.UNTIL_MIDNIGHT
    if found := re.search(_DAYS, text):
        return _without(found), whole_number(found[1] or "1", least=1) * DAY
    if found := re.search(r" (?:for|на) ([+-]?\d\S*)", text):
        return _without(found), whole_number(found[1], "h", least=1)
    return text, None


def _place(text: str, verb: Verb, names: KnownNames) -> tuple[str, str | None]:
    """Take an effect's place out of its text, and give what is left and the place.

    A pack with no map has no districts, so the table is shown the designer's own words.
    """
    for shelter, phrase in _SHELTERS.items():
        if found := re.search(phrase, text):
            return _without(found), shelter
    # "переманить бойца в отряд" ends with a side, which is no place.
    before_side = r"(?= (?:to|в|к) \S+$)" if "side" in verb.needs else "$"
    if not (found := re.search(rf" ((?:in|во?) (?:the )?(.+?))( [+-]?\d+)?{before_side}", text)):
        return text, None
    number = found[3] or ""
    if district := _district(found[2] + number, names):
        return _without(found), district
    rest = text[: found.start()] + number + text[found.end() :]
    if not names.districts:
        return rest, found[1]
    if district := _district(found[2], names):
        return rest, district
    language = "en" if found[1].startswith("in") else "ru"
    known = ", ".join(name.say(language) for name in names.districts.values())
    raise UserError("'{word}' is not one of: {known}.", word=found[2], known=known)


def _district(written: str, names: KnownNames) -> str | None:
    """Find a district by its letter, or by its name in any Russian case."""

    def stems(name: str) -> list[str]:
        return [_ENDING.sub("", word) for word in plain(name).removeprefix("the-").split("-")]

    for form in (plain, stems):
        for district, name in names.districts.items():
            if written == district or form(written) in (form(name.say("en")), form(name.say("ru"))):
                return district
    return None


def _value(slot: Slot, word: str, names: KnownNames) -> str | int:
    pick = names.words.pick
    match slot:
        case "who":
            known = (*fx.GROUPS, *names.targets)
            if found := names.words.find(word, known):
                return found
            return CHOSEN[pick(word, (*known, *CHOSEN))]
        case "side":
            return pick(word, ("own", *names.sides))
        case "count":
            return whole_number(word, least=1)
        case "amount":
            return whole_number(word)
        case "shift":
            return whole_number(word, "h")
        case "percent":
            return whole_number(word, "%")
        case "item":
            return pick(word, names.items)
        case "kind":
            return pick(word, names.kinds)
        case "task":
            return pick(word, names.tasks)
        case "closable":
            closable: tuple[str, ...] = get_args(fx.Closable)
            return pick(word, closable)


def whole_number(word: str, unit: str = "", least: int = -LARGEST_AMOUNT) -> int:
    digits = word.removesuffix(unit)
    if re.fullmatch(r"[+-]?[0-9]{1,9}", digits) and least <= int(digits) <= LARGEST_AMOUNT:
        return int(digits)
    raise UserError(
        "'{word}' must be a whole number from {least} to {most}.",
        word=word,
        least=least,
        most=LARGEST_AMOUNT,
    )
