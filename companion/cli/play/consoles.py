"""The two consoles of `companion play`: JSON Lines for programs, and sentences for people."""

import json
import sys
from typing import Any

from companion.cli.output import print_json
from companion.cli.play import requests
from companion.cli.play.dice import read_lines
from companion.engine.errors import UserError
from companion.engine.rules.protocol import Answer, Command, Impossible
from companion.engine.table import codec
from companion.engine.table.table import Reply
from companion.engine.text.language import Language
from companion.engine.text.words import Words
from companion.session.referee.differences import Difference, Why
from companion.session.referee.facts import Claim, Doubt
from companion.session.referee.sentences import (
    difference_sentence,
    doubt_question,
    repeat_sentence,
    taken_back_sentences,
)
from companion.session.seat_screen import ReadDie
from companion.session.session import TABLE, Session


class Console:
    """What both consoles share: the session, its words, and notices about the save."""

    def __init__(self, session: Session, t: Language) -> None:
        self.game = session.save.game
        self.table = session.save.table
        self.session = session
        self.t = t
        self._was_pending = False
        session.subscribe(self._tell_of_pending_step)

    @property
    def words(self) -> Words:
        return self.session.words(self.t)

    def choices(self, request: dict[str, Any]) -> list[Command]:
        """List the commands open to the seat that a request names, or to the table."""
        return list(self.session.knowledge(requests.seat_of(request)).choices)

    def tell_of_save(self) -> list[str]:
        """Say on standard error what has happened to the save's file, and give the sentences."""
        news = [self.t.explain(each) for each in self.table.take_file_notices()]
        for sentence in news:
            print(sentence, file=sys.stderr, flush=True)
        return news

    def _tell_of_pending_step(self, _: Reply) -> None:
        if (pending := self.session.pending_step) and not self._was_pending:
            why = self.t.explain(pending.error)
            said = self.t("{why} Play goes on as soon as it can be saved.", why=why)
            print(said, file=sys.stderr, flush=True)
        self._was_pending = pending is not None


class JsonConsole(Console):
    """The console for programs. It answers each line with one line, once the step is on disk."""

    def __init__(self, session: Session, t: Language) -> None:
        super().__init__(session, t)
        self._warnings: list[str] = []

    def greet(self) -> None:
        pass

    def tell_of_save(self) -> list[str]:
        """Print the notices about the save, and keep them for the next reply too."""
        self._warnings += (news := super().tell_of_save())
        return news

    def answer(self, line: bytes) -> None:
        try:
            request = requests.from_json(requests.decoded(line))
            reply = requests.carry_out(request, self.game, self.session)
        except UserError as error:
            self._reply({"ok": False, "rule": None, "reason": self.t.explain(error)})
            return
        if refusal := reply.refusal:
            reason = self.words.refusal(refusal)
            self._reply({"ok": False, "rule": refusal.rule, "reason": reason} | self._question())
            return
        view = self.session.knowledge(requests.seat_of(request)).view
        heard = [event for event in reply.events if event.is_heard_by(None)]
        extras = {
            "events": [codec.to_data(e) | {"text": self.words.event(e)} for e in heard],
            "notices": [self._notice(each) for each in self.session.referee.differences()],
            "moving": [
                {"token": each.token, "at": each.seen} for each in self.session.referee.moving()
            ],
            "repeat": reply.is_repeat,
            "doubts": [
                list(map(self._claim, each.claims)) for each in self.session.referee.doubts()
            ],
            "dice": [int(die.label(die.face)) for die in self.session.dice.read],
            "unsure": [face for face in [self.session.dice.marked] if face is not None],
            "view": request["do"] == "view" and codec.to_data(view),
            "choices": request["do"] == "choices" and codec.to_data(self.choices(request)),
        }
        present = {key: value for key, value in extras.items() if value or key == request["do"]}
        self._reply({"ok": True, "status": self.game.status(view)} | self._question() | present)

    def _reply(self, line: dict[str, object]) -> None:
        self.tell_of_save()
        print_json(line | {"warnings": self._warnings} if self._warnings else line)
        self._warnings = []

    def _question(self) -> dict[str, object]:
        if (asked := self.table.question) is None:
            return {}
        prompt = self.words.question(asked, self.table.view())
        question = {
            "about": codec.to_data(asked.about),
            "form": asked.form,
            "player": asked.seat,
            "options": asked.options,
            "text": "\n".join([prompt.title, *prompt.aloud, *prompt.lines]),
        }
        return {"question": question}

    def _notice(self, difference: Difference) -> dict[str, object]:
        return {
            "token": difference.token,
            "seen": difference.seen,
            "expected": difference.expected,
            "command": difference.command and codec.to_data(difference.command),
        }

    def _claim(self, claim: Claim) -> dict[str, object]:
        return {"token": claim.token, "at": claim.place, "by": claim.by.name}


