"""The one loop that the app, `companion play`, the demo and the tests all run.

Only the thread that calls `pump` touches the table. Sensors have their own threads, and hand over
through the queue.
"""

import queue
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from companion.bots.bot import Bot, next_command, seat_to_act
from companion.rules.game import Command, Event, Form
from companion.sensing.referee import Difference, Placed, Referee
from companion.table.table import Reply, Source, Table

if TYPE_CHECKING:
    import vision

_MOST_BOT_STEPS = 5000
"""More than a whole game. Bots left alone in a storyline with no ending stop here."""


class Live:
    """Listeners hear of every change once it is on disk, and of news from a sensor.

    `bot` plays the seats that the set-up gave to bots, but only when asked to: whoever runs the
    loop sets its pace.
    """

    def __init__(self, table: Table[Any], bot: Bot | None = None) -> None:
        self.table = table
        self._bot = bot
        self.listeners: list[Callable[[Reply], None]] = []
        self.health: dict[vision.Watch, vision.Health] = {}
        self._referee = Referee(table.rules)
        self._queue: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
        self._watches: list[vision.Watch] = []

    def do(self, command: Command, *, anyway: bool = False, vouched: bool = False) -> Reply:
        reply = self._change(
            command, lambda: self.table.do(command, anyway=anyway, vouched=vouched)
        )
        self._apply_verdicts()
        return reply

    def is_bots_go(self) -> bool:
        """Whatever is there to be read is left for people."""
        table, asked = self.table, self.table.question
        is_its_seat = seat_to_act(table.rules, table.state) in table.setup.bots
        return is_its_seat and self._bot is not None and not (asked and asked.form is Form.READ)

    def play_bot(self) -> None:
        """One step, if it is a bot's go."""
        table = self.table
        if self._bot and self.is_bots_go() and (seat := seat_to_act(table.rules, table.state)):
            command = next_command(table.rules, table.state, seat, self._bot, table.setup.seed)
            self._change(command, partial(table.do, command, Source.BOT))
            self._apply_verdicts()

    def play_bots(self) -> tuple[Event, ...]:
        """Until it is a person's go. Gives what happened."""
        heard: list[Reply] = []
        self.listeners.append(heard.append)
        try:
            for _ in range(_MOST_BOT_STEPS):
                if not self.is_bots_go():
                    break
                self.play_bot()
        finally:
            self.listeners.remove(heard.append)
        return tuple(event for reply in heard for event in reply.events)

    def undo(self) -> Reply:
        return self._change(None, self.table.undo)

    def redo(self) -> Reply:
        return self._change(None, self.table.redo)

    def step_back(self) -> Reply:
        return self._change(None, self.table.step_back)

    def rewind(self, step: int) -> Reply:
        return self._change(None, partial(self.table.rewind, step))

    def differences(self) -> list[Difference]:
        return self._referee.differences(self.table.state)

    def take_boards_word(self, command: Command) -> Reply:
        return self._change(command, lambda: self.table.do(command, Source.PIECE, anyway=True))

    def hear(self, facts: Sequence[Placed]) -> None:
        """Judge what a sensor saw settle at one moment."""
        self._referee.hear(self.table.state, facts)
        self._apply_verdicts()
        self._tell(Reply())

    def post(self, job: Callable[[], object]) -> None:
        """Have the loop's thread do something. Any thread may call this."""
        self._queue.put(job)

    def pump(self, *, wait: float = 0) -> None:
        """Do whatever has been handed over, waiting up to so many seconds for the first."""
        with suppress(queue.Empty):
            self._queue.get(timeout=wait)()
            while True:
                self._queue.get_nowait()()

    def watch(self, source: "vision.Source", layout: "vision.Layout") -> "vision.Watch":
        """Follow a camera on a thread of its own."""
        watch = self._new_watch(source, layout, self.post)
        watch.start()
        return watch

    def play_through(self, source: "vision.Source", layout: "vision.Layout") -> None:
        """Follow a film or a picture to its end, on this thread. Bots keep up with it."""

        def at_once(job: Callable[[], object]) -> None:
            job()
            self.play_bots()

        self._new_watch(source, layout, at_once).run()

    def stop_watching(self) -> None:
        """What was seen is forgotten, so that the next camera's first look moves nothing."""
        while self._watches:
            self._watches.pop().stop()
        self.health.clear()
        self._referee = Referee(self.table.rules)

    def close(self) -> None:
        self.stop_watching()
        self.table.close()

    def _new_watch(
        self,
        source: "vision.Source",
        layout: "vision.Layout",
        hand_over: Callable[[Callable[[], object]], object],
    ) -> "vision.Watch":
        import vision  # OpenCV is slow to import, and a game by touch never needs it

        def report(news: vision.Report) -> None:
            hand_over(partial(self._take_report, watch, news))

        watch = vision.Watch(source, layout, report)
        self._watches.append(watch)
        return watch

    def _take_report(self, watch: "vision.Watch", report: "vision.Report") -> None:
        if watch not in self._watches:
            return
        self.health[watch] = report.health
        self.hear([Placed(seen.token, seen.at, seen.seconds) for seen in report.sightings])

    def _apply_verdicts(self) -> None:
        """No piece speaks for a bot: what is seen during its go waits until that is over."""
        while not self.is_bots_go() and (command := self._referee.verdict(self.table.state)):
            self._change(command, partial(self.table.do, command, Source.PIECE))

    def _change(self, command: Command | None, act: Callable[[], Reply]) -> Reply:
        before = self.table.state
        reply = act()
        if self.table.state is not before:
            self._referee.follow(before, command, self.table.state)
            self._tell(reply)
        return reply

    def _tell(self, reply: Reply) -> None:
        for listener in self.listeners:
            listener(reply)
