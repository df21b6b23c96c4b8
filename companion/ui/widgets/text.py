"""Text and icons. Markup is never on, so whatever a user typed stays text."""

from typing import Any

from fonticon_mdi7 import MDI7
from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget

from companion.engine.rules.pictures import Emblem, icon_of
from companion.media import theme
from companion.media.pictures import picture_in
from companion.media.theme import Colour
from companion.ui.widgets.fast_label import Lettering, Style, unbroken, wrapped
from companion.ui.widgets.layout import Padding, sides
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pictures import Illustration
from companion.ui.widgets.skin import skin

_BESIDE = {"center_y": 0.5}
_PICTURE_TO_ICON = 1.4
_AMID = {"center_y": 0.5, "center_x": 0.5}


class Text(Lettering):
    """A text that wraps to the width that it is given, or with `snug` takes the width it needs.

    Its colour is `toned` to suit the theme, unless it stands on a picture. `more` is for the rest
    of its `Style`, and for the widget.
    """

    def __init__(
        self,
        text: str,
        size: str = "body",
        colour: Colour = theme.INK,
        *,
        bold: bool = False,
        align: str = "left",
        snug: bool = False,
        toned: bool = True,
        padding: Padding = 0,
        **more: Any,
    ) -> None:
        rest = {name: more.pop(name) for name in list(more) if name in Style._fields}
        style = Style(
            getattr(fit.sizes, size), bold=bold, halign=align, padding=sides(padding), **rest
        )
        self.snug = snug
        usual = {
            "width": unbroken(text, style).width,
            "size_hint_x": None if snug else 1,
            "size_hint_y": None,
            "pos_hint": _BESIDE,
        }
        super().__init__(text, style, skin.tone(colour) if toned else colour, **usual | more)
        self.fbind("width", self._set)

    def _set(self, *_: object) -> None:
        self._label = unbroken(self._text, self._style)
        if self.snug:
            self.width = self._label.width
        elif self._label.width > self.width:
            self._label = wrapped(self._text, self._style, max(1, int(self.width)))
        self.height = self._label.height or self.font_size
        self._follow()


class Icon(Lettering):
    """One of the Material Design Icons, by name."""

    def __init__(
        self, name: str, colour: Colour = theme.INK, size: float = 22, *, toned: bool = True
    ) -> None:
        side = fit.dp(size)
        super().__init__(
            getattr(MDI7, name)[-1],
            Style(side, MDI7.__font_file__, halign="center"),
            skin.tone(colour) if toned else colour,
            width=side,
            height=side,
            size_hint_x=None,
            size_hint_y=None,
            pos_hint=_AMID,
        )


def emblem_of(
    emblem: Emblem, colour: Colour = theme.INK, size: float = 22, picture_size: float = 0
) -> Widget:
    """Make an emblem's picture, which is a little larger than an icon, or else its icon."""
    if picture := picture_in(emblem):
        side = fit.dp(picture_size or size * _PICTURE_TO_ICON)
        return Illustration(picture, side, side)
    return Icon(icon_of(emblem), colour, size)


def one_line(text: str, size: str = "body", colour: Colour = theme.INK, **more: Any) -> Text:
    """Make a text that is cut short if need be. It is only for what can be read whole elsewhere."""
    return Text(text, size, colour, shorten=True, shorten_from="right", **more)


def caption(text: str, colour: Colour | None = None, **more: Any) -> Text:
    colour = colour or skin.muted
    return Text(text.upper(), "small", colour, bold=True, padding=(0, fit.dp(3), 0, 0), **more)


class Field(TextInput):
    def __init__(self, text: str, hint: str, longest: int) -> None:
        sizes = fit.sizes
        super().__init__(
            text=text,
            hint_text=hint,
            multiline=False,
            write_tab=False,
            font_size=sizes.body,
            size_hint_y=None,
            height=sizes.touch,
            pos_hint={"center_y": 0.5},
            padding=(sizes.margin, (sizes.touch - sizes.body * 1.2) / 2, sizes.margin, 0),
            background_normal="",
            background_active="",
            background_color=skin.raised,
            foreground_color=skin.ink,
            hint_text_color=skin.muted,
            cursor_color=skin.accent,
        )
        self.input_filter = lambda typed, _: typed[: max(0, longest - len(self.text))]


class GrowingField(Field):
    """A field that wraps, and is as tall as what is typed in it."""

    padding: tuple[float, float, float, float]

    def __init__(self, text: str, hint: str, longest: int) -> None:
        super().__init__("", hint, longest)
        left, top, right, _ = self.padding
        self.padding, self.multiline, self.text = (left, top, right, top), True, text
        self.bind(minimum_height=self._grow)

    def _grow(self, *_: object) -> None:
        self.height, self.scroll_y = max(fit.sizes.touch, self.minimum_height), 0
