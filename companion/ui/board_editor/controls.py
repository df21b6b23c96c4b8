"""Small widgets that several of the board editor's steps show."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Generic, TypeVar

from kivy.uix.image import Image
from kivy.uix.widget import Widget

from companion.media import theme
from companion.media.drawing.sketch import draw_sketch
from companion.ui.widgets.boxes import Column, Grid, Slot
from companion.ui.widgets.buttons import Action, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pictures import texture_of
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text
from vision import Layout

Key = TypeVar("Key")

PICTURE_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".bmp", ".tif", ".tiff")


class Swatches(Grid, Generic[Key]):
    """A long list of buttons, of which only those whose `state` has changed are built again."""

    def __init__(
        self, keys: Iterable[Key], state: Callable[[Key], object], build: Callable[[Key], Widget]
    ) -> None:
        self._slots, self._state, self._build = {key: Slot() for key in keys}, state, build
        super().__init__(self._slots.values(), 210, most=3)
        self.show()

    def show(self) -> None:
        for key, slot in self._slots.items():
            slot.show(self._state(key), partial(self._build, key))


def tab(label: str, icon: str, tap: Action | None, *, is_chosen: bool, warns: bool = False) -> Tile:
    """Build a tab, which is an icon over a word."""
    tile = Tile(
        Column(
            Icon(icon, theme.WARNING if warns else skin.accent),
            Text(label, "small", align="center") if label else None,
            spacing=0,
        ),
        tap=tap,
        padding=(0, fit.dp(3)),
        fill=skin.panel.mixed(skin.accent, 0.18) if is_chosen else skin.raised,
        edge=skin.accent if is_chosen else None,
    )
    tile.opacity = 1 if tap else 0.45
    return tile


def sketch(markers: Layout) -> Widget:
    return Image(texture=texture_of(draw_sketch(markers)), fit_mode="contain")


def aside(text: str) -> Text:
    return Text(text, "small", skin.muted)
