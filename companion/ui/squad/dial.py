"""The 24-hour dial: the hour, the trader's arc, and a mark where each effect ends."""

import math
from functools import lru_cache

from kivy.clock import Clock
from kivy.core.text import Label as CoreLabel
from kivy.graphics import Color, Ellipse, Rectangle, SmoothEllipse, SmoothLine, SmoothTriangle
from kivy.graphics.texture import Texture
from kivy.uix.widget import Widget

from companion.art import theme
from companion.art.screen_dial import HOURS, RING_INNER, RING_OUTER, draw_ring
from companion.art.theme import Colour
from companion.rules.squad.view import View
from companion.text.language import Language, o_clock
from companion.ui.kit.boxes import Column
from companion.ui.kit.buttons import Action, Tile
from companion.ui.kit.fit import fit
from companion.ui.kit.pictures import texture_of
from companion.ui.kit.text import Icon, Text, caption

_TRACK = 0.915
_RING = (RING_INNER + RING_OUTER) / 2


@lru_cache(maxsize=2)
def _ring(pixels: int) -> Texture:
    return texture_of(draw_ring(pixels))


class Dial(Tile):
    def __init__(self, t: Language, correct: Action, *, small: bool) -> None:
        self._t, self._small = t, small
        self._view: View | None = None
        self._face = Column(spacing=0)
        super().__init__(self._face, tap=correct, hold=correct, fill=theme.CLEAR, grow=True)
        self.size_hint_y = None
        self._drawing = Widget()
        self.canvas.before.add(self._drawing.canvas)
        self._redraw = Clock.create_trigger(self._draw, -1)
        self.bind(pos=self._redraw, size=self._redraw)

    def on_width(self, _: object, width: float) -> None:
        self.height = width

    def show(self, view: View) -> None:
        self._view = view
        sky = "weather_sunny" if 6 <= view.hour < 19 else "weather_night"
        self._face.hold(
            Icon(sky, theme.sky(view.hour).mixed(theme.INK, 0.6), 18 if fit.compact else 28)
            if not (self._small and fit.compact)
            else None,
            Text(
                o_clock(view.hour), "title" if self._small else "giant", bold=True, align="center"
            ),
            caption(self._t("Day {day}", day=view.day), theme.INK, align="center"),
        )
        self._redraw()

    def _at(self, hour: float, reach: float) -> tuple[float, float]:
        angle, radius = hour / HOURS * math.tau, self.width / 2 * reach
        return self.center_x + radius * math.sin(angle), self.center_y + radius * math.cos(angle)

    def _disc(self, hour: float, reach: float, size: float, colour: Colour) -> None:
        (x, y), radius = self._at(hour, reach), self.width / 2 * size
        Color(*colour)
        shape = SmoothEllipse if colour.alpha == 1 else Ellipse
        shape(pos=(x - radius, y - radius), size=(2 * radius, 2 * radius))

    def _draw(self, _: float) -> None:
        if (view := self._view) is None or self.width < fit.dp(110):
            return
        self._drawing.canvas.clear()
        with self._drawing.canvas:
            Color(1, 1, 1)
            Rectangle(texture=_ring(round(self.width)), pos=self.pos, size=self.size)
            for step in range(8):  # the face glows toward its rim, in the colour of the hour
                tint = theme.GROUND.mixed(theme.sky(view.hour), 0.5 - step * 0.045)
                self._disc(0, 0, RING_INNER - 0.03 - step * 0.012, tint)
            if view.trader:
                self._draw_arc(view.hour, view.trader.hours_left)
            for countdown in view.countdowns:
                if countdown.hours_left < HOURS:
                    self._disc(view.hour + countdown.hours_left, _TRACK, 0.052, theme.PANEL)
                    self._disc(view.hour + countdown.hours_left, _TRACK, 0.038, theme.EFFECT)
            self._draw_hand(view.hour)

    def _draw_arc(self, hour: int, hours: int) -> None:
        """It parts for the red triangle."""
        Color(*theme.TRADER)
        end = hour + hours
        for start, stop in ((max(hour, 0.5), min(end, HOURS - 0.5)), (HOURS + 0.5, end)):
            if start < stop:
                steps = math.ceil((stop - start) * 6)
                path = (
                    self._at(start + (stop - start) * n / steps, _TRACK) for n in range(steps + 1)
                )
                SmoothLine(
                    points=[each for point in path for each in point], width=self.width / 130
                )

    def _draw_hand(self, hour: int) -> None:
        for size, alpha in ((0.17, 0.1), (0.15, 0.12), (0.13, 0.16)):
            self._disc(hour, _RING, size, theme.INK.faded(alpha))
        corners = self._at(hour - 0.3, 0.68), self._at(hour + 0.3, 0.68), self._at(hour, 0.56)
        Color(*theme.INK)
        SmoothTriangle(points=[each for corner in corners for each in corner])
        self._disc(hour, _RING, 0.112, theme.INK)
        number = CoreLabel(text=str(hour), font_size=self.width * 0.062, bold=True)
        number.refresh()
        (x, y), (width, height) = self._at(hour, _RING), number.texture.size
        Color(*theme.GROUND)
        corner = round(x - width / 2), round(y - height / 2)
        Rectangle(texture=number.texture, pos=corner, size=(width, height))
