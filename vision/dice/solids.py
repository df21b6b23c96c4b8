"""Convex solids with marked faces, and pictures of them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.opencv import Array, Image

TILE = 64
"""The side of a face's marks in pixels. They span two units, about the point nearest the centre."""

Colour = tuple[float, float, float]
"""Blue, green and red, to 255."""


@dataclass(frozen=True)
class Solid:
    """Planes one unit from a centre, with the corners cut off by a ball.

    The first face is on top. As in a picture, x runs right and y down; z points at the camera.
    """

    axes: Array
    """For each face, three rows: its marks' right, their down, and its normal."""
    radius: float
    across: float
    """The width that counts as its size."""

    @classmethod
    def facing(cls, normals: Array, pole: Array, radius: float, across: float) -> "Solid":
        """Make a solid whose marks have their heads towards the nearer end of an axis."""
        normals = normals / np.linalg.norm(normals, axis=1, keepdims=True)
        rights = np.cross(normals, np.where((normals @ pole)[:, None] < 0, -pole, pole))
        rights /= np.linalg.norm(rights, axis=1, keepdims=True)
        axes = np.stack([rights, np.cross(normals, rights), normals], axis=1)
        return cls((axes @ axes[0].T).astype(np.float32), radius, across)


@dataclass(frozen=True)
class Look:
    """What a die is made of, and how it is lit."""

    body: Colour = (235, 240, 240)
    ink: Colour = (25, 25, 25)
    bevel: float = 0.04
    light: tuple[float, float, float] = (-0.35, -0.45, 0.82)
    ambient: float = 0.55
    gloss: float = 0.2
    polish: float = 40
    engraving: float = 0.5
    vein: Colour = (255, 255, 255)
    marbling: Array | None = None
    """A tile that says how much of the vein's colour shows, from 0 to 1."""


def cube(radius: float = 1.55) -> Solid:
    """Make a cube in which faces that are opposite have places that add up to five."""
    normals = np.array([(0, 0, 1), (1, 0, 0), (0, 1, 0), (0, -1, 0), (-1, 0, 0), (0, 0, -1)])
    rights = np.roll(normals, 1, axis=1)
    axes = np.stack([rights, np.cross(normals, rights), normals], axis=1)
    return Solid(axes.astype(np.float32), radius, 2.5)


def trapezohedron(slope: float = 50, radius: float = 1.5) -> Solid:
    """Make a d10's shape: five kites round one pole, and then five round the other."""
    round_it = np.radians(np.arange(5) * 72)
    rise = np.full(5, 1 / math.tan(math.radians(slope)))
    upper = np.stack([np.cos(round_it), np.sin(round_it), rise], axis=1)
    return Solid.facing(np.vstack([upper, -upper]), np.array([0, 0, 1]), radius, 2.8)


def pose(turn: float, tilt: float, towards: float) -> Array:
    """Give the rotation that turns a solid clockwise and then leans its top, all in degrees."""
    bearing = math.radians(towards)
    hinge = np.array([-math.sin(bearing), math.cos(bearing), 0])
    leaning = cv2.Rodrigues(hinge * math.radians(tilt))[0]
    turning = cv2.Rodrigues(np.array([0, 0, math.radians(turn)]))[0]
    return np.asarray(leaning @ turning, np.float32)


def render(solid: Solid, marks: Sequence[Image], rotation: Array, size: float, look: Look) -> Image:
    """Draw a solid from afar, in the middle of a transparent square."""
    scale = size / solid.across
    side = 2 * math.ceil(solid.radius * scale) + 3
    y, x = (np.indices((side, side), np.float32).reshape(2, -1) - side // 2) / np.float32(scale)
    axes = solid.axes @ rotation.T
    normals = axes[:, 2]

    # A ray enters at the lowest of the planes that face it, and leaves at the highest of the rest.
    steepness = np.where(abs(normals[:, 2]) < 1e-3, np.float32(1e-3), normals[:, 2])
    heights = (1 - normals[:, :1] * x - normals[:, 1:2] * y) / steepness[:, None]
    ball = np.sqrt(np.maximum(solid.radius**2 - x * x - y * y, 0))
    near = np.minimum(heights[steepness > 0].min(axis=0), ball)
    is_hit = near > np.maximum(heights[steepness < 0].max(axis=0), -ball)
    points = np.stack([x, y, near])

    reach = normals @ points
    face = reach.argmax(axis=0)
    shares = np.exp(np.clip((reach - 1) / look.bevel, -30, 0))
    off_ball = np.sqrt((points * points).sum(axis=0)) - solid.radius
    normal = normals.T @ shares + points * np.exp(np.clip(2 * off_ball / look.bevel, -30, 0))
    normal /= np.sqrt((normal * normal).sum(axis=0))

    on_face = np.einsum("pij,jp->ip", axes[:, :2].take(face, axis=0), points)
    u, v = np.clip((on_face + 1) * (TILE / 2) - 0.5, 0, TILE - 1).reshape(2, side, side)
    row = v + (face * TILE).astype(np.float32).reshape(side, side)
    atlas = cv2.GaussianBlur(np.vstack(marks), (0, 0), max(0.3, 0.18 * TILE / scale))
    ink = cv2.remap(atlas, u, row, cv2.INTER_LINEAR).astype(np.float32) / 255
    hollow = cv2.GaussianBlur(ink, (0, 0), 0.05 * scale) * (look.engraving * scale / 60)
    normal[0] += cv2.Sobel(hollow, -1, 1, 0).ravel()
    normal[1] += cv2.Sobel(hollow, -1, 0, 1).ravel()
    normal /= np.sqrt((normal * normal).sum(axis=0))

    colour = np.array(look.body, np.float32)[:, None]
    if look.marbling is not None:
        veins = cv2.remap(look.marbling, u, row / 3, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
        colour = colour + (np.array(look.vein, np.float32)[:, None] - colour) * veins.ravel()
    colour = colour + (np.array(look.ink, np.float32)[:, None] - colour) * ink.ravel()
    bgra = np.vstack([_lit(colour, normal, look), is_hit * np.float32(255)])
    sprite = np.ascontiguousarray(bgra.T.clip(0, 255), np.uint8).reshape(side, side, 4)
    sprite[..., 3] = cv2.GaussianBlur(sprite[..., 3], (3, 3), 0.55)
    return sprite


def _lit(colour: Array, normal: Array, look: Look) -> Array:
    light = np.array(look.light, np.float32)
    halfway = light + np.array([0, 0, 1], np.float32)
    facing = np.maximum(halfway / np.linalg.norm(halfway) @ normal, 1e-3)
    glint = np.exp(np.maximum(look.polish * np.log(facing), -30))
    sky = look.ambient * (0.75 + 0.25 * normal[2])
    lamp = (1 - look.ambient) * np.maximum(light @ normal, 0) / max(look.light[2], 0.7)
    return np.asarray(colour * (sky + lamp) + 255 * look.gloss * glint)
