"""What the demo says of each thing that it does."""

from collections.abc import Callable

from companion.engine.rules.protocol import Command, Form, Question
from companion.engine.table.table import Reply
from companion.engine.text.language import Language
from companion.engine.text.phrases import quoted
from companion.engine.text.words import Words
from companion.session.demo.script import Script

_Caption = Callable[[Language, Words], str]


class Captions:
    """Follows the director. `say` gives the caption for what is on show now, in any language.

    The script's caption for an event stays through the questions that the event brings.
    """

    def __init__(self, script: Script) -> None:
        self._script = script
        self._show(lambda t, _: t("The camera finds the board by its corner marks."))

    def hear(self, reply: Reply) -> None:
        scripted = self._script.captions
        tags = [it.tag for it in reply.events if it.is_heard_by(None) and it.tag in scripted]
        if tags:
            self._show(lambda t, _: t.of(scripted[tags[-1]]), stays=True)

    def move(self, token: str) -> None:
        if token == self._script.turn_piece:
            self._show(lambda t, _: t("The camera sees the clock piece move, and ends the turn."))
        else:
            self._show(
                lambda t, words: t("{who} moves, and the camera follows.", who=words.token(token))
            )

    def throw(self) -> None:
        if not self._stays:
            self._show(lambda t, _: t("A die is thrown, and the camera reads its face."))

    def tap_face(self) -> None:
        self._show(lambda t, _: t("The camera is not sure of this die, so a player taps its face."))

    def tidy(self) -> None:
        self._show(lambda t, _: t("The hand puts the pieces where the game has them."))

    def tap(self, command: Command) -> None:
        def caption(t: Language, words: Words) -> str:
            return t("A player taps {what} on the tablet.", what=quoted(t, words.command(command)))

        self._show(caption)

    def ask(self, asked: Question) -> None:
        if self._stays or asked.form is Form.DIE:
            return
        if asked.form is Form.READ:
            self._show(lambda t, _: t("The app waits while the table reads."))
        else:
            self._show(lambda t, _: t("The app asks, and the players choose."))

    def _show(self, caption: _Caption, *, stays: bool = False) -> None:
        self.say, self._stays = caption, stays
