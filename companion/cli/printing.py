"""`companion print`: everything that a table needs, as PDFs."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from companion.cli.output import JsonFlag, print_json
from companion.engine.errors import UserError
from companion.engine.text.language import Language


def print_kit(
    game: Annotated[str, Argument(metavar="GAME", help="'squad', 'cyborg', or a pack's folder.")],
    out: Annotated[Path, Option(metavar="DIR", help="The folder to write to.")],
    paper: Annotated[str, Option(help="a4 or letter.")] = "a4",
    lang: Annotated[str, Option(help="en or ru.")] = "en",
    ink: Annotated[str, Option(help="dark, or light for a white ground.")] = "dark",
    backs: Annotated[
        bool, Option("--backs", help="Add card backs, for printing on both sides.")
    ] = False,
    since: Annotated[
        int | None,
        Option(metavar="VERSION", help="Print only what changed after this version of the pack."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Write the board, tokens, cards and sheets, ready for a printer and scissors."""
    from companion.cli.users_files import tell
    from companion.engine import games
    from companion.engine.plugins import game_names
    from companion.storage.settings import data_folder
    from companion.workshop.printing import kit
    from companion.workshop.printing.paper import Manner

    with (t := Language(lang)).speaking():
        if ink.lower() not in ("dark", "light"):
            raise UserError("There is no ink '{name}'; there are: dark, light.", name=ink)
        pack, manner = games.find_pack(game), Manner(ink.lower() == "light", backs)
        if since is not None and game in game_names():
            raise UserError("A built-in pack has no versions; name a pack's folder.")
        earlier = None if since is None else kit.Earlier.of(Path(game), since)
        note = partial(print, file=sys.stderr)
        for written in kit.print_kit(
            pack, out, paper, t, data_folder(), manner, since=earlier, note=note
        ):
            fields = tell(written, t)
            if as_json:
                print_json(fields)
            else:
                print(written.path, flush=True)
