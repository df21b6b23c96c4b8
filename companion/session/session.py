"""A running game, behind every screen: the tablet, the terminal, the demo and the tests.

    a screen --submit(seat, step, command)--> Session -> Table -> rules
    a screen <-- SeatScreen <- the game's screens <- view, choices, question

These always hold:

- Only the thread that calls `tick` touches the table. Any other hands its work over with `post`.
- Listeners hear of a change once it is on disk. One that wants to act in answer uses `post`.
- A seat sends only what it is offered. Corrections, overruling, undo and changes of the set-up
  belong to the table. A seat can only take back its own last act.
- The table's rules change with its set-up, so whatever is made from them is kept under them.
"""

import queue
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from companion.engine.bots.bot import Bot, seat_to_act
from companion.engine.game import OpenSave
from companion.engine.rules.protocol import (
    Command,
    Event,
    Form,
    NothingToUndo,
    NotOffered,
    OutOfDate,
    Rules,
)
from companion.engine.table.steps import Source
from companion.engine.table.table import Reply
from companion.engine.text.language import LANGUAGES, Language
from companion.engine.text.words import Words
from companion.session import seats
from companion.session.bot_driver import WATCHABLE_PAUSE_SECONDS, BotDriver
from companion.session.devices import Devices
from companion.session.dice.keeper import DiceKeeper
from companion.session.listeners import Listeners
from companion.session.news import News
from companion.session.own_acts import OwnActs
from companion.session.referee.driver import RefereeDriver
from companion.session.save_retry import PendingStep, SaveRetry
from companion.session.seat_screen import (
    Action,
    Focus,
    Hint,
    ScreenMaker,
    SeatKnowledge,
    SeatScreen,
)
from companion.session.turn_timer import TurnTimer

TABLE = None
"""In place of a seat: the table as a whole."""

_LOOK_AT_SAVE_SECONDS = 1.0


