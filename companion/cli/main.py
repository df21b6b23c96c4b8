"""The program's entry, and the one place where bad input becomes exit status 2."""

import io
import re
import sys
from typing import NoReturn

from companion.trouble import Trouble


def main() -> NoReturn:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every terminal has Russian, or a true minus
    try:
        status = _run()
    except Trouble as trouble:
        sentence = re.sub(r"[^\s/:'\"]+:(?!//)\S*@", "…@", str(trouble))  # an address out of place
        print(" ".join(sentence.split()), file=sys.stderr)
        status = 2
    sys.exit(status)


def _run() -> int | None:
    """With nothing to parse, the app does not wait for the parser to load."""
    if sys.argv[1:]:
        from companion.cli.commands import run

        return run()
    from companion.ui.app import run_app

    run_app()
    return None
