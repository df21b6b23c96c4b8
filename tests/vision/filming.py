"""Pictures shown to a tracker one after another, as a film."""

import cv2
import numpy as np

from tests.drawing import CAMERA, LAYOUT, SKIN, photograph, standing
from vision import Frame, Tracker


class Filming:
    """`departures` and `returns` gather those of the last showing."""

    def __init__(self, fps=15, layout=LAYOUT, builds=None):
        self.tracker, self.fps, self.index = Tracker(layout, builds), fps, 0

    def show(self, *images, seconds=0.25):
        """Loop these images for so long after the first, and give what was sighted."""
        seen, self.departures, self.returns = [], [], []
        for step in range(int(seconds * self.fps) + 1):
            frame = Frame(images[step % len(images)], self.index, self.index / self.fps)
            seen += _pairs(self.tracker.see(frame))
            self.departures += _pairs(self.tracker.news.departures)
            self.returns += _pairs(self.tracker.news.returns)
            self.index += 1
        return seen

    @property
    def reasons(self):
        return {each.token or each.id: each.reason for each in self.tracker.unused}


def nudged(token, start, end, camera=CAMERA, **others):
    """Give four pictures in which a bare fingertip, with no hand in view, slides a token along."""
    pictures = []
    for point in np.linspace(LAYOUT.centre_of(start), LAYOUT.centre_of(end), 4):
        picture = photograph(standing(**{token: tuple(point)}, **others), camera).copy()
        tip, edge = camera.pixels(np.add(point, [(0, 6), (7, 6)]), 0)
        cv2.circle(picture, np.rint(tip).astype(int), round(np.hypot(*edge - tip)), SKIN, -1)
        pictures.append(picture)
    return pictures


def _pairs(sightings):
    return [(sighting.token, sighting.at) for sighting in sightings]
