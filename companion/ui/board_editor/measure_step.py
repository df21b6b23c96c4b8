"""The board editor's step for the one real measurement, which sets the scale of everything."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from kivy.uix.widget import Widget

from companion.engine.packs.layouts import explained
from companion.engine.packs.photo import Origin, Photo, moved
from companion.media import theme
from companion.ui.board_editor.controls import aside
from companion.ui.board_editor.photo_view import GUIDE, PhotoView
from companion.ui.board_editor.step import EditorStep
from companion.ui.widgets.boxes import Row
from companion.ui.widgets.buttons import Button, Choice
from companion.ui.widgets.keypads import NumberPad
from companion.ui.widgets.text import Text, caption
from companion.workshop.packs.board_editing import as_photo
from vision import UnknownBoard

_NUDGE_DEGREES = 0.25
_GUIDES_MM = 100


class _Found(NamedTuple):
    """A board that was found in a picture, with its preview and the pairs of anchors to measure."""

    board: UnknownBoard
    preview: Photo
    pairs: list[tuple[int, int]]


class MeasureStep(EditorStep):
    """The step that asks for the distance between two anchors, and straightens the photograph."""

    icon = "ruler"
    _found: _Found | None = None
    _pair = 0
    _keeps_map = False

    @property
    def is_open(self) -> bool:
        return self._found is not None

    @property
    def found(self) -> _Found:
        assert self._found
        return self._found

    def begin(self, board: UnknownBoard) -> None:
        """Start measuring a board that has just been found.

        A map that was painted on a photograph is kept. Any other is of another board.
        """
        self._pair, self._keeps_map = 0, self.context.work.origin is Origin.PHOTOGRAPH
        self._show(board)

    def title(self) -> str:
        return self.t("Measure")

    def hint(self) -> str:
        return self.t("The board's own lines should run along the thin ones.")

    def shown(self) -> object:
        return self._pair

    def stage(self) -> Widget:
        return PhotoView(self.found.preview, self._draw)

    def panel(self) -> Sequence[Widget | None]:
        t, (one, other) = self.t, self.found.pairs[self._pair]
        ask = t(
            "How many millimetres from anchor {one} to anchor {other}? "
            "Measure between the top left corners of their black squares.",
            one=one,
            other=other,
        )
        turns = (
            Button("", partial(self._turn, way * _NUDGE_DEGREES), icon, repeats=True)
            for way, icon in ((-1, "rotate_left"), (1, "rotate_right"))
        )
        starts = {False: t("An empty map"), True: t("The present map")}
        keep = Choice(starts, self._keeps_map, partial(setattr, self, "_keeps_map"), 100)
        return [
            Text(ask, "small"),
            NumberPad(0, t("Use this length"), self._take),
            Button(t("Another pair"), self._next_pair, "swap_horizontal"),
            *((caption(t("Start from")), keep) if self.context.work.painted_before else ()),
            Row(aside(t("Turn the picture")), *turns),
        ]

    def _show(self, board: UnknownBoard) -> None:
        self._found = _Found(board, as_photo(board.straightened()), board.pairs())

    def _next_pair(self) -> None:
        self._pair = (self._pair + 1) % len(self.found.pairs)

    def _turn(self, degrees: float) -> None:
        def turn() -> None:
            with explained():
                self._show(self.found.board.turned(degrees))

        self.context.run(turn, lambda _: None)

    def _take(self, span_mm: int) -> None:
        board, _, pairs = self.found

        def straighten() -> Photo:
            with explained():
                return as_photo(board.straightened(board.scale_by(pairs[self._pair], span_mm)))

        def use(photo: Photo) -> None:
            self.context.work.take_photo(photo, keep_map=self._keeps_map)
            self._keeps_map = True  # measuring again must not wipe what is painted from now on
            self.context.go_on()

        self.context.run(straighten, use)

    def _draw(self, view: PhotoView) -> None:
        layout, pair = view.photo.layout, self.found.pairs[self._pair]
        (width, height), faint = layout.size_mm, GUIDE.faded(0.7)
        for x in range(0, int(width), _GUIDES_MM):
            view.stroke([(x, 0), (x, height)], faint)
        for y in range(0, int(height), _GUIDES_MM):
            view.stroke([(0, y), (width, y)], faint)
        corners = {it.id: moved(it.centre_mm, (-it.size_mm / 2,) * 2) for it in layout.anchors}
        view.stroke([corners[end] for end in pair], theme.GOLD, 3)
        for anchor in layout.anchors:
            colour = theme.GOLD if anchor.id in pair else theme.INK
            inwards = 1 if anchor.centre_mm[0] < width / 2 else -1
            beside = moved(anchor.centre_mm, (inwards * (anchor.size_mm * 0.7 + view.mm(15)), 0))
            view.pin(beside, colour, 13, text=str(anchor.id))
        for end in pair:
            view.pin(corners[end], theme.GOLD, 4)
