"""An owner's work on their own board, from a photograph or an empty sheet to the pack's files."""

import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import Generic, NamedTuple

import cattrs
from cattrs.preconf.json import make_converter
from PIL import Image

from companion.engine import games
from companion.engine.errors import UserError, cannot_use
from companion.engine.files import write_atomically
from companion.engine.packs.files import BOARD_LAYOUT, PHOTO, PackFiles
from companion.engine.packs.findings import Finding, refuse
from companion.engine.packs.history import Cause
from companion.engine.packs.layouts import find_layout
from companion.engine.packs.markers import with_tokens
from companion.engine.packs.photo import Origin, Photo, photo_of
from companion.engine.packs.storage import change_folder, read_file, read_pack_files
from companion.workshop.packs import operations
from companion.workshop.packs.anchor_room import covered_anchors
from companion.workshop.packs.drafts import Draft, Drafter, board_files, content_of, markers_of
from companion.workshop.packs.new_boards import LARGEST_BOARD_MM, empty_sheet
from vision import Grid, Layout, Point, Straightened

# A pack's reader passes over names that begin with a dot.
_KEPT_DRAFT, _KEPT_PHOTO = ".board-draft.json", ".board-draft.jpg"
_MOST_UNDONE = 200
_JSON = make_converter()


class DrawnBoard(NamedTuple, Generic[Draft]):
    """A board's photograph, with the map that has been drawn over it."""

    photo: Photo
    draft: Draft


