"""Converts between a pack's map and the board editor's draft, and finds what a draft lacks."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from companion.engine.packs.files import PackFiles
from companion.engine.packs.photo import Photo, moved
from companion.engine.packs.reading import Reading
from companion.engine.rules.record import Text
from companion.games.squad.packs import FORMAT
from companion.games.squad.packs.draft import CityDraft, Coat, Dial, Layer, Paint, Square
from companion.games.squad.packs.map_text import map_text
from companion.games.squad.rules.city import DIRECTIONS
from companion.games.squad.rules.citymap import Cell, CityMap, District
from companion.games.squad.rules.content import SQUAD, TRADER, Pack
from companion.games.squad.rules.state import DAY
from companion.workshop.packs.drafts import MapFiles, content_of, markers_of
from companion.workshop.packs.new_boards import RIM_MM, Ruling
from vision import Grid, Layout, Point

_USUAL_COLUMNS, _USUAL_ROWS, _USUAL_CELL_MM = 24, 16, 25
_DIAL_RADIUS_MM, _DIAL_REACH_MM = 70, 100
_TERRAIN = ("district", "height", "wall")
_ONE_DISTRICT = (District("c", Text("The city", "Город"), "c"),)


class CityDrafter:
    """Gives the board editor a pack's city as a draft, and writes a draft back.

    `entries` has the sides that come in by each entry, and `needs` the fewest cells of each paint.
    """

    kind = CityDraft
    ruling = Ruling(
        usual=(_USUAL_COLUMNS, _USUAL_ROWS),
        fewest=4,
        cells_mm=range(_USUAL_CELL_MM, 51),
        beside_mm=(2 * _DIAL_REACH_MM + 4 - RIM_MM, 2 * _DIAL_REACH_MM),
    )

    def __init__(self, files: PackFiles) -> None:
        self.pack = pack = content_of(FORMAT, files)
        self._layout = markers_of(files)
        self.places = [*(seller for seller in pack.sellers if seller != TRADER), *pack.places]
        self.items = [item.id for item in pack.items.values() if item.kind != "service"]
        self.entries: dict[str, dict[str, None]] = {}
        self.needs = {Paint("place", place): 1 for place in self.places}
        for side, entries in _entries_by_side(Reading(FORMAT, files), pack):
            share = math.ceil(len(pack.heroes) / len(entries)) if side == SQUAD else 1
            for entry in entries:
                self.entries.setdefault(entry, {})[side] = None
                paint = Paint("entry", entry)
                self.needs[paint] = max(share, self.needs.get(paint, 0))

    def present(self) -> CityDraft | None:
        if (plan := self.pack.map) is None:
            return None
        grid = self._layout.grid or Grid(plan.columns, plan.rows, _USUAL_CELL_MM, (0, 0))
        grid = replace(grid, columns=plan.columns, rows=plan.rows)
        districts = tuple(plan.districts.values())
        return CityDraft(grid, _dial_of(self._layout), districts, tuple(_coats(plan)))

    def blank(self, photo: Photo) -> CityDraft:
        """Start an empty city on a photograph.

        The grid and the dial start side by side, where a finger can get at both. The pack's
        districts stay, unpainted but for the first, since its cards may name them.
        """
        left, top, right, bottom = photo.among_anchors()
        width, height = right - left, bottom - top
        cell = min(0.72 * width / _USUAL_COLUMNS, 0.86 * height / _USUAL_ROWS)
        grid = Grid(_USUAL_COLUMNS, _USUAL_ROWS, cell, (left + width / 25, top + height / 14))
        districts = tuple(self.pack.map.districts.values()) if self.pack.map else _ONE_DISTRICT
        draft = CityDraft(grid, usual_dial(photo), districts)
        return draft.within(photo.layout.size_mm)

    def area_of(self, draft: CityDraft, photo: Photo) -> Grid:
        return draft.grid

    def fitted(self, draft: CityDraft, photo: Photo, area: Grid) -> CityDraft:
        """Put the grid on the area, and the dial beside it. Each cell keeps its paint."""
        width, height = photo.layout.size_mm
        centre = width - _DIAL_REACH_MM - 2, height - RIM_MM - _DIAL_REACH_MM
        return replace(draft, grid=area, dial=Dial(centre, _DIAL_RADIUS_MM))

    def suited(self, draft: CityDraft) -> CityDraft:
        known = {"place": self.places, "pickup": self.items}

        def is_known(paint: Paint) -> bool:
            return paint.layer not in known or paint.name in known[paint.layer]

        return replace(draft, coats=tuple(coat for coat in draft.coats if is_known(coat.paint)))

    def laid_on(self, draft: CityDraft, photo: Photo, by: Point) -> CityDraft:
        grid = replace(draft.grid, origin_mm=moved(draft.grid.origin_mm, by))
        dial = draft.dial and replace(draft.dial, centre=moved(draft.dial.centre, by))
        return replace(draft, grid=grid, dial=dial).within(photo.layout.size_mm)

    def corners(self, draft: CityDraft) -> list[Point]:
        grid = draft.grid
        corners = [draft.point(-0.5, -0.5), draft.point(grid.columns + 0.5, grid.rows + 0.5)]
        if dial := draft.dial:
            corners += [moved(dial.centre, (way * dial.radius,) * 2) for way in (-1.35, 1.35)]
        return corners

    def written(self, draft: CityDraft) -> MapFiles:
        return MapFiles(map_text(draft), draft.dial.spots() if draft.dial else (), draft.grid)

    def lacking(self, draft: CityDraft) -> list[Paint]:
        return [paint for paint, least in self.needs.items() if len(draft.squares(paint)) < least]

    def completed(self, draft: CityDraft) -> CityDraft:
        """Return the draft with whatever it lacks put on free cells that can all be walked between.

        They are spread out as on the pack's own map, or else as far as can be from the rest.
        """
        street, before = _largest_street(draft), self.present()
        for paint in self.lacking(draft):
            things = (coat for coat in draft.coats if coat.paint.layer not in _TERRAIN)
            taken = {square for coat in things for square in coat.squares}
            if not (free := [square for square in street if square not in taken]):
                break
            if own := draft.squares(paint):
                near: Point = own[0]
            elif before and (was := before.squares(paint)):
                near = _squeezed(was[0], before.grid, street)
            else:
                near = max(free, key=lambda at: min((math.dist(at, it) for it in taken), default=0))
            free.sort(key=lambda square: math.dist(square, near))
            draft = draft.painted(paint, free[: self.needs[paint] - len(own)])
        return draft


def usual_dial(photo: Photo) -> Dial:
    left, top, right, bottom = photo.among_anchors()
    return Dial((right - 0.1 * (right - left), (top + bottom) / 2), 0.09 * (right - left))


def _entries_by_side(reading: Reading, pack: Pack) -> Iterator[tuple[str, Sequence[str]]]:
    """Yield each side with its entries, for every storyline.

    They come from the list itself, since a pack with no map yet reads its storylines without them.
    A side that is given none keeps those that it has to itself, or else gets one of its name.
    """
    for name, row in reading.by_id("storylines").items():
        entries: dict[str, Sequence[str]] = {}
        if story := pack.storylines.get(name):
            sides = [SQUAD] * story.has_squad + list(story.figures)
            users = Counter(entry for own in story.entries.values() for entry in own)
            for side in sides:
                own = story.entries.get(side, ())
                entries[side] = own if own and all(users[it] == 1 for it in own) else [side]
        for part in re.split(r"[;\n]", row.cell("entries").lower()):
            side, _, written = part.partition(":")
            known = reading.words.find(side.strip(), reading.by_id("sides"))
            kind = pack.kinds.get(reading.words.find(side.strip(), reading.by_id("figures")) or "")
            names = written.replace(",", " ").split()
            if known and names:
                entries[known] = names
            elif kind and names:
                yield kind.side, names
        yield from entries.items()


def _dial_of(layout: Layout) -> Dial | None:
    try:
        (x0, y0), (x6, y6), (x12, y12) = (
            layout.centre_of(f"hour-{hour}") for hour in (0, DAY // 4, DAY // 2)
        )
    except KeyError:
        return None
    is_clockwise = (x0 - x12) * (y6 - y12) > (y0 - y12) * (x6 - x12)
    dial = Dial(((x0 + x12) / 2, (y0 + y12) / 2), 0, 0, is_clockwise)
    return dial.with_midnight_at((x0, y0))


def _coats(plan: CityMap) -> Iterator[Coat]:
    painted: dict[Paint, list[Square]] = {}

    def put(layer: Layer, name: object, cells: Iterable[Cell]) -> None:
        for tile in (plan.tiles[cell] for cell in cells):
            painted.setdefault(Paint(layer, str(name)), []).append((tile.x, tile.y))

    for cell, tile in plan.tiles.items():
        put("district", tile.district, [cell])
        put("wall", tile.ground, [cell] * (tile.ground != "street"))
        put("height", tile.height, [cell] * bool(tile.height))
    for place, cells in plan.places.items():
        put("place", place, cells)
    for entry, cells in plan.entries.items():
        put("entry", entry, cells)
    put("pad", "", plan.pads)
    for number, stops in enumerate(plan.lines, 1):
        put("line", number, stops)
    for number, ends in enumerate((it for it in plan.hatches.items() if it[0] < it[1]), 1):
        put("hatch", number, ends)
    for cell, intellect in plan.chests.items():
        put("chest", intellect or "", [cell])
    for cell, item in plan.pickups.items():
        put("pickup", item, [cell])
    return (Coat(paint, tuple(squares)) for paint, squares in painted.items())


def _largest_street(draft: CityDraft) -> list[Square]:
    walls, areas = draft.names_by_square("wall"), draft.names_by_square("district")
    everywhere = ((x, y) for y in range(draft.grid.rows) for x in range(draft.grid.columns))
    left = {at: areas.get(at, draft.districts[0].id) for at in everywhere if at not in walls}
    streets = []
    while left:
        start, district = left.popitem()
        streets.append(street := [start])
        for x, y in street:  # it grows as it goes
            for near in ((x + right, y + down) for right, down in DIRECTIONS):
                if left.get(near) == district:
                    del left[near]
                    street.append(near)
    return max(streets, key=len, default=[])


def _squeezed(square: Square, grid: Grid, street: list[Square]) -> Point:
    """Find where a cell would be, if its whole grid were laid over this street."""
    xs, ys = zip(*street, strict=True)
    across, down = (square[0] + 0.5) / grid.columns, (square[1] + 0.5) / grid.rows
    return min(xs) + across * (max(xs) - min(xs)), min(ys) + down * (max(ys) - min(ys))
