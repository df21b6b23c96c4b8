"""How often one strength of Katie's Squad's bots beats another, from either side.

.venv/bin/python benchmarks/bots.py                       hard against easy
.venv/bin/python benchmarks/bots.py --strengths normal easy --games 40 --players 3

It fails if the hard bot wins under 70% against the easy one in any row.
"""

import argparse
import sys
import time

from companion.engine import games
from companion.engine.bots.strengths import EASY, HARD, STRENGTHS
from companion.engine.rules.protocol import Setup
from companion.games.squad.packs import read_pack
from companion.games.squad.rules.content import FACTIONS, SQUAD
from companion.workshop.simulation import Simulation

LEAST_SHARE = 0.7


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("--strengths", nargs=2, choices=STRENGTHS, default=[HARD, EASY])
    parser.add_argument("--games", type=int, default=100, help="for each side of each storyline")
    parser.add_argument("--players", type=int, help="default: each storyline's usual number")
    parser.add_argument("--seed", type=int, default=7)
    args = parser.parse_args()
    (ours, theirs), pack, worst = args.strengths, games.find_pack("squad"), 1.0
    print(f"| Storyline | Players | {ours} plays | Finished | Wins against {theirs} | Seconds |")
    print("|---|---|---|---|---|---|")
    for story in read_pack(pack).storylines.values():
        players = args.players or story.usual_players
        if not (story.has_squad and story.last_day and players <= story.most_players):
            continue
        for camp, (squad, factions) in {SQUAD: (ours, theirs), FACTIONS: (theirs, ours)}.items():
            strengths = {1: squad} | dict.fromkeys(range(2, players + 1), factions)
            start = time.perf_counter()
            simulation = Simulation(pack, Setup(players, args.seed, story.id, strengths=strengths))
            summary = simulation.summary(simulation.results(args.games))
            worst = min(worst, share := summary.wins[camp] / args.games)
            figures = summary.finished, f"{share:.0%}", f"{time.perf_counter() - start:.0f} |"
            print("", story.name.en, players, camp, *figures, sep=" | ", flush=True)
    sys.exit((ours, theirs) == (HARD, EASY) and worst < LEAST_SHARE)


if __name__ == "__main__":
    main()
