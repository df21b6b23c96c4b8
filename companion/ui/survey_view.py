"""The camera's picture, with the grid and the tokens drawn where the camera believes they are."""

from collections.abc import Callable

from kivy.clock import Clock
from kivy.graphics import Color, Ellipse, Line, Rectangle

import vision
from companion.art import theme
from companion.ui.kit.fit import fit
from companion.ui.kit.pictures import CameraView, lettering


class SurveyView(CameraView):
    def __init__(self, place_name: Callable[[str], str]) -> None:
        super().__init__()
        self._place_name = place_name
        self._survey: vision.Survey | None = None
        self._frame_shape = 1, 1
        self._redraw = Clock.create_trigger(self._draw_again, -1)
        self.bind(pos=self._redraw, size=self._redraw, texture=self._redraw)

    def show_survey(self, frame: vision.Frame, survey: vision.Survey | None) -> None:
        self.show(frame.image)
        if survey is not self._survey:
            self._survey, self._frame_shape = survey, frame.image.shape[:2]
            self._redraw()

    def _draw_again(self, _: float) -> None:
        self.canvas.after.clear()
        if self._survey:
            with self.canvas.after:
                self._draw(self._survey, *self._frame_shape)

    def _draw(self, survey: vision.Survey, height: int, width: int) -> None:
        scale = self.norm_image_size[0] / width

        def on_screen(x: float, y: float) -> tuple[float, float]:
            x, y = min(max(x, 0), width), min(max(y, 0), height)
            return self.center_x + (x - width / 2) * scale, self.center_y - (y - height / 2) * scale

        Color(*theme.ACCENT.faded(0.45))
        for line in survey.grid:
            Line(points=[each for point in line for each in on_screen(*point)])
        for x, y in (on_screen(*spot) for spot in survey.spots.values()):
            Ellipse(pos=(x - fit.dp(2), y - fit.dp(2)), size=(fit.dp(4), fit.dp(4)))
        for token in survey.tokens:
            corners = [on_screen(*corner) for corner in token.outline]
            colour = theme.ACCENT if token.place else theme.WARNING
            Color(*colour)
            Line(points=[each for corner in corners for each in corner], close=True, width=1.4)
            text = self._place_name(token.place) if token.place else "?"
            label = lettering(text, fit.dp(9), "Roboto")
            x, y = (sum(along) / len(corners) for along in zip(*corners, strict=True))
            at = round(x - label.width / 2), round(y - label.height / 2)
            Rectangle(pos=at, size=label.size)
            Color(*theme.GROUND)
            Rectangle(texture=label, pos=at, size=label.size)
