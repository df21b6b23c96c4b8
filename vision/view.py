"""Where the camera is and how its lens bends, worked out from the anchors alone.

Three spaces meet here. *Pixels* are the frame's. The *plane* is the board's surface in
millimetres: a pixel's ray meets it at one point. A marker above the board shows on the plane
larger, and further from the camera, than the *foot* that it stands on.

A mirrored feed needs no care: its homography simply turns the plane over.
"""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.layout import Point
from vision.opencv import Array, Image, grey

Box = tuple[Array, Array]
"""A part of the plane, by its top left and bottom right corners."""

# What is believed before the anchors speak, each with its standard deviation. Lengths in the
# frame are in half-diagonals, so this focal length is a webcam's 70 degrees.
_USUAL_FOCAL, _LOG_FOCAL_SPREAD = 1.43, 0.3
_BEND_SPREAD = 0.1
_SQUARENESS_SPREAD = 0.003
_CORNER_SPREAD_PX = 0.3
_MOST_MAGNIFIED = 4


@dataclass(frozen=True, eq=False)
class View:
    """`terms` are a homography's eight, the lens's radial term and the log of its focal length."""

    frame_size: tuple[int, int]
    board_mm: Point
    terms: Array
    # The views one standard deviation away, one along each axis of the fit's uncertainty.
    rivals: tuple[View, ...] = ()

    @classmethod
    def fitted(
        cls, frame_size: tuple[int, int], board_mm: Point, plane: Array, pixels: Array
    ) -> View | None:
        """The likeliest view that shows these points of the plane at these pixels."""
        view = cls(frame_size, board_mm, np.zeros(10))
        start, _ = cv2.findHomography(view._unit_board(plane), view._unit_frame(pixels))
        if start is None:
            return None
        terms = np.array([*start.flat[:8], 0, math.log(_USUAL_FOCAL)])

        def misfit(terms: Array) -> Array:
            return replace(view, terms=terms)._misfit(plane, pixels)

        try:
            for _ in range(12):
                errors = misfit(terms)
                slopes = np.array([misfit(terms + nudge) - errors for nudge in np.eye(10) * 1e-6])
                slopes /= 1e-6
                covariance = np.linalg.inv(slopes @ slopes.T)
                step = -covariance @ slopes @ errors
                terms = terms + step / max(1, abs(step[9]) / _LOG_FOCAL_SPREAD)
                if np.abs(step @ slopes).max() < 0.05:
                    break
            # Warped paper fits worse than the corners' own noise explains, and is trusted less.
            axes = np.linalg.cholesky(covariance * max(1, np.mean(errors**2))).T
        except np.linalg.LinAlgError:
            return None
        if not np.isfinite(axes).all():
            return None
        rivals = tuple(replace(view, terms=terms + axis) for axis in axes)
        return replace(view, terms=terms, rivals=rivals)

    def to_pixels(self, plane: Array) -> Array:
        """Points of the plane, shaped (..., 2), as pixels."""
        straight = cv2.perspectiveTransform(plane.reshape(1, -1, 2), self._from_plane)[0]
        # As complex numbers, since NumPy is slow along an axis of two.
        points = straight.view(np.result_type(straight, 1j))[:, 0]
        squares = straight * straight
        room = np.maximum(1 - 4 * float(self.terms[8]) * (squares[:, 0] + squares[:, 1]), 0)
        points *= 2 * self._half_diagonal / (1 + np.sqrt(room))
        points += complex(self.frame_size[0] - 1, self.frame_size[1] - 1) / 2
        return np.asarray(straight.reshape(plane.shape))

    def to_plane(self, pixels: Array) -> Array:
        bent = self._unit_frame(pixels)
        straight = bent / (1 + self.terms[8] * (bent**2).sum(axis=-1, keepdims=True))
        plane = cv2.perspectiveTransform(straight.reshape(1, -1, 2), self._to_plane)
        return plane.reshape(pixels.shape)

    def sample(self, image: Image, plane: Array) -> Array:
        """The picture's brightness at rows of points on the plane."""
        pixels = self.to_pixels(plane.astype(np.float32, copy=False))
        samples = cv2.remap(image, pixels, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        return grey(samples).astype(np.float32)

    def magnification(self, height_mm: float) -> float:
        """How much larger a thing at this height shows on the plane."""
        altitude = self._camera[2]
        return altitude / max(altitude - height_mm, altitude / _MOST_MAGNIFIED)

    def foot(self, plane: Array, height_mm: float) -> Array:
        """The point under a marker that shows at `plane` and is at this height."""
        below_camera = np.array(self._camera[:2])
        return np.asarray(below_camera + (plane - below_camera) / self.magnification(height_mm))

    def doubt_mm(self, plane: Array, height_mm: float) -> float:
        """The standard deviation of `foot`, as far as the anchors leave the view open."""
        to_planes, bends, cameras = self._rivals_at_once
        x, y = self._unit_frame(self.to_pixels(plane))
        seen = to_planes @ (x, y, 1) + to_planes[:, :, 2] * bends * (x * x + y * y)
        below, altitudes = cameras[:, :2], cameras[:, 2:]
        shrink = np.maximum(1 - height_mm / altitudes, 1 / _MOST_MAGNIFIED)
        feet = below + (seen[:, :2] / seen[:, 2:] - below) * shrink
        return math.hypot(*(feet - self.foot(plane, height_mm)).flat)

    @cached_property
    def _rivals_at_once(self) -> tuple[Array, Array, Array]:
        """Each rival's homography, radial term and camera, stacked: asking each in turn is slow."""
        return (
            np.reshape([rival._to_plane for rival in self.rivals], (-1, 3, 3)),
            np.reshape([rival.terms[8] for rival in self.rivals], (-1, 1)),
            np.reshape([rival._camera for rival in self.rivals], (-1, 3)),
        )

    def _misfit(self, plane: Array, pixels: Array) -> Array:
        """Every error of this view, in standard deviations."""
        across, down, _ = self._pose.T
        lengths = math.hypot(*across), math.hypot(*down)
        beliefs = (
            across @ down / math.prod(lengths) / _SQUARENESS_SPREAD,
            math.log(lengths[0] / lengths[1]) / _SQUARENESS_SPREAD,
            self.terms[8] / _BEND_SPREAD,
            (self.terms[9] - math.log(_USUAL_FOCAL)) / _LOG_FOCAL_SPREAD,
        )
        return np.append((self.to_pixels(plane) - pixels) / _CORNER_SPREAD_PX, beliefs)

    @cached_property
    def _from_plane(self) -> Array:
        width, height = self.board_mm
        to_unit = np.array([[2, 0, -width], [0, 2, -height], [0, 0, max(width, height)]])
        return np.asarray(np.append(self.terms[:8], 1).reshape(3, 3) @ to_unit)

    @cached_property
    def _to_plane(self) -> Array:
        return np.linalg.inv(self._from_plane)

    @cached_property
    def _pose(self) -> Array:
        """The board's two axes and its origin as the camera has them, to a common scale."""
        focal = math.exp(self.terms[9])
        return np.asarray(self._from_plane / [[focal], [focal], [1]])

    @cached_property
    def _camera(self) -> tuple[float, float, float]:
        """The camera's place over the board, in millimetres."""
        across, down, origin = self._pose.T
        up = np.cross(across, down)
        up /= math.sqrt(math.hypot(*up))
        x, y, altitude = np.linalg.solve(np.column_stack([across, down, up]), -origin)
        return float(x), float(y), abs(float(altitude))

    @property
    def _half_diagonal(self) -> float:
        return math.hypot(*self.frame_size) / 2

    def _unit_frame(self, pixels: Array) -> Array:
        return np.asarray((pixels - (np.array(self.frame_size) - 1) / 2) / self._half_diagonal)

    def _unit_board(self, plane: Array) -> Array:
        return np.asarray((2 * plane - self.board_mm) / max(self.board_mm))


def size_of(image: Image) -> tuple[int, int]:
    return image.shape[1], image.shape[0]


def lattice(corner: Array, pitch_mm: float, columns: int, rows: int) -> Array:
    """Rows of points on the plane, `pitch_mm` apart, the first at `corner`."""
    points = np.empty((rows, columns, 2), np.float32)
    points[..., 0] = corner[0] + pitch_mm * np.arange(columns)
    points[..., 1] = corner[1] + pitch_mm * np.arange(rows)[:, None]
    return points
