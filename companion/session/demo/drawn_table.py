"""A camera that needs no hardware: a drawn table, where a pretend hand moves pieces and dice."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from random import Random

import numpy as np

from companion.media.drawing.board import MapArt
from companion.media.drawing.tokens import face_mm
from companion.session.demo.drawn_dice import DrawnDie, throw, with_dice
from companion.session.demo.hand import FINGERTIPS_MM, draw_hand
from companion.session.demo.stage import Stage
from vision import Frame, Layout, Point
from vision.dice.kinds import Kind
from vision.opencv import Image

REACH_S, CARRY_S, LEAVE_S, REST_S = 0.27, 0.27, 0.2, 0.33
SHAKE_S = 0.8  # out of view, between picking a die up and throwing it
# However few frames come in a second, a tracker needs this many to be sure of a piece.
_REST_FRAMES = 4
_HIGHEST_LIFT_MM = 45
_ELBOW_ROOM_MM = 3
# In shares of the picture: a die's width, where it leaves the hand, and where it may come to lie.
_DIE, _THROWN_FROM, _LANDS_X, _LANDS_Y = 1 / 32, (0.955, 0.68), (0.925, 0.965), (0.14, 0.3)


class DrawnTable:
    """A `vision.Source` that never ends. `pieces` has each token's first place, by name.

    The hand advances one step for each frame that is read, so a slow reader misses nothing.
    """

    def __init__(
        self,
        layout: Layout,
        pieces: Mapping[str, str],
        *,
        live: bool = False,
        size: tuple[int, int] = (1280, 720),
        fps: float = 15,
        map_art: MapArt | None = None,
    ) -> None:
        self.live = live
        self._layout = layout
        self._fps = fps
        self._tokens = {token.name: token for token in layout.tokens}
        self._stage = Stage(layout, size)
        self._bare = self._stage.bare_table(map_art)
        self._hand = draw_hand(self._stage.pixels_per_mm, size[1])

        self._lock = threading.Lock()
        self._pieces: dict[str, str] = {}
        self._points: dict[str, Point] = {}
        for name, place in pieces.items():
            self._points |= self._making_room(name, place)
            self._pieces[name] = place
        self._moves: deque[Callable[[], Iterator[Image]]] = deque()
        self._dice: list[DrawnDie] = []
        self._luck = Random(0)
        self._still = self._with_pieces()
        self._images = self._play()
        self._index = 0
        self._began = self._due = time.monotonic()
        self._closed = threading.Event()

    @property
    def pieces(self) -> dict[str, str]:
        """Where each piece stands. One in the hand is still where it was."""
        with self._lock:
            return dict(self._pieces)

    @property
    def busy(self) -> bool:
        """Whether a move is waiting, under way, or too fresh to have been seen."""
        with self._lock:
            return bool(self._moves)

    def move(self, token: str, place: str) -> None:
        """Queue a move, from any thread. A piece that is not on the table yet is brought in.

        Raises KeyError for a token or a place that the layout does not have.
        """
        self._layout.centre_of(place)
        with self._lock:
            self._moves.append(partial(self._carry_out, self._tokens[token].name, place))

    def remove(self, token: str) -> None:
        """Queue taking a piece off the table."""
        with self._lock:
            self._moves.append(partial(self._carry_out, token, None))

    def roll(self, kind: Kind, face: int) -> None:
        """Queue a throw beside the board, which ends with this face up. The last die is gone."""
        with self._lock:
            self._moves.append(partial(self._throw, kind, face))

    def read(self) -> Frame | None:
        if self.live:
            time.sleep(max(self._due - time.monotonic(), 0))
        now = time.monotonic()
        # A late frame is not made up for by a burst.
        self._due = max(self._due + 1 / self._fps, now + 0.5 / self._fps)
        if self._closed.is_set():
            return None
        seconds = now - self._began if self.live else self._index / self._fps
        frame = Frame(next(self._images), self._index, seconds)
        self._index += 1
        return frame

    def close(self) -> None:
        self._closed.set()

    def _play(self) -> Iterator[Image]:
        yield from self._rest()
        while True:
            if self.busy:
                yield from self._moves[0]()
                yield from self._rest()
                with self._lock:
                    self._moves.popleft()
            yield self._still.copy()

    def _rest(self) -> Iterator[Image]:
        for _ in range(max(math.ceil(REST_S * self._fps), _REST_FRAMES)):
            yield self._still.copy()

    def _throw(self, kind: Kind, face: int) -> Iterator[Image]:
        (height, width), luck = self._bare.shape[:2], self._luck
        start = _THROWN_FROM[0] * width, _THROWN_FROM[1] * height
        last, self._dice = self._dice, []
        end = luck.uniform(*_LANDS_X) * width, luck.uniform(*_LANDS_Y) * height
        die = DrawnDie(kind, face, end, _DIE * width, luck.uniform(0, 360), tilt=10, towards=270)
        clear = self._with_pieces()
        for old in last:
            for share in self._steps(REACH_S):
                yield self._with_hand_at(self._still, old.at, away=1 - share)
            for share in self._steps(LEAVE_S):
                yield self._with_hand_at(clear, old.at, away=share)
        for _ in self._steps(SHAKE_S):
            yield clear.copy()
        yield from throw(clear, self._hand, start, [die], self._fps, luck)
        self._dice, self._still = [die], with_dice(clear, [die])

    def _carry_out(self, name: str, place: str | None) -> Iterator[Image]:
        if place is None:
            yield from self._carry(name, None, self._off_the_table(self._points[name]))
        else:
            for each, point in self._making_room(name, place).items():
                yield from self._carry(each, place, point)

    def _making_room(self, name: str, place: str) -> dict[str, Point]:
        """Say where to set pieces down, in order. Two stand side by side on a spot with room."""
        x, y = self._layout.centre_of(place)
        aside = (face_mm(self._tokens[name]) + _ELBOW_ROOM_MM) / 2
        is_roomy = any(spot.name == place and spot.radius_mm > aside for spot in self._layout.spots)
        there = [other for other, at in self._pieces.items() if at == place and other != name]
        if not (there and is_roomy):
            return {name: (x, y)}
        if (other_x := self._points[there[0]][0]) != x:
            return {name: (2 * x - other_x, y)}
        return {there[0]: (x - aside, y), name: (x + aside, y)}

    def _off_the_table(self, near: Point) -> Point:
        return near[0], self._layout.size_mm[1] * 1.2

    def _carry(self, name: str, place: str | None, end: Point) -> Iterator[Image]:
        token = self._tokens[name]
        if name in self._pieces:
            start = self._points[name]
            for share in self._steps(REACH_S):
                yield self._with_hand(self._still, start, token.height_mm, away=1 - share)
        else:
            start = self._off_the_table(end)

        others = self._with_pieces(but=name)
        arc = min(math.dist(start, end) / 4, _HIGHEST_LIFT_MM)
        for share in self._steps(CARRY_S):
            at = start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share
            lift, image = arc * math.sin(share * math.pi), others.copy()
            self._stage.piece(token, at, lift).lay_on(image)
            yield self._with_hand(image, at, token.height_mm + lift)

        with self._lock:
            self._pieces = {n: at for n, at in (self._pieces | {name: place}).items() if at}
        self._points[name] = end
        if place:
            self._stage.piece(token, end).lay_on(others)
        self._still = others
        for share in self._steps(LEAVE_S):
            yield self._with_hand(self._still, end, token.height_mm, away=share)

    def _steps(self, seconds: float) -> list[float]:
        """List the share of the way for each frame, easing in and out, and ending at 1."""
        count = max(round(seconds * self._fps), 1)
        return [(1 - math.cos(math.pi * step / count)) / 2 for step in range(1, count + 1)]

    def _with_pieces(self, but: str | None = None) -> Image:
        image = with_dice(self._bare, self._dice)
        for name in self.pieces:
            if name != but:
                self._stage.piece(self._tokens[name], self._points[name]).lay_on(image)
        return image

    def _with_hand(self, table: Image, at: Point, height_mm: float, away: float = 0) -> Image:
        """Draw the hand on a piece, or `away` from it by a share of the way out of the frame."""
        x, y = self._stage.pixels(np.array([at]), height_mm)[0]
        return self._with_hand_at(table, (x, y), away)

    def _with_hand_at(self, table: Image, pixel: Point, away: float) -> Image:
        image, (x, y) = table.copy(), pixel
        back = away * (len(image) - y + FINGERTIPS_MM * self._stage.pixels_per_mm)
        self._hand.lay_on(image, (round(x + back / 4), round(y + back)))
        return image
