"""Goals and effects in a designer's plain words, put into the forms that a pack's cells take.

A phrase is understood whole or not at all, since one more word may be a condition.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from companion.games.squad.packs.customs.names import Index, Names
from companion.games.squad.packs.effects import LONGEST_CELL

_NUMERALS = {
    word: str(number)
    for number, words in enumerate(
        (
            "one один одну одно одного",
            "two два две двух двоих",
            "three три трех троих",
            "four четыре четырех четверых",
            "five пять пяти пятерых",
            "six шесть шести шестерых",
            "seven семь",
            "eight восемь",
            "nine девять",
            "ten десять",
        ),
        1,
    )
    for word in words.split()
}
_N = r"(?P<n>[1-9][0-9]{0,2})"
_SIGNED = r"(?P<n>[+-] ?[1-9][0-9]{0,2})"
_YOU = r"(?:you |вы )?"
_GAIN = rf"(?:{_YOU}(?:gain|get|take|receive|worth|получите|получаете|возьмите|дает|стоит) )?"
_LOSE = rf"(?:{_YOU}(?:lose|теряете|потеряйте|минус) |-)"
_POINTS = r" ?(?:xp|exp|pts?|points?|experience(?: points?)?|(?:очк\w+|оч)(?: опыта)?|опыта?)"
_LIVES = r" ?(?:hp|lives|life|health|hit points?|жизн\w+|хп|здоровья)"
_MEND = r"(?:heals?|restores?|regain|recover|(?:вы)?лечит\w*|восстанавливает\w*|восстановите)"
_STATS = {
    "accuracy": r"accuracy|to hit|aim|точност\w+|меткост\w+",
    "steps": r"steps?|move|movement|шаг(?:а|и|ов|ам|у)?",
    "armour": r"armou?r|брон[яие]",
    "damage": r"damage|dmg|урон[ау]?",
    "strength": r"strength|str|сил[аые]",
    "speed": r"speed|скорост[ьи]",
    "intellect": r"intellect|intelligence|int|интеллект[ау]?",
}
_DEEDS = {
    "experience +{n}": rf"{_GAIN}\+?{_N}{_POINTS}",
    "experience -{n}": rf"{_LOSE}{_N}{_POINTS}",
    "heal {who} {n}": rf"(?:{_YOU}{_MEND} \+?|\+){_N}{_LIVES}|{_MEND} (?P<m>[1-9])",
    "heal {who}": r"full heal|heals? fully|restores? all lives|лечит полностью|полное лечение",
    "wound {who} {n}": rf"{_LOSE}{_N}{_LIVES}"
    rf"|{_YOU}(?:take|suffer) (?P<m>[1-9]) (?:damage|wounds?)",
    "recharge {who}": r"recharges? (?:a |your )?skills?|(?:пере)?заряжает навыки?",
    "miss turn": rf"{_YOU}(?:miss|skip|lose) (?:a|your|your next) turn"
    r"|пропу(?:стите|скаете|ск) (?:следующий )?хода?",
}
_LABELS = {
    "implant": "implant|cyberware|имплант|имплантат",
    "armour": "armou?r|броня",
    "ammo": "ammo|ammunition|патроны|боеприпасы",
    "supply": "consumable|single use|one use|1 use|расходник|одноразов..",
    "grey": "(?:gr[ae]y|серый|серое|серая)(?: class| grade| класс)?",
    "green": "(?:green|зеленый|зеленое|зеленая)(?: class| grade| класс)?",
    "blue": "(?:blue|синий|синее|синяя)(?: class| grade| класс)?",
    "": "valuables?|trap|ценность|ловушка|nothing|empty(?: chest)?|no effect"
    "|ничего|пусто|пустой сундук",
}
_GRADES = ("grey", "green", "blue")
_MOST_GIVEN = 9
_DEADLINE = re.compile(
    r" (?:(?:by|before) (?:midnight|day \d+)|до полуночи|до дня \d+"
    r"|(?:within|за) (?:\d+ ?(?:h|hours?|days?|ч|час\w*|дн\w+|суток)|a day|сутки))$"
)
_KILL = r"(?:kill|defeat|eliminate|take (?:out|down)|уб(?:ить|ейте)|уничтож\w+|устранит[ье]+)"
_FOES = r"(?:fighters?|members?|enem(?:y|ies)|figures?|бойц\w+|враг\w*|противник\w*|член\w*)"
_OPEN = r"(?:open|loot|(?:от|вс)кр(?:ыть|ойте))"
_REACH = (
    r"(?:reach|visit|(?:go|get|return|report|report back) to"
    r"|(?:дойти|дойдите|добраться|доберитесь) до|(?:прийти|вернуться|вернитесь) (?:в|на))"
)


class Meaning(NamedTuple):
    """What a phrase says: `deeds` that happen once, and `changes` to whoever wears the thing.

    It may also name the `kind` of thing and its `grade`.
    """

    deeds: list[str]
    changes: list[str]
    kind: str = ""
    grade: str = ""

    @property
    def outright(self) -> str:
        """The effect, if the phrase tells of nothing but what happens."""
        return "" if self.changes or self.kind or self.grade else "; ".join(self.deeds)


def meaning_of(phrase: str, who: str, items: Index | None = None) -> Meaning | None:
    """Read a phrase such as `implant, +2 steps`, which acts on `who` and may give them `items`."""
    if len(phrase) > LONGEST_CELL:
        return None
    if items and (gifts := gifts_in(phrase, who, items)):
        return Meaning(gifts, [])
    meaning = Meaning([], [])
    for part in re.split(r"[,;:!\n]|\.(?: |$)| (?:and|и|\+) ", phrase):
        text = _simplified(part)
        label = next((it for it, words in _LABELS.items() if re.fullmatch(words, text)), None)
        if deeds := [*_deeds(text, who)] or (items and gifts_in(part, who, items)):
            meaning.deeds.extend(deeds)
        elif change := next(_changes(text), None):
            meaning.changes.append(change)
        elif label in _GRADES:
            meaning = meaning._replace(grade=label)
        elif label:
            meaning = meaning._replace(kind=label)
        elif text and label is None:
            return None
    return meaning


def goal_of(phrase: str, names: Names) -> str | None:
    """Read a goal such as `Kill three of the Moths by midnight`."""
    if len(phrase) > LONGEST_CELL:
        return None
    text = _simplified(phrase)
    deadline = found[0] if (found := _DEADLINE.search(text)) else ""
    goal = next(_goals(text.removesuffix(deadline), names), None)
    return goal and goal + deadline


def _simplified(phrase: str) -> str:
    words = re.sub("[−–—]", "-", phrase.lower().replace("ё", "е")).strip(" .!\n").split()
    return " ".join(_NUMERALS.get(word, word) for word in words)


def _deeds(text: str, who: str) -> Iterator[str]:
    text = re.sub(r"\ban? (?=life|point|wound)", "1 ", text)
    for form, pattern in _DEEDS.items():
        if found := re.fullmatch(pattern, text):
            yield form.format(who=who, n=next(filter(None, found.groups()), ""))


def _changes(text: str) -> Iterator[str]:
    for stat, words in _STATS.items():
        amount = _SIGNED + " ?%?" * (stat == "accuracy")
        for pattern in (rf"(?:{words}) {amount}", rf"{amount} (?:to |к )?(?:{words})"):
            if found := re.fullmatch(pattern, text):
                yield f"{stat} self {found['n'].replace(' ', '')}"


def gifts_in(phrase: str, who: str, items: Index) -> list[str]:
    """Read an item's name, with any count before or after it."""
    if re.search(r"^\s*[-−–—]|[?/]", phrase):
        return []
    if item := items.find(phrase):
        return [f"give {who} {item}"]
    text = _simplified(phrase)
    counted = (rf"(?:{_N} ?[x×х]? )?(?P<item>.+)", rf"(?P<item>.+) [x×х] ?{_N}")
    for found in filter(None, (re.fullmatch(_GAIN + it, text) for it in counted)):
        if (count := int(found["n"] or 1)) <= _MOST_GIVEN and (item := items.find(found["item"])):
            return [f"give {who} {item}"] * count
    return []


def _goals(text: str, names: Names) -> Iterator[str]:
    if found := re.fullmatch(rf"{_KILL} (?:any )?{_N} (?:люб\w+ )?{_FOES}", text):
        yield f"kill {found['n']}"
    whose = rf"(?:{_FOES} )?(?:of |from |из )?(?:фракции |банды )?(?P<side>.+?)(?: {_FOES})?"
    found = re.fullmatch(rf"{_KILL} {_N} {whose}", text)
    if found and (side := names.sides.find(found["side"])):
        yield f"kill {found['n']} {side}"
    found = re.fullmatch(rf"(?:wipe out|{_KILL} (?:all|всех)) {whose}", text)
    if found and (side := names.sides.find(found["side"])):
        yield f"out {side}"
    if (found := re.fullmatch(rf"{_KILL} (.+)", text)) and (leader := names.leaders.find(found[1])):
        yield f"dead {leader}"
    if found := re.fullmatch(rf"{_OPEN} (?:{_N} (?:chests?|сундук\w*)|a chest|сундук)", text):
        yield f"open {found['n'] or 1} chests"
    if (found := re.fullmatch(rf"{_REACH} (.+)", text)) and (place := names.places.find(found[1])):
        yield f"reach {place}"
