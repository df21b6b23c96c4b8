"""The frames round a page of content and round a dialog."""

from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.input import MotionEvent
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.widget import Widget

from companion.engine.rules.pictures import Emblem
from companion.media import theme
from companion.media.theme import Colour
from companion.ui.widgets.boxes import Card, Column, Row, Scroll
from companion.ui.widgets.buttons import Action, Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text, emblem_of


class Page(Card):
    """A heading that stays, content that scrolls, and a foot that stays."""

    def __init__(
        self,
        title: str,
        *content: Widget | None,
        icon: Emblem,
        colour: Colour | None = None,
        note: str = "",
        close: Action | None = None,
        beside: Widget | None = None,
        foot: Widget | None = None,
        centred: bool = False,
        **more: Any,
    ) -> None:
        words = Column(
            Text(title, "heading", bold=True),
            Text(note, "small", skin.muted) if note else None,
            spacing=0,
        )
        cross = Button("", close, "close", colour=skin.ink) if close else None
        self.scroll = Scroll(*content, centred=centred)
        emblem = emblem_of(icon, colour or skin.accent, 28, 44 if fit.compact else 72)
        heading = Row(emblem, words, beside, cross, least=fit.sizes.touch)
        super().__init__(heading, self.scroll, foot, grow=True, **more)
        self.close = close


class Dialog(AnchorLayout):
    """A page over the whole screen, no taller than it needs unless it is to be `tall`.

    A tap outside closes it.
    """

    def __init__(
        self, page: Page, close: Action, width: float = 520, *, tall: bool = False
    ) -> None:
        super().__init__()
        self.page, self._close, self._tall = page, close, tall
        with self.canvas.before:
            Color(*theme.GROUND.faded(0.45) if skin.is_light else skin.ground.faded(0.82))
            self._shade = Rectangle()
        page.size_hint = None, None
        page.width = min(fit.dp(width), fit.width - 2 * fit.sizes.margin)
        page.bind(minimum_height=self._fit_page)
        page.scroll.column.bind(height=self._fit_page)
        self.bind(size=self._fit_page, pos=self._fit_page)
        self.add_widget(page)

    def _fit_page(self, *_: object) -> None:
        self._shade.pos, self._shade.size = self.pos, self.size
        needed = self.page.minimum_height + self.page.scroll.column.height
        wanted = self.height if self._tall else needed
        self.page.height = min(wanted, self.height - 2 * fit.sizes.margin)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if self.page.collide_point(*touch.pos):
            super().on_touch_down(touch)
        elif not (touch.is_double_tap or touch.is_mouse_scrolling):
            self._close()
        return True
