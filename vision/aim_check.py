"""One frame, looked over for whoever is aiming the camera: what is where, and what is wrong."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import cv2
import numpy as np

from vision.anchors import find_board, look_at
from vision.camera_model import CameraModel, lattice
from vision.dice.reading import SMALLEST_PX, read_dice
from vision.finding import find_markers
from vision.heights import Build
from vision.layout import Grid, Layout, Point
from vision.opencv import Array, Image, grey
from vision.reading import foreign_markers, place_marks, unused_markers
from vision.unused import Reason, Unused, unused_anchors

# Levels out of 255. The brightest part of a picture is paper, which should be well lit.
_DIM_PAPER = 70
_GLARE = 240
# Across a marker's narrower way, for each of its cells.
_LEAST_PIXELS_A_CELL = 1.3
_GLARE_PITCH_MM = 4
_SMALLEST_GLARE_MM = 20
_POINTS_A_LINE = 9
# Across the dice that most boxes hold, by their sides.
_DICE_MM = {6: 20, 10: 20}

Outline = tuple[Point, ...]


@dataclass(frozen=True)
class SeenToken:
    """A token's marker, as a survey found it.

    `place` is None where the token is read, but cannot be said to stand anywhere.
    """

    name: str
    outline: Outline
    place: str | None
    is_doubled: bool


@dataclass(frozen=True)
class Survey:
    """What one frame shows of the board and its tokens, and what is wrong with it.

    Outlines and spots are in the frame's pixels. `glare` names the middle of each patch.

    `unused` says why each marker that is left out is so. `strays` outline those that are no token.
    `dice_fit` says, by their sides, whether dice on the board would be large enough to read.
    """

    board: bool
    anchors_seen: int
    is_dark: bool
    is_cut_off: bool = False
    is_too_small: bool = False
    glare: tuple[str, ...] = ()
    grid: tuple[Outline, ...] = ()
    spots: Mapping[str, Point] = field(default_factory=dict)
    tokens: tuple[SeenToken, ...] = ()
    unused: tuple[Unused, ...] = ()
    strays: tuple[Outline, ...] = ()
    dice_fit: Mapping[int, bool] = field(default_factory=dict)


def survey(
    image: Image,
    layout: Layout,
    expected: Mapping[str, str] | None = None,
    builds: Mapping[str, Build] | None = None,
) -> Survey:
    """Look a frame over. `expected` and `builds` are as a `Tracker` takes them."""
    search = find_board(image, layout)
    is_dark = bool(np.percentile(grey(image)[::4, ::4], 99.8) < _DIM_PAPER)
    unused = unused_anchors(search.unused)
    strays = [_points(each.corners) for each in search.unused]
    if (view := search.view) is None:
        unused += foreign_markers(image, layout)
        return Survey(False, len(search.anchors), is_dark, unused=(*unused,), strays=(*strays,))
    look, names = look_at(image, view, layout), {token.id: token.name for token in layout.tokens}
    found = place_marks(find_markers(look, layout), view, layout, expected or {}, builds or {})
    unused += unused_markers(found, layout)
    strays += [_outline(view, mark.corners) for mark in found if mark.id not in names]
    anchors = np.array([anchor.centre_mm for anchor in layout.anchors], float)
    pixels = view.to_pixels(anchors)
    smallest = min((marker.size_mm for marker in layout.tokens), default=math.inf)
    middle = _coarsest(view, anchors.mean(axis=0, keepdims=True))
    return Survey(
        board=True,
        anchors_seen=len(search.anchors),
        is_dark=is_dark,
        is_cut_off=bool((pixels < 0).any() or (pixels >= view.frame_size).any()),
        is_too_small=smallest * _coarsest(view, anchors)
        < _LEAST_PIXELS_A_CELL * look.patterns.cells,
        glare=_glare(image, view, layout),
        grid=tuple(_outline(view, line) for line in _lines(layout.grid)) if layout.grid else (),
        spots={spot.name: _outline(view, np.array([spot.centre_mm]))[0] for spot in layout.spots},
        tokens=tuple(
            SeenToken(
                name=names[mark.id],
                outline=_outline(view, mark.corners),
                place=place if isinstance(place, str) else None,
                is_doubled=place is Reason.TWICE,
            )
            for mark, place in found.items()
            if mark.id in names
        ),
        unused=tuple(unused),
        strays=tuple(strays),
        dice_fit={sides: mm * middle >= SMALLEST_PX for sides, mm in _DICE_MM.items()},
    )


def dice_in_view(image: Image) -> bool | None:
    """Say whether the dice in a picture are large enough to read, or give None if it shows none."""
    sizes = [die.size for die in read_dice(image)]
    return bool(min(sizes) >= SMALLEST_PX) if sizes else None


def _outline(view: CameraModel, plane: Array) -> Outline:
    return _points(view.to_pixels(plane.astype(float)))


def _points(pixels: Array) -> Outline:
    return tuple((x, y) for x, y in pixels.tolist())


def _lines(grid: Grid) -> list[Array]:
    """List the grid's lines, each in several pieces, since a wide lens bends it."""
    cells = np.array([grid.columns, grid.rows])
    ends = [((n, 0), (n, grid.rows)) for n in range(cells[0] + 1)]
    ends += [((0, n), (grid.columns, n)) for n in range(cells[1] + 1)]
    return [np.linspace(*pair, _POINTS_A_LINE) * grid.cell_mm + grid.origin_mm for pair in ends]


def _coarsest(view: CameraModel, plane: Array) -> float:
    """Find the fewest pixels to a millimetre, in any direction, at any of these points."""
    here = view.to_pixels(plane)
    slopes = np.stack([view.to_pixels(plane + step) - here for step in np.eye(2)], axis=1)
    return float(np.linalg.svd(slopes, compute_uv=False).min())


def _glare(image: Image, view: CameraModel, layout: Layout) -> tuple[str, ...]:
    """Name the places of patches that are burnt white and wider than any marker's own white.

    A board that is white all over is brightly lit, and no glare can be told on it.
    """
    columns, rows = (int(side // _GLARE_PITCH_MM) for side in layout.size_mm)
    light = view.sample(image, lattice(np.zeros(2), _GLARE_PITCH_MM, columns, rows))
    if np.median(light) >= _GLARE - 15:
        return ()
    width = _SMALLEST_GLARE_MM // _GLARE_PITCH_MM
    burnt = cv2.erode((light >= _GLARE).view(np.uint8), np.ones((width, width), np.uint8))
    whole = cv2.dilate(burnt, np.ones((3 * width,) * 2, np.uint8))  # tokens cut a patch in pieces
    middles = cv2.connectedComponentsWithStats(whole)[3][1:] * _GLARE_PITCH_MM
    places = (
        layout.place_at((x, y)) or _nearest_place(layout, (x, y)) for x, y in middles.tolist()
    )
    return tuple(dict.fromkeys(filter(None, places)))


def _nearest_place(layout: Layout, point: Point) -> str | None:
    """Find a spot that glare at this point could reach. Glare beside the board does no harm."""
    near = (s for s in layout.spots if math.dist(s.centre_mm, point) < 3 * _SMALLEST_GLARE_MM)
    spot = min(near, key=lambda spot: math.dist(spot.centre_mm, point), default=None)
    return spot.name if spot else None
