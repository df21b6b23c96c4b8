"""A pack's name and numbers, each with what it does."""

from functools import partial
from itertools import chain

from kivy.uix.widget import Widget

from companion.engine.packs.history import Cause
from companion.ui.app.host import Host
from companion.ui.packs.job_screen import JobScreen
from companion.ui.widgets.boxes import Column, Grid, Row, Slot
from companion.ui.widgets.buttons import Action, Button
from companion.ui.widgets.counter import counter
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Field, Text, caption
from companion.workshop.packs.manifest import (
    NAMES,
    NUMBERS,
    Key,
    Number,
    Values,
    values_of,
    with_values,
)
from companion.workshop.packs.open_pack import OpenPack

_LONGEST_NAME = 80


class NumbersScreen(JobScreen):
    """The form for pack.toml. It raises UserError if that file cannot be read at all."""

    def __init__(self, host: Host, pack: OpenPack, back: Action) -> None:
        super().__init__(host)
        self._pack, self._back = pack, back
        self._numbers = NUMBERS.of(pack.game.name)
        self._files = pack.files()
        numbers = list(chain(*self._numbers(host.t).values()))
        self._saved = values_of(pack.format, self._files, numbers)
        self._values: dict[Key, int | str] = {it.key: it.least for it in numbers}
        self._values |= self._saved

    def page(self) -> Widget:
        t = self.host.t
        names = (self._name(NAMES["en"], t("In English")), self._name(NAMES["ru"], t("In Russian")))
        groups = (
            Column(caption(title), Grid(map(self._number, numbers), 480, most=2))
            for title, numbers in self._numbers(t).items()
        )
        return Page(
            t("Name and numbers"),
            caption(t("The game's name")),
            Grid(names, 300, most=2),
            *groups,
            icon="tune",
            close=self._leave,
            beside=Button(t("Save"), self._save, "check", look="main", snug=True),
        )

    def _name(self, key: Key, language: str) -> Widget:
        field = Field(str(self._values[key]), language, _LONGEST_NAME)
        field.bind(text=lambda _, text: self._values.update({key: text.strip()}))
        return Column(Text(language, "small", skin.muted), field, spacing=0)

    def _number(self, number: Number) -> Widget:
        slot = Slot(width=fit.sizes.touch * 4, size_hint_x=None, pos_hint={"center_y": 0.5})

        def show(value: int) -> None:
            self._values[number.key] = value
            limits = range(number.least, number.most + 1)
            build = partial(counter, self.host, number.title, value, show, limits, is_named=False)
            slot.show(value, build)

        show(int(self._values[number.key]))
        about = Text(number.about, "small", skin.muted) if number.about else None
        words = Column(Text(number.title), about, spacing=0, pos_hint={"center_y": 0.5})
        return Row(slot, words)

    def _changes(self) -> Values:
        return {key: value for key, value in self._values.items() if value != self._saved.get(key)}

    def _save(self) -> None:
        self.host.close_dialog()
        changes, pack, subject = self._changes(), self._pack, self.host.t("Name and numbers")

        def save() -> None:
            if changes:
                changed = with_values(pack.format, self._files, changes)
                pack.change(self._files, changed, Cause.ROW_SAVED, subject)

        self.run(save, lambda _: self._back())

    def _leave(self) -> None:
        if not self._changes():
            self._back()
            return
        t = self.host.t
        ways = Row(
            Button(t("Discard the changes"), self._back), Button(t("Save"), self._save, look="main")
        )
        self.host.open_dialog(t("Save the changes?"), ways, icon="tune")
