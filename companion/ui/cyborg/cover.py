"""Cyborg War's colours, and how the home screen shows it."""

from PIL.Image import Image

from companion.art.cyborg import looks
from companion.text.language import Language
from companion.ui.kit.skin import Palette

PALETTE = Palette(
    ground=looks.SOOT,
    panel=looks.SOOT.mixed(looks.EARTH, 0.6),
    raised=looks.EARTH.mixed(looks.RUST, 0.2),
    edge=looks.RUST,
    muted=looks.SAND.mixed(looks.BONE, 0.5),
    accent=looks.HAZARD,
)


class CyborgCover:
    def title(self, t: Language) -> str:
        return t("Cyborg War")

    def tagline(self, t: Language) -> str:
        return t("You play. It counts the parts, the cells and the fights.")

    def draw(self) -> Image:
        from companion.art.cyborg.poster import draw_sunset

        return draw_sunset()
