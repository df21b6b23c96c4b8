"""The page of a card, whose picture is as large as its words leave room for."""

from typing import Any

from kivy.clock import Clock

from companion.engine.rules.pictures import Picture
from companion.media.pictures import can_show
from companion.ui.widgets.boxes import Column, Row
from companion.ui.widgets.layout import measure
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.pictures import Illustration

_LEAST, _AMPLE = 60, 100
"""The least height of a picture among the words, and one that is worth a row of its own."""
_WIDEST = 2.5
"""A picture is cropped to no more than so many times as wide as it is tall."""


class CardPage(Page):
    """A card's words and effects, with a picture that never pushes them out of sight.

    The picture stands over the words, or else beside the effects, or else small in the heading.
    """

    def __init__(
        self,
        title: str,
        words: Column,
        effects: Column | None,
        picture: Picture | None,
        **more: Any,
    ) -> None:
        self._words, self._effects = words, effects
        self._body, self._last_row = Column(spacing=words.spacing), Row()
        self._corner = Column(snug=True)
        self._arrange()
        super().__init__(title, self._body, beside=self._corner, centred=True, **more)
        if picture and can_show(picture):
            self._refit = Clock.create_trigger(lambda _: self._place(picture), -1)
            self.scroll.fbind("size", self._refit)

    def _place(self, picture: Picture) -> None:
        width, gap = self.scroll.width, self._body.spacing
        measure(self._words, width)
        room = int(self.scroll.height - self._words.height - gap)
        above = min(room - (self._effects_height(width) + gap if self._effects else 0), width // 2)
        if above >= fit.dp(_AMPLE if self._effects else _LEAST):
            self._arrange(above=Illustration(picture, min(width, _WIDEST * above), above))
            return
        for height in range(min(room, int(width / 5)), fit.dp(_LEAST), -fit.dp(12)):
            if self._effects_height(width - 2 * height - self._last_row.spacing) <= room:
                self._arrange(beside=Illustration(picture, 2 * height, height))
                return
        self._arrange(corner=Illustration(picture, 2 * fit.sizes.touch, fit.sizes.touch))

    def _effects_height(self, width: float) -> float:
        if self._effects is None:
            return 0
        measure(self._effects, width)
        return float(self._effects.height)

    def _arrange(
        self,
        above: Illustration | None = None,
        beside: Illustration | None = None,
        corner: Illustration | None = None,
    ) -> None:
        self._corner.hold(corner)
        self._last_row.hold(beside, self._effects)
        self._body.hold(above, self._words, self._last_row if self._last_row.children else None)
