"""`companion play`: a game without a screen."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from companion.cli.output import JsonFlag
from companion.trouble import Trouble


def play(
    save: Annotated[Path, Argument(metavar="SAVE", help="The game's file.", readable=False)],
    new: Annotated[
        str | None, Option(metavar="GAME", help="Create SAVE: 'squad', or a pack's folder.")
    ] = None,
    players: Annotated[int | None, Option(help="How many play. 2 unless given.")] = None,
    seed: Annotated[int | None, Option(help="Fixes the app's dice and decks.")] = None,
    story: Annotated[str | None, Option(help="The storyline.")] = None,
    option: Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="A rule option.")] = None,
    name: Annotated[list[str] | None, Option(help="A player's name, in seat order.")] = None,
    no_map: Annotated[bool, Option("--no-map", help="Keep no map in the app.")] = False,
    auto: Annotated[bool, Option("--auto", help="Let the app answer every question.")] = False,
    sensor: Annotated[
        list[str] | None, Option(metavar="SOURCE", help="A picture, film, camera:N or stream.")
    ] = None,
    layout: Annotated[
        str | None,
        Option(metavar="FILE", help="What the camera looks at. Default: the dial sheet."),
    ] = None,
    lang: Annotated[str, Option(help="en or ru.")] = "en",
    as_json: JsonFlag = False,
) -> None:
    """Play a saved game from the terminal or from a program, a command a line."""
    import secrets

    from companion.cli.terminal_game import NewGame, run
    from companion.rules.game import Setup

    if new is None and (story or option or name or no_map or (players, seed) != (None, None)):
        raise Trouble("A saved game keeps its set-up; those flags go with --new.")
    setup = Setup(
        players=2 if players is None else players,
        seed=secrets.randbits(32) if seed is None else seed,
        story=story,
        options=dict(map(_key_and_value, option or [])),
        names=tuple(name or []),
    )
    fresh = None if new is None else NewGame(new, setup)
    run(save, fresh, sensor or [], layout, auto=auto, language=lang, as_json=as_json)


def _key_and_value(option: str) -> tuple[str, str]:
    key, equals, value = option.partition("=")
    if not equals:
        raise Trouble("An option is written KEY=VALUE, not '{option}'.", option=option)
    return key.strip(), value.strip()
