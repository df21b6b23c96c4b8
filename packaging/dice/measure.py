"""Read drawn dice that no training saw, and say what each threshold of certainty would give.

python packaging/dice/measure.py [SCENES]
"""

import math
import sys
from collections import defaultdict

import numpy as np
from pieces import NO_DIE
from scenes import scene

from vision.dice.kinds import FACES, Kind
from vision.dice.reading import opinions
from vision.opencv import Array

SEED = 1_000_000
THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
# Half the angle between two faces. Past it, another face may be the one that faces the camera.
STEEPEST = {Kind.D6: 45, Kind.D10: 26, Kind.TENS: 26}


def group(piece: Array) -> str:
    if piece["label"] == NO_DIE:
        return "other"
    kind, tilt = FACES[piece["label"]][0], math.degrees(math.asin(np.hypot(*piece["lean"])))
    return kind if tilt <= STEEPEST[kind] else f"{kind}, steep"


def measure(scenes: int) -> None:
    rng = np.random.default_rng(SEED)
    answers: dict[str, list[tuple[float, bool]]] = defaultdict(list)
    for _ in range(scenes):
        picture, truth = scene(rng)
        seen = opinions(picture)
        for piece in truth[truth["size"] > 0]:
            label = piece["label"]
            on_it = [it for it in seen if np.hypot(*it.spot.centre - piece["centre"]) < 20]
            said = [(it.sureness, bool(it.chances.argmax() == label)) for it in on_it]
            answers[group(piece)] += said or [(0, False)]
    for kind, rows in sorted(answers.items()):
        print(f"{kind}, {len(rows)} drawn")
        for least in THRESHOLDS:
            given = [is_right for sureness, is_right in rows if sureness >= least]
            read, wrong = sum(given) / len(rows), given.count(False)
            print(f"  from {least:.2f}: {read:6.1%} read, {wrong} wrong")


if __name__ == "__main__":
    measure(int(sys.argv[1]) if sys.argv[1:] else 600)
