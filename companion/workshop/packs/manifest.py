"""Changing the name and the numbers in a pack's pack.toml, with the rest of the file kept."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import tomlkit

from companion.engine.errors import UserError
from companion.engine.packs.files import MANIFEST, PackFiles, read_text
from companion.engine.packs.markers import with_tokens
from companion.engine.packs.reading import Format, Reading
from companion.engine.packs.rows import LARGEST_NUMBER
from companion.engine.plugins import Part
from companion.engine.rules.record import Record
from companion.engine.text.language import Language


class Key(NamedTuple):
    """Where a value stands in pack.toml."""

    table: str
    name: str


Values = Mapping[Key, int | str]

NAMES = {"en": Key("pack", "name_en"), "ru": Key("pack", "name_ru")}


class Number(Record):
    """One number of a pack, in a designer's words. Only one with a `default` may be left out."""

    key: Key
    title: str
    about: str
    least: int = 0
    most: int = LARGEST_NUMBER
    default: int | None = None


NumberGroups = Mapping[str, Sequence[Number]]
"""A game's numbers, under their headings."""

NUMBERS = Part[Callable[[Language], NumberGroups]]("packs.manifest", "numbers")


def values_of(it: Format[Any], files: PackFiles, numbers: Iterable[Number]) -> Values:
    """Read the pack's names and these numbers. One that is missing or at fault is left out."""
    manifest = Reading(it, files).toml(MANIFEST)
    name = manifest.table("pack", needed=False).text("name", needed=False)
    values: dict[Key, int | str] = {NAMES["en"]: name.en, NAMES["ru"]: name.ru}
    for number in numbers:
        table, key = manifest.table(number.key.table, needed=False), number.key.name
        if number.default is not None and not table.cell(key):
            values[number.key] = number.default
            continue
        with suppress(UserError):
            values[number.key] = table.exact_number(key, number.least, number.most)
    return values


def with_values(it: Format[Any], files: PackFiles, values: Values) -> PackFiles:
    """Give the files that change when these values are set: pack.toml, and perhaps the layout.

    Values that would leave pack.toml with a fault are refused.
    """
    document = tomlkit.parse(read_text(files, MANIFEST))
    for key, value in values.items():
        document.setdefault(key.table, {})[key.name] = value
    changed = {MANIFEST: tomlkit.dumps(document).encode()}
    reading = Reading(it, {**files, **changed})
    for fault in reading.faults:
        if fault.file == MANIFEST:
            raise fault.problem
    tokens = with_tokens(files, it.tokens(reading.content)) if reading.content else {}
    return {**changed, **tokens}
