"""Text and icons. Markup is never on, so whatever a user typed stays text."""

from typing import Any

from fonticon_mdi7 import MDI7
from kivy.uix.label import Label
from kivy.uix.textinput import TextInput

from companion.art import theme
from companion.art.theme import Colour
from companion.ui.kit.fit import fit
from companion.ui.kit.skin import skin


class Text(Label):
    """Wraps to the width that it is given, or with `snug` takes the width that it needs.

    Its colour is `toned` to suit the theme, unless it stands on a picture.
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
        **more: Any,
    ) -> None:
        super().__init__(
            text=text,
            font_size=getattr(fit.sizes, size),
            color=skin.tone(colour) if toned else colour,
            bold=bold,
            halign=align,
            size_hint=(None if snug else 1, None),
            pos_hint={"center_y": 0.5},
            **more,
        )
        self.snug = snug
        self.height = self.font_size

    def on_width(self, _: object, width: float) -> None:
        if not self.snug:
            self.text_size = width, None

    def on_texture_size(self, _: object, size: tuple[int, int]) -> None:
        self.height = size[1]
        if self.snug:
            self.width = size[0]


class Icon(Label):
    """One of the Material Design Icons, by name."""

    def __init__(
        self, name: str, colour: Colour = theme.INK, size: float = 22, *, toned: bool = True
    ) -> None:
        super().__init__(
            text=getattr(MDI7, name),
            font_name=MDI7.__font_file__,
            font_size=fit.dp(size),
            color=skin.tone(colour) if toned else colour,
            size_hint=(None, None),
            size=(fit.dp(size), fit.dp(size)),
            pos_hint={"center_y": 0.5, "center_x": 0.5},
        )


def one_line(text: str, size: str = "body", colour: Colour = theme.INK, **more: Any) -> Text:
    """Cut short if it must be. Only for what can be read whole somewhere else."""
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
    """It wraps, and is as tall as what is typed in it."""

    padding: tuple[float, float, float, float]

    def __init__(self, text: str, hint: str, longest: int) -> None:
        super().__init__("", hint, longest)
        left, top, right, _ = self.padding
        self.padding, self.multiline, self.text = (left, top, right, top), True, text
        self.bind(minimum_height=self._grow)

    def _grow(self, *_: object) -> None:
        self.height, self.scroll_y = max(fit.sizes.touch, self.minimum_height), 0
