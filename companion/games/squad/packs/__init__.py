"""Packs for Katie's Squad."""

from companion.engine.packs.reading import Format
from companion.games.squad.packs.customs import CUSTOMS
from companion.games.squad.packs.forms import FORMS, RUSSIAN
from companion.games.squad.packs.reader import read
from companion.games.squad.packs.review import review
from companion.games.squad.rules.clock import PIECE
from companion.games.squad.rules.content import tokens_of

FORMAT = Format(
    FORMS, RUSSIAN, read, review, tokens=lambda pack: (PIECE, *tokens_of(pack)), customs=CUSTOMS
)
read_pack = FORMAT.load
