"""Whether the built-in packs are fair and lively, at every storyline and number of players.

.venv/bin/python benchmarks/storylines.py --seed 5000
.venv/bin/python benchmarks/storylines.py --game squad --story betrayal --players 3 --games 40

Each table plays the games of `companion simulate` with that seed. The exit code is 1 on a miss.
"""

import argparse
import sys
import time
from collections.abc import Iterator

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.workshop.reports.odds import quantile
from companion.workshop.reports.tally import Tally
from companion.workshop.simulation import Simulation

GAMES = ("squad", "cyborg")
PLAYERS = range(2, 7)
SIDE_WINS = 0.35, 0.65
SEAT_WINS = 0.5, 1.5
"""Times an even share, where more than two play each for themselves."""
ENGLISH = Language("en")


def tables(game: str, seed: int) -> Iterator[Simulation]:
    """Yield a simulation for each storyline that ends, at each number of players that it seats."""
    pack = games.find_pack(game)
    for story in Simulation(pack, Setup(None)).study.storylines(ENGLISH) or [None]:
        for players in PLAYERS:
            try:
                yield Simulation(pack, Setup(players, seed, story))
            except UserError:
                continue


def checks(simulation: Simulation, count: int) -> Iterator[tuple[str, bool]]:
    """Play so many games, and yield each figure with whether it misses its aim."""
    tally, start = Tally(), time.perf_counter()
    for notes in simulation.notes(count):
        tally.add(notes)
    seconds, scores, camps = time.perf_counter() - start, tally.scores, simulation.camps
    yield f"Finished: {scores.finished} of {count}.", scores.finished < count
    least, most = SIDE_WINS if len(camps) == 2 else (it / len(camps) for it in SEAT_WINS)
    for camp in camps:
        share, who = scores.share(camp).value, f"seat {camp}" if camp.isdigit() else camp
        line = f"Won by {who}: {share:.0%} (aim: {least:.0%} to {most:.0%})."
        yield line, not least <= share <= most
    for reading in simulation.readings(ENGLISH, tally):
        yield reading.line(ENGLISH), reading.is_off
    if scores.finished:
        yield f"Median turns: {quantile(scores.lengths, 0.5)}.", False
    yield f"Ended with no goal reached: {scores.out_of_time}.", False
    yield f"Seconds on every core: {seconds:.0f}.", False


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", choices=GAMES, help="only this game")
    parser.add_argument("--story", help="only this storyline")
    parser.add_argument("--players", type=int, help="only this number of players")
    parser.add_argument("--games", type=int, default=100, help="games at each table")
    parser.add_argument("--seed", type=int, default=0, help="the seed that the games start from")
    asked = parser.parse_args()
    chosen = [
        (game, table)
        for game in ([asked.game] if asked.game else GAMES)
        for table in tables(game, asked.seed)
        if asked.story in (None, table.setup.story) and asked.players in (None, table.setup.players)
    ]
    if not chosen:
        parser.error("no table has that storyline and number of players")
    misses = 0
    for game, table in chosen:
        print(*filter(None, [game, table.setup.story, f"{table.setup.players} players"]), sep=", ")
        for line, is_miss in checks(table, asked.games):
            misses += is_miss
            print("  MISS" if is_miss else "      ", line, flush=True)
    print(f"Misses: {misses}")
    sys.exit(misses > 0)


if __name__ == "__main__":
    main()
