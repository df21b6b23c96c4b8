"""Cyborg War's colours, and how the home screen shows it."""

from PIL.Image import Image

from companion.engine.text.language import Language
from companion.games.cyborg.art import style
from companion.ui.app.game_parts import Cover


class CyborgCover:
    """The title, tagline, colours and poster of Cyborg War."""

    palette = style.PALETTE

    def title(self, t: Language) -> str:
        return t("Cyborg War")

    def tagline(self, t: Language) -> str:
        return t("You play. It counts the parts, the cells and the fights.")

    def draw(self) -> Image:
        from companion.games.cyborg.art.poster import draw_sunset

        return draw_sunset()


COVER: Cover = CyborgCover()
