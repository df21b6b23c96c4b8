"""The program's entry on Windows with no console, where Tableside.exe starts it.

Nothing that it prints can be seen, so why it stopped is told in a message box. Its exit status is
then 2, and the launcher knows that there is no more to say.
"""

import ctypes
import os
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

from companion.cli.main import main
from companion.engine.errors import UserError
from companion.engine.text.language import Language
from companion.storage import settings
from companion.storage.fault_log import HadToStop

_ERROR_ICON, _IN_FRONT = 0x10, 0x10000


def _show(error: UserError) -> None:
    t = Language(settings.load(settings.data_folder()).language)
    box = ctypes.windll.user32.MessageBoxW  # type: ignore[attr-defined]
    box(None, t.explain(error), "Tableside", _ERROR_ICON | _IN_FRONT)


if __name__ == "__main__":
    # Python leaves these streams None, which not every library expects.
    with Path(os.devnull).open("w") as unseen, redirect_stdout(unseen), redirect_stderr(unseen):
        try:
            main(complain=_show)
        except HadToStop as stop:
            _show(stop.reason)
            sys.exit(2)
