"""The bar under the map on which a die, or what came of a shot, is entered."""

from functools import partial

from kivy.uix.widget import Widget

from companion.engine.rules.protocol import Answer, Question
from companion.games.squad.rules import steps
from companion.games.squad.screens.map_turn import verdicts
from companion.games.squad.ui.action_bar import afloat
from companion.games.squad.ui.context import Context
from companion.media import theme
from companion.ui.widgets.boxes import Column, Row, Slot
from companion.ui.widgets.buttons import Button, Look
from companion.ui.widgets.keypads import DiePad, die_faces
from companion.ui.widgets.metrics import fit
from companion.ui.widgets.skin import skin
from companion.ui.widgets.text import Text

_LOOKS: tuple[Look, ...] = "main", "chosen"


class DieBar(Column):
    """Says what is rolled for, and takes the die. A shot also offers Hit and Miss.

    Those stand in the lowest row, which is never over the map, where the finger has just been. What
    a small screen has no room for under the map is `afloat`. The faces stay while the die is the
    same, as from a shot's tens to its units.
    """

    def __init__(self, cx: Context) -> None:
        self._cx, self._words, self._faces, self._buttons = cx, Slot(), Slot(), Slot()
        self.afloat: Widget | None = None
        if not fit.compact:
            super().__init__(self._faces, Row(self._words, self._buttons), spacing=fit.dp(6))
        elif fit.portrait:
            super().__init__(self._words, self._buttons, spacing=fit.dp(6))
            self.afloat = afloat(self._faces)
        else:
            super().__init__(self._buttons)
            self.afloat = afloat(self._words, self._faces)

    def show(self, asked: Question) -> None:
        faces = [int(each) for each in asked.options]
        self._words.show((asked, self._cx.view.aim), partial(self._heading, asked))
        self._faces.show(faces, partial(self._pad, faces))
        self._buttons.show(asked, partial(self._ways_on, asked))

    def _heading(self, asked: Question) -> Widget:
        cx = self._cx
        prompt, aim = cx.play.words.question(asked, cx.view), cx.view.aim
        title = f"{cx.names.figure(aim.shot.shooter)} · {prompt.title}" if aim else prompt.title
        lines = Text(" ".join(prompt.lines), "small") if prompt.lines else None
        return Column(
            Text(title, "small" if aim else "body", skin.accent, bold=True), lines, spacing=0
        )

    def _pad(self, faces: list[int]) -> Widget:
        def take(face: int) -> None:
            self._cx.play.do(Answer(face))

        if len(faces) == 6:
            return die_faces(faces, take, low=True)
        keys = {n: Button(str(n), partial(take, n), size="heading", padding=0) for n in faces}
        pad = DiePad(keys, 48, most=min(len(faces), 5 if fit.portrait and fit.compact else 10))
        pad.spacing = fit.dp(4)
        return pad

    def _ways_on(self, asked: Question) -> Widget:
        cx, play = self._cx, self._cx.play
        is_first_die = isinstance(asked.about, steps.RollTens | steps.RollPoints)
        back = (
            Button("", play.undo, "close", colour=theme.INK) if is_first_die else play.back_button()
        )
        shot = asked.about.shot if isinstance(asked.about, steps.RollTens) else None
        results = [
            Button(it.label, partial(play.do_instead, *it.commands), look=look, padding=fit.dp(4))
            for it, look in zip(verdicts(cx.names, shot) if shot else (), _LOOKS, strict=False)
        ]
        for_me = Button(
            cx.t("Roll for me"),
            partial(play.do, Answer()),
            look="plain" if results else "chosen",
            size="small",
            padding=(fit.dp(4), 0),
        )
        return Row(*results, for_me, back, spacing=fit.dp(6))
