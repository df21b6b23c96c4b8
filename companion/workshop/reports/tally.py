"""The notes of many games, summed as they come, so that no game's are kept."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from companion.engine.rules.protocol import Result
from companion.workshop.reports.odds import Share
from companion.workshop.reports.study import Notes, Use


class Scores:
    """Who won and how soon. A game that did not finish counts only among `games`."""

    def __init__(self, results: Iterable[Result | None] = ()) -> None:
        self.games = self.out_of_time = 0
        self.wins: Counter[str | None] = Counter()
        self.lengths: Counter[int] = Counter()
        for result in results:
            self.add(result)

    def add(self, result: Result | None) -> None:
        self.games += 1
        if result:
            self.wins[result.winner] += 1
            self.lengths[result.turns] += 1
            self.out_of_time += result.out_of_time

    @property
    def finished(self) -> int:
        return self.lengths.total()

    def share(self, *camps: str) -> Share:
        """Give the share of games that a camp won, or the mean share of several."""
        return Share(sum(self.wins[camp] for camp in camps), self.games * len(camps))


class Tally:
    """The sums of many games' notes.

    `course` holds, by line and turn, how many games stood at each value.
    """

    def __init__(self) -> None:
        self.scores = Scores()
        self.places: Counter[tuple[str, str]] = Counter()
        self.course: defaultdict[tuple[int, int], Counter[int]] = defaultdict(Counter)
        self.reached: set[str] = set()
        self._counts: defaultdict[str, Counter[int]] = defaultdict(Counter)
        self._times: Counter[Use] = Counter()
        self._games: Counter[Use] = Counter()
        self._wins: Counter[Use] = Counter()

    def add(self, notes: Notes) -> Result | None:
        """Add one game's notes, and give its result."""
        winner = notes.result.winner if notes.result else None
        self.scores.add(notes.result)
        self.places.update(notes.places)
        self.reached |= notes.reached
        self._times.update(notes.uses)
        self._games.update(notes.uses.keys())
        self._wins.update(use for use in notes.uses if use.camp == winner)
        for measure, count in (+notes.counts).items():
            self._counts[measure][count] += 1
        for turn, row in enumerate(notes.course):
            for line, value in enumerate(row):
                self.course[line, turn][value] += 1
        return notes.result

    def games_by_count(self, measure: str) -> Counter[int]:
        """Count the games that came to each number under a measure, 0 among them."""
        noted = self._counts[measure]
        return noted + Counter({0: self.scores.games - noted.total()})

    def times(self, topic: str, thing: str, camps: Iterable[str]) -> int:
        """Count how often these camps used a thing, in all games together."""
        return sum(self._times[Use(topic, thing, camp)] for camp in camps)

    def wins_with(self, topic: str, thing: str, camps: Iterable[str]) -> Share:
        """Give these camps' share of wins in the games in which they used a thing."""
        uses = [Use(topic, thing, camp) for camp in camps]
        return Share(sum(self._wins[use] for use in uses), sum(self._games[use] for use in uses))

    def wins_without(self, topic: str, thing: str, camps: tuple[str, ...]) -> Share:
        """Give these camps' share of wins in the games in which they did not use a thing."""
        overall, used = self.scores.share(*camps), self.wins_with(topic, thing, camps)
        return Share(overall.hits - used.hits, overall.trials - used.trials)
