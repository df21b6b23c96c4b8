"""What a sync client or a file manager does to a save that is open.

Each runs in another process, since closing the file in this one would drop SQLite's lock.
"""

import subprocess
import sys

from tests.systems import MOVING_OPEN_FILES

_PRELUDE = """
import os, sys
save, other = sys.argv[1:]
folder, part = os.path.dirname(save), save + ".part"
def copy(source, target):
    with open(source, "rb") as old, open(target, "wb") as new:
        new.write(old.read())
"""
_MOVES = {
    "deleted": "os.unlink(save)",
    "renamed": "os.replace(save, save + '.moved')",
    "folder deleted": "import shutil; shutil.rmtree(folder)",
    "folder renamed": "os.replace(folder, folder + '.moved')",
    "replaced by its copy": "copy(save, part); os.replace(part, save)",
    "replaced": "copy(other, part); os.replace(part, save)",
}
_CHANGES = _MOVES | {"written over": "copy(other, save)"}
_ALL = _CHANGES | {"touched and read": "os.utime(save); copy(save, save + '.sent')"}
WAYS = list(_CHANGES)


def meddle(way, save, other=""):
    if way in _MOVES:
        MOVING_OPEN_FILES.require()
    subprocess.run([sys.executable, "-ISc", _PRELUDE + _ALL[way], save, other], check=True)


def kept_aside(save):
    return sorted(save.parent.glob(f"{save.stem}.other-*.save"))
