"""Playing the referee's rulings on a real table, and keeping it informed of every other change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from companion.engine.rules.protocol import Answer, Command, Form
from companion.engine.rules.setup_changes import SetupChange
from companion.engine.table.steps import Source
from companion.engine.table.table import Reply, Table
from companion.session.bot_driver import BotDriver
from companion.session.listeners import Listeners
from companion.session.referee.differences import Difference, Why
from companion.session.referee.facts import MISSED_AFTER_SECONDS, Claim, Doubt, Fact, Pressed
from companion.session.referee.reconciler import Reconciler
from companion.session.referee.rulings import Ruling
from companion.session.save_retry import SaveRetry


class RefereeDriver:
    """Takes facts from sensors, and makes the moves that they amount to.

    While it `is_judging`, more may follow at once, and listeners will hear when it is over.
    `heard_until` gives the time up to which every sensor has reported.
    """

    def __init__(
        self,
        table: Table[Any],
        bots: BotDriver,
        retry: SaveRetry,
        listeners: Listeners,
        clock: Callable[[], float],
        heard_until: Callable[[], float],
    ) -> None:
        self.is_judging = False
        self._table, self._bots, self._retry, self._listeners = table, bots, retry, listeners
        self._clock, self._heard_until = clock, heard_until
        self.forget()

    def forget(self) -> None:
        """Drop all that was seen, so that the next camera's first look moves nothing."""
        self._reconciler = Reconciler(self._table.rules, self._table.setup.bots)

    # What the sensors say

    def hear(self, facts: Sequence[Fact]) -> None:
        """Apply sensor facts. While a move waits for the disk, presses are dropped."""
        is_stuck = self._retry.owed
        self._reconciler.hear([it for it in facts if not (is_stuck and isinstance(it, Pressed))])
        self._judge()
        self._listeners.tell()

    @property
    def due_in(self) -> float:
        """In how many seconds the passing of time alone will change something."""
        return self._reconciler.due - self._heard_until()

    def keep_time(self, now: float) -> None:
        """Judge what is due by now. A film calls this with its own time."""
        if now >= self._reconciler.due:
            self._reconciler.keep_time(now)
            self.hear([])

    def let_pieces_rest(self) -> None:
        """Judge what is still waiting at the end of a film, and go back to the real clock."""
        self.keep_time(self._reconciler.now + MISSED_AFTER_SECONDS)
        self._reconciler.skip_to(self._clock())

    def retry_if_due(self) -> None:
        if self._retry.is_due():
            self._judge(retry=True)
            self._listeners.tell()

    # What the table is told, and what it answers

    def differences(self) -> list[Difference]:
        """List where the board and the game differ, now that the pieces have come to rest."""
        return [each for each in self._differences() if each.why is not Why.MOVING]

    def moving(self) -> list[Difference]:
        """List the pieces that have just been set down, and are not yet taken to have moved."""
        return [each for each in self._differences() if each.why is Why.MOVING]

    def doubts(self) -> list[Doubt]:
        """List what the sensors cannot tell, and the table can."""
        return self._reconciler.doubts(self._table.state)

    @property
    def unknown_names(self) -> Sequence[str]:
        """Places, tokens and buttons that a board has spoken of, and that this game has not."""
        return self._reconciler.unknown_names

    def take_boards_word(self, command: Command) -> Reply:
        return self.change(command, partial(self._table.do, command, Source.PIECE, anyway=True))

    def dismiss(self, differences: Sequence[Difference]) -> None:
        for each in differences:
            self._reconciler.dismiss(each)
        self._listeners.tell()

    def believe(self, claim: Claim) -> Reply:
        """Take the table's answer to a doubt. What is no legal move is left as a difference."""
        self._catch_up()
        with self._listeners.gathering() as events:
            self._reconciler.believe(self._table.state, claim)
            self._judge(hurry=True)
        self._listeners.tell()
        return Reply(tuple(events))

    # Changes that no piece made

    def make_way_for(self, command: Command) -> bool:
        """Play the moves that come before a person's command. Say whether it repeats the last."""
        self._catch_up()
        self._judge(hurry=True)
        return self._is_done_by_piece(_for_the_pieces(command))

    def change(self, command: Command | None, act: Callable[[], Reply]) -> Reply:
        """Have `act` change the game, by a command or with none by undo or redo, and tell of it."""
        self._catch_up()
        reply = self._step(command, act)
        before = self._table.step, self.doubts()
        self._judge()  # what the sensors saw may now mean something else
        if (self._table.step, self.doubts()) != before:
            self._listeners.tell()
        return reply

    def revise(self, act: Callable[[], Reply]) -> Reply:
        """Have `act` put an earlier answer right. Moves that were refused are judged again."""

        def and_reconsider() -> Reply:
            reply = act()
            self._reconciler.reconsider()
            return reply

        return self.change(Answer(), and_reconsider)

    def _differences(self) -> list[Difference]:
        return [] if self._retry.owed else self._reconciler.differences(self._table.state)

    def _judge(self, *, hurry: bool = False, retry: bool = False) -> None:
        """Play all that the pieces and buttons ask for. No piece speaks during a bot's go."""
        was_judging, self.is_judging = self.is_judging, True
        try:
            self._play_what_is_ripe(hurry=hurry, retry=retry)
        finally:
            self.is_judging = was_judging

    def _play_what_is_ripe(self, *, hurry: bool, retry: bool) -> None:
        while retry or not self._retry.owed:
            may_rule = not self._bots.has_the_go()
            match self._reconciler.next(self._table.state, may_rule=may_rule, hurry=hurry):
                case Ruling() as ruling:
                    self._retry.attempt(partial(self._play, ruling), is_owed=True)
                case Pressed(button):
                    self._retry.attempt(partial(self._press, button))
                case None:
                    if retry:  # the piece has been put back
                        self._retry.pending = None
                    return
            retry = False

    def _play(self, ruling: Ruling) -> None:
        table, step, before = self._table, self._table.step, self._table.state
        back_to = ruling.undone[0].step if ruling.undone else step
        if ruling.command:
            reply = table.do(ruling.command, Source.PIECE, at_step=back_to)
        else:
            reply = table.rewind(back_to, keep_redo=False)
        self._retry.pending = None
        self._reconciler.played(ruling, step, before, table.state, self._clock())
        self._listeners.tell(replace(reply, taken_back=tuple(it.command for it in ruling.undone)))

    def _catch_up(self) -> None:
        """Save an owed move, which comes before whatever is asked for later, or raise why not."""
        if self._retry.owed:
            self._judge(retry=True)
        if owed := self._retry.owed:
            raise owed.error

    def _is_done_by_piece(self, command: Command) -> bool:
        """Play the moves that this command follows, rested or not. Is it a repeat of the last?"""
        reconciler, table, ruling = self._reconciler, self._table, None
        while not self._bots.has_the_go() and not (ruling and ruling.command == command):
            if not (ruling := reconciler.ruling_before(table.state, command, self._heard_until())):
                break
            self._play(ruling)
            if ruling.command != command:
                self._bots.play_all()
        return reconciler.is_repeat(command, self._clock())

    def _press(self, button: str) -> None:
        """Do what a board's button asks. None overrules, corrects, or makes a choice for anyone."""
        table, asked = self._table, self._table.question
        command = table.rules.buttons.get(button)
        if button == "ok" and asked and asked.form in (Form.READ, Form.DIE, Form.CARD):
            command = Answer()
        if button in ("undo", "redo"):
            self._step(None, table.undo if button == "undo" else table.redo)
        elif command:
            if self._is_done_by_piece(command):
                self._listeners.tell(Reply(is_repeat=True))
            elif not self._bots.has_the_go():
                self._step(command, partial(table.do, command, Source.PIECE))

    def _step(self, command: Command | None, act: Callable[[], Reply]) -> Reply:
        table, step, before = self._table, self._table.step, self._table.state
        reply = act()
        if table.state is not before or table.step != step:
            self._retry.pending = None
            self._reconciler.judge_by(table.rules, table.setup.bots)
            self._reconciler.follow(before, command and _for_the_pieces(command), table.state)
            self._listeners.tell(reply)
        return reply


def _for_the_pieces(command: Command) -> Command:
    """Give the command as the referee is to take it.

    The rules know no change of the set-up. Like an answer, it comes after any move that is waiting,
    closes the open acts, and is the cause of no move.
    """
    return Answer() if isinstance(command, SetupChange) else command
