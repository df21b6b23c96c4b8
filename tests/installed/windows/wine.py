"""A PC on which the zip has been unpacked, and its screen."""

import os
import subprocess
import time
from pathlib import Path
from subprocess import PIPE

from PIL import ImageGrab

SECONDS = 120

_READ_AND_CLOSE_THE_BOX = """
import ctypes, time
user, text = ctypes.windll.user32, ctypes.create_unicode_buffer(2000)
while not text.value:
    time.sleep(0.2)
    user.GetDlgItemTextW(box := user.FindWindowW("#32770", "Tableside"), 0xFFFF, text, len(text))
user.PostMessageW(box, 0x10, 0, 0)
print(text.value)
"""


def eventually(look):
    deadline = time.monotonic() + SECONDS
    while not (seen := look()):
        assert time.monotonic() < deadline
        time.sleep(0.3)
    return seen


def outcome(process, typed=b""):
    out, errors = process.communicate(typed, SECONDS)
    return process.returncode, out.decode(), errors.decode()


def xdotool(*words):
    done = subprocess.run(["xdotool", *map(str, words)], capture_output=True, text=True)
    return done.stdout.split()


class Pc:
    def __init__(self, unpacked, folder, running):
        self.unpacked, self.folder, self._running = unpacked, folder, running
        self.log = folder / "home/faults.log"

    def start(self, program, *arguments, **variables):
        """Start a program of the zip, or one at a whole path. It ends with the test."""
        process = subprocess.Popen(
            ["wine", self.unpacked / program, *arguments],
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            cwd=self.folder,
            env=os.environ | {"TABLESIDE_HOME": "home", "SDL_AUDIODRIVER": "dummy"} | variables,
        )
        self._running.enter_context(process)
        self._running.callback(process.kill)
        return process

    def message_box(self):
        """Wait for a message box, close it, and give its text."""
        reader = self.start("runtime/python.exe", "-X", "utf8", "-c", _READ_AND_CLOSE_THE_BOX)
        return outcome(reader)[1].strip()

    def window(self):
        return eventually(lambda: xdotool("search", "--onlyvisible", "--name", "^Tableside$"))[0]

    def drawn_screen(self):
        """Wait for the screen to show much more than flat colours, and give a picture of it."""

        def look():
            picture = ImageGrab.grab()
            return len(picture.getcolors(1 << 24)) > 2000 and picture

        return eventually(look)

    def processes(self):
        """Give the command lines of what runs in the test's folder, by process id."""
        found = {}
        for process in Path("/proc").glob("[0-9]*"):
            try:
                if (process / "cwd").readlink() == self.folder:
                    found[int(process.name)] = (process / "cmdline").read_text()
            except OSError:  # it has ended, or is someone else's
                continue
        return found

    def workers(self):
        return [it for it in self.processes().values() if "--multiprocessing-fork" in it]
