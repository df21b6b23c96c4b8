"""A picture that keeps its place and size, whatever is laid over it."""

from kivy.input import MotionEvent
from kivy.uix.widget import Widget

from companion.ui.widgets.boxes import Column
from companion.ui.widgets.layout import Arrangement, measure
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin


class Layers(Arrangement):
    """A `picture` with `notices` over it, and perhaps a `dock` under it and a `rail` beside it.

    The dock is given `dock_height`. If it needs more, it covers the foot of the picture. Notices
    lie along the picture's top edge or its bottom one. No touch gets through either to the picture.
    """

    def __init__(self, picture: Widget, dock_height: float = 0, rail: Widget | None = None) -> None:
        super().__init__()
        self._picture, self._rail, self._dock_height = picture, rail, dock_height
        self.dock = Column(fill=skin.ground, least=dock_height)
        self.notices = Column(spacing=0)
        self._are_notices_on_top = True
        self.hold(picture, rail, self.notices, self.dock)

    def keep_clear(self, y: float) -> None:
        """Put the notices along the edge that is further from this height on the screen."""
        if self._are_notices_on_top != (is_low := y < self._picture.center_y):
            self._are_notices_on_top = is_low
            self.unsettle()

    def measure_children(self) -> None:
        if self._rail:
            measure(self._rail)
        measure(self.dock, self.width)
        measure(self.notices, self._picture_width())

    def place_children(self) -> None:
        gap, top = fit.dp(6) if self._dock_height else 0, self.y + self.height
        foot = self.y + self._dock_height + gap
        self._picture.pos, self._picture.size = (self.x, foot), (self._picture_width(), top - foot)
        self.dock.pos = self.x, self.y
        low, high = self.y + self.dock.height + gap, top - self.notices.height
        self.notices.pos = self.x, high if self._are_notices_on_top else min(low, high)
        if self._rail:
            self._rail.pos = self.x + self.width - self._rail.width, top - self._rail.height

    def on_touch_down(self, touch: MotionEvent) -> bool:
        for layer in (self.dock, self.notices):
            if layer.height and layer.collide_point(*touch.pos):
                layer.dispatch("on_touch_down", touch)
                return True
        return bool(super().on_touch_down(touch))

    def _picture_width(self) -> float:
        return float(self.width - (self._rail.width + fit.sizes.gap if self._rail else 0))
