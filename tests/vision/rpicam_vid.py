"""A stand-in for `rpicam-vid`, with its options, its wording and its ways of failing.

It is steered by files in the folder that is its first argument: `listing`, the JPEGs in `film/`,
and the marks `loose` and `broken`. It holds `lock` as the real one holds the camera.
"""

import argparse
import fcntl
import json
import os
import signal
import sys
import time
from pathlib import Path


def fail(why):
    print(f"ERROR: *** {why} ***", file=sys.stderr)
    sys.exit(255)


def options():
    parser = argparse.ArgumentParser(allow_abbrev=False)
    parser.add_argument("folder", type=Path)
    for flag in ("list-cameras", "nopreview", "flush"):
        parser.add_argument(f"--{flag}", action="store_true")
    for number in ("camera", "width", "height", "quality", "verbose", "timeout", "framerate"):
        parser.add_argument(f"--{number}", type=int)
    parser.add_argument("--mode")
    parser.add_argument("--output", choices=["-"])
    parser.add_argument("--codec", choices=["mjpeg"])
    parser.add_argument("--autofocus-mode", choices=["manual", "auto", "continuous"])
    return parser.parse_args()


def pictures(folder):
    """Give each picture once, and the last two again for as long as no more have come."""
    shown = 0
    while True:
        paths = sorted(folder.glob("film/*.jpg"))
        yield from (path.read_bytes() for path in paths[shown:] or paths[-2:])
        shown = len(paths)


def film(given):
    for picture in pictures(given.folder):
        while (given.folder / "loose").exists():
            print("ERROR: Device timeout detected, attempting a restart!!!", file=sys.stderr)
            time.sleep(0.1)
        sys.stdout.buffer.write(picture)
        sys.stdout.flush()
        time.sleep(1 / given.framerate)


def main(given):
    if given.list_cameras:
        print((given.folder / "listing").read_text())
        return
    with (given.folder / "runs").open("a") as runs:
        print(json.dumps(vars(given) | {"pid": os.getpid()}, default=str), file=runs)
    if (given.folder / "broken").exists():
        fail("failed to configure streams")
    with (given.folder / "lock").open("w") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            fail("failed to acquire camera /base/soc/i2c0mux/i2c@1/imx219@10")
        signal.signal(signal.SIGPIPE, signal.SIG_IGN)
        film(given)


if __name__ == "__main__":
    main(options())
