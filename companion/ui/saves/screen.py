"""The saved games of both games, newest first, and those that were deleted."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.engine.errors import UserError
from companion.engine.table.errors import Damaged
from companion.media import theme
from companion.storage.saves import (
    LONGEST_NAME,
    SUFFIX,
    Save,
    Saves,
    SaveSummary,
    opened,
    summary_of,
)
from companion.ui.app.host import Host, Screen
from companion.ui.app.written_files import tell_saved
from companion.ui.packs.job_screen import JobScreen
from companion.ui.saves.recap import recap_sheet
from companion.ui.saves.recovery import offer_backup
from companion.ui.saves.replay import ReplayScreen
from companion.ui.saves.rows import save_tile, unreadable_tile
from companion.ui.widgets.boxes import Grid, Row
from companion.ui.widgets.buttons import Action, Button
from companion.ui.widgets.pages import Page
from companion.ui.widgets.paging import Paged
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Field, Text

_ON_A_PAGE = 10
"""Only these are opened in full."""


class SavesScreen(JobScreen):
    """The screen that lists the saved games, and opens, copies, renames or deletes one."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._saves = Saves(host.folder)
        self._shows_deleted = False
        self._just_deleted: Save | None = None
        self._arrival: Path | None = None
        self._at = 0

    def page(self) -> Widget:
        host, t = self.host, self.host.t
        if self._shows_deleted:
            return Page(
                t("Deleted games"),
                self._list(self._saves.deleted, self._deleted_row),
                icon="delete",
                note=t("Tap one to bring it back."),
                close=partial(self._turn_to_deleted, False),
            )
        take_in = partial(host.choose_file, t("Import a game"), (SUFFIX,), self._take_in)
        return Page(
            t("Saved games"),
            self._list(self._saves.kept, self._row),
            icon="content_save",
            note=t("Every step is saved by itself. Tap a game to go on with it."),
            close=host.go_home,
            foot=Row(Button(t("Import a game"), take_in, "file_import"), *self._ways_back()),
        )

    def _list(self, find: Callable[[], list[Save]], draw: Callable[[Save], Widget]) -> Widget:
        t = self.host.t
        try:
            saves = find()
        except UserError as error:
            return Text(t.explain(error), colour=theme.WARNING)
        if not saves:
            return Text(t("There are no games here."), colour=skin.muted)
        at = next((n for n, save in enumerate(saves) if save.path == self._arrival), self._at)
        self._arrival = None

        def row(number: int) -> Widget:
            self._at = number
            return draw(saves[number])

        return Paged(range(len(saves)), row, at=at, each=_ON_A_PAGE, least=360, most=2)

    def _row(self, save: Save) -> Widget:
        t = self.host.t
        try:
            seen = summary_of(save.path, t)
        except UserError as error:
            more = partial(self._offer_for_unreadable, save, error)
            tile = unreadable_tile(t, save, t.explain(error), more)
        else:
            more = partial(self._offer, save, seen)
            tile = save_tile(t, save, seen, partial(self.host.open_save, save.path))
        return Row(tile, Button("", more, "dots_vertical"))

    def _deleted_row(self, save: Save) -> Widget:
        t, bring_back = self.host.t, partial(self._bring_back, save)
        try:
            return save_tile(t, save, summary_of(save.path, t), bring_back)
        except UserError as error:
            return unreadable_tile(t, save, t.explain(error), bring_back)

    def _ways_back(self) -> list[Widget]:
        t, save, ways = self.host.t, self._just_deleted, []
        if count := self._saves.count_deleted():
            show = partial(self._turn_to_deleted, True)
            ways.append(Button(t("Deleted: {n}", n=count), show, "delete"))
        if save:
            undo = partial(self._bring_back, save)
            ways.append(Button(t("Bring it back"), undo, "undo", look="chosen"))
        return ways

    def _turn_to_deleted(self, shows_deleted: bool) -> None:
        self._shows_deleted, self._at = shows_deleted, 0
        self.redraw()

    def _offer(self, save: Save, seen: SaveSummary) -> None:
        host, t, path = self.host, self.host.t, save.path
        copy = partial(self._saves.copy, path, t)
        write = partial(self._saves.export, path, host.documents, t)
        export = partial(self.run, write, partial(tell_saved, host))
        buttons = [
            self._button(t("Step through"), partial(self._replay, path, seen), "filmstrip"),
            self._button(t("Recap"), partial(self._recap, path), "chart_line"),
            self._button(t("Rename"), partial(self._ask_name, save, seen), "pencil"),
            self._button(t("Make a copy"), partial(self.run, copy, self._arrive), "content_copy"),
            self._button(t("Export"), export, "file_export"),
            self._button(t("Delete"), partial(self._delete, save), "delete"),
        ]
        note = " · ".join(filter(None, (seen.storyline, seen.moment, ", ".join(seen.players))))
        title = save.name or seen.title
        host.open_dialog(title, Grid(buttons, 200, most=2), icon="content_save", note=note)

    def _offer_for_unreadable(self, save: Save, error: UserError) -> None:
        t = self.host.t
        delete = self._button(t("Delete"), partial(self._delete, save), "delete")
        if not (isinstance(error, Damaged) and offer_backup(self.host, error, delete)):
            reason = Text(t.explain(error))
            self.host.open_dialog(t("Cannot be opened"), reason, delete, icon="alert")

    def _button(self, label: str, act: Action, icon: str) -> Button:
        def tap() -> None:
            self.host.close_dialog()
            with self.host.reporting_errors():
                act()

        return Button(label, tap, icon)

    def _replay(self, path: Path, seen: SaveSummary) -> None:
        def open_in_colours_of(game: str, screen: Screen) -> None:
            self.host.change_settings(game=game)
            self.host.open_screen(screen)

        back = partial(open_in_colours_of, self.host.settings.game, self)
        open_in_colours_of(seen.game, ReplayScreen(self.host, path, back))

    def _recap(self, path: Path) -> None:
        def build() -> Page:
            with opened(path) as open_save:
                return recap_sheet(self.host, open_save)

        self.host.open_sheet(build)

    def _ask_name(self, save: Save, seen: SaveSummary) -> None:
        host, t = self.host, self.host.t
        field = Field(save.name, seen.title, LONGEST_NAME)

        def rename(*_: object) -> None:
            field.focus = False
            host.close_dialog()
            self.run(partial(self._saves.rename, save.path, field.text), lambda _: None)

        field.bind(on_text_validate=rename)
        entry = Row(field, Button(t("OK"), rename, look="main", snug=True))
        note = t("Up to {most} characters of any kind.", most=LONGEST_NAME)
        host.open_dialog(t("Rename"), entry, icon="pencil", note=note)
        field.focus = True

    def _take_in(self, path: Path) -> None:
        def taken_in(copy: Path) -> None:
            self._arrive(copy)
            self.host.open_dialog(self.host.t("Imported"), Text(path.name), icon="check")

        self.run(partial(self._saves.take_in, path), taken_in)

    def _arrive(self, path: Path) -> None:
        self._arrival = path

    def _delete(self, save: Save) -> None:
        def deleted(aside: Path) -> None:
            self._just_deleted = save._replace(path=aside)
            if self.host.settings.last_save == str(save.path):
                self.host.change_settings(last_save="")

        self.run(partial(self._saves.delete, save.path), deleted)

    def _bring_back(self, save: Save) -> None:
        def brought_back(path: Path) -> None:
            self._shows_deleted, self._just_deleted, self._arrival = False, None, path
            if self._saves.supersedes(path, self.host.settings.last_save):
                self.host.change_settings(last_save=str(path))

        self.run(partial(self._saves.bring_back, save.path), brought_back)
