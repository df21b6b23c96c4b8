"""A QR code on the screen."""

import segno
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture

from companion.ui.widgets.layout import Unstyled
from companion.ui.widgets.metrics import fit

_LARGEST_DP = 360  # one that can be read from across the table is caught by the wrong phone
_DARK, _LIGHT = b"\0\0\0\xff", b"\xff\xff\xff\xff"


class QrCode(Unstyled):
    """Black on white in any theme, with a whole number of pixels to each square."""

    def __init__(self, text: str) -> None:
        super().__init__()
        rows = [list(row) for row in segno.make_qr(text).matrix_iter()]
        self._pixels = b"".join(_DARK if dark else _LIGHT for row in rows[::-1] for dark in row)
        self._squares = len(rows)
        texture = Texture.create(size=(len(rows), len(rows)), colorfmt="rgba")
        texture.mag_filter = "nearest"
        texture.add_reload_observer(self._fill)  # Android drops textures while the app is away
        self._fill(texture)
        with self.canvas:
            Color(1, 1, 1)
            self._picture = Rectangle(texture=texture, size=(0, 0))
        self.bind(pos=self._place, size=self._place)

    def _fill(self, texture: Texture) -> None:
        texture.blit_buffer(self._pixels, colorfmt="rgba")

    def _place(self, *_: object) -> None:
        side = min(*self.size, fit.dp(_LARGEST_DP)) // self._squares * self._squares
        self._picture.size = side, side
        self._picture.pos = (
            round(self.x + (self.width - side) / 2),
            round(self.y + (self.height - side) / 2),
        )
