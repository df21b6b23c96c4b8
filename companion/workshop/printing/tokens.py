"""Things to cut out: tokens with markers, caps for miniatures, and plain counters."""

from collections.abc import Iterable, Iterator, Mapping

from companion.engine.rules.pictures import icon_of
from companion.media import theme
from companion.media.drawing.pen import Box, around
from companion.media.drawing.tokens import face_mm
from companion.workshop.printing.paper import Paper
from companion.workshop.printing.parts import Face
from vision import Layout, Token

_STRIP_MM = 4.6
_SLIM_STRIP_MM = 2.8
_LEAST_WHITE_MM = 1.3
_PLAY_MM = 0.1
_FLAP_MM = 8
_COUNTER_MM = 20
_LINE_MM = 0.4
"""What is added to a face, so that the cut line itself stays outside the white margin."""


def tokens(paper: Paper, layout: Layout, faces: Mapping[str, Face]) -> None:
    """Print each token's marker, with a strip that names it.

    On a grid whose cells that would overhang, the strip is slimmer and moves into the white margin.
    It is then pale and has no picture, so that the camera takes it for more margin.
    """
    how = paper.t("Cut along the grey lines: the camera needs the white round each marker.")
    side = _side(layout.tokens)
    height, strip = side + _STRIP_MM, _STRIP_MM
    is_slim = False
    if layout.grid and layout.grid.cell_mm < height:
        marker_foot = (side + max((it.size_mm for it in layout.tokens), default=0)) / 2
        strip, is_slim = _SLIM_STRIP_MM, True
        height = max(layout.grid.cell_mm - _PLAY_MM, marker_foot + _LEAST_WHITE_MM + strip)
    places = paper.places((side, height), how, gap=3)
    for token, (x, y) in zip(_changed(paper, layout, faces), places, strict=False):
        face = _face(token, faces)
        if is_slim:
            face = Face(face.name, icon_of(face.icon), face.colour.mixed(theme.PAPER, 0.3))
        paper.marker(layout, token.id, (x + side / 2, y + side / 2), token.size_mm)
        _strip(paper, (x, y + height - strip, x + side, y + height), face)
        paper.frame((x, y, x + side, y + height))


def caps(paper: Paper, layout: Layout, faces: Mapping[str, Face]) -> None:
    """Print each token's marker with four flaps, which fold down round a miniature's head."""
    how = paper.t("Fold the flaps down over a miniature. The camera measures its height.")
    half, far = _side(layout.tokens) / 2, _side(layout.tokens) / 2 + _FLAP_MM
    for token, (left, top) in zip(
        _changed(paper, layout, faces), paper.places((2 * far,) * 2, how, 3), strict=False
    ):
        x, y = centre = left + far, top + far
        paper.marker(layout, token.id, centre, token.size_mm)
        for degrees in (0, 90, 180, 270):
            with paper.turned(degrees, centre):
                _strip(paper, (x - half, y + half, x + half, y + far), _face(token, faces))
                paper.frame((x - half, y + half, x + half, y + far))


def counters(paper: Paper, faces: Iterable[Face]) -> None:
    """Print plain counters, which have no markers."""
    for face, (x, y) in zip(
        paper.changed(faces), paper.places((_COUNTER_MM,) * 2, gap=2), strict=False
    ):
        middle = x + _COUNTER_MM / 2
        paper.box(around((middle, y + _COUNTER_MM / 2), _COUNTER_MM / 2), paper.fill(face.colour))
        paper.icon((middle, y + 8), face.icon, 11, theme.GROUND)
        at, room = (middle, y + 16.5), _COUNTER_MM - 2
        paper.text(at, face.name, 2.8, theme.GROUND, bold=True, align="centre", room=room)
        paper.frame((x, y, x + _COUNTER_MM, y + _COUNTER_MM))


def _changed(paper: Paper, layout: Layout, faces: Mapping[str, Face]) -> Iterator[Token]:
    return paper.changed(layout.tokens, lambda it: (it, _face(it, faces), layout.dictionary))


def _side(every: Iterable[Token]) -> float:
    return max(map(face_mm, every), default=0) + _LINE_MM


def _face(token: Token, faces: Mapping[str, Face]) -> Face:
    return faces.get(token.name) or Face(token.name, "chess_pawn", theme.MUTED)


def _strip(paper: Paper, box: Box, face: Face) -> None:
    left, top, right, bottom = box
    middle, size = (top + bottom) / 2, min(bottom - top - 0.6, 5.5)
    paper.box(box, face.colour)
    paper.icon((left + 0.6 + size / 2, middle), face.icon, size, theme.GROUND)
    room = right - left - size - 1.8
    at, type_mm = (left + size + 1.1, middle), min(3.2, (bottom - top) * 0.85)
    paper.text(at, face.name, type_mm, theme.GROUND, bold=True, room=room)
