"""The pawns on the map, each of which slides along the road to wherever the game has put it."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from kivy.graphics import PopMatrix, PushMatrix, Translate

from companion.engine.rules.pictures import Emblem
from companion.games.cyborg.art import style
from companion.games.cyborg.rules.content import Roads
from companion.games.cyborg.rules.roads import route
from companion.games.cyborg.ui.context import Context
from companion.media import theme
from companion.ui.widgets.brush import Brush
from companion.ui.widgets.motion import Glide
from companion.ui.widgets.viewport import Point

_SETTING_OFF_SECONDS, _SECONDS_A_CELL, _LONGEST_SECONDS = 0.25, 0.05, 0.65
_ELBOW_ROOM = 0.8


class Pawn:
    """One pawn, drawn once round the origin so that a frame of its slide only moves it."""

    def __init__(self, spot: str, at: Callable[[str], Point]) -> None:
        self._way: Sequence[str] = (spot,)
        self._at, self._share, self._aside = at, 1.0, 0.0
        self._glide: Glide | None = None
        self._shift = Translate()

    @property
    def spot(self) -> str:
        return self._way[-1]

    @property
    def centre(self) -> Point:
        """The pawn's centre on the screen at this moment."""
        return self._shift.x, self._shift.y

    def drive(self, way: Sequence[str]) -> None:
        if self._glide:
            self._glide.finish()
        seconds = min(_SETTING_OFF_SECONDS + _SECONDS_A_CELL * len(way), _LONGEST_SECONDS)
        self._way, self._glide = way, Glide(self._show, seconds)
        self._glide.start()

    def draw(self, picture: Callable[[], None], aside: float) -> None:
        """Draw the pawn, to come to rest `aside` pixels from the middle of its spot."""
        PushMatrix()
        self._shift, self._aside = Translate(), aside
        picture()
        PopMatrix()
        self._show(self._share)

    def _show(self, share: float) -> None:
        self._share = share
        done, part = divmod(share * (len(self._way) - 1), 1)
        step = self._way[int(done) : int(done) + 2]
        (x, y), (next_x, next_y) = self._at(step[0]), self._at(step[-1])
        x, y = x + (next_x - x) * part + self._aside * share, y + (next_y - y) * part
        self._shift.xy = round(x), round(y)


class Pawns:
    """Every player's pawn, kept in step with the game."""

    def __init__(
        self, cx: Context, roads: Roads, at: Callable[[str], Point], zoom: Callable[[], float]
    ) -> None:
        self._cx, self._roads, self._at, self._zoom = cx, roads, at, zoom
        self._brush = Brush(zoom)
        self.by_seat: dict[int, Pawn] = {}

    def draw(self, badges: Mapping[str, Emblem]) -> None:
        """Draw every pawn, the mover's on top. Any other in a light wears that light's icon."""
        view = self._cx.view
        self._follow({sheet.seat: sheet.place for sheet in view.sheets if sheet.place})
        for seat in sorted(self.by_seat, key=lambda seat: seat == view.player):
            pawn = self.by_seat[seat]
            together = [other for other, it in self.by_seat.items() if it.spot == pawn.spot]
            aside = (together.index(seat) - (len(together) - 1) / 2) * _ELBOW_ROOM * self._zoom()
            pawn.draw(partial(self._picture, seat, badges.get(pawn.spot)), aside)

    def _follow(self, places: Mapping[int, str]) -> None:
        self.by_seat = {
            seat: self.by_seat.get(seat) or Pawn(spot, self._at) for seat, spot in places.items()
        }
        for seat, pawn in self.by_seat.items():
            if pawn.spot != places[seat]:
                pawn.drive(route(self._roads, pawn.spot, places[seat]))

    def _picture(self, seat: int, badge: Emblem | None) -> None:
        cx, brush, middle = self._cx, self._brush, (0, 0)
        moves, colour = seat == cx.view.player, cx.paint(seat)
        brush.disc(middle, 0.54, theme.INK if moves else colour)
        brush.disc(middle, 0.44, style.SOOT)
        brush.icon(middle, cx.icon(seat), 0.62, colour)
        if badge and not moves:
            corner = 0.45 * self._zoom(), 0.45 * self._zoom()
            brush.disc(corner, 0.3, theme.INK)
            brush.icon(corner, badge, 0.44, style.SOOT)
