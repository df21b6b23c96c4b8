"""What each game must know of a board that is being drawn, and the files that it becomes."""

import json
from dataclasses import asdict, replace
from typing import Any, NamedTuple, Protocol, TypeVar

from companion.engine.errors import UserError
from companion.engine.packs.files import BOARD_LAYOUT, MAP, PHOTO, PackFiles, built_in, game_of
from companion.engine.packs.findings import refuse
from companion.engine.packs.markers import layout_bytes
from companion.engine.packs.photo import Origin, Photo
from companion.engine.packs.reading import Content, Format, Reading
from companion.engine.packs.storage import read_file
from companion.workshop.packs.new_boards import Ruling
from vision import Grid, Layout, Point, Spot, VisionError, parse_layout

Draft = TypeVar("Draft")


class MapFiles(NamedTuple):
    """A draft as map.toml, and as the places of a layout."""

    map_toml: str
    spots: tuple[Spot, ...]
    grid: Grid | None = None


class Drafter(Protocol[Draft]):
    """One game's operations on drafts, for one pack. A draft is frozen, and may be unplayable."""

    @property
    def kind(self) -> type[Draft]:
        """The class of this game's drafts."""

    @property
    def ruling(self) -> Ruling:
        """How this game measures a new board."""

    def present(self) -> Draft | None:
        """Give the pack's own map as a draft."""

    def blank(self, photo: Photo) -> Draft:
        """Make an empty draft for a photograph."""

    def area_of(self, draft: Draft, photo: Photo) -> Grid:
        """Measure the map of a board, as `ruling` counts it."""

    def fitted(self, draft: Draft, photo: Photo, area: Grid) -> Draft:
        """Give the draft laid out on a new board, whose map is to take this area."""

    def suited(self, draft: Draft) -> Draft:
        """Give the draft without whatever the pack's lists no longer have."""

    def laid_on(self, draft: Draft, photo: Photo, by: Point) -> Draft:
        """Give the draft moved by so much, and kept inside the photograph."""

    def corners(self, draft: Draft) -> list[Point]:
        """List points whose bounding box holds the whole draft."""

    def written(self, draft: Draft) -> MapFiles:
        """Give the draft as map.toml and as a layout's places."""


def content_of(it: Format[Content], files: PackFiles) -> Content:
    """Read as much of a pack's content as can be read, despite faults.

    A map that no longer fits the lists is just what the editor is to mend.
    """
    reading = Reading(it, files)
    content: Content | None = reading.content
    if content is None:
        raise refuse(reading.faults)
    return content


def markers_of(files: PackFiles) -> Layout:
    """Give the pack's layout, with every anchor that its owner may have stuck on.

    A photograph's layout lists only the anchors that showed, and the rest must not be forgotten.
    """
    usual = parse_layout(read_file(built_in(game_of(files)) / BOARD_LAYOUT), BOARD_LAYOUT)
    try:
        layout = parse_layout(files[BOARD_LAYOUT], BOARD_LAYOUT) if BOARD_LAYOUT in files else usual
    except VisionError as error:
        raise UserError(error.sentence, **error.values) from None
    own = {anchor.id for anchor in layout.anchors}
    if not own < {anchor.id for anchor in usual.anchors}:
        return layout
    taken, size = own | {token.id for token in layout.tokens}, layout.anchors[0].size_mm
    spares = (replace(each, size_mm=size) for each in usual.anchors if each.id not in taken)
    return replace(layout, anchors=(*layout.anchors, *spares))


def board_files(photo: Photo, written: MapFiles, markers: Layout) -> PackFiles:
    """Make the map, the layout and the photograph that a drawn board is saved as.

    The tokens are the pack's own, so the pieces that are already printed stay good. An empty
    sheet is no photograph, and is left out.
    """
    layout = replace(
        markers,
        size_mm=photo.layout.size_mm,
        anchors=photo.layout.anchors,
        spots=written.spots,
        grid=written.grid,
    )
    fields: dict[str, Any] = json.loads(json.dumps(asdict(layout)))
    order = ("dictionary", "border_bits", "size_mm", "grid", "anchors", "tokens", "spots")
    return {
        MAP: written.map_toml.encode(),
        BOARD_LAYOUT: layout_bytes(
            {"format": 1} | {key: fields[key] for key in order if fields[key] is not None}
        ),
    } | ({} if photo.origin is Origin.PAPER else {PHOTO: photo.jpeg})
