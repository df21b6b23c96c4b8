"""The line that says what happens next, which grows into a lesson during a guided first turn."""

from typing import Any

from kivy.graphics import Color, InstructionGroup, SmoothLine
from kivy.uix.widget import Widget

from companion.engine.text.language import Language
from companion.media import theme
from companion.session.seat_screen import Hint
from companion.ui.play import notices
from companion.ui.widgets.boxes import Column, Row, Scroll, Slot
from companion.ui.widgets.buttons import Action, Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text

_LINE_SPACING = 1.25


class HintLine(Row):
    """Shows the hint or the lesson, and the turn timer beside it.

    One that `is_steady` keeps its height, so that nothing above it shifts. Longer words scroll.
    """

    def __init__(self, t: Language, skip: Action, *, is_steady: bool) -> None:
        self._t, self._skip = t, skip
        size = fit.sizes.small if fit.compact else fit.sizes.body
        room = round((3 if fit.portrait else 2) * size * _LINE_SPACING)
        self._height = max(fit.sizes.touch, room) if is_steady else 0
        self._words, self._time = Slot(), Slot(snug=True, width=0)
        self._text = Text(" ", "small" if fit.compact else "body")
        arrow = Icon("arrow_right_thick", skin.accent, 16 if fit.compact else 20)
        self._line = Row(arrow, self._kept_in(self._text), padding=(fit.sizes.gap, 0))
        self._ring: Ring | None = None
        self._mark: Ring | None = None
        super().__init__(self._words, self._time, spacing=0)

    def show(self, hint: Hint, target: Widget | None, *, guided: bool) -> None:
        is_lesson = guided and bool(hint.lesson)
        if is_lesson:
            self._words.show((hint.lesson, hint.step, hint.steps), lambda: self._lesson(hint))
        else:
            self._words.show(None, lambda: self._line)
            if self._text.text != hint.line:
                self._text.text = hint.line
        self._point_at(target if is_lesson else None)

    def mark(self, key: Widget | None) -> None:
        """Ring the key that the hint asks about."""
        if self._mark:
            self._mark.remove()
        self._mark = Ring(key, width=3) if key else None

    def show_time(self, seconds_left: int | None) -> None:
        self._time.show(
            seconds_left, lambda: None if seconds_left is None else _timer(seconds_left)
        )

    def _lesson(self, hint: Hint) -> Widget:
        t = self._t
        count = t("{step} of {steps}", step=hint.step, steps=hint.steps)
        flush: dict[str, Any] = (
            {"fill": theme.CLEAR, "padding": (fit.sizes.margin, 0)} if self._height else {}
        )
        skip = Button(t("Skip"), self._skip, note=count if hint.steps else "", snug=True, **flush)
        words = Text(hint.lesson, "small" if fit.compact else "body", bold=not fit.compact)
        lesson = notices.banner("school", theme.GOLD, self._kept_in(words), skip)
        if self._height:
            lesson.padding = fit.sizes.margin, 0, 0, 0
        return lesson

    def _kept_in(self, words: Text) -> Widget:
        if not self._height:
            return Column(words)
        scroll = Scroll(words, centred=True)
        scroll.size_hint_y, scroll.height = None, self._height
        return scroll

    def _point_at(self, target: Widget | None) -> None:
        if self._ring and self._ring.widget is target:
            return
        if self._ring:
            self._ring.remove()
        self._ring = Ring(target) if target else None


class Ring:
    """An outline round the widget that a lesson or a hint points at.

    It is drawn on the widget's own canvas, so that it scrolls with it.
    """

    def __init__(self, widget: Widget, width: float = 1.6) -> None:
        self.widget = widget
        self._drawing, self._line = InstructionGroup(), SmoothLine(width=width * fit.scale)
        self._drawing.add(Color(*skin.tone(theme.GOLD)))
        self._drawing.add(self._line)
        widget.canvas.after.add(self._drawing)
        widget.bind(pos=self._follow, size=self._follow)
        self._follow()

    def remove(self) -> None:
        self.widget.unbind(pos=self._follow, size=self._follow)
        self.widget.canvas.after.remove(self._drawing)

    def _follow(self, *_: object) -> None:
        if min(self.widget.size) > 4:
            self._line.rounded_rectangle = (*self.widget.pos, *self.widget.size, fit.sizes.corner)


def _timer(seconds_left: int) -> Widget:
    minutes, seconds = divmod(abs(seconds_left), 60)
    colour = skin.muted if seconds_left > 0 else theme.WARNING
    time = f"{'+' if seconds_left < 0 else ''}{minutes}:{seconds:02d}"
    return Row(
        Icon("timer_sand" if seconds_left > 0 else "timer_sand_complete", colour, 16),
        Text(time, "small" if fit.compact else "body", colour, bold=True, snug=True),
        snug=True,
        spacing=fit.dp(2),
        padding=(fit.sizes.gap, 0),
    )
