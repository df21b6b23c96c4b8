"""The program's entry, and the one place where bad input becomes exit status 2."""

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from companion.cli.streams import prepare_streams
from companion.engine.errors import UserError
from companion.engine.text.catalogues import keep_compiled_in
from companion.storage.fault_log import Fault, logging_faults, whereabouts
from companion.storage.passwords import fit_to_show, note_passwords_in
from companion.storage.settings import cache_folder, data_folder


def _print(error: UserError) -> None:
    print(" ".join(str(error).split()), file=sys.stderr)


def main(complain: Callable[[UserError], None] = _print) -> NoReturn:
    """Run the program with its faults logged, and exit with its status."""
    prepare_streams()
    note_passwords_in(*sys.argv[1:])
    keep_compiled_in(cache_folder(data_folder()))
    try:
        with logging_faults(data_folder()) as fault_log:
            fault_log.tell = _tell
            status = _run()
    except UserError as error:
        complain(fit_to_show(error))
        status = 2
    sys.exit(status)


def _tell(fault: Fault) -> None:
    if fault.is_new:
        with suppress(OSError):
            sentence = f"Tableside met a fault of its own, and goes on. {whereabouts(fault.log)}"
            print(sentence, file=sys.stderr, flush=True)


def _run() -> int | None:
    """Run a command, or with no arguments the app.

    With nothing to parse, the app does not wait for the parser to load.
    """
    if sys.argv[1:]:
        from companion.cli.commands import run

        return run()
    from companion.ui.app.window import run_app

    run_app()
    return None