class BoardEditing(Generic[Draft]):
    """The state of the board editor for one pack, with undo.

    The pack changes only on `save`. Until then the work lies beside it, to be taken up again.
    `board` is None while there is neither a map nor anything to paint one on.
    """

    def __init__(self, folder: Path, drafter: Callable[[PackFiles], Drafter[Draft]]) -> None:
        self.folder, self._make_drafter = folder, drafter
        self._undo_stack: list[DrawnBoard[Draft] | None] = []
        self._gesture: object = None
        self._read_pack()
        self._kept = self._read_kept()
        self.board = self._kept or self._saved

    @property
    def is_saved(self) -> bool:
        return self.board == self._saved

    @property
    def origin(self) -> Origin | None:
        return self.board.photo.origin if self.board else None

    @property
    def can_undo(self) -> bool:
        return bool(self._undo_stack)

    @property
    def painted_before(self) -> Draft | None:
        """The map so far: the draft being drawn, or with no photograph the pack's own."""
        return self.board.draft if self.board else self.drafter.present()

    def take_photo(self, photo: Photo, *, keep_map: bool) -> None:
        """Start on a new photograph. With `keep_map`, the map moves along with the anchors."""
        draft = self.drafter.blank(photo)
        if keep_map and (before := self.painted_before):
            old = self.board.photo.layout if self.board else self.markers
            draft = self.drafter.laid_on(before, photo, _shift(old, photo.layout))
        self._step_to(DrawnBoard(photo, draft))

    def take_sheet(self, photo: Photo, area: Grid, *, keep_map: bool) -> None:
        """Start on a board that was made in the app, whose map is to take this area."""
        draft = (self.painted_before if keep_map else None) or self.drafter.blank(photo)
        self._step_to(DrawnBoard(photo, self.drafter.fitted(draft, photo, area)))

    def change(self, draft: Draft, gesture: object = None) -> None:
        """Replace the draft. The changes of one gesture, such as a stroke, are undone together."""
        assert self.board, "there is nothing to paint on"
        self._step_to(DrawnBoard(self.board.photo, draft), gesture)

    def undo(self) -> None:
        self.board, self._gesture = self._undo_stack.pop(), None

    def discard(self) -> None:
        """Go back to what the pack has. This too can be undone."""
        self._step_to(self._saved)

    def keep(self) -> None:
        """Put the unsaved work on the disk, if it is not there already."""
        board, kept = None if self.is_saved else self.board, self._kept
        if board == kept:
            return
        self._kept = board  # a disk that fails is told of once for each change
        if board is None:
            self._forget_kept()
            return
        fields = _JSON.unstructure({"layout": board.photo.layout, "draft": board.draft})
        try:
            if not (kept and kept.photo == board.photo and (self.folder / _KEPT_PHOTO).exists()):
                write_atomically(self.folder / _KEPT_PHOTO, board.photo.jpeg)
            write_atomically(self.folder / _KEPT_DRAFT, json.dumps(fields).encode())
        except OSError as error:
            raise cannot_use(self.folder, error) from None

    def findings(self) -> list[Finding]:
        """Check the whole pack as it would be once saved."""
        return self._findings(self._changed())

    def save(self) -> None:
        """Write the board into the pack as a new version, unless the pack would have a fault."""
        changed = self._changed()
        if faults := [finding for finding in self._findings(changed) if finding.is_fault]:
            raise refuse(faults)
        seen, removed = read_pack_files(self.folder), {PHOTO} - changed.keys()
        change_folder(self.folder, seen, changed, Cause.BOARD_SAVED, removed=removed)
        self._read_pack()
        self.board = self._saved
        self._undo_stack.clear()
        self.keep()

    def _step_to(self, board: DrawnBoard[Draft] | None, gesture: object = None) -> None:
        if board != self.board:
            if gesture is None or gesture is not self._gesture:
                self._undo_stack = [*self._undo_stack[-_MOST_UNDONE:], self.board]
            self.board, self._gesture = board, gesture

    def _findings(self, changed: PackFiles) -> list[Finding]:
        assert self.board
        photo, draft = self.board
        written = self.drafter.written(draft)
        layout = replace(photo.layout, spots=written.spots, grid=written.grid)
        covered = covered_anchors(layout, photo.origin)
        found = [*covered, *operations.check(self._format, self._as_saved(changed))]
        return sorted(found, key=lambda finding: not finding.is_fault)

    def _changed(self) -> PackFiles:
        assert self.board, "there is nothing to save"
        drafter, (photo, draft) = self.drafter, self.board
        photo, by = photo.trimmed(drafter.corners(draft))
        files = board_files(photo, drafter.written(drafter.laid_on(draft, photo, by)), self.markers)
        tokens = self._format.tokens(content_of(self._format, self.files))
        return {**files, **with_tokens(files, tokens)}

    def _as_saved(self, changed: PackFiles) -> PackFiles:
        return {name: it for name, it in self.files.items() if name != PHOTO} | dict(changed)

    def _read_pack(self) -> None:
        self.files = read_pack_files(self.folder)
        self._format = games.game_of(self.files).packs
        self.drafter, self.markers = self._make_drafter(self.files), markers_of(self.files)
        self._saved: DrawnBoard[Draft] | None = None
        if photo := photo_of(self.files):
            self._saved = DrawnBoard(photo, self.drafter.present() or self.drafter.blank(photo))
        elif PHOTO not in self.files and BOARD_LAYOUT in self.files:
            layout = find_layout(self.files, "board")
            if (draft := self.drafter.present()) and max(layout.size_mm) <= LARGEST_BOARD_MM:
                self._saved = DrawnBoard(empty_sheet(layout), draft)

    def _read_kept(self) -> DrawnBoard[Draft] | None:
        """Read the unsaved work. If it cannot be read there is none, and the editor still opens."""
        unreadable = (UserError, ValueError, KeyError, TypeError, cattrs.BaseValidationError)
        with suppress(*unreadable):
            fields = json.loads(read_file(self.folder / _KEPT_DRAFT))
            layout = _JSON.structure(fields["layout"], Layout)
            photo = Photo(read_file(self.folder / _KEPT_PHOTO), layout)
            photo.picture()
            draft = _JSON.structure(fields["draft"], self.drafter.kind)
            return DrawnBoard(photo, self.drafter.suited(draft))
        return None

    def _forget_kept(self) -> None:
        try:
            for name in (_KEPT_DRAFT, _KEPT_PHOTO):
                (self.folder / name).unlink(missing_ok=True)
        except OSError as error:
            raise cannot_use(self.folder, error) from None


def as_photo(straight: Straightened) -> Photo:
    return Photo.of(Image.fromarray(straight.picture[..., ::-1]), straight.layout)


def _shift(old: Layout, new: Layout) -> Point:
    was = {anchor.id: anchor.centre_mm for anchor in old.anchors}
    pairs = [(was[anchor.id], anchor.centre_mm) for anchor in new.anchors if anchor.id in was]
    x, y = (fmean([b[axis] - a[axis] for a, b in pairs] or [0]) for axis in (0, 1))
    return x, y
