"""Packs for Cyborg War."""

from companion.engine.packs.reading import Format
from companion.games.cyborg.packs.customs import CUSTOMS
from companion.games.cyborg.packs.forms import FORMS, RUSSIAN
from companion.games.cyborg.packs.reader import read, review, row_name

FORMAT = Format(
    FORMS,
    RUSSIAN,
    read,
    review,
    tokens=lambda pack: pack.characters,
    customs=CUSTOMS,
    row_name=row_name,
)
read_pack = FORMAT.load
