"""Speech programs for a test's own PATH, none of which reaches a loudspeaker."""

import json
import shutil
import sys
import time

import pytest

ESPEAK = shutil.which("espeak-ng")
needs_espeak = pytest.mark.skipif(not ESPEAK, reason="espeak-ng is not installed")

STAND_IN = """#!{python} -IS
import json, os, sys, time
if {asks!r} in sys.argv[-1]:
    sys.exit(print({listing!r}))
told = {{name: value for name, value in os.environ.items() if name.startswith("TABLESIDE_")}}
call = dict(arguments=sys.argv[1:], fed=sys.stdin.read(), told=told, pid=os.getpid())
with open({log!r}, "a") as log:
    print(json.dumps(call), file=log)
time.sleep(0 if "--stop" in sys.argv else 30)
"""


def install(folder, name, script):
    (folder / name).write_text(script, "utf-8")
    (folder / name).chmod(0o755)


def real_espeak(folder):
    """It leaves what it said as `said.wav`, and then its phonemes as `said`."""
    script = f"""#!/bin/sh
[ "$1" = --voices ] && exec {ESPEAK} "$@"
{ESPEAK} -x -w {folder}/said.wav "$@" > {folder}/saying && /bin/mv {folder}/saying {folder}/said
"""
    install(folder, "espeak-ng", script)
    return folder / "said"


def stand_in(folder, name, asks, listing):
    """It lists its voices, or notes how it was called and stays as if speaking. Gives the calls."""
    log = folder / f"{name}.log"
    log.touch()
    script = STAND_IN.format(python=sys.executable, asks=asks, listing=listing, log=str(log))
    install(folder, name, script)

    def calls(count):
        until(lambda: log.read_text("utf-8").count("\n") >= count)
        return [json.loads(line) for line in log.read_text("utf-8").splitlines()]

    return calls


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
