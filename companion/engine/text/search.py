"""Finding rules by number, or by words however they end, in English and Russian."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from companion.engine.text.words import Rulebook

_ENDINGS = """
    s es ed ing er ers e y ies ied ly
    а я о е ы и у ю ь й ом ем ой ей ам ям ах ях ов ев ью ами ями ия ие ии ию ий ием иям иях иями
    ый ая яя ое ее ые ую юю ым им ых их ого его ому ему ыми ими
    ть ать ять ить еть ет ит ут ют ат ят ает яет ают яют ешь ишь ал ял ил ла ли али или
"""
_FILLERS = """
    a an the of to in on at is are do does i my can how what when where who rule and or for with
    в во на и или с со у о по за из я ли как что когда где кто можно это такое правило сколько
"""
_SYNONYMS_IN_ANY_GAME = (
    "armour armor",
    "colour color",
    "defence defense",
    "win won victory",
    "кубик кость",
    "победа победить выиграть побеждает",
)
_ENDING_SET, _FILLER_SET = frozenset(_ENDINGS.split()), frozenset(_FILLERS.split())
_NUMBER = re.compile(r"(?:rule |правило )?([^\W\d])? ?0*(\d+)")
_FLEETING_VOWEL = re.compile(r"(?<=[^аеиоуыэюя])[ео](?=[клнц]$)")  # торговец, торговца
_DOUBLED = re.compile(r"([^aeiousl])\1$")  # hitting, hit
_TITLE, _TEXT, _CHAPTER, _ASIDE = 4.0, 1.0, 0.5, 0.1


def find_rules(book: Rulebook, query: str) -> list[str]:
    """List the numbers of the rules that match, best first.

    If no rule has every word, those that have the most are listed.
    """
    words = _words(query)
    if numbered := _NUMBER.fullmatch(" ".join(words)):
        letter, digits = numbered.groups()
        named = [each for each in book.rules if each[1:] == digits]
        if letter and named:
            return [each for each in named if each[0].lower() == letter] or named
        return list(dict.fromkeys(named + _by_words(book, words)))
    found = _by_words(book, tuple(word for word in words if word not in _FILLER_SET) or words)
    return sorted(found, key=lambda number: _words(book.rules[number].title) != words)


def best_sentence(book: Rulebook, text: str, query: str) -> str:
    """Pick the sentence that shows why a text of the book was found."""
    wanted = [word for word in _words(query) if word not in _FILLER_SET]
    sentences = re.split(r"(?<=[.!?])\s+", text.strip())
    return max(sentences, key=lambda each: sum(_presence(book, it, each) for it in wanted))


def _by_words(book: Rulebook, wanted: tuple[str, ...]) -> list[str]:
    scores = dict(_scores(book, wanted))
    most = max(found for found, _ in scores.values())
    best = [number for number, (found, _) in scores.items() if found == most > 0]
    return sorted(best, key=lambda number: -scores[number][1])


def _scores(book: Rulebook, wanted: tuple[str, ...]) -> Iterator[tuple[str, tuple[int, float]]]:
    """Give, for each rule, how many of the words it has, and how prominently.

    An example counts only for a word that the rule itself lacks.
    """
    for chapter in book.chapters:
        for number in chapter.rules:
            rule = book.rules[number]
            parts = (
                (_TITLE, rule.title),
                (_TEXT, rule.author),
                (_TEXT, rule.reading),
                (_TEXT, rule.house),
                (_TEXT, rule.choices),
                (_CHAPTER, chapter.title),
                *((_TITLE, entry.name) for entry in rule.entries),
            )
            aside = " ".join((rule.example, *(line for it in rule.entries for line in it.lines)))
            each = [
                sum(weight * _presence(book, word, text) for weight, text in parts)
                or _ASIDE * _presence(book, word, aside)
                for word in wanted
            ]
            yield number, (sum(map(bool, each)), sum(each))


def _presence(book: Rulebook, wanted: str, text: str) -> float:
    """Score a word in a text: 1 for any form of it, less for a synonym or a word that starts so."""
    stems = _stems(wanted)
    if not stems.isdisjoint(_stems_in(text)):
        return 1
    if not _synonyms(wanted, book.synonyms).isdisjoint(_stems_in(text)):
        return 0.6
    starts = (wanted, *(stem for stem in stems if len(stem) > 4))
    return 0.5 * (not wanted.isdigit() and any(word.startswith(starts) for word in _words(text)))


@lru_cache(maxsize=64)
def _synonyms(word: str, of_the_game: tuple[str, ...]) -> frozenset[str]:
    """Give the stems of the words that mean the same."""
    groups = map(_stems_in, _SYNONYMS_IN_ANY_GAME + of_the_game)
    return frozenset().union(*(stems for stems in groups if stems & _stems(word)))


@lru_cache(maxsize=1024)
def _words(text: str) -> tuple[str, ...]:
    plain = unicodedata.normalize("NFKC", text).casefold().replace("ё", "е")
    return tuple(re.findall(r"[^\W_]+", re.sub(r"['’]s\b", "", plain)))


@lru_cache(maxsize=1024)
def _stems_in(text: str) -> frozenset[str]:
    return frozenset().union(*map(_stems, _words(text)))


@lru_cache(maxsize=4096)
def _stems(word: str) -> frozenset[str]:
    """Give every stem that a word might have. Two forms of it share one, with no dictionary."""
    word = re.sub(r"(?<=\w{4})с[яь]$", "", word)
    stems = {word}
    for cut in range(1, 5):
        shortest = 2 if cut == 1 and not word.isascii() else 3  # бой, боя; but not use, us
        if word[-cut:] in _ENDING_SET and len(word) - cut >= shortest:
            stems.add(word[:-cut])
    if word.isascii():
        return frozenset(stems | {_DOUBLED.sub(r"\1", stem) for stem in stems - {word}})
    return frozenset(stems | {_FLEETING_VOWEL.sub("", stem) for stem in stems})
