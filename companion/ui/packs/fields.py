"""A row's cells as things to type in and to tap, each with its faults under it."""

from collections.abc import Callable, Mapping
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.errors import UserError
from companion.engine.packs.rows import LONGEST_TEXT, Offer
from companion.engine.text.language import LANGUAGES, capitalised
from companion.media import theme
from companion.ui.app.host import Host
from companion.ui.packs.labels import label, options
from companion.ui.packs.picture_field import PictureField
from companion.ui.widgets.boxes import Column, Flow, Row, Slot
from companion.ui.widgets.buttons import Action, Button, Look
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.paging import Paged
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Field, GrowingField, Text, caption
from companion.workshop.packs.row_editing import OpenList, Trial

_MOST_BUTTONS = 14


class Fields(Column):
    """The form for one row, with a field or some buttons for each column.

    A column that means nothing to this row, such as a medkit's range, is left out if empty.

    `composer` gives the action that opens a column's chooser, if it has one.

    A field is never built again for what is typed in it, which would take the keyboard away.
    """

    def __init__(
        self,
        host: Host,
        rows: OpenList,
        cells: dict[str, str],
        typed: Callable[[], None],
        composer: Callable[[str], Action | None],
    ) -> None:
        super().__init__(spacing=0)
        self._host, self._rows, self._cells, self._typed = host, rows, cells, typed
        self._composer, form = composer, rows.form
        ours = {spelling for column in form.columns for spelling in form.spellings(column)}
        self._extras = [column for column in rows.header if column not in ours]
        self._slots = {column: Slot() for column in (*form.columns, *self._extras)}
        self._faults = {column: Slot() for column in self._slots}
        self._shown: set[str] = set()
        self._trial: Trial | None = None
        self.hold(*(Column(self._slots[it], self._faults[it], spacing=0) for it in self._slots))

    def show(self, trial: Trial) -> None:
        self._trial, form = trial, self._rows.form
        filled = {column for column, cell in self._cells.items() if cell}
        focused = {it for it, slot in self._slots.items() if any(f.focus for f in _fields_in(slot))}
        asked = (self._shown or set(form.columns)) if trial.asked is None else trial.asked
        self._shown = {form.key, *asked, *filled, *focused, *trial.faults, *self._extras}
        for column, slot in self._slots.items():
            offer = trial.offers.get(column)
            chosen = (list(offer.words), self._cells[column]) if offer else None
            if column not in focused:
                compose = self._composer(column)
                entry = partial(self._entry, column, offer, compose)
                slot.show((column in self._shown, chosen, bool(compose)), entry)
            said = [self._in_words(it) for it in trial.faults.get(column, ())]
            self._faults[column].show(said, partial(_warnings, said))

    def write(self, column: str, cell: str) -> None:
        """Put a text in a column's field, as if it had been typed."""
        self._cells[column] = cell
        for field in _fields_in(self._slots[column]):
            field.text = cell

    def first_fault(self) -> Widget | None:
        return next((slot.parent for slot in self._faults.values() if slot.children), None)

    def put_keyboard_away(self) -> None:
        for field in _fields_in(self):
            field.focus = False

    def _in_words(self, fault: UserError) -> str:
        """Put a fault into words.

        A column is called what its caption calls it, and not what the file does.
        """
        t, rows = self._host.t, self._rows
        captions = {
            name: label(t, rows.format, str(value)).lower()
            for name, value in fault.values.items()
            if name in ("column", "what") and value in rows.form.columns
        }
        return t.explain(UserError(fault.sentence, **fault.values | captions))

    def _entry(self, column: str, offer: Offer | None, compose: Action | None) -> Widget | None:
        if column not in self._shown:
            return None
        t, rows = self._host.t, self._rows
        title = column if column in self._extras else label(t, rows.format, column)
        if column not in self._extras and len(rows.form.spellings(column)) > 1:
            own_first = sorted(LANGUAGES, key=lambda code: code != t.code)
            entry: Widget = Column(*(self._in_language(column, code) for code in own_first))
        elif column == "picture" and column not in self._extras:
            entry = PictureField(self._host, self._cells, self._typed)
        elif compose:
            button = Button(t("Compose…"), compose, "gesture_tap", snug=True)
            entry = Row(button, self._field(column, t("Or type it")))
        elif offer:
            entry = self._buttons(title, column, offer)
        else:
            example = rows.example(column)
            is_telling = example and not example.isdigit()
            entry = self._field(column, t("Like: {example}", example=example) if is_telling else "")
        gap = fit.sizes.gap
        return Column(caption(title), entry, spacing=gap / 2, padding=(0, gap / 2))

    def _in_language(self, column: str, code: str) -> Widget:
        mark = Text(code.upper(), "small", skin.muted, bold=True, snug=True)
        return Row(
            Row(mark, width=fit.dp(24 * fit.text)), self._field(f"{column}_{code}", LANGUAGES[code])
        )

    def _field(self, column: str, hint: str) -> Widget:
        def take(_: object, text: str) -> None:
            self._cells[column] = text
            self._typed()

        field = GrowingField(self._cells[column], hint, LONGEST_TEXT)
        field.bind(text=take)
        return field

    def _buttons(self, title: str, column: str, offer: Offer) -> Widget:
        """Build the buttons for a column that takes its words from a fixed set.

        What is chosen is taken away again by a tap on it.
        """
        t, names = self._host.t, options(self._host.t, self._rows.reading, offer.words)
        chosen = self._rows.words_in(self._cells[column], offer)

        def chip(word: str, then: list[str], *, is_chosen: bool, icon: str = "") -> Widget:
            choose = partial(self._choose, column, then)
            look: Look = "chosen" if is_chosen else "plain"
            return Button(names.get(word, word), choose, icon, look=look, snug=True)

        if not offer.many and len(names) <= _MOST_BUTTONS:
            marked = chosen or [offer.usual]
            return Flow(
                chip(word, [] if word in chosen else [word], is_chosen=word in marked)
                for word in dict.fromkeys([*names, *chosen])
            )
        chips = (
            chip(word, [*chosen[:n], *chosen[n + 1 :]], is_chosen=True, icon="close")
            for n, word in enumerate(chosen)
        )
        pick = partial(self._offer, title, column, names, chosen if offer.many else [])
        return Flow([*chips, Button(t("Choose…"), pick if names else None, "plus", snug=True)])

    def _offer(self, title: str, column: str, names: Mapping[str, str], kept: list[str]) -> None:
        def option(word: str) -> Widget:
            return Button(names[word], partial(self._choose, column, [*kept, word]))

        choices = Paged(list(names), option, least=200)
        self._host.open_dialog(title, choices, icon="format_list_bulleted")

    def _choose(self, column: str, words: list[str]) -> None:
        self._host.close_dialog()
        self._cells[column] = " ".join(words)
        if self._trial:
            self.show(self._trial)


def _fields_in(widget: Widget) -> list[Field]:
    return [each for each in widget.walk(restrict=True) if isinstance(each, Field)]


def _warnings(said: list[str]) -> Widget | None:
    lines = (Text(capitalised(each), "small", theme.WARNING) for each in said)
    return Column(*lines, padding=(0, 0, 0, fit.sizes.gap)) if said else None
