"""The one parser of a house rule's terms: `a hero is killed`, `не ночь`, `draw rival 2`.

A term is one word from a game's table and a value for each of that word's slots, in any order.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from companion.engine.errors import UserError
from companion.engine.packs.vocabulary import Vocabulary, plain
from companion.engine.rules.house_rules import Term

LONGEST_CELL = 500
_LONGEST_TERM = 12
_NOT = ("not", "no", "isn't", "не", "нет")
_IDLE = (
    "a", "an", "the", "it", "it's", "is", "are", "when", "if", "anyone", "someone", "player",
    "когда", "если", "сейчас", "кто-то", "игрок",
)  # fmt: skip

Options = Collection[str] | range


class Word(NamedTuple):
    """A row of a table of events, conditions or effects.

    Its spellings stand between commas, the usual one first. It `needs` a value for some slots,
    and `takes` one for others.
    """

    english: str
    russian: str
    needs: tuple[str, ...] = ()
    takes: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        return self.english.partition(",")[0]

    @property
    def slots(self) -> tuple[str, ...]:
        return self.needs + self.takes

    @property
    def spellings(self) -> list[str]:
        return [plain(each) for each in f"{self.english},{self.russian}".split(",")]


class Grammar:
    """What one column may say. `slots` has the options for each kind of value.

    Its `idle` words make a term read well, and say nothing.
    """

    def __init__(
        self,
        words: Iterable[Word],
        slots: Mapping[str, Options],
        vocabulary: Vocabulary,
        *,
        may_negate: bool = False,
        is_single: bool = False,
        idle: tuple[str, ...] = (),
    ) -> None:
        self.words = {word.id: word for word in words}
        self.slots, self.may_negate, self.is_single = slots, may_negate, is_single
        self._vocabulary, self._idle = vocabulary, (*_IDLE, *idle)
        self._spelt: dict[str, list[Word]] = {}
        for word in self.words.values():
            for spelling in word.spellings:
                self._spelt.setdefault(spelling, []).append(word)

    def parse(self, cell: str) -> tuple[Term, ...]:
        """Read a cell, whose terms stand between commas, semicolons or `and`."""
        if len(cell) > LONGEST_CELL:
            raise UserError("this cell can have {most} letters at most.", most=LONGEST_CELL)
        parts = re.split(r"[,;\n]|\s(?:and|и)\s", cell.lower().replace("’", "'").rstrip(". "))
        terms = tuple(self._term(words) for part in parts if (words := part.split()))
        if self.is_single and len(terms) > 1:
            raise UserError("a rule has one event; write a second rule for the other.")
        return terms

    def write(self, terms: Iterable[Term], language: str = "en") -> str:
        """Write the cell that reads back as these terms."""
        return "; ".join(self._written(term, language == "ru") for term in terms)

    def _written(self, term: Term, in_russian: bool) -> str:
        word = self.words[term.word]
        said = ["не" if in_russian else "not"] * term.is_negated
        said.append(word.russian.partition(",")[0] if in_russian else word.id)
        for slot, value in zip(word.slots, term.values, strict=True):
            options = self.slots[slot]
            if in_russian and isinstance(value, str) and not isinstance(options, range):
                said.append(self._vocabulary.in_russian(value, options))
            elif value is not None:
                said.append(str(value))
        return " ".join(said)

    def _term(self, said: list[str]) -> Term:
        """Read a term by the first word of the table that leaves nothing of it unexplained."""
        problems = []
        for phrase, rest in _phrases(said) if len(said) <= _LONGEST_TERM else ():
            for word in self._spelt.get(plain(phrase), ()):
                try:
                    return self._filled(word, rest, " ".join(said))
                except UserError as problem:
                    problems.append(problem)
        raise problems[0] if problems else self._unknown(said)

    def _filled(self, word: Word, rest: list[str], text: str) -> Term:
        values = []
        for slot in word.slots:
            found = ((self._value(slot, it), left) for it, left in _phrases(rest))
            value, rest = next((it for it in found if it[0] is not None), (None, rest))
            values.append(value)
        rest = [each for each in rest if each not in self._idle]
        is_negated = self.may_negate and sum(each in _NOT for each in rest) == 1
        rest = [each for each in rest if not (is_negated and each in _NOT)]
        empty = [slot for slot, value in zip(word.slots, values, strict=True) if value is None]
        if rest and empty:
            self._refuse(" ".join(rest), self.slots[empty[0]])
        if rest or None in values[: len(word.needs)]:
            firsts = tuple(str(next(iter(self.slots[slot]), "…")) for slot in word.slots)
            example = self._written(Term(word.id, firsts), not text.isascii())
            raise UserError(
                "cannot read '{text}'; write it like '{example}'.", text=text, example=example
            )
        return Term(word.id, tuple(values), is_negated)

    def _value(self, slot: str, phrase: str) -> str | int | None:
        if not isinstance(options := self.slots[slot], range):
            return self._vocabulary.find(phrase, options)
        number = re.fullmatch(r"([0-9]{1,9})(?::00)?", phrase)
        return int(number[1]) if number and int(number[1]) in options else None

    def _refuse(self, phrase: str, options: Options) -> None:
        """Raise the error that says why a phrase is none of a slot's options."""
        if isinstance(options, range):
            raise UserError(
                "'{word}' must be a whole number from {least} to {most}.",
                word=phrase,
                least=options[0],
                most=options[-1],
            )
        self._vocabulary.pick(phrase, options)

    def _unknown(self, said: list[str]) -> UserError:
        text = " ".join(said)
        for each in said[:_LONGEST_TERM]:
            is_strange = each not in self._idle and plain(each) not in self._spelt
            if is_strange and (guess := self._vocabulary.guess(each, self._spelt, cutoff=0.8)):
                return UserError(
                    "no '{word}' here; did you mean '{guess}'?",
                    word=each,
                    guess=guess.replace("-", " "),
                )
        usual = (it.english if text.isascii() else it.russian for it in self.words.values())
        known = ", ".join(it.partition(",")[0] for it in usual)
        return UserError("'{word}' is not one of: {known}.", word=text[:60], known=known)


def _phrases(said: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Yield each run of neighbouring words with the words that it leaves, the longest first."""
    for length in range(len(said), 0, -1):
        for at in range(len(said) - length + 1):
            yield " ".join(said[at : at + length]), said[:at] + said[at + length :]
