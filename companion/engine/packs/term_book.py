"""The phrasebook of a house rule's cell. Its verbs are the words of that column's grammar."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from companion.engine.errors import UserError
from companion.engine.packs.phrases import Blank, Phrase, Script, Value, Wording
from companion.engine.packs.terms import Grammar, Word
from companion.engine.rules.house_rules import Term
from companion.engine.text.language import Language, capitalised

_NOT = "not"
_MOST_NUMBERS = 24


class SlotWords(NamedTuple):
    """What a slot is called, and what leaving it out means."""

    title: str
    unsaid: str = ""


@dataclass
class TermBook:
    """What a column of house rules can say. The game words its terms, values and slots."""

    t: Language
    column: str
    make_grammars: Callable[[], Mapping[str, Grammar]]
    describe: Callable[[Term], str]
    name: Callable[[Value], str]
    slots: Mapping[str, SlotWords]
    check_terms: Callable[[tuple[Term, ...]], None] = lambda _: None

    @cached_property
    def verbs(self) -> dict[str, Wording]:
        return {key: self._wording(word) for key, word in self._grammar.words.items()}

    def read(self, cell: str) -> Script:
        return tuple(map(self._phrase, self._grammar.parse(cell)))

    def write(self, script: Script) -> str:
        return "; ".join(self._written(self._term(phrase)) for phrase in script)

    def check(self, cell: str) -> None:
        self.check_terms(self._grammar.parse(cell))

    def say(self, phrase: Phrase) -> str:
        t = self.t
        try:
            said = self.describe(self._term(phrase))
        except KeyError:  # it names something that a fault has kept out of the pack's content
            return self.write((phrase,))
        leads = {"when": t("When {event}", event=said), "if": t("If {condition}", condition=said)}
        return leads.get(self.column, said)

    @cached_property
    def _grammar(self) -> Grammar:
        return self.make_grammars()[self.column]

    def _wording(self, word: Word) -> Wording:
        t = self.t
        blanks = {slot: self._blank(slot, is_needed=slot in word.needs) for slot in word.slots}
        if self._grammar.may_negate:
            options: dict[Value | None, str] = {None: t("It is so"), _NOT: t("It is not so")}
            blanks[_NOT] = Blank(t("Condition"), options, is_asked=False)
        title = word.russian.partition(",")[0] if t.code == "ru" else word.id
        return Wording(capitalised(title), blanks)

    def _blank(self, slot: str, *, is_needed: bool) -> Blank:
        known, (title, unsaid) = self._grammar.slots[slot], self.slots[slot]

        def label(value: Value) -> str:
            return capitalised(self.name(value))

        numbers = known if isinstance(known, range) and len(known) > _MOST_NUMBERS else range(0)
        options: dict[Value | None, str] = {} if is_needed else {None: unsaid}
        for value in numbers[:_MOST_NUMBERS] or known:
            if is_needed or label(value) != unsaid:
                options[value] = label(value)
        return Blank(title, options, numbers=numbers, label=label)

    def _phrase(self, term: Term) -> Phrase:
        values = dict(zip(self._grammar.words[term.word].slots, term.values, strict=True))
        values[_NOT] = _NOT if term.is_negated else None
        return Phrase(term.word, {slot: it for slot, it in values.items() if it is not None})

    def _term(self, phrase: Phrase) -> Term:
        values = tuple(map(phrase.values.get, self._grammar.words[phrase.verb].slots))
        return Term(phrase.verb, values, _NOT in phrase.values)

    def _written(self, term: Term) -> str:
        """Write a term. In Russian, a Latin id gives way to its name, unless that is misread."""
        grammar, language = self._grammar, self.t.code
        text = grammar.write([term], language)
        if language != "ru" or not re.search("[a-z]", text):
            return text
        ids = set(re.findall(r"[a-z]\S*", text))
        names = tuple(self.name(it) if it and it in ids else it for it in term.values)
        by_name = grammar.write([replace(term, values=names)], language)
        with suppress(UserError):
            if grammar.parse(by_name) == (term,):
                return by_name
        return text
