"""Finding the board: a few anchors by their outlines, then the rest where those say to look."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice

import cv2
import numpy as np

from vision.layout import Anchor, Layout
from vision.marks import Look, Mark, square
from vision.opencv import Array, Image, grey
from vision.patterns import dictionary, patterns_of
from vision.squares import find_squares
from vision.view import View, size_of

ENOUGH_TO_FIND = 3
# As shares of an anchor's side: how far from its place it may lie on a board that is in view.
_WARP = 0.12
_SEARCH_RADIUS = 2.5
_FIRST_TRY_WIDTH = 960
_WIDEST_TRY = 2600
_MOST_PAIRS = 10

# An anchor, and its four corners as pixels.
Outline = tuple[Anchor, Array]


@dataclass(frozen=True)
class Search:
    """The anchors that were read, and the view if they were enough and lay as the layout says."""

    anchors: frozenset[int]
    view: View | None = None


def find_board(image: Image, layout: Layout) -> Search:
    glimpsed: frozenset[int] = frozenset()
    for outlines in _outlines(grey(image), layout):
        ids = frozenset(anchor.id for anchor, _ in outlines)
        glimpsed = max(glimpsed, ids, key=len)
        # One misread or spare anchor spoils the lot, so pairs are tried next.
        pairs = [pair for pair in combinations(outlines, 2) if pair[0][0] != pair[1][0]]
        seeds = [outlines, *islice(pairs, _MOST_PAIRS if len(outlines) > 2 else 0)]
        for seed in seeds:
            if (search := grow_board(image, layout, seed)).view:
                return search
    return Search(glimpsed)


def grow_board(image: Image, layout: Layout, outlines: Sequence[Outline]) -> Search:
    """From a rough idea of some anchors to an exact view by all that can be read."""
    marks: dict[Anchor, Mark] = {}
    for _ in range(4):
        if not outlines or not (view := _view_by(image, layout, outlines)):
            return Search(frozenset())
        look = look_at(image, view, layout)
        before, marks = marks, read_anchors(look, layout)
        if marks and marks.keys() == before.keys():
            break
        marks |= _strays(look, [anchor for anchor in layout.anchors if anchor not in marks])
        outlines = [(anchor, view.to_pixels(mark.corners)) for anchor, mark in marks.items()]
    ids = frozenset(anchor.id for anchor in marks)
    flat = all(drift(anchor, mark) < _WARP for anchor, mark in marks.items())
    enough = len(ids) >= min(ENOUGH_TO_FIND, len(layout.anchors))
    return Search(ids, view if flat and enough else None)


def look_at(image: Image, view: View, layout: Layout) -> Look:
    return Look(image, view, patterns_of(layout.dictionary, layout.border_bits))


def read_anchors(look: Look, layout: Layout) -> dict[Anchor, Mark]:
    """The anchors that lie at or very near their places."""
    marks = look.confirm([_printed(anchor) for anchor in layout.anchors])
    return {anchor: mark for anchor, mark in zip(layout.anchors, marks, strict=True) if mark}


def drift(anchor: Anchor, mark: Mark) -> float:
    """How far an anchor's corners lie from their places, as a share of its side."""
    return float(np.hypot(*(mark.corners - _printed(anchor).corners).T).mean() / anchor.size_mm)


def _printed(anchor: Anchor) -> Mark:
    return Mark(anchor.id, square(anchor.centre_mm, anchor.size_mm))


def _view_by(image: Image, layout: Layout, outlines: Sequence[Outline]) -> View | None:
    plane = np.concatenate([_printed(anchor).corners for anchor, _ in outlines])
    pixels = np.concatenate([corners for _, corners in outlines])
    return View.fitted(size_of(image), layout.size_mm, plane, pixels)


def _strays(look: Look, anchors: Sequence[Anchor]) -> dict[Anchor, Mark]:
    """Anchors that a rough view puts some way from where they are."""
    found = {}
    for anchor in anchors:
        centre, radius = np.array(anchor.centre_mm), anchor.size_mm * _SEARCH_RADIUS
        poses = find_squares(look, (centre - radius, centre + radius), anchor.size_mm)
        marks = look.identify(poses, [anchor.id])
        if len(marks) == 1 and drift(anchor, marks[0]) < _SEARCH_RADIUS * 1.5:
            found[anchor] = marks[0]
    return found


def _outlines(image: Image, layout: Layout) -> Iterator[list[Outline]]:
    """What OpenCV's detector makes of the picture at each size, cheapest first, and mirrored."""
    detector = _detector(layout)
    longest = max(image.shape)
    scale = min(1, _FIRST_TRY_WIDTH / longest)
    while scale <= 4 and scale * longest <= _WIDEST_TRY and scale * min(image.shape) >= 8:
        method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
        sized = cv2.resize(image, None, fx=scale, fy=scale, interpolation=method)
        cv2.normalize(sized, sized, 0, 255, cv2.NORM_MINMAX)
        for mirrored in (False, True):
            quads, found, _ = detector.detectMarkers(cv2.flip(sized, 1) if mirrored else sized)
            outlines = []
            for quad, index in zip(quads, np.ravel(found) if quads else (), strict=True):
                corners = quad.reshape(4, 2).astype(float)
                if mirrored:
                    corners[:, 0] = sized.shape[1] - 1 - corners[:, 0]
                outlines.append((layout.anchors[int(index)], (corners + 0.5) / scale - 0.5))
            yield outlines
        scale *= 2


def _detector(layout: Layout) -> cv2.aruco.ArucoDetector:
    """It may be generous, since whatever it finds is only a guess to be confirmed.

    It knows only the anchors, by their order in the layout: a whole dictionary is slow to search.
    """
    book = dictionary(layout.dictionary)
    codes = book.bytesList[[anchor.id for anchor in layout.anchors]]
    anchors = cv2.aruco.Dictionary(codes, book.markerSize, book.maxCorrectionBits)
    settings = cv2.aruco.DetectorParameters()
    settings.markerBorderBits = layout.border_bits
    settings.adaptiveThreshWinSizeMin = 7
    settings.adaptiveThreshWinSizeMax = 23
    settings.adaptiveThreshWinSizeStep = 16
    settings.minMarkerPerimeterRate = 0.02
    settings.minMarkerDistanceRate = 0.05
    settings.minDistanceToBorder = 0
    settings.perspectiveRemovePixelPerCell = 6
    settings.perspectiveRemoveIgnoredMarginPerCell = 0.25
    settings.errorCorrectionRate = 0.6
    return cv2.aruco.ArucoDetector(anchors, settings)
