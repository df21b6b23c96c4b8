"""What can be wrong with the words on a screen, wherever they stand."""

import re
from functools import cache
from gettext import NullTranslations

from fonticon_mdi7 import MDI7
from fontTools.ttLib import TTFont

from companion.engine.text.catalogues import translations
from companion.engine.text.language import LANGUAGES
from tests.engine.text.catalogue import russian

BLANK = re.compile(r"\{\w*(?:[:!][^{}]*)?\}")
FILE_OR_ADDRESS = re.compile(
    r"\S*(?:[A-Za-z:][/\\]|[/\\][A-Za-z])\S*|[\w.-]*\.[a-z][a-z0-9]{1,8}\b"
)
QUOTED = re.compile(r"«[^»]*»|(?<!\w)'[^']*'")
LATIN_WORD = re.compile(r"\b[A-Za-z]{2,}\b")
CYRILLIC_WORD = re.compile(r"[А-Яа-яЁё]+")
NAMES = ("Tableside", "Tasmota", "ESPHome", *LANGUAGES, *LANGUAGES.values())


class Misses(NullTranslations):
    """The last of the Russian catalogues, which notes each sentence that the others lack."""

    def __init__(self):
        super().__init__()
        self.sentences = []

    def gettext(self, message):
        self.sentences.append(message)
        return message

    def ngettext(self, one, many, n):
        self.sentences.append(one)
        return super().ngettext(one, many, n)


MISSES = Misses()
translations("ru").add_fallback(MISSES)


def catalogue_misses():
    """Since it was last asked."""
    missed, MISSES.sentences = MISSES.sentences, []
    return [f"not in ru.po: {it!r}" for it in missed if LATIN_WORD.search(BLANK.sub("", it))]


def missing_glyphs(text, font):
    lacking = sorted(set(text) - _characters(font) - {"\n"})
    return [f"no glyph: U+{ord(each):04X} in {text[:70]!r}" for each in lacking]


def untranslated(text, language, typed=(), *, with_ids=False):
    """Whatever is quoted came from a player or from a file. A pack's ids are in lower case."""
    ours = QUOTED.sub(" ", without_names(text, (*typed, *NAMES)))
    if with_ids:
        ours = re.sub(r"\b[a-z]+\b", " ", ours)
    if blank := BLANK.search(ours):
        yield f"unfilled: {blank[0]} in {text[:70]!r}"
    elif foreign := _english(ours) if language == "ru" else CYRILLIC_WORD.findall(ours):
        yield f"untranslated: {' '.join(foreign[:4])} in {text[:70]!r}"


def without_names(text, names):
    text = FILE_OR_ADDRESS.sub(" ", text)
    for name in sorted(filter(None, names), key=len, reverse=True):
        text = re.sub(rf"(?<!\w){re.escape(name)}(?!\w)", " ", text, flags=re.IGNORECASE)
    return text


@cache
def icon_name(character):
    return next(name for name, each in vars(MDI7).items() if str(each).endswith(character[-1]))


def _english(text):
    """A translation may keep a term as it is, like USB. An ordinary word needs Russian round it."""
    is_russian = CYRILLIC_WORD.search(text)
    return [
        word
        for word in LATIN_WORD.findall(text)
        if word not in _kept_terms() or (not is_russian and word.islower())
    ]


@cache
def _kept_terms():
    entries = (entry for catalogue in russian().values() for entry in catalogue.values())
    texts = (entry if isinstance(entry, str) else " ".join(entry) for entry in entries)
    return {word for text in texts for word in LATIN_WORD.findall(BLANK.sub("", text))}


@cache
def _characters(font):
    with TTFont(font, lazy=True) as opened:
        return set(map(chr, opened.getBestCmap()))
