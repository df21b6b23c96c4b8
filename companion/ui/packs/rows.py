"""One list of a pack, a row to a tile."""

from functools import partial

from kivy.uix.widget import Widget

from companion.engine.errors import UserError
from companion.engine.packs.findings import Finding
from companion.engine.text.language import Language
from companion.media import theme
from companion.ui.app.host import Host
from companion.ui.packs.card import CardScreen, Draft
from companion.ui.packs.findings import finding_list
from companion.ui.packs.job_screen import JobScreen
from companion.ui.packs.labels import brief, called, label
from companion.ui.packs.transfers import Transfers
from companion.ui.widgets.boxes import Column, Grid
from companion.ui.widgets.buttons import Action, Button, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.pages import Page
from companion.ui.widgets.paging import Paged
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text, one_line
from companion.workshop.packs.open_pack import OpenPack
from companion.workshop.packs.row_editing import Cells, OpenList

_LONGEST_NAME = 60


class ListScreen(JobScreen):
    """The screen that shows the rows of one list.

    A card that is left unsaved is kept, and can be gone back to.
    """

    def __init__(self, host: Host, pack: OpenPack, name: str, back: Action) -> None:
        super().__init__(host)
        self._pack, self._name, self._back = pack, name, back
        self._list: OpenList | UserError | None = None
        self._transfers = Transfers(self, pack, self.load)
        self._unsaved: Draft | None = None
        self._at = 0

    def load(self, finding: Finding | None = None) -> None:
        """Read the list, and open the row that `finding` is about, if it is about one."""

        def read() -> OpenList | UserError:
            try:
                return OpenList(self._pack.format, self._pack.files(), self._name)
            except UserError as error:
                return error

        def show(found: OpenList | UserError) -> None:
            self._list = found
            if (
                finding
                and isinstance(found, OpenList)
                and (at := found.place_of(finding)) is not None
            ):
                self._edit(found, at)

        self.run(read, show)

    def page(self) -> Widget:
        t, rows, transfers = self.host.t, self._list, self._transfers
        add = partial(self._edit, rows, len(rows.rows)) if isinstance(rows, OpenList) else None
        jobs = [
            Button(t("Add"), add, "plus", look="main"),
            Button(t("Import"), partial(transfers.take_in, self._name), "file_import"),
            Button(t("Export"), partial(transfers.offer_export, self._name), "file_export"),
        ]
        ways_back = [it for it in (self._resume_button(), transfers.undo_button()) if it]
        return Page(
            label(t, self._pack.format, self._name),
            *self._content(),
            icon="format_list_bulleted",
            note=self._pack.name,
            close=self._back,
            foot=Column(
                Grid(ways_back, 300, len(ways_back)) if ways_back else None, Grid(jobs, 130, 3)
            ),
        )

    def _content(self) -> list[Widget]:
        t, rows = self.host.t, self._list
        if isinstance(rows, UserError):
            advice = t("Mend the file in a spreadsheet, or import another in its place.")
            return [Text(t.explain(rows), colour=theme.WARNING), Text(advice)]
        if rows is None:
            return []
        of_whole = [it for it in rows.reading.faults if it.file == rows.file and it.where is None]
        places, each = range(len(rows.rows)), 12 if fit.compact and not fit.portrait else 24
        tiles = Paged(
            places, partial(self._tile, rows), at=self._at, each=each, least=220 * fit.text
        )
        hint = t("Nothing is here yet. Add the first row, or import a spreadsheet.")
        body = tiles if rows.rows else Text(hint, colour=skin.muted)
        return [finding_list(t, of_whole), body] if of_whole else [body]

    def _tile(self, rows: OpenList, at: int) -> Widget:
        cells, key = rows.rows[at], rows.form.key
        t = self.host.t
        name, gist = called(t, cells), _gist(t, rows, cells)
        if not called(t, cells, ("name", "title")) and (made := rows.made_name(at, t)):
            name, gist = made, name or _keywords(t, rows, at)
        words = Column(
            Text(brief(name or cells[key], _LONGEST_NAME), bold=True),
            one_line(gist, "small", skin.muted),
            spacing=0,
        )
        warning = Icon("alert", theme.WARNING) if at in rows.at_fault else None
        return Tile(warning, words, tap=partial(self._edit, rows, at))

    def _resume_button(self) -> Widget | None:
        draft, rows = self._unsaved, self._list
        if draft is None or not isinstance(rows, OpenList):
            return None
        resume = partial(self._open, rows, draft.found_in(rows))
        return Button(self.host.t("Back to the unsaved card"), resume, "pencil", look="chosen")

    def _edit(self, rows: OpenList, at: int) -> None:
        self._open(rows, Draft.of(rows, at))

    def _open(self, rows: OpenList, draft: Draft) -> None:
        def leave(unsaved: Draft | None) -> None:
            was_kept = self._unsaved and self._unsaved.cells is draft.cells
            self._unsaved = unsaved or (None if was_kept else self._unsaved)
            self._list = None
            self.host.open_screen(self)
            self.load()

        self._at = draft.at
        self.host.open_screen(CardScreen(self.host, self._pack, rows, draft, leave))


def _keywords(t: Language, rows: OpenList, at: int) -> str:
    """Sum a row up by the keywords in it, leaving out the pack's own things that it names."""
    row, forms = rows.reading.rows(rows.name)[at], rows.format.forms
    ids = {it.cell("id").lower() for name in forms for it in rows.reading.rows(name)}
    chosen = (it for it in row.offers if not ids.issuperset(row.offers[it].words))
    words = (str(row.understood[it]) for it in chosen if it in row.understood)
    return " · ".join(label(t, rows.format, word) for word in words)


def _gist(t: Language, rows: OpenList, cells: Cells) -> str:
    """Sum a row up in a line: its key and its text or, with no such text, its other cells."""
    form, text = rows.form, called(t, cells, ("text",))
    if text and text != called(t, cells):
        return f"{cells[form.key]} · {text}"
    others = (cells[it] for it in form.columns if len(form.spellings(it)) == 1)
    return " · ".join(" ".join(cell.split()) for cell in others if cell)
