"""Gathers what the page of Katie's Squad is drawn from."""

from collections.abc import Mapping

from PIL.Image import Image

from companion.engine.packs.files import PackFiles
from companion.engine.text.language import Language
from companion.engine.text.words import Words
from companion.web.game_page import MakePage, Visit


class SquadPage:
    """The `GamePage` of Katie's Squad."""

    def __init__(self, words: Words, files: PackFiles, t: Language) -> None:
        self._words, self._files, self._t = words, files, t

    def context(self, visit: Visit) -> Mapping[str, object]:
        return {}

    def map_picture(self) -> Image | None:
        return None


make_page: MakePage = SquadPage
