"""Many games between bots, on every core."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, TypeVar

from companion.engine import games
from companion.engine.bots.harness import play_out
from companion.engine.errors import UserError
from companion.engine.packs.files import PackFiles
from companion.engine.plugins import game_folder
from companion.engine.rules.protocol import Result, Setup
from companion.engine.rules.record import Record
from companion.engine.text.language import Language
from companion.workshop.reports.measures import Reading, read
from companion.workshop.reports.odds import quantile
from companion.workshop.reports.study import STUDY, Legend, Notes, Playthrough, Study
from companion.workshop.reports.tally import Scores, Tally

MOST_GAMES = 100_000
MOST_SEED_DIGITS = 100
_AHEAD = 16
"""Games handed out for each core. More would only pile up behind a slow one."""

Played = TypeVar("Played")


class Summary(Record):
    """The totals of a simulation.

    `out_of_time` counts the finished games that ended with no goal reached.
    """

    games: int
    finished: int
    wins: dict[str, int]
    median_turns: int | None
    out_of_time: int


class Simulation:
    """Plays numbered games between bots, with one pack and one set-up.

    Each game has a seed of its own, so the result does not depend on which process plays it.
    `setup` names the storyline and the number of players, even where they were left to the pack.
    """

    def __init__(self, pack: PackFiles, setup: Setup) -> None:
        if abs(setup.seed) >= 10**MOST_SEED_DIGITS:
            raise UserError("A seed can have {most} digits at most.", most=MOST_SEED_DIGITS)
        self._pack = pack
        self._game = games.game_of(pack)
        bind = self._game.setups(pack).rules
        players = bind(replace(setup, bots=(1,))).players
        self._rules = bind(replace(setup, bots=tuple(range(1, players + 1))))
        if not self._rules.camps:
            raise UserError("This storyline has no ending, so it cannot be simulated.")
        self.camps = self._rules.camps
        self.setup = replace(setup, players=players, story=self._rules.story)

    @property
    def has_study(self) -> bool:
        """Whether notes can be taken. A new game can be simulated before it has any reports."""
        return (game_folder(self._game.name) / "reports").is_dir()

    @cached_property
    def study(self) -> Study:
        return STUDY.of(self._game.name)(self._rules)

    def under(self, pack: PackFiles, name: str) -> "Simulation":
        """Make a simulation of the same set-up and the same seeds, with another pack."""
        try:
            if games.game_of(pack) is not self._game:
                raise UserError("it is a pack of another game.")
            other = Simulation(pack, self.setup)
            if other.camps != self.camps:
                raise UserError("its storyline has other sides.")
        except UserError as why:
            raise UserError("Cannot compare with {pack}: {why}", pack=name, why=why) from None
        return other

    def play(self, number: int) -> Result | None:
        """Play the game with this number, and give its result, or None if it got stuck."""
        _, last = deque(self._playthrough(number), maxlen=1).pop()
        return self._rules.result(last.state)

    def watch(self, number: int) -> Notes:
        """Play the game with this number, and give the notes on it."""
        return self.study.watch(self._playthrough(number))

    def results(self, count: int) -> Iterator[Result | None]:
        """Play so many games on every core, and yield their results in order."""
        return self._on_every_core(Simulation.play, count)

    def notes(self, count: int) -> Iterator[Notes]:
        """Play so many games on every core, and yield their notes in order."""
        return self._on_every_core(Simulation.watch, count)

    def legend(self, t: Language) -> Legend:
        return replace(self.study.legend(t, self._pack), measures=tuple(self.study.measures(t)))

    def readings(self, t: Language, tally: Tally) -> list[Reading]:
        """Work out the game's measures of how lively these games were."""
        return read(self.study.measures(t), tally)

    def cautions(self, t: Language, tally: Tally) -> list[str]:
        """Say what of the pack these games did not put to the test."""
        return list(self.study.cautions(t, tally.reached))

    def summary(self, results: Iterable[Result | None]) -> Summary:
        scores = Scores(results)
        return Summary(
            games=scores.games,
            finished=scores.finished,
            wins={camp: scores.wins[camp] for camp in self.camps},
            median_turns=quantile(scores.lengths, 0.5) if scores.finished else None,
            out_of_time=scores.out_of_time,
        )

    def _playthrough(self, number: int) -> Playthrough[Any]:
        seed = self.setup.seed * MOST_GAMES + number
        yield None, self._rules.start()
        bot = partial(self._game.bot, self._rules, seed)
        others = {seat: bot(strength) for seat, strength in self.setup.strengths.items()}
        yield from play_out(self._rules, bot(), seed, others)

    def _on_every_core(
        self, job: Callable[["Simulation", int], Played], count: int
    ) -> Iterator[Played]:
        if not 1 <= count <= MOST_GAMES:
            raise UserError("The number of games must be from 1 to {most}.", most=MOST_GAMES)
        workers = min(count, _cores())
        pool = ProcessPoolExecutor(
            workers, initializer=_init_worker, initargs=(self._pack, self.setup)
        )
        under_way: deque[Future[Played]] = deque()
        try:
            for number in range(count):
                under_way.append(pool.submit(_run_in_worker, job, number))
                if len(under_way) == workers * _AHEAD:
                    yield under_way.popleft().result()
            yield from (game.result() for game in under_way)
        finally:
            pool.shutdown(cancel_futures=True)


def _cores() -> int:
    allowed: Any = getattr(os, "sched_getaffinity", None)
    return len(allowed(0)) if allowed else os.cpu_count() or 1


_worker: Simulation
"""A worker process's own simulation. It reads the pack once, and keeps what it works out."""


def _init_worker(pack: PackFiles, setup: Setup) -> None:
    global _worker
    _worker = Simulation(pack, setup)


def _run_in_worker(job: Callable[[Simulation, int], Played], number: int) -> Played:
    return job(_worker, number)
