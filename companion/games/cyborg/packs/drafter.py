"""Converts between a pack's roads and the board editor's draft of them."""

import math

import tomlkit

from companion.engine.packs.files import PackFiles
from companion.engine.packs.photo import Photo, moved
from companion.games.cyborg.packs import FORMAT
from companion.games.cyborg.packs.draft import RoadDraft
from companion.workshop.packs.drafts import MapFiles, content_of
from companion.workshop.packs.new_boards import RIM_MM, Ruling
from vision import Grid, Point, Spot

_LARGEST_SPOT_MM = 40
# Of the way to its nearest neighbour. Spots may overlap, since a pawn is at the nearer one.
_SPOT_SHARE = 0.6


class RoadDrafter:
    """Gives the board editor a pack's roads as a draft, and writes a draft back."""

    kind = RoadDraft
    ruling = Ruling(usual=(68, 38), fewest=20)

    def __init__(self, files: PackFiles) -> None:
        self.pack = content_of(FORMAT, files)

    def present(self) -> RoadDraft | None:
        if (roads := self.pack.roads) is None:
            return None
        draft = RoadDraft({spot: at for spot, at in roads.centres.items() if spot in roads.links})
        for spot, others in roads.links.items():
            for other in others:
                draft = draft.joined(spot, other)
        return draft

    def blank(self, photo: Photo) -> RoadDraft:
        return RoadDraft({})

    def area_of(self, draft: RoadDraft, photo: Photo) -> Grid:
        unit = self.ruling.cells_mm[0]
        width, height = (round((side - 2 * RIM_MM) / unit) for side in photo.layout.size_mm)
        return self.ruling.area(width, height, unit)

    def fitted(self, draft: RoadDraft, photo: Photo, area: Grid) -> RoadDraft:
        """Move the roads onto the area, and shrink them if they must, so that no spot is lost."""
        if not draft.spots:
            return draft
        xs, ys = zip(*draft.spots.values(), strict=True)
        width, height = area.columns * area.cell_mm, area.rows * area.cell_mm
        scale = 1 / max(1, (max(xs) - min(xs)) / width, (max(ys) - min(ys)) / height)

        def placed(along: tuple[float, ...], start: float, room: float) -> list[float]:
            low, span = min(along), (max(along) - min(along)) * scale
            first = min(max(low, start), start + room - span)
            return [round(first + (at - low) * scale, 1) for at in along]

        left, top = area.origin_mm
        points = zip(placed(xs, left, width), placed(ys, top, height), strict=True)
        return RoadDraft(dict(zip(draft.spots, points, strict=True)), draft.links)

    def suited(self, draft: RoadDraft) -> RoadDraft:
        """Return the draft as it is, since roads name nothing from the pack's lists."""
        return draft

    def laid_on(self, draft: RoadDraft, photo: Photo, by: Point) -> RoadDraft:
        """Shift the draft onto a photograph.

        A spot that falls off the picture is lost.
        """
        width, height = photo.layout.size_mm
        draft = RoadDraft({spot: moved(at, by) for spot, at in draft.spots.items()}, draft.links)
        for spot, (x, y) in draft.spots.items():
            if not (0 <= x <= width and 0 <= y <= height):
                draft = draft.without_spot(spot)
        return draft

    def corners(self, draft: RoadDraft) -> list[Point]:
        ways = (-_LARGEST_SPOT_MM, _LARGEST_SPOT_MM)
        return [moved(at, (way, way)) for at in draft.spots.values() for way in ways]

    def written(self, draft: RoadDraft) -> MapFiles:
        roads = tomlkit.array().multiline(True)
        roads.extend(" ".join(road) for road in _roads(draft))
        heading = (
            "# Each road joins its spots in order. Where a spot lies is in board.layout.json.\n"
        )
        spots = tuple(Spot(spot, at, _radius(draft, spot)) for spot, at in draft.spots.items())
        return MapFiles(heading + tomlkit.dumps({"map": {"roads": roads}}), spots)


def _roads(draft: RoadDraft) -> list[list[str]]:
    """Join links that follow on from one another into roads."""
    roads: list[list[str]] = []
    for one, other in draft.links:
        if roads and roads[-1][-1] == one:
            roads[-1].append(other)
        else:
            roads.append([one, other])
    return roads


def _radius(draft: RoadDraft, spot: str) -> float:
    others = (at for other, at in draft.spots.items() if other != spot)
    room = min((math.dist(draft.spots[spot], at) for at in others), default=math.inf)
    return round(min(_LARGEST_SPOT_MM, max(1, room * _SPOT_SHARE)), 1)
