"""A language to speak in. English is written in the code, and gettext gives the others."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from companion.engine.errors import UserError
from companion.engine.rules.record import Text
from companion.engine.text.catalogues import translations

LANGUAGES = {"en": "English", "ru": "Русский"}
_ENDS = ".", "?", "!", "…", ".”", "?”", "!”", "…”"


class Language:
    """Translates a sentence and fills it in. It is called `t`: `t("Day {day}", day=2)`."""

    def __init__(self, code: str) -> None:
        if code not in LANGUAGES:
            raise UserError(
                "There is no language '{code}'; there are: {known}.",
                code=code,
                known=", ".join(LANGUAGES),
            )
        self.code = code
        self._translations = translations(code)

    def __call__(self, sentence: str, /, **values: object) -> str:
        # To gettext, the empty sentence stands for a catalogue's header.
        return sentence and _filled(self._translations.gettext(sentence), values)

    def plural(self, one: str, many: str, n: int, /, **values: object) -> str:
        return _filled(self._translations.ngettext(one, many, abs(n)), {"n": n, **values})

    def of(self, text: Text) -> str:
        return text.say(self.code)

    def explain(self, error: UserError) -> str:
        values = {
            name: self.explain(value) if isinstance(value, UserError) else value
            for name, value in error.values.items()
        }
        return self(error.sentence, **values)

    @contextmanager
    def speaking(self) -> Iterator[None]:
        """Translate any `UserError` that is raised inside."""
        try:
            yield
        except UserError as error:
            raise UserError("{problem}", problem=self.explain(error)) from None

    def hours(self, n: int) -> str:
        return self("{n} h", n=n)


def _filled(sentence: str, values: Mapping[str, object]) -> str:
    """Fill a sentence in. A value that ends one by itself, such as "Why?", gets no full stop."""
    for name, value in values.items():
        if isinstance(value, str) and value.endswith(_ENDS):
            sentence = re.sub(rf"(\{{{name}\}})\.(?!\S)", r"\1", sentence)
    return sentence.format_map(values)


def signed(number: int) -> str:
    """Write a number with its sign. The minus is a true one, as wide as the plus."""
    return f"{number:+d}".replace("-", "−")


def o_clock(hour: int) -> str:
    return f"{hour:02d}:00"


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]
