"""The real program, in a process of its own."""

import json
import subprocess
import sys

COMPANION = [sys.executable, "-m", "companion"]
NEW = ["--new", "squad", "--story", "free-play", "--no-map", "--players", "3", "--seed", "5"]
QUIET = [*NEW, "--option", "event_effects=manual"]


def companion(*arguments, lines=(), **more):
    text = b"".join(
        (line if isinstance(line, bytes) else json.dumps(line).encode()) + b"\n" for line in lines
    )
    return subprocess.run(
        [*COMPANION, *map(str, arguments)], input=text, capture_output=True, **more
    )


def play(save, *flags, lines=()):
    done = companion("play", save, "--json", *flags, lines=lines)
    assert (done.returncode, done.stderr) == (0, b"")
    return [json.loads(line) for line in done.stdout.splitlines()]


def start_playing(save, *flags):
    command = [*COMPANION, "play", str(save), "--json", "--auto", *flags]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