class Session:
    """Joins an open save to its seats, bots, referee, dice and devices.

    `make_bot` replaces the game's own bot. Bots rest `bot_pause` seconds before each step.
    """

    def __init__(
        self,
        save: OpenSave,
        *,
        make_bot: Callable[[], Bot] | None = None,
        bot_pause: float = WATCHABLE_PAUSE_SECONDS,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.save, self.table, self.clock = save, save.table, clock
        table, listeners = save.table, Listeners()
        self._listeners, self.subscribe = listeners, listeners.subscribe
        self._seats = range(1, table.rules.players + 1)
        self._retry = SaveRetry(clock, listeners.tell)
        self.devices = Devices(listeners, clock)
        self.bots = BotDriver(table, make_bot or save.bot, self._play_bot, self._retry, bot_pause)
        self.referee = RefereeDriver(
            table, self.bots, self._retry, listeners, clock, self.devices.heard_until
        )
        self.dice = DiceKeeper(table, self.referee, self._retry, listeners, clock)
        self.news, self.timer, self.own_acts = News(table), TurnTimer(), OwnActs(table)
        self._queue: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._words = lru_cache(len(LANGUAGES))(self._new_words)
        self._makers = lru_cache(len(LANGUAGES))(self._new_maker)
        self._knowledge: dict[int | None, SeatKnowledge] = {}
        self._known_at = table.position
        self._looked_at_save = clock()
        self._follow(Reply())
        listeners.subscribe(self._follow)

    # Seats

    def submit(
        self,
        seat: int | None,
        step: int | None,
        *commands: Command,
        anyway: bool = False,
        vouched: bool = False,
        asks_all: bool = False,
    ) -> Reply:
        """Do a person's commands in order, up to the first that is refused.

        `step` is that of the screen which they were chosen on, if there was one. `anyway` overrules
        a refusal, and `vouched` says that figures are where they need to be. With `asks_all` even
        a moot question is put, so that a shot always takes both its dice.
        """
        if seat is not TABLE and (anyway or vouched or seat not in self._seats):
            return Reply(refusal=NotOffered())
        if step is not None and step != self.table.step and self._is_stale(seat, step, commands):
            return Reply(refusal=OutOfDate())
        events: tuple[Event, ...] = ()
        before = self.table.step
        for command in commands:
            if self.referee.make_way_for(command):
                return self._listeners.tell(Reply(is_repeat=True))
            if not seats.is_offered(self.table, seat, command):
                return Reply(events, NotOffered())
            act = partial(self.table.do, command, anyway=anyway, vouched=vouched, asks_all=asks_all)
            reply = self.referee.change(command, act)
            events += reply.events
            if reply.refusal:
                return replace(reply, events=events)
        if seat is not TABLE:
            self.own_acts.note(seat, commands, before)
        return Reply(events)

    def take_back(self, seat: int) -> Reply:
        """Unmake a seat's last act, if `own_acts` still has it open."""

        def rewind() -> Reply:
            if act := self.own_acts.open_to(seat):
                return self.table.rewind(act.before, keep_redo=False)
            return Reply(refusal=NothingToUndo())

        return self.referee.change(None, rewind)

    def screen(self, seat: int | None, t: Language, focus: Focus = None) -> SeatScreen:
        """Give what a seat sees and can do now."""
        maker = self.maker(t)
        hearer = TABLE if seat in self.table.setup.bots else seat  # a bot's news is for no person
        news = [*self.news.sentences(hearer, maker, t)]
        now, waiting = self.knowledge(seat), partial(self._waiting, seat, t)
        highlight = self.news.highlight(hearer, maker)
        screen = maker.make(
            self.table.step, now, focus, waiting=waiting, news=news, highlight=highlight
        )
        return self._with_dice(screen, seat, t)

    def knowledge(self, seat: int | None) -> SeatKnowledge:
        """Give what a seat knows of the game now."""
        if seat is not TABLE and seat not in self._seats:
            raise ValueError(f"this game has no seat {seat}")
        table, then = self.table, self._known_at
        if then.state is not table.state or then.rules is not table.rules:
            self._knowledge, self._known_at = {}, table.position
        if seat not in self._knowledge:
            self._knowledge[seat] = seats.knowledge_of(table, table.state, seat)
        return self._knowledge[seat]

    def words(self, t: Language) -> Words:
        """Give the game's words, with the names and options as they are now."""
        return self._words(self.table.rules, t.code)

    def maker(self, t: Language) -> ScreenMaker:
        return self._makers(self.table.rules, t.code)

    # The table's own

    def undo(self) -> Reply:
        return self.referee.change(None, self.table.undo)

    def redo(self) -> Reply:
        return self.referee.change(None, self.table.redo)

    def step_back(self) -> Reply:
        return self.referee.change(None, self.table.step_back)

    def rewind(self, step: int) -> Reply:
        return self.referee.change(None, partial(self.table.rewind, step))

    def play_bots(self) -> tuple[Event, ...]:
        """Play at once until it is a person's go, and give what happened."""
        with self._listeners.gathering() as events:
            self.bots.play_all()
        return tuple(events)

    @property
    def pending_step(self) -> PendingStep | None:
        """A bot's or a piece's step that could not be saved."""
        return self._retry.pending

    # Time

    def post(self, job: Callable[[], object]) -> None:
        """Have the session's thread do something. Any thread may call this."""
        self._queue.put(job)

    def tick(self, seconds: float = 0, *, wait: float = 0) -> None:
        """Do whatever has been posted or is due, waiting up to `wait` seconds for either.

        `seconds` have passed since the last tick, as bots and the turn timer count them.
        """
        self._check_save_file()
        self.referee.retry_if_due()
        with suppress(queue.Empty):
            self._queue.get(timeout=max(min(wait, self.referee.due_in), 0))()
            for _ in range(self._queue.qsize()):
                self._queue.get_nowait()()
        now = self.devices.heard_until()
        if self._queue.empty():
            self.referee.keep_time(now)
        if self.timer.minutes and self._is_a_person_thinking():
            self.timer.run(seconds)
        self.dice.tick()
        self.bots.tick(seconds)

    def stop_watching(self) -> None:
        """Stop every sensor, and forget what they saw."""
        self.devices.stop_sensors()
        self.referee.forget()

    def close(self) -> None:
        self.stop_watching()
        self.devices.stop_outputs()
        self.table.close()

    def _with_dice(self, screen: SeatScreen, seat: int | None, t: Language) -> SeatScreen:
        """Add what the cameras have read. An unsure face is for its roller to confirm."""
        dice = self.dice
        if dice.marked is not None and dice.want and seat in (TABLE, dice.want.question.seat):
            hint = Hint(t("Is it {face}? Tap what the die shows.", face=dice.marked))
            screen = replace(screen, marked=dice.marked, hint=hint)
        return replace(screen, dice=dice.read) if dice.read else screen

    def _follow(self, reply: Reply) -> None:
        rules, state = self.table.rules, self.table.state
        self.news.hear(reply)
        self.timer.follow((rules.mover(state), rules.turns(state)))

    def _play_bot(self, command: Command) -> None:
        act = partial(self.table.do, command, Source.BOT)
        self._retry.attempt(partial(self.referee.change, command, act))

    def _is_stale(self, seat: int | None, step: int, commands: Sequence[Command]) -> bool:
        """Whether commands that were chosen after an earlier step no longer mean what they did."""
        then = seats.state_still_shown(self.table, step, commands)
        if then is None:
            return True
        maker, wanted = self.maker(Language("en")), tuple(commands)

        def buttons(state: Any) -> set[Action]:
            now = seats.knowledge_of(self.table, state, seat)
            return {it for it in maker.every_action(now) if it.commands == wanted}

        return buttons(then) != buttons(self.table.state)

    def _is_a_person_thinking(self) -> bool:
        now = self.knowledge(TABLE)
        return now.is_free or (now.question is not None and now.question.form is not Form.READ)

    def _waiting(self, onlooker: int | None, t: Language) -> str:
        """The hint for a seat with nothing to do."""
        if (seat := seat_to_act(self.table.rules, self.table.state)) is None:
            if onlooker is TABLE:
                return t("The game is over. Undo can still take it back.")
            return t("The game is over.")
        if seat in self.table.setup.bots:
            return t("A bot is playing.")
        return t("To play: {who}.", who=self.save.players(t)[seat - 1])

    def _new_words(self, _: Rules[Any, Any], language: str) -> Words:
        return self.save.words(Language(language))

    def _new_maker(self, rules: Rules[Any, Any], language: str) -> ScreenMaker:
        return ScreenMaker(self.save.game.name, self._words(rules, language), Language(language))

    def _check_save_file(self) -> None:
        """Every so often, see that the save is still under its name, though nobody plays."""
        if abs((now := self.clock()) - self._looked_at_save) >= _LOOK_AT_SAVE_SECONDS:
            self._looked_at_save = now
            self.table.restore_file_if_moved()
