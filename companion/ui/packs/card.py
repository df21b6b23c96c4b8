"""One row of a list: its fields, and beside them the card that it makes."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from kivy.uix.image import Image
from kivy.uix.widget import Widget
from PIL.Image import Image as Drawing

from companion.engine.packs.history import Cause
from companion.engine.packs.phrases import Phrasebook
from companion.engine.text.language import Language
from companion.media import theme
from companion.ui.app.host import Host
from companion.ui.packs.fields import Fields
from companion.ui.packs.findings import finding_list
from companion.ui.packs.job_screen import WORKER, JobScreen
from companion.ui.packs.labels import brief, called, label
from companion.ui.packs.phrase_sheet import PhraseSheet
from companion.ui.widgets.boxes import Box, Card, Column, Row, Slot
from companion.ui.widgets.buttons import Action, Button
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.pictures import texture_of
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text
from companion.workshop.packs.choosing import PHRASEBOOK, Chooser
from companion.workshop.packs.open_pack import OpenPack
from companion.workshop.packs.previews import preview
from companion.workshop.packs.row_editing import WHOLE_ROW, Cells, OpenList, Trial

_PAUSE_SECONDS = 0.25
"""A word is not called wrong while it is still being typed."""


class Draft(NamedTuple):
    """A row of a list, while it is being edited.

    `cells` change as they are typed. A new row has no `original`.
    """

    at: int
    original: Cells | None
    cells: dict[str, str]

    @classmethod
    def of(cls, rows: OpenList, at: int) -> "Draft":
        return cls(at, rows.rows[at] if at < len(rows.rows) else None, rows.draft(at))

    def found_in(self, rows: OpenList) -> "Draft":
        """Find this draft's row in a list that may have changed since.

        If the row has gone, the draft is of a new one.
        """
        if self.original in rows.rows:
            return self._replace(at=rows.rows.index(self.original))
        return Draft(len(rows.rows), None, dict.fromkeys(rows.header, "") | self.cells)


class Verdict(NamedTuple):
    """What came of trying a draft's cells: the faults, and the card's picture."""

    cells: Cells
    trial: Trial
    picture: Drawing | None


class CardScreen(JobScreen):
    """The screen that edits one row, checking it and showing its card as it is typed.

    `leave` is given the draft, if it has changes that were not saved.
    """

    def __init__(
        self,
        host: Host,
        pack: OpenPack,
        rows: OpenList,
        draft: Draft,
        leave: Callable[[Draft | None], None],
    ) -> None:
        super().__init__(host)
        self._pack, self._rows, self._draft, self._leave = pack, rows, draft, leave
        self._verdict: Verdict | None = None
        self._checking: Future[Verdict] | None = None
        self._fields: Fields | None = None
        self._typed_at = 0.0
        self.run(self._make_check(), self._take)

    @property
    def is_judged(self) -> bool:
        return self._verdict is not None and self._verdict.cells == self._draft.cells

    def page(self) -> Widget:
        t, rows = self.host.t, self._rows
        self._fields = Fields(self.host, rows, self._draft.cells, self._typed, self._composer)
        self._remarks, self._save, self._preview = Slot(), Slot(), Slot(grow=True)
        is_new = self._draft.original is None
        delete = Button(t("Delete"), self._delete, "delete", colour=theme.WARNING, snug=True)
        self._page = Page(
            label(t, rows.format, rows.name),
            self._fields,
            self._remarks,
            icon="pencil",
            close=self._go_back,
            foot=Row(None if is_new else delete, self._save),
        )
        beside = Card(self._preview, grow=True)
        self._show()
        if fit.portrait:
            beside.size_hint_y = 0.5
            return Column(beside, self._page, grow=True)
        beside.size_hint_x = 0.58
        return Box(self._page, beside, grow=True)

    def tick(self) -> None:
        super().tick()
        if self.is_busy or self._root is None:
            return
        if self._checking and self._checking.done():
            checked, self._checking = self._checking, None
            self._take(checked.result())
            self._show()
        has_paused = time.monotonic() - self._typed_at > _PAUSE_SECONDS
        if has_paused and not self._checking and not self.is_judged:
            self._checking = WORKER.submit(self._make_check())

    def close(self) -> None:
        super().close()
        if self._fields:
            self._fields.put_keyboard_away()

    def _make_check(self) -> Callable[[], Verdict]:
        """Return a job for another thread, which checks the cells as they are now."""
        cells, t = dict(self._draft.cells), self.host.t

        def check() -> Verdict:
            trial = self._rows.attempt(self._draft.at, cells)
            return Verdict(cells, trial, preview(self._pack.game, trial.content, trial.entry, t))

        return check

    def _take(self, verdict: Verdict) -> None:
        self._verdict = verdict

    def _typed(self) -> None:
        self._typed_at = time.monotonic()

    def _phrasebook(self, column: str) -> Phrasebook | None:
        if self._verdict is None or self._verdict.trial.content is None:
            return None
        find, reading = PHRASEBOOK.of(self._pack.game.name), self._verdict.trial.reading
        return find(reading, self._rows.name, column, self._draft.cells, self.host.t)

    def _composer(self, column: str) -> Action | None:
        return partial(self._compose, column) if self._phrasebook(column) else None

    def _compose(self, column: str) -> None:
        def write(cell: str) -> None:
            if self._fields:  # they are built anew under the sheet when the tablet is turned
                self._fields.write(column, cell)

        if self._fields and (book := self._phrasebook(column)):
            self._fields.put_keyboard_away()
            title = label(self.host.t, self._rows.format, column)
            PhraseSheet(self.host, title, Chooser(book, self._draft.cells[column]), write).open()

    def _show(self) -> None:
        if self._verdict is None or self._fields is None:
            return
        t, (cells, trial, picture) = self.host.t, self._verdict
        self._fields.show(trial)
        self._remarks.show(cells, partial(_remarks, t, trial))
        self._save.show(bool(trial.faults), partial(self._save_button, trial))
        self._preview.show(cells, partial(_picture, t, picture, is_sound=not trial.faults))

    def _save_button(self, trial: Trial) -> Widget:
        t = self.host.t
        if trial.faults:
            return Button(t("Mend it to save"), self._show_fault, "alert", colour=theme.WARNING)
        return Button(t("Save"), self._store, "check", look="main")

    def _show_fault(self) -> None:
        if self._fields:
            self._page.scroll.scroll_to(self._fields.first_fault() or self._remarks, animate=False)

    def _store(self) -> None:
        """Save the row, if it has no faults.

        It is checked once more, as the last letters may not have been.
        """
        check, name = self._make_check(), self._called()

        def store() -> Verdict:
            if not (verdict := check()).trial.faults:
                self._pack.change(self._rows.files, verdict.trial.files, Cause.ROW_SAVED, name)
            return verdict

        self._checking = None
        self.run(store, lambda it: self._take(it) if it.trial.faults else self._leave(None))

    def _delete(self) -> None:
        rows, at, name = self._rows, self._draft.at, self._called()
        self.run(
            lambda: self._pack.change(rows.files, rows.without(at), Cause.ROW_DELETED, name),
            lambda _: self._leave(None),
        )

    def _go_back(self) -> None:
        is_changed = self._draft.cells != self._rows.draft(self._draft.at)
        self._leave(self._draft if is_changed else None)

    def _called(self) -> str:
        cells = self._draft.cells
        return brief(called(self.host.t, cells) or cells[self._rows.form.key])


def _remarks(t: Language, trial: Trial) -> Widget:
    own = [Text(t.explain(it), "small", theme.WARNING) for it in trial.faults.get(WHOLE_ROW, ())]
    if trial.faults or not trial.to_mend:
        return Column(*own)
    warning = Text(t("Once this is saved, these must be mended too:"), colour=theme.WARNING)
    return Column(warning, finding_list(t, trial.to_mend))


def _picture(t: Language, picture: Drawing | None, *, is_sound: bool) -> Widget:
    if picture is None:
        words = t("The card will show here once the faults are mended.")
        return Column(Widget(), Text(words, colour=skin.muted, align="center"), Widget(), grow=True)
    if fit.compact:
        picture = picture.reduce(2)  # a texture that is shrunk by more than half is grainy
    return Image(texture=texture_of(picture), fit_mode="contain", opacity=1 if is_sound else 0.5)
