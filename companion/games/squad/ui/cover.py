"""The cover of Katie's Squad on the home screen."""

from PIL.Image import Image

from companion.engine.text.language import Language
from companion.media.theme import Palette
from companion.ui.app.game_parts import Cover


class SquadCover:
    """The game's title, tagline, poster and colours."""

    palette = Palette()

    def title(self, t: Language) -> str:
        return t("Katie's Squad")

    def tagline(self, t: Language) -> str:
        return t("You play. It keeps the clock, the cards and the score.")

    def draw(self) -> Image:
        from companion.games.squad.art.poster import draw_poster

        return draw_poster((256, 288))


COVER: Cover = SquadCover()
