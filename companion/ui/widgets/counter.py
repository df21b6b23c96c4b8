"""A number to step up and down, or to type."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from kivy.uix.widget import Widget

from companion.media import theme
from companion.ui.widgets.boxes import Row
from companion.ui.widgets.buttons import Button
from companion.ui.widgets.keypads import NumberPad
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text

if TYPE_CHECKING:
    from companion.ui.app.host import Host


def counter(
    host: "Host",
    label: str,
    value: int,
    take: Callable[[int], object],
    limits: range,
    *,
    is_named: bool = True,
) -> Widget:
    """Build a number with buttons for one more and one fewer. A tap on it opens a keypad.

    Its `label` heads the keypad, and stands under the number if it `is_named`.
    """

    def ask() -> None:
        words = host.t("From {least} to {most}.", least=limits[0], most=limits[-1])
        allowed = Text(words, "small", skin.muted, align="center")

        def typed(number: int) -> None:
            if number in limits:
                host.close_dialog()
                take(number)
            else:
                allowed.color = skin.tone(theme.WARNING)

        host.open_dialog(label, allowed, NumberPad(value, host.t("OK"), typed), icon="pencil")

    def step(to: int, icon: str) -> Widget:
        return Button("", partial(take, to) if to in limits else None, icon, repeats=True)

    number = Button(str(value), ask, note=label if is_named else "", padding=0, about=label)
    return Row(step(value - 1, "minus"), number, step(value + 1, "plus"))
