"""Which cells of a pack are put together by choosing."""

from collections.abc import Mapping

from companion.engine.packs.phrases import Phrasebook
from companion.engine.packs.reading import Reading
from companion.engine.text.language import Language


def phrasebook(
    reading: Reading, list_name: str, column: str, cells: Mapping[str, str], t: Language
) -> Phrasebook | None:
    """Give none: every cell of these packs is a text, a number or a word from a fixed set."""
    return None
