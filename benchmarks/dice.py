"""What comes of drawn films of throws and of all that is no roll, and what the lookout costs.

    .venv/bin/python -m benchmarks.dice [FILMS [ROUNDS]]

The films are those of the `campaign` tests: FILMS on plain cloth, and then ROUNDS of every scene in
every place. The cost is for each 1080p picture of a stream at 15 frames a second, with its
decoding.
"""

import sys
import time
from collections.abc import Sequence
from importlib import import_module
from random import Random
from statistics import median
from typing import Any

import cv2
import numpy as np

from companion.session.demo.drawn_dice import DrawnDie, throw, with_dice
from companion.session.demo.hand import draw_hand
from vision import Wanted
from vision.dice.kinds import Kind
from vision.dice.lookout import Lookout
from vision.feed import Arrival
from vision.opencv import Image
from vision.shots import Jpeg

DRAWN = import_module("tests.vision.dice_films")
FPS, FIRST_SEED, FIRST_SEED_ELSEWHERE = 15, 20_000, 30_000
COLUMNS = "films", "throws", "sure", "unsure"


def milliseconds(images: Sequence[Image], wanted: Wanted | None) -> float:
    jpegs = [Jpeg.parse(cv2.imencode(".jpg", image)[1].tobytes(), "film") for image in images]
    arrivals = [Arrival(jpeg, index, index / FPS) for index, jpeg in enumerate(jpegs) if jpeg]
    lookout, began = Lookout(), time.process_time()
    lookout.want(wanted)
    for end in range(1, len(arrivals) + 1):
        lookout.look(arrivals[max(end - 3, 0) : end])
    return 1000 * (time.process_time() - began) / len(arrivals)


def report(title: str, total: Any) -> None:
    print(f"{title:16}", *(f"{column:>7}" for column in COLUMNS))
    for scene in sorted({scene for scene, _ in total.counts}, key=DRAWN.SCENES.index):
        print(f"{scene:16}", *(f"{total.counts[scene, column]:7}" for column in COLUMNS))
    doubts = (f"{count} {'+'.join(sorted(it))}" for it, count in total.doubts.most_common())
    print("Plain throws only marked:", ", ".join(doubts))
    print(f"False rolls: {len(total.false)}", *total.false)
    print(f"Known after {median(total.delays):.2f} s of rest, at most {max(total.delays):.2f} s\n")


def main(films: int = 1300, rounds: int = 10) -> None:
    report("plain cloth", DRAWN.score(range(FIRST_SEED, FIRST_SEED + films)))
    seeds = range(FIRST_SEED_ELSEWHERE, FIRST_SEED_ELSEWHERE + rounds * len(DRAWN.SCENES))
    for place in DRAWN.dice_places.PLACES if rounds else ():
        report(place, DRAWN.score(seeds, place, DRAWN.SCENES))

    table = np.full((1080, 1920, 3), (60, 110, 50), np.uint8)
    die = DrawnDie(Kind.D6, 4, (900, 300), 44)
    thrown = [table] * 4 + [*throw(table, draw_hand(2, 1080), (960, 700), [die], FPS, Random(1))]
    thrown += [with_dice(table, [die])] * 5
    print(f"No die wanted: {milliseconds(thrown, None):.3f} ms")
    print(f"Wanted, at rest: {milliseconds([table] * 10 * FPS, Wanted(6)):.1f} ms")
    print(f"Wanted, in a throw: {milliseconds(thrown, Wanted(6)):.1f} ms")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
