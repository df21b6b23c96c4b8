"""Making out which of the known words was meant: in either language, by name, or misspelt."""

import difflib
import re
from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import islice
from typing import TypeVar, cast

from companion.engine.errors import UserError

Word = TypeVar("Word", bound=str)

_MOST_LISTED = 12
_MOST_GUESSES = 300
"""The most guesses in one reading.

A guess is slow in a long list, and a list that needs so many is not merely misspelt.
"""
_RUSSIAN = {
    "id": "код, идентификатор",
    "number": "№, n, no, номер, № п/п, #",
    "name": "имя, название",
    "title": "название, заголовок",
    "text": "текст, описание",
    "picture": "картинка, значок",
    "kind": "вид, тип",
    "notes": "note, comment, comments, заметки, примечание, примечания, комментарий",
    "yes": "да, true, истина, +, 1",
    "no": "нет, false, ложь, 0",
    "green": "зелёный, зелёная, зелёное",
    "red": "красный, красная, красное",
}


class NoSuchWord(UserError):
    """A word is none of those that are known. With no `guess`, it is not even like one."""

    def __init__(self, told: UserError, guess: str | None) -> None:
        super().__init__(told.sentence, **told.values)
        self.guess = guess


@lru_cache(maxsize=4096)
def plain(word: str) -> str:
    """Normalise a word, so that case, the dots of ё and the signs between words do not matter."""
    return re.sub(r"[\s_-]+", "-", word.strip().lower().replace("ё", "е"))


def language_of(text: str) -> str:
    """Tell a text's language by its letters, for a column that does not say."""
    return "ru" if re.search("[а-яА-Я]", text) else "en"


class Vocabulary:
    """The spellings by which keywords and ids are recognised.

    `others` gives each keyword's other spellings, between commas.
    """

    def __init__(self, others: Mapping[str, str] | None = None) -> None:
        self._meanings: dict[str, list[str]] = {}
        self._guesses = 0
        self._spellings = {**_RUSSIAN, **(others or {})}
        for word, spellings in (*_RUSSIAN.items(), *(others or {}).items()):
            for spelling in spellings.split(","):
                self.learn(spelling, word)

    def learn(self, spelling: str, word: str) -> None:
        """Accept one more spelling of a word."""
        if word not in (meanings := self._meanings.setdefault(plain(spelling), [])):
            meanings.append(word)

    def find(self, word: str, known: Collection[Word]) -> Word | None:
        """Give the known word that this spells, or None if it spells none or could be two."""
        spelt = plain(word)
        for same in (word.lower(), spelt, spelt.replace("-", "_")):
            if same in known:
                return cast(Word, same)
        meant = [each for each in self._meanings.get(spelt, ()) if each in known]
        return cast(Word, meant[0]) if len(meant) == 1 else None

    def in_russian(self, word: str, known: Collection[str]) -> str:
        """Give a word's first Russian spelling that reads back as it, or else the word."""
        spellings = (it.strip() for it in self._spellings.get(word, "").split(","))
        russian = (it for it in spellings if language_of(it) == "ru")
        return next((it for it in russian if self.find(it, known) == word), word)

    def guess(self, word: str, known: Collection[str], cutoff: float = 0.75) -> str | None:
        """Give the closest spelling that `find` would take, if any is close."""
        self._guesses += 1
        if self._guesses > _MOST_GUESSES:
            return None
        others = (it for it, meant in self._meanings.items() if any(m in known for m in meant))
        close = difflib.get_close_matches(plain(word)[:60], [*known, *others], 1, cutoff)
        return next((each for each in close if self.find(each, known)), None)

    def pick(self, word: str, known: Collection[Word], what: str = "") -> Word:
        """Give the known word that this spells, or raise `NoSuchWord`."""
        if (found := self.find(word, known)) is not None:
            return found
        word, guess = word[:60], self.guess(word, known)
        if guess and what:
            told = UserError(
                "no {what} '{word}'; did you mean '{guess}'?", what=what, word=word, guess=guess
            )
        elif guess:
            told = UserError("no '{word}' here; did you mean '{guess}'?", word=word, guess=guess)
        elif not known:
            told = UserError(
                "nothing in the pack fits '{word}' yet. Lists that name each other are imported "
                "together, as one workbook.",
                word=word,
            )
        else:
            listed = ", ".join(islice(known, _MOST_LISTED)) + ", …" * (len(known) > _MOST_LISTED)
            told = UserError("'{word}' is not one of: {known}.", word=word, known=listed)
        raise NoSuchWord(told, guess and self.find(guess, known))
