"""What each marker of a dictionary looks like: sharp for printing, blurred as a camera sees it."""

from __future__ import annotations

import math
from functools import cache

import cv2
import numpy as np

from vision.layout import Layout
from vision.opencv import Array

# By upper-case name, since OpenCV itself has both `36h11` and `36H11`.
DICTIONARIES = {name.upper(): name for name in sorted(dir(cv2.aruco)) if name.startswith("DICT_")}

SAMPLES_A_CELL = 2
# Standard deviations, in cells. The least is what the samples can still resolve.
BLURS = (0.24, 0.36, 0.52)


@cache
def dictionary(name: str) -> cv2.aruco.Dictionary:
    return cv2.aruco.getPredefinedDictionary(getattr(cv2.aruco, name))


def dictionary_size(name: str) -> int:
    return len(dictionary(name).bytesList)


def marker_cells(layout: Layout, marker_id: int) -> Array:
    """A marker upright with its black border, one value a cell: 0 for black, 255 for white."""
    book = dictionary(layout.dictionary)
    cells = book.markerSize + 2 * layout.border_bits
    return book.generateImageMarker(marker_id, cells, None, layout.border_bits)


class Patterns:
    """A dictionary's markers as square patches of samples, which reach just into the white margin.

    Blur acts on rows and columns apart, so a patch is `spread @ ink @ spread.T`, and its
    derivatives come the same way from the derivatives of `spread`.
    """

    def __init__(self, name: str, border_bits: int) -> None:
        book = dictionary(name)
        self.border_bits = border_bits
        self.cells = book.markerSize + 2 * border_bits
        drawn = [
            book.generateImageMarker(marker_id, self.cells, None, border_bits)
            for marker_id in range(dictionary_size(name))
        ]
        self.ink = (np.array(drawn) == 0).astype(np.float32)

        along = (np.arange(-1, self.cells * SAMPLES_A_CELL + 1) + 0.5) / SAMPLES_A_CELL
        self.spreads = np.array([_spread(along, self.cells, blur) for blur in BLURS], np.float32)
        x, y = np.meshgrid(along / self.cells - 0.5, along / self.cells - 0.5)
        # Each sample as (x, y, 1), where the black square runs from -0.5 to 0.5.
        self.points = np.column_stack([x.ravel(), y.ravel(), np.ones(x.size)]).astype(np.float32)
        self._lighting = np.linalg.qr(self.points)[0]
        self._books: dict[int, Array] = {}

    def book(self, blur: int) -> Array:
        """Every marker's normalised patch, shaped (id, quarter turn, sample)."""
        if blur not in self._books:
            spread = self.spreads[blur, 0]
            patches = spread @ -self.ink @ spread.T
            upright = self.normalised(patches.reshape(len(patches), -1)).reshape(patches.shape)
            turned = np.stack([np.rot90(upright, -turn, (1, 2)) for turn in range(4)], axis=1)
            self._books[blur] = turned.reshape(len(patches), 4, -1)
        return self._books[blur]

    def normalised(self, patches: Array) -> Array:
        """Patches less their brightness and its slope, at unit length: products correlate them."""
        level = np.einsum("ns,sk->nk", patches, self._lighting)
        flat = patches - np.einsum("nk,ks->ns", level, np.ascontiguousarray(self._lighting.T))
        return np.asarray(flat / (np.linalg.norm(flat, axis=1, keepdims=True) + 1e-3))


@cache
def patterns_of(name: str, border_bits: int) -> Patterns:
    return Patterns(name, border_bits)


def _spread(along: Array, cells: int, blur: float) -> Array:
    """Each cell's share in each sample, then its first and second derivatives."""
    from_edges = (along[:, None] - np.arange(cells + 1)) / blur
    step = np.vectorize(math.erf)(from_edges / math.sqrt(2)) / 2
    bell = np.exp(-(from_edges**2) / 2) / math.sqrt(math.tau)
    return -np.diff([step, bell / blur, -from_edges * bell / blur**2])
