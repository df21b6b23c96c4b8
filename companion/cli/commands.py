"""The list of commands.

A command imports its heavy parts when it runs, so that none pays for another's.
"""

import sys
from glob import glob
from typing import Annotated

import typer

from companion.cli.boards.commands import broker, listen, relay
from companion.cli.cameras import cameras
from companion.cli.demo import demo
from companion.cli.dice import dice
from companion.cli.doctor import doctor
from companion.cli.export import export
from companion.cli.host import host
from companion.cli.packs import pack
from companion.cli.play.command import play, serve
from companion.cli.printing import print_kit
from companion.cli.scan import scan
from companion.cli.simulate.command import simulate
from companion.engine.errors import UserError

commands = typer.Typer(add_completion=False, pretty_exceptions_enable=False)
commands.command()(broker)
commands.command()(cameras)
commands.command()(demo)
commands.command()(dice)
commands.command()(doctor)
commands.command()(export)
commands.command()(host)
commands.command()(listen)
commands.add_typer(pack, name="pack")
commands.command()(play)
commands.command("print")(print_kit)
commands.command()(relay)
commands.command()(scan)
commands.command()(serve)
commands.command()(simulate)


@commands.callback(invoke_without_command=True)
def tableside(
    context: typer.Context,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go back into the game that was open, if one was.")
    ] = False,
    kiosk: Annotated[
        bool, typer.Option("--kiosk", help="Fill a touchscreen, with a keyboard and no pointer.")
    ] = False,
) -> None:
    """Tableside, a companion for board games. With no command, it opens the app."""
    if context.invoked_subcommand is None:
        from companion.ui.app.window import run_app

        run_app(resume=resume, kiosk=kiosk)


def run() -> int | None:
    """Run the command that the arguments name, and give its exit status."""
    try:
        status: int | None = commands(_arguments(), prog_name="companion", standalone_mode=False)
    except typer.TyperException as misuse:
        sentence = getattr(misuse, "format_message", misuse.__str__)()
        raise UserError("{problem}", problem=sentence) from None
    return status


def _arguments() -> list[str]:
    """Give the arguments, with `*.jpg` filled in on Windows, whose shells leave that to programs.

    Typer would fill in variables too, and so turn the password `pa$$word` into `pa$word`.
    """
    if sys.platform != "win32":
        return sys.argv[1:]
    return [it for word in sys.argv[1:] for it in sorted(glob(word)) or [word]]  # noqa: PTH207
