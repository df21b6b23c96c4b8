"""The 24-hour dial: the hour, the trader's arc, and a mark for each effect's end and reminder."""

import math
from functools import cache, lru_cache

from kivy.clock import Clock
from kivy.graphics import (
    Canvas,
    Color,
    PopMatrix,
    PushMatrix,
    Rectangle,
    Rotate,
    SmoothLine,
    SmoothTriangle,
)
from kivy.graphics.texture import Texture

from companion.engine.text.language import Language, o_clock
from companion.games.squad.art.screen_dial import (
    HOURS,
    RING_INNER,
    RING_OUTER,
    TRACK,
    draw_glow,
    draw_ring,
)
from companion.games.squad.rules.view import View
from companion.games.squad.ui.clock_hand import ClockHand
from companion.media import theme
from companion.ui.widgets.boxes import Column, Slot
from companion.ui.widgets.brush import Brush
from companion.ui.widgets.buttons import Action, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pictures import lettering, texture_of
from companion.ui.widgets.text import Icon, Text, caption

_RING = (RING_INNER + RING_OUTER) / 2
_FACE = RING_INNER - 0.03
_CRAMPED, _BESIDE_MAP, _ALONE = 144, 190, 240
"""The dial's widths in dp, which leave room under it for the goal and the countdowns."""


@lru_cache(maxsize=2)
def _ring(pixels: int) -> Texture:
    return texture_of(draw_ring(pixels))


@cache
def _glow() -> Texture:
    return texture_of(draw_glow())


class Dial(Tile):
    """The dial's widget. A frame of the hand's sweep only sets an angle, a tint and a number."""

    def __init__(self, t: Language, hand: ClockHand, correct: Action, *, small: bool) -> None:
        is_cramped = fit.compact and not fit.portrait
        self._t, self._hand, self._has_sky = t, hand, not (is_cramped or (small and fit.compact))
        self._view: View | None = None
        self._sky = Slot()
        size = "giant" if fit.portrait and not small else "title"
        self._time = Text("", size, bold=True, snug=True, toned=False)
        self._day = caption("", theme.INK, snug=True, toned=False)
        self._time.pos_hint = self._day.pos_hint = {"center_x": 0.5}
        super().__init__(tap=correct, hold=correct, fill=theme.CLEAR, grow=True)
        self.size_hint_y = None
        if not fit.portrait:
            self.size_hint_x, self.pos_hint = None, {"center_x": 0.5}
            self.width = fit.dp(_CRAMPED if is_cramped else _BESIDE_MAP if small else _ALONE)
        self._brush = Brush(lambda: self.width / 2)
        with self.canvas:
            Color(1, 1, 1)
            self._plate, self.tint, self._face = Rectangle(), Color(), Rectangle(texture=_glow())
        self._marks, self._pointer = Canvas(), Canvas()
        self.canvas.add(self._marks)
        self.canvas.add(self._pointer)
        self.hold(Column(self._sky, self._time, self._day, spacing=0))
        self.turn, self._number = Rotate(), Rectangle()
        self._redraw = Clock.create_trigger(self._draw, -1)
        self.bind(pos=self._redraw, size=self._redraw)
        hand.followers.append(self._follow_hand)

    def on_width(self, _: object, width: float) -> None:
        self.height = width

    def show(self, view: View) -> None:
        before, self._view = self._view, view
        self._time.text = o_clock(view.hour)
        self._day.text = self._t("Day {day}", day=view.day).upper()
        if self._has_sky:
            is_day = 6 <= view.hour < 19
            self._sky.show(is_day, lambda: _sun_or_moon(is_day))
        if before is None or _coming(before) != _coming(view):
            self._draw_marks()

    def _at(self, hour: float, reach: float) -> tuple[float, float]:
        angle, radius = hour / HOURS * math.tau, self.width / 2 * reach
        return self.center_x + radius * math.sin(angle), self.center_y + radius * math.cos(angle)

    def _draw(self, _: float) -> None:
        if self.width < fit.dp(110):
            return
        self._plate.texture, across = _ring(round(self.width)), self.width * _FACE
        self._plate.pos, self._plate.size = self.pos, self.size
        self._face.pos = self.center_x - across / 2, self.center_y - across / 2
        self._face.size = across, across
        self._draw_marks()
        self._draw_hand()
        self._follow_hand()

    def _draw_marks(self) -> None:
        if (view := self._view) is None:
            return
        self._marks.clear()
        with self._marks:
            if view.trader:
                self._draw_arc(view.hour, view.trader.hours_left)
            for countdown in view.countdowns:
                if countdown.hours_left < HOURS:
                    at = self._at(view.hour + countdown.hours_left, TRACK)
                    self._brush.disc(at, 0.052, theme.PANEL)
                    self._brush.disc(at, 0.038, theme.EFFECT)
            ends = {view.time + each.hours_left for each in view.countdowns}
            for due in {each.due for each in view.reminders if each.due - view.time <= HOURS}:
                at = self._at(due + (0.45 if due in ends or not due % HOURS else 0), TRACK + 0.005)
                self._brush.disc(at, 0.075, theme.PANEL)
                self._brush.icon(at, "bell", 0.135, theme.WARNING)

    def _draw_arc(self, hour: int, hours: int) -> None:
        """Draw the arc of the trader's stay, with a gap for midnight's red triangle."""
        Color(*theme.GOLD)
        end = hour + hours
        for start, stop in ((max(hour, 0.5), min(end, HOURS - 0.5)), (HOURS + 0.5, end)):
            if start < stop:
                steps = math.ceil((stop - start) * 3)
                path = (
                    self._at(start + (stop - start) * n / steps, TRACK) for n in range(steps + 1)
                )
                SmoothLine(
                    points=[each for point in path for each in point], width=self.width / 130
                )

    def _draw_hand(self) -> None:
        """Draw the hand at midnight, to be turned from there. Its number stays upright."""
        self._pointer.clear()
        with self._pointer:
            PushMatrix()
            self.turn = Rotate(origin=self.center)
            for size, colour in (
                (0.17, theme.INK.faded(0.2)),
                (0.135, theme.GROUND),
                (0.112, theme.INK),
            ):
                self._brush.disc(self._at(0, _RING), size, colour)
            corners = self._at(-0.3, 0.68), self._at(0.3, 0.68), self._at(0, 0.58)
            SmoothTriangle(points=[each for corner in corners for each in corner])
            PopMatrix()
            Color(*theme.GROUND)
            self._number = Rectangle()

    def _follow_hand(self) -> None:
        hour = self._hand.time % HOURS
        self.tint.rgba, self.turn.angle = theme.sky(hour), -360 * hour / HOURS
        number = lettering(str(round(hour) % HOURS), round(self.width * 0.062), "Roboto")
        x, y = self._at(hour, _RING)
        self._number.texture, self._number.size = number, number.size
        self._number.pos = round(x - number.width / 2), round(y - number.height / 2)


def _coming(view: View) -> object:
    return view.time, view.trader, view.countdowns, view.reminders


def _sun_or_moon(is_day: bool) -> Icon:
    name, hour = ("weather_sunny", 12) if is_day else ("weather_night", 0)
    return Icon(name, theme.sky(hour).mixed(theme.INK, 0.6), 18 if fit.compact else 28, toned=False)
