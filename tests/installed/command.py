"""An installed `companion`, run in a folder of its own with no way to the checkout."""

import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

SECONDS = 600


class Command:
    """Give it paths relative to `folder`, which mean the same under Wine."""

    def __init__(self, words, folder):
        self._words, self.folder = words, folder
        kept = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "VIRTUAL_ENV")}
        self._place = {"cwd": folder, "env": kept | {"TABLESIDE_HOME": "home"}}

    def run(self, *arguments, typed=""):
        """Give what a command prints. It must succeed."""
        done = subprocess.run(
            [*self._words, *arguments],
            input=typed,
            capture_output=True,
            encoding="utf-8",
            timeout=SECONDS,
            **self._place,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def ask(self, *arguments, typed=""):
        """Give the objects that a command prints with `--json`."""
        return list(map(json.loads, self.run(*arguments, "--json", typed=typed).splitlines()))

    @contextmanager
    def serving(self, save, *flags):
        """Serve a game on loopback, give its links, and then kill it."""
        command = [*self._words, "serve", save, "--port", "0", "--json", *flags]
        pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE}
        with (
            subprocess.Popen(command, **pipes, **self._place) as host,
            ThreadPoolExecutor() as reader,
        ):
            try:
                links = reader.submit(host.stdout.readline).result(SECONDS)
                assert links, "It ended without serving."
                yield json.loads(links)
            finally:
                host.kill()
