"""A game's options on a form, folded away behind the usual choice."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.rules.seating import LONGEST_LINE
from companion.engine.text.language import Language
from companion.engine.text.words import OptionText, OptionWords
from companion.ui.home.seating import explained, titled_row
from companion.ui.widgets.boxes import Column, Scroll, Slot
from companion.ui.widgets.buttons import Button, Choice
from companion.ui.widgets.layout import measure
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.text import Field, Text


class OptionsFold:
    """Holds the options that are `chosen`, and builds their rows.

    While it is folded it shows only those that differ from the usual. `values` has each option's
    values, the usual first. Of `last`, it takes whatever is still among them.
    """

    def __init__(self, values: Mapping[str, Sequence[str]], last: Mapping[str, str]) -> None:
        self._usual = {key: next(iter(each), "") for key, each in values.items()}
        self._now = self._usual | {
            key: value
            for key, value in last.items()
            if key in values and (value in values[key] or not values[key])
        }
        self._is_open = False

    @property
    def chosen(self) -> dict[str, str]:
        """The options that differ from the usual."""
        now = {key: value.strip()[:LONGEST_LINE] for key, value in self._now.items()}
        return {key: value for key, value in now.items() if value != self._usual[key]}

    def value(self, key: str) -> str:
        return self.chosen.get(key, self._usual[key])

    def build(self, t: Language, words: OptionWords, fixed: Mapping[str, str] = {}) -> Widget:
        """Build the fold. `fixed` has the reason for each option that is only to be shown."""
        slot = Slot()

        def toggle() -> None:
            self._is_open = not self._is_open
            with _top_kept_still(slot):
                slot.show(self._is_open, rows)

        def rows() -> Widget:
            shown = [key for key in words if self._is_open or key in self.chosen]
            if self._is_open:
                note = t("Tap to keep only the changed ones in sight")
            else:
                note = t("The rest are as usual") if shown else t("All as usual")
            icon = "chevron_up" if self._is_open else "chevron_down"
            return Column(
                Button(t("Options"), toggle, icon, note=note),
                *(self.row(t, key, words[key], fixed.get(key, "")) for key in shown),
                spacing=fit.sizes.margin,
            )

        slot.show(self._is_open, rows)
        return slot

    def row(self, t: Language, key: str, text: OptionText, why_fixed: str = "") -> Widget:
        value, choose = self._now[key], partial(self._now.__setitem__, key)
        control: Widget
        if why_fixed:
            control = Text(text.labels.get(value, value), bold=True)
        elif text.labels:
            control = Choice(text.labels, value, choose, least=76)
        else:
            control = Field(value, t("Nothing"), LONGEST_LINE)
            control.bind(text=lambda _, typed: choose(typed))
        return explained(titled_row(text.title, control), why_fixed or text.about)


@contextmanager
def _top_kept_still(widget: Widget) -> Iterator[None]:
    """Keep what is above a widget where it is on the screen, while its height changes.

    A scrolling view would keep its share of the way down, and so jump.
    """
    scroll = widget.parent
    while not isinstance(scroll, Scroll):
        scroll = scroll.parent
    above = (1 - scroll.scroll_y) * max(0, scroll.column.height - scroll.height)
    yield
    measure(scroll.column, scroll.column.width)
    scroll.scroll_y = max(0, 1 - above / max(1, scroll.column.height - scroll.height))
