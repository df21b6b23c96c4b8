"""The dice that a camera has read: each face shown large, beside a key for every other."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.uix.widget import Widget

from companion.engine.text.language import Language
from companion.media import theme
from companion.session.seat_screen import Misread, ReadDie
from companion.ui.widgets.boxes import Column, Grid, Row
from companion.ui.widgets.buttons import Action, Button, Tile
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Icon, Text


def dice_banner(
    t: Language, dice: Sequence[ReadDie], correct: Callable[[Misread], object], dismiss: Action
) -> Widget:
    """Build the banner. Its keys are outlined numerals, so that nobody takes them for the pad.

    A tap on a face puts it away too, since a low screen has no room for the cross.
    """
    faces = [_face(die, dismiss) for die in dice]
    keys = [_grid(_keys(die, correct)) for die in dice]
    how, gap = _how(t), fit.dp(2)

    def cross() -> Widget:
        return Button("", dismiss, "close", colour=skin.ink, fill=theme.CLEAR, about="dice")

    if fit.portrait and fit.compact:
        body = Column(Row(*faces, how, cross(), spacing=gap), *keys, spacing=gap)
    else:
        rows = (Row(*pair, spacing=2 * gap) for pair in zip(faces, keys, strict=True))
        body = Column(how, *rows, spacing=gap)
    return _framed(body, None if fit.compact else cross(), padding=(fit.sizes.gap, 2 * gap))


def narrow_dice_banner(
    t: Language, dice: Sequence[ReadDie], correct: Callable[[Misread], object], dismiss: Action
) -> Widget:
    """Build the banner for a side column. On a low screen the face stands among its keys."""
    gap = fit.dp(2)

    def block(die: ReadDie) -> Widget:
        face, keys = _face(die, dismiss), _keys(die, correct)
        if fit.compact:
            return Column(_how(t), _grid([Row(face), *keys], most=3), spacing=gap)
        return Column(Row(face, _how(t), spacing=gap), _grid(keys), spacing=gap)

    banner = _framed(Column(*map(block, dice)), padding=(2 * gap, 2 * gap))
    return Column(banner, padding=(0, 0, 0, 2 * gap))


def _framed(*content: Widget | None, padding: tuple[float, float]) -> Widget:
    fill = skin.panel.mixed(skin.accent, 0.14)
    return Row(*content, fill=fill, edge=skin.accent, padding=padding)


def _how(t: Language) -> Widget:
    return Text(t("The camera read this. If it is wrong, tap the true face."), "small", skin.muted)


def _face(die: ReadDie, dismiss: Action) -> Widget:
    if die.is_d6:
        face: Widget = Icon(f"dice_{die.face}", skin.ink, 56 if fit.compact else 80)
    else:
        face = Text(die.label(die.face), "giant", bold=True, align="center")
    width = fit.dp(60 if fit.compact else 88) * (1 if die.is_d6 else fit.text)
    return Tile(face, tap=dismiss, about=die.asked_at, fill=theme.CLEAR, padding=0, width=width)


def _keys(die: ReadDie, correct: Callable[[Misread], object]) -> list[Widget]:
    return [
        Button(
            die.label(face),
            partial(correct, die.instead(face)),
            fill=theme.CLEAR,
            edge=skin.edge,
            padding=0,
            about=die.asked_at,
        )
        for face in die.faces
        if face != die.face
    ]


def _grid(cells: Sequence[Widget], most: int | None = None) -> Widget:
    grid = Grid(cells, 48, most=most or len(cells))
    grid.spacing = fit.dp(2)
    return grid
