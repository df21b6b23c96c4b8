"""The phrasebook of an effect's cell. Its verbs are the rows of the table in `packs/verbs.py`."""

from collections.abc import Callable
from functools import cached_property
from inspect import signature
from typing import get_args

from companion.engine.errors import UserError
from companion.engine.packs.findings import Findings
from companion.engine.packs.phrases import Blank, Branch, Phrase, Script, Value, Wording
from companion.engine.packs.rows import ListRow
from companion.engine.text.language import capitalised, signed
from companion.games.squad.choosing.scope import Options, Scope, named
from companion.games.squad.packs.effects import (
    CHOICE,
    LARGEST_AMOUNT,
    OPENERS,
    ROLL,
    effect_of,
    read_phrases,
)
from companion.games.squad.packs.fit import Home
from companion.games.squad.packs.verbs import CHOSEN, DIRECT, OPENINGS, VERBS, WHOM, Slot, Verb
from companion.games.squad.rules import effects as fx
from companion.games.squad.text.effects import area, describe, whom

_SIGNED = range(-LARGEST_AMOUNT, LARGEST_AMOUNT + 1)
_WHOM_WORDS = {meaning: word for word, meaning in CHOSEN.items()}


class EffectBook:
    """What can be said in a cell of effects. `check_row` is for what its row asks besides."""

    def __init__(
        self,
        scope: Scope,
        home: Home,
        check_row: Callable[[Scope, list[fx.Effect]], None] = lambda *_: None,
    ) -> None:
        self._scope, self._home, self._check_row = scope, home, check_row
        self._is_used = home in ("worn", "hero", "trophy")  # by a figure, which `self` then means
        self._cause = None if self._is_used else fx.Cause("card")

    @cached_property
    def verbs(self) -> dict[str, Wording]:
        t = self._scope.t
        plain = {key: self._wording(verb) for key, verb in VERBS.items()}
        openers = {
            "squad": Wording(t("If the squad opens it"), holds="condition"),
            "faction": Wording(t("If a faction opens it"), holds="condition"),
        }
        return {
            ROLL: Wording(t("Roll a die"), holds="die"),
            CHOICE: Wording(t("The player chooses"), holds="choice"),
            **openers,
            **dict(sorted(plain.items(), key=lambda it: it[1].title)),
        }

    def read(self, cell: str) -> Script:
        return read_phrases(cell, self._scope.lists.names)

    def write(self, script: Script) -> str:
        return "; ".join(map(self._written, script))

    def check(self, cell: str) -> None:
        scope = self._scope
        row = ListRow("", "", {"effect": cell}, Findings(), scope.reading.words)
        clauses = scope.lists.effects(row, "effect", self._home)
        if row.findings:
            raise row.findings[0].problem
        if self._home != "opener" and any(it.verb in OPENERS for it in self.read(cell)):
            raise UserError("'if squad' and 'if faction' belong on a card for the opener.")
        self._check_row(scope, fx.possible(clauses))

    def say(self, phrase: Phrase) -> str:
        try:
            return describe(self._scope.names, effect_of(phrase), self._cause)
        except KeyError:  # it names something that a fault has kept out of the pack's content
            return self._written(phrase)

    def _wording(self, verb: Verb) -> Wording:
        shared = self._blanks
        blanks: dict[str, Blank] = {slot: shared[slot] for slot in verb.needs}
        for slot in verb.takes:
            blanks[slot] = self._optional(verb, slot)
        if verb.lasts != "never" and self._home != "worn":
            blanks["hours"] = shared["hours"]
        return Wording(capitalised(self._opening(verb)), blanks | {"where": shared["where"]})

    def _optional(self, verb: Verb, slot: Slot) -> Blank:
        """Make the blank for a slot that may be left out, labelled with what that would mean."""
        t, blank = self._scope.t, self._blanks[slot]
        usual = list(signature(verb.make).parameters.values())[verb.slots.index(slot)].default
        unsaid = blank.options.get(usual) or (t("All") if slot == "count" else t("Any"))
        others = {value: label for value, label in blank.options.items() if value != usual}

        def label(value: Value) -> str:
            return blank.options.get(value) or blank.label(value)

        return blank._replace(
            options={None: unsaid} | others, is_asked=slot == "count", label=label
        )

    @cached_property
    def _blanks(self) -> dict[str, Blank]:
        scope = self._scope
        t, names, known = scope.t, scope.names, scope.lists.names
        groups = ("self",) * self._is_used + (*fx.GROUPS, *CHOSEN.values(), *known.targets)
        anyone = named(groups, lambda it: whom(names, it, self._cause)) | {"self": t("Its user")}
        places = named([fx.OUTDOORS, fx.INDOORS, *known.districts], lambda it: area(names, it))
        places = {key: capitalised(name) for key, name in places.items()}
        closable = (t("Hatches"), t("Transport"), t("Shops"))
        return {
            "who": Blank(t("Whom"), anyone),
            "side": Blank(
                t("To which side"), {"own": t("Your side")} | named(known.sides, names.side)
            ),
            "count": scope.count(t("How many")),
            "amount": _change(t("By how much"), (1, 2, 3, 5, 10, 20), signed),
            "shift": _change(t("By how many hours"), (1, 2, 3, 4, 6, 12), signed),
            "percent": _change(
                t("By how much"), (10, 20, 25, 50, 75, 100), lambda n: signed(n) + "%"
            ),
            "item": Blank(t("Which item"), named(known.items, names.item)),
            "kind": Blank(t("Which figure"), named(known.kinds, names.figure)),
            "task": Blank(t("Which task"), named(known.tasks, names.task)),
            "closable": Blank(t("What"), dict(zip(get_args(fx.Closable), closable, strict=True))),
            "hours": scope.hours(t("For how long")),
            "where": Blank(t("Where"), {None: t("Anywhere")} | places, is_asked=False),
        }

    def _opening(self, verb: Verb) -> str:
        usual = verb.english, verb.russian.partition(",")[0]
        return self._scope.either(*OPENINGS.get(verb.english, usual))

    def _written(self, phrase: Phrase) -> str:
        either, outcomes = self._scope.either, [self._outcome(it) for it in phrase.branches]
        if phrase.verb == ROLL:
            faces = (dict.fromkeys((it.faces[0], it.faces[-1])) for it in phrase.branches)
            runs = ("-".join(map(str, it)) for it in faces)
            return either("roll: ", "кубик: ") + ", ".join(map("{} {}".format, runs, outcomes))
        if phrase.verb == CHOICE:
            return either(" or ", " или ").join(outcomes)
        if phrase.verb in OPENERS:
            return f"{either('if', 'если')} {self._keyword(phrase.verb)}: {outcomes[0]}"
        return self._scope.spelt(phrase, self._plain, self.read)

    def _outcome(self, branch: Branch) -> str:
        either = self._scope.either
        parts = (
            f"({self._written(it)})" if it.branches else self._written(it) for it in branch.script
        )
        return either(" and ", " и ").join(parts) or either("nothing", "ничего")

    def _plain(self, phrase: Phrase, by_name: bool) -> str:
        verb, values = VERBS[phrase.verb], phrase.values
        filled = (key for key in (*verb.slots, "where", "hours") if key in values)
        keys = sorted(filled, key=lambda key: key == "side")  # a place comes before "to the squad"
        words = (self._word(verb, key, values[key], by_name=by_name) for key in keys)
        return " ".join([self._opening(verb), *words])

    def _word(self, verb: Verb, key: str, value: Value, *, by_name: bool) -> str:
        scope, options = self._scope, self._blanks[key].options
        match key, value:
            case "hours", fx.UNTIL_MIDNIGHT:
                return scope.either("until midnight", "до полуночи")
            case "hours", int(hours):
                return scope.either("for ", "на ") + scope.span(hours)
            case "count", _:
                return str(value)
            case _, int(change):
                return f"{change:+d}" + "%" * (key == "percent")
            case "where", str(where):
                return self._place(where, by_name=by_name)
            case "who", str(who) if who in (*fx.GROUPS, *_WHOM_WORDS):
                word = _WHOM_WORDS.get(who, who)
                return (
                    WHOM[word][verb.english not in DIRECT] if by_name and scope.is_russian else word
                )
            case "closable", str(word):
                return self._keyword(word)
            case "side", "own":
                return scope.either("to own", "к своим")
        word = scope.as_word(value, options) if by_name else str(value)
        return scope.either("to ", "в ") + word if key == "side" else word

    def _place(self, where: str, *, by_name: bool) -> str:
        scope = self._scope
        if where in (fx.INDOORS, fx.OUTDOORS):
            return scope.either(where, "в помещении" if where == fx.INDOORS else "на улице")
        if not (district := scope.lists.names.districts.get(where)):
            return where
        if by_name:
            return scope.either("in ", "в районе ") + scope.t.of(district)
        return scope.either("in ", "в ") + where

    def _keyword(self, word: str) -> str:
        return self._scope.either(word, self._scope.reading.words.in_russian(word, (word,)))


def _change(title: str, sizes: tuple[int, ...], label: Callable[[int], str]) -> Blank:
    options: Options = {sign * n: label(sign * n) for sign in (1, -1) for n in sizes}
    return Blank(title, options, numbers=_SIGNED, label=label)
