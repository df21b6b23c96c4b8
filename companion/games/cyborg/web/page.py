"""Gathers what the page of Cyborg War is drawn from: a seat's, the table's or a watcher's."""

from collections.abc import Mapping
from itertools import islice

from PIL.Image import Image

from companion.engine.packs.files import PackFiles
from companion.engine.packs.photo import photo_of
from companion.engine.text.language import Language
from companion.games.cyborg.art import style
from companion.games.cyborg.art.map import draw_map
from companion.games.cyborg.screens.highlights import is_worth_retelling
from companion.games.cyborg.text.words import CyborgWords
from companion.games.cyborg.web.road_map import RoadMap
from companion.games.cyborg.web.scene import Scene
from companion.web.game_page import MakePage, Visit

_PIXELS_ACROSS = 2000
_LINES_LATELY = 4


class CyborgPage:
    """The `GamePage` of Cyborg War."""

    def __init__(self, words: CyborgWords, files: PackFiles, t: Language) -> None:
        self._words, self._files, self._t = words, files, t
        self._roads = roads = words.names.config.roads
        self._map = RoadMap(words.names, roads) if roads else None

    def context(self, visit: Visit) -> Mapping[str, object]:
        worth = islice(filter(is_worth_retelling, visit.lately()), _LINES_LATELY)
        scene = Scene(self._words, self._map, visit, [it.sentence for it in worth])
        return {
            "palette": style.PALETTE,
            "is_my_go": scene.is_wanted,
            "style": style,
            "names": self._words.names,
            "cy": scene,
        }

    def map_picture(self) -> Image | None:
        if self._roads is None:
            return None
        scale = _PIXELS_ACROSS / max(self._roads.size)
        return draw_map(self._words.names.pack, self._t, scale, photo_of(self._files))


make_page: MakePage = CyborgPage
