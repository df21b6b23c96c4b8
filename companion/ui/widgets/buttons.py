"""Things to tap."""

from collections.abc import Callable, Mapping
from typing import Any, Literal

from kivy.clock import Clock
from kivy.input import MotionEvent
from kivy.uix.widget import Widget

from companion.engine.rules.pictures import Emblem, icon_of
from companion.media.theme import Colour
from companion.ui.widgets.boxes import Box, Column, Grid
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pictures import Illustration
from companion.ui.widgets.skin import skin
from companion.ui.widgets.strays import strays
from companion.ui.widgets.text import Icon, Text, emblem_of

Action = Callable[[], object]
Look = Literal["plain", "main", "chosen"]

LONG_PRESS_SECONDS = 0.5


class Tile(Box):
    """A box that answers a tap, and perhaps a long press.

    It ignores a stray touch: the second of a double tap, or one that lands just as it has replaced
    another control. Only keys and steppers, which say that they `repeat`, count a double tap twice.
    `about` tells it from another tile with the same title.
    """

    def __init__(
        self,
        *children: Widget | None,
        tap: Action | None = None,
        hold: Action | None = None,
        repeats: bool = False,
        about: object = None,
        **more: Any,
    ) -> None:
        strays.expect_change()
        sizes = fit.sizes
        usual: dict[str, Any] = {
            "fill": skin.raised,
            "least": sizes.touch,
            "padding": (sizes.margin, sizes.gap / 2),
        }
        super().__init__(*children, **usual | more)
        self.tap, self.long_press, self._repeats, self._about = tap, hold, repeats, about
        self._resting = tuple(self.ground.rgba)
        self._holding = Clock.create_trigger(self._held, LONG_PRESS_SECONDS)
        self._pressed = False

    @property
    def meaning(self) -> object:
        """Identify it by its title, or else its icon or picture. A note under it may change."""
        if title := _first(self, Text) or _first(self, Icon):
            return title.text, self._about
        shown = _first(self, Illustration)
        return shown and shown.picture, self._about

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if not self.collide_point(*touch.pos) or touch.is_mouse_scrolling:
            return False
        if super().on_touch_down(touch) or strays.is_stray(self, touch, self._repeats):
            return True
        if touch.time_end > 0:  # a scroll view passes a quick tap on only once it is over
            self._tapped()
        elif not self._pressed:
            touch.grab(self)
            self._press(True)
            if self.long_press:
                self._holding()
        return True

    def on_touch_up(self, touch: MotionEvent) -> bool:
        if touch.grab_current is not self:
            return bool(super().on_touch_up(touch))
        touch.ungrab(self)
        self._holding.cancel()
        if self._pressed:
            self._press(False)
            if self.collide_point(*touch.pos):
                self._tapped()
        return True

    def _press(self, pressed: bool) -> None:
        self._pressed = pressed
        resting = Colour(*self._resting)
        self.ground.rgba = resting.mixed(skin.ink, 0.2) if pressed else resting

    def _tapped(self) -> None:
        if self.tap and self.get_root_window():  # another finger may have closed its screen
            self.tap()

    def _held(self, _: float) -> None:
        self._press(False)
        if self.long_press and self.get_root_window():
            self.long_press()


def _first(widget: Widget, kind: type[Widget]) -> Widget | None:
    """Find the first widget of a kind inside another, in reading order."""
    for child in reversed(widget.children):
        if found := child if isinstance(child, kind) else _first(child, kind):
            return found
    return None


class Button(Tile):
    """A button. With no action it is greyed out, and with no label it is a square icon."""

    def __init__(
        self,
        label: str,
        tap: Action | None,
        icon: Emblem = "",
        *,
        look: Look = "plain",
        colour: Colour | None = None,
        note: str = "",
        size: str = "body",
        **more: Any,
    ) -> None:
        colour = skin.tone(colour or skin.accent)
        fill, edge, ink = {
            "plain": (skin.raised, None, skin.ink),
            "main": (colour, None, skin.ground),
            "chosen": (skin.panel.mixed(colour, 0.18), colour, skin.ink),
        }[look if tap else "plain"]
        self.label, self.icon = label, icon_of(icon)
        snug, align = more.get("snug", False), "left" if icon else "center"
        words: Widget | None = None
        if label:
            faint = ink if look == "main" and tap else skin.muted
            words = Text(label, size, ink, bold=True, align=align, snug=snug)
            if note:
                under = Text(note, "small", faint, align=align, snug=snug)
                words = Column(words, under, spacing=0, snug=snug)
        picture = emblem_of(icon, ink if look == "main" else colour) if icon else None
        if not label:
            margin = (fit.sizes.touch - (picture.width if picture else 0)) / 2
            more = {"width": fit.sizes.touch, "padding": (margin, 0)} | more
        more = {"fill": fill, "edge": edge} | more
        super().__init__(picture, words, tap=tap, **more)
        if not tap:
            self.opacity = 0.45


class Choice(Column):
    """A row of options, of which one is chosen."""

    def __init__(
        self,
        labels: Mapping[Any, str],
        chosen: object,
        choose: Callable[[Any], object],
        least: float = 120,
    ) -> None:
        super().__init__()
        self._labels, self._choose, self._least = labels, choose, least
        self._show(chosen)

    def _show(self, chosen: object) -> None:
        size = "body" if len(self._labels) < 3 or self._least < 60 else "small"
        buttons = [
            Button(
                label,
                self._chooser(value),
                look="chosen" if value == chosen else "plain",
                size=size,
                padding=fit.dp(3),
            )
            for value, label in self._labels.items()
        ]
        self.hold(Grid(buttons, self._least, most=len(buttons)))

    def _chooser(self, value: object) -> Action:
        def choose() -> None:
            self._show(value)
            self._choose(value)

        return choose
