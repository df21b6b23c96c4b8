"""The picture on the home screen."""

from PIL import Image

from companion.games.squad.art.skyline import draw_skyline
from companion.media import theme
from companion.media.drawing.pen import Pen


def draw_poster(size_mm: tuple[float, float]) -> Image.Image:
    pen = Pen(size_mm, 4, theme.GROUND)
    draw_skyline(pen, (-6, -6, size_mm[0] + 6, size_mm[1] + 6))  # its frame falls outside
    return pen.picture()