class PlainConsole(Console):
    """The console for people. It tells of every change as it happens, whether typed or seen."""

    def __init__(self, session: Session, t: Language) -> None:
        super().__init__(session, t)
        self._notices: list[str] = []
        self._read: tuple[ReadDie, ...] = ()
        self._marked: int | None = None
        self._is_answering, self._shown_step = False, self.table.step
        session.subscribe(self._narrate, reraise=True)

    def greet(self) -> None:
        self._say(self.t("Type a command, such as end-turn, or help for the list."))
        self._show_table()

    def answer(self, line: bytes) -> None:
        self._is_answering = True
        try:
            self._answer(line)
        finally:
            self._is_answering = False

    def _answer(self, line: bytes) -> None:
        try:
            text = requests.decoded(line)
            if text == "help":
                self._help()
                return
            request = requests.from_words(text, self.game)
            reply = requests.carry_out(request, self.game, self.session)
        except UserError as error:
            self._say(self.t.explain(error))
            return
        if refusal := reply.refusal:
            self._say(self.words.refusal(refusal) + (f" ({refusal.rule})" if refusal.rule else ""))
            return
        if request["do"] == "choices":
            self._say(*(f"  {_as_typed(each)}" for each in self.choices(request)))
        seat = requests.seat_of(request)
        if request["do"] == "view":
            for key, value in codec.to_data(self.session.knowledge(seat).view).items():
                self._say(f"  {key}: {json.dumps(value, ensure_ascii=False)}")
        self._show_table(seat)

    def _narrate(self, reply: Reply) -> None:
        t, words = self.t, self.words
        self._tell_of_dice()
        self._say(*taken_back_sentences(t, words, reply.taken_back))
        self._say(*(words.event(each) for each in reply.events if each.is_heard_by(None)))
        if reply.is_repeat:
            self._say(repeat_sentence(t))
        if self.session.referee.is_judging:
            return
        notices = [
            *map(
                self._difference,
                (*self.session.referee.moving(), *self.session.referee.differences()),
            )
        ]
        notices += map(self._doubt, self.session.referee.doubts())
        self._say(*(notice for notice in notices if notice not in self._notices))
        self._notices = notices
        is_unshown = self.table.question and self.table.step != self._shown_step
        if is_unshown and not (self._is_answering or self.session.bots.has_the_go()):
            self._show_table()

    def _tell_of_dice(self) -> None:
        dice = self.session.dice
        if dice.read and dice.read != self._read:
            self._say(*read_lines(self.t, dice.read))
        if dice.want and dice.marked not in (None, self._marked):
            command = dice.want.lead.tag if dice.want.lead else Answer.tag
            self._say(self.t("Is it {face}?", face=dice.marked), f"  > {command} {dice.marked}")
        self._read, self._marked = dice.read, dice.marked

    def _difference(self, difference: Difference) -> str:
        """Describe a difference, with the reason and the command that would accept the board."""
        said = difference_sentence(self.t, self.words, difference)
        command, refusal = difference.command, difference.refusal
        if difference.why is not Why.DISPUTED or command is None:
            return said
        said += f" {self.words.refusal(refusal)}" if refusal else ""
        if isinstance(refusal, Impossible):
            return said
        return f"{said}\n  > {_as_typed(command)}{' anyway' if refusal else ''}"

    def _doubt(self, doubt: Doubt) -> str:
        question = doubt_question(self.t, self.words, doubt)
        answers = (f"  > believe {claim.token} {claim.place}" for claim in doubt.claims)
        return "\n".join([question, *answers])

    def _show_table(self, seat: int | None = None) -> None:
        screen = self.session.screen(seat, self.t)
        self._shown_step = screen.step
        self._say(f"[{screen.status}]")
        if prompt := screen.prompt or self.session.screen(TABLE, self.t).prompt:
            self._say(prompt.title, *(f"  {line}" for line in (*prompt.aloud, *prompt.lines)))
            for value, label in prompt.labels.items():
                meaning = "" if label == str(value) else f"  ({'; '.join(label.splitlines())})"
                self._say(f"  > answer {value}{meaning}")

    def _help(self) -> None:
        for name, keys in requests.command_keys(self.game).items():
            self._say(" ".join([" ", name, *map(str.upper, keys)]))
        self._say(self.t("End a command with 'anyway' to overrule a refusal."))

    def _say(self, *lines: str) -> None:
        for line in lines:
            print(line, flush=True)


def _as_typed(command: Command) -> str:
    return " ".join(map(str, codec.to_data(command).values()))
