"""Pictures from Pillow and frames from a camera, on the screen."""

from functools import lru_cache
from typing import Any

from kivy.clock import Clock
from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Rectangle
from kivy.graphics.texture import Texture
from kivy.uix.image import Image
from PIL.Image import Image as Drawing

from companion.engine.rules.pictures import Picture
from companion.media.pictures import ROUGH_PIXELS, SMALL_PIXELS, fitted
from companion.ui.widgets.layout import Unstyled


def texture_of(drawing: Drawing) -> Texture:
    texture = Texture.create(size=drawing.size, colorfmt="rgba")
    texture.blit_buffer(drawing.convert("RGBA").tobytes(), colorfmt="rgba")
    texture.flip_vertical()
    return texture


@lru_cache(maxsize=512)
def lettering(text: str, pixels: int, font: str) -> Texture:
    label = CoreLabel(text=text, font_size=pixels, font_name=font, bold=font == "Roboto")
    label.refresh()
    label.texture.bind()  # a label is only drawn into its texture when that is first used
    return label.texture


@lru_cache(maxsize=256)
def illustration(picture: Picture, size: tuple[int, int], *, is_round: bool = False) -> Texture:
    """Give one of a pack's pictures, fitted to so many pixels."""
    return texture_of(fitted(picture, size, is_round=is_round))


class Illustration(Unstyled):
    """One of a pack's pictures, at a fixed size.

    A large one is blurred for its first frame, so that no tap waits for it to be decoded.
    """

    def __init__(self, picture: Picture, width: float, height: float) -> None:
        size = round(width), round(height)
        amid = {"center_x": 0.5, "center_y": 0.5}
        super().__init__(
            width=size[0], height=size[1], size_hint_x=None, size_hint_y=None, pos_hint=amid
        )
        self.picture = picture
        if max(size) <= SMALL_PIXELS:
            texture = illustration(picture, size)
        else:
            width, height = (max(1, side * ROUGH_PIXELS // max(size)) for side in size)
            texture = illustration(picture, (width, height))
            Clock.schedule_once(self._sharpen)
        self._rectangle = Rectangle(texture=texture, size=size)
        self.canvas.add(Color(1, 1, 1, 1))
        self.canvas.add(self._rectangle)
        self.fbind("pos", self._follow)

    def _sharpen(self, _: float) -> None:
        if self.parent:
            self._rectangle.texture = _scene(self.picture, (round(self.width), round(self.height)))

    def _follow(self, *_: object) -> None:
        self._rectangle.pos = round(self.x), round(self.y)


@lru_cache(maxsize=8)
def _scene(picture: Picture, size: tuple[int, int]) -> Texture:
    return texture_of(fitted(picture, size))


class CameraView(Image):
    """A camera's picture, in a frame of sixteen by nine whatever the camera's shape."""

    texture: Texture

    def __init__(self, **more: Any) -> None:
        self._shown: object = None
        super().__init__(fit_mode="contain", size_hint_y=None, opacity=0, **more)

    def on_width(self, _: object, width: float) -> None:
        self.height, self._shown = round(width * 9 / 16), None

    def show(self, image: Any) -> None:
        """Show an OpenCV image (rows of blue, green and red), shrunk to what can be seen."""
        import cv2

        if image is self._shown or self.width < 16:
            return
        self._shown = image
        while image.shape[1] >= 2 * self.width:
            image = cv2.pyrDown(image)
        size = image.shape[1], image.shape[0]
        if not self.texture or tuple(self.texture.size) != size:
            self.texture = Texture.create(size=size, colorfmt="rgba")
            self.texture.flip_vertical()
        code = cv2.COLOR_GRAY2RGBA if image.ndim == 2 else cv2.COLOR_BGR2RGBA
        self.texture.blit_buffer(cv2.cvtColor(image, code).tobytes(), colorfmt="rgba")
        self.opacity = 1
        self.canvas.ask_update()
