"""Printing a pack's kit into a folder, for the terminal and the app alike."""

import logging
import os
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from companion.engine import games
from companion.engine.errors import UserError, cannot_use
from companion.engine.files import Written, check_writable, write_users_file
from companion.engine.packs.files import BOARD_LAYOUT, LAYOUT_SUFFIX, PackFiles
from companion.engine.packs.history import History
from companion.engine.packs.layouts import find_layout
from companion.engine.packs.storage import versions_of
from companion.engine.text.language import Language
from companion.media.drawing.board import draw_board
from companion.media.drawing.board_art import board_art
from companion.media.drawing.printed_dial import PrintedDial
from companion.workshop.packs.drafts import markers_of
from companion.workshop.packs.new_boards import LARGEST_BOARD_MM
from companion.workshop.printing import board, tokens, tray
from companion.workshop.printing.paper import AS_DRAWN, SIZES_MM, Manner, Paper
from companion.workshop.printing.parts import KIT

_USUAL_CELL_MM = 25

# Their remarks on the fonts' inner workings, and on letters that a font lacks, help nobody.
for _library in ("fpdf", "fontTools"):
    logging.getLogger(_library).setLevel(logging.ERROR)


class Earlier(NamedTuple):
    """A version of the pack that has been printed already."""

    number: int
    files: PackFiles

    @classmethod
    def of(cls, folder: Path, number: int) -> "Earlier":
        """Read a version from the history of a pack's folder."""
        versions = {version.number: version for version in versions_of(folder)}
        if number not in versions:
            last = max(versions, default=0)
            raise UserError("The pack has no version {n}; its last is {last}.", n=number, last=last)
        return cls(number, History(folder).files_of(versions[number]))


def print_kit(
    pack: PackFiles,
    folder: Path,
    paper: str,
    t: Language,
    data_folder: Path,
    manner: Manner = AS_DRAWN,
    *,
    since: Earlier | None = None,
    note: Callable[[str], object] = lambda _: None,
) -> Iterator[Written]:
    """Write a pack's whole kit into a folder, and yield each file as it is written.

    Whatever can be refused is refused before the first. With `since`, only what has changed is
    written, under names that leave a whole kit alone. `note` is told what its owner should know.
    """
    if paper.lower() not in SIZES_MM:
        known = ", ".join(SIZES_MM)
        raise UserError("There is no paper '{name}'; there are: {known}.", name=paper, known=known)
    size, lacking = paper.lower(), set[str]()
    before = _printed(since, size, t, manner) if since else {}
    files: dict[Path, Paper | bytes] = {}
    for name, part in _parts(pack, size, t, manner, before):
        if isinstance(part, Paper):
            lacking |= part.lacking
            file = f"{name}-since-{since.number}.pdf" if since else f"{name}.pdf"
            if not part.is_blank:
                files[folder / file] = part
        elif part != before.get(name):
            files[folder / name] = part
    for path in filter(os.path.exists, files):  # or one that is open would leave half a kit
        check_writable(path)
    for path, part in files.items():
        yield _write(path, part.finished() if isinstance(part, Paper) else part, data_folder)
    if since and not files:
        note(t("There is nothing new to print since version {n}.", n=since.number))
    if not since and not board_art(pack, t):
        note(t("The pack has no map, so none is printed."))
    if lacking:
        note(_lacking_note(t, lacking))


def print_anchors(
    pack: PackFiles, folder: Path, paper: str, t: Language, data_folder: Path
) -> Written:
    """Write a sheet of anchors that may be stuck anywhere on a board that is to be photographed."""
    sheet = Paper(SIZES_MM[paper], t("Anchors"), t)
    board.anchors(sheet, markers_of(pack), anywhere=True)
    return _write(folder / "anchors.pdf", sheet.finished(), data_folder)


def _printed(version: Earlier, size: str, t: Language, manner: Manner) -> dict[str, Paper | bytes]:
    try:
        return dict(_parts(version.files, size, t, manner, {}))
    except UserError as error:
        raise UserError(
            "Version {n} cannot be printed, so there is nothing to compare with: {why}",
            n=version.number,
            why=t.explain(error),
        ) from None


def _lacking_note(t: Language, letters: set[str]) -> str:
    named = [it if it.isprintable() else f"U+{ord(it):04X}" for it in sorted(letters)]
    return t(
        "No font has these letters, so they are printed as empty boxes: {letters}",
        letters=" ".join(named),
    )


def _write(path: Path, content: bytes, data_folder: Path) -> Written:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except FileExistsError:
        raise UserError("{path} is a file; name a folder.", path=path.parent) from None
    except OSError as error:
        raise cannot_use(path.parent, error) from None
    return write_users_file(path, content, data_folder)


def _parts(
    pack: PackFiles, size: str, t: Language, manner: Manner, before: Mapping[str, Paper | bytes]
) -> Iterator[tuple[str, Paper | bytes]]:
    """Yield the kit's layouts and papers by name. The papers leave out what was there `before`."""
    game = games.game_of(pack)
    content = game.read_pack(pack)
    if BOARD_LAYOUT not in pack:
        raise UserError("The pack has no {file}.", file=BOARD_LAYOUT)
    layout = find_layout(pack, "board")
    dial = find_layout(pack, "dial") if f"dial{LAYOUT_SUFFIX}" in pack else None
    if max(layout.size_mm) > LARGEST_BOARD_MM:
        raise UserError("A board can be printed up to {most} mm a side.", most=LARGEST_BOARD_MM)
    if dial and not board.fits_a_page(dial, SIZES_MM[size]):
        raise UserError("The dial sheet is too large for one page.")
    art, picture = board_art(pack, t), None
    if art or (PrintedDial.of(layout) and not dial):  # with no map, a board is only its dial
        picture = draw_board(layout, board.pixels_per_mm(layout), art, light=manner.light)
    cell_mm = layout.grid.cell_mm if layout.grid else _USUAL_CELL_MM
    kit = KIT.of(game.name)(content, t, cell_mm)

    def pdf(name: str, *fills: Callable[[Paper], None]) -> tuple[str, Paper]:
        earlier = old.contents.elements() if isinstance(old := before.get(name), Paper) else ()
        paper = Paper(SIZES_MM[size], kit.title, t, manner, earlier)
        if picture:
            paper.lacking |= picture.info["lacking"]
        for fill in fills:
            fill(paper)
        return name, paper

    yield "layout.json", pack[BOARD_LAYOUT]
    if picture:
        yield pdf("board", partial(board.one_sheet, layout=layout, picture=picture))
        yield pdf("board-tiles", partial(board.tiles, layout=layout, picture=picture))
    yield pdf("tokens", partial(tokens.tokens, layout=layout, faces=kit.faces))
    yield pdf("caps", partial(tokens.caps, layout=layout, faces=kit.faces))
    yield pdf("anchors", partial(board.anchors, layout=layout))
    yield pdf("tray", tray.tray)
    if dial:
        yield f"dial{LAYOUT_SUFFIX}", pack[f"dial{LAYOUT_SUFFIX}"]
        sheet = partial(
            board.dial_sheet, layout=dial, picture=draw_board(dial, board.pixels_per_mm(dial))
        )
        yield pdf("dial", sheet, partial(tokens.tokens, layout=dial, faces=kit.faces))
    for name, fill in kit.documents.items():
        yield pdf(name, fill)
