"""The one parser of the one-cell effect form: `heal heroes 2; accuracy all -10 for 6h` (K12).

clause  = ["if" opener ":"] outcome
outcome = "roll:" faces outcome {"," faces outcome}  |  all-of {"or" all-of}
all-of  = part {"and" part}
part    = "(" outcome ")"  |  verb {word} [place] [duration]

A cell is first taken apart into phrases, which the chooser edits, and these are made into records.
"""

import re
from collections.abc import Collection, Mapping
from dataclasses import field
from typing import Literal, cast, get_args

from companion.engine.errors import UserError
from companion.engine.packs.phrases import Branch, Phrase, Script, Value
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

ROLL, CHOICE = "roll", "or"
OPENERS: tuple[Literal["squad", "faction"], ...] = ("squad", "faction")
"""With `ROLL` and `CHOICE`, these are the verbs of the phrases that hold others."""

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
    return tuple(clause for phrase in read_phrases(cell, names) for clause in _clauses(phrase))


def read_phrases(cell: str, names: KnownNames) -> Script:
    """Take a cell apart. A phrase's values go by their slots, and by `where` and `hours`."""
    if len(cell) > LONGEST_CELL:
        raise UserError("an effect can have {most} letters at most.", most=LONGEST_CELL)
    text = re.sub("[−–—]", "-", cell.lower())  # spreadsheets prettify the minus
    parts = (" ".join(part.split()) for part in re.split(r"[;\n]", text))
    return tuple(phrase for part in parts if part for phrase in _statement(part, names))


def effect_of(phrase: Phrase) -> fx.Effect:
    """Make the record that a phrase stands for."""
    ways = [(it.faces, tuple(map(effect_of, it.script))) for it in phrase.branches]
    if phrase.verb == ROLL:
        return fx.Roll(tuple(fx.Branch(faces[0], faces[-1], way) for faces, way in ways))
    if phrase.verb == CHOICE:
        return fx.Choice(tuple(way for _, way in ways))
    verb, values = VERBS[phrase.verb], dict(phrase.values)
    where = None if verb.is_placed else values.pop("where", None)
    slots = [values.pop(slot) for slot in verb.slots if slot in values]
    effect = verb.make(*slots, **values)
    return effect if where is None else fx.Within(str(where), cast(fx.FigureEffect, effect))


def _clauses(phrase: Phrase) -> list[fx.Clause]:
    if phrase.verb in OPENERS:
        return [fx.Clause(effect_of(it), phrase.verb) for it in phrase.branches[0].script]
    return [fx.Clause(effect_of(phrase))]


def _statement(text: str, names: KnownNames) -> Script:
    if not (condition := re.match(r"(?:if|если) (\w+) ?: ?", text)):
        return _outcome(text, names, 0)
    opener = names.words.pick(condition[1], OPENERS)
    return (Phrase(opener, branches=(Branch(_outcome(text[condition.end() :], names, 0)),)),)


def _outcome(text: str, names: KnownNames, depth: int) -> Script:
    if depth > DEEPEST:
        raise UserError("dice, choices and brackets can go {most} deep at most.", most=DEEPEST)
    if roll := _ROLL.match(text):
        return (_roll(text[roll.end() :], names, depth + 1),)
    if len(ways := _split(text, " (?:or|или) ")) > 1:
        branches = tuple(Branch(_outcome(way, names, depth + 1)) for way in ways)
        return (Phrase(CHOICE, branches=branches),)
    if len(parts := _split(text, " (?:and|и) ")) > 1:
        return tuple(phrase for part in parts for phrase in _outcome(part, names, depth))
    if text.startswith("("):
        if not text.endswith(")"):
            raise UserError("a bracket is not closed in '{text}'.", text=text)
        inner = text[1:-1].strip()
        is_counted_within = _ROLL.match(inner) or len(_split(inner, " (?:or|или) ")) > 1
        return _outcome(inner, names, depth + (not is_counted_within))
    return () if text in _NOTHING else (_phrase(text, names),)


def _split(text: str, separator: str) -> list[str]:
    """Split a text at the separators that stand outside all brackets."""
    parts, start = [], 0
    for found in re.finditer(separator, text):
        if text.count("(", 0, found.start()) == text.count(")", 0, found.start()):
            parts.append(text[start : found.start()])
            start = found.end()
    return [part.strip(" ,") for part in (*parts, text[start:])]


def _roll(text: str, names: KnownNames, depth: int) -> Phrase:
    branches: list[Branch] = []
    for part in _split(text, ","):
        if not (found := _BRANCH.fullmatch(part)) or found[1] > (found[2] or found[1]):
            raise unreadable(part, _ROLL_EXAMPLE)
        faces = range(int(found[1]), int(found[2] or found[1]) + 1)
        for other in branches:
            if shared := set(faces).intersection(other.faces):
                raise UserError("the die's {face} is in two branches.", face=min(shared))
        branches.append(Branch(_outcome(found[3], names, depth), faces))
    return Phrase(ROLL, branches=tuple(branches))


def _phrase(text: str, names: KnownNames) -> Phrase:
    first, _, rest = text.partition(" ")
    verb = VERBS[names.words.pick(first, VERBS)]
    rest, hours = take_duration(re.sub(r"(?<=\d) %", "%", f" {rest}"))
    rest, where = _place(rest, verb, names)
    idle = ("у", *FILLERS.get(verb.english, ()))
    words, slots = [word for word in rest.split() if word not in idle], verb.slots
    is_ill_timed = verb.lasts == ("always" if hours is None else "never")
    lacks_percent = "percent" in slots and "%" not in rest
    if is_ill_timed or lacks_percent or not len(verb.needs) <= len(words) <= len(slots):
        raise unreadable(text, verb.example)
    values: dict[str, Value] = {
        slot: _value(slot, word, names) for slot, word in zip(slots, words, strict=False)
    }
    if hours is not None:
        values["hours"] = hours
    if where is None:
        return Phrase(verb.english, values)
    if not (verb.is_placed or isinstance(effect_of(Phrase(verb.english, values)), fx.FigureEffect)):
        raise unreadable(text, verb.example)
    return Phrase(verb.english, values | {"where": where})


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
    bare = written.removeprefix("районе ")
    return None if bare == written else _district(bare, names)


def _value(slot: Slot, word: str, names: KnownNames) -> Value:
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
