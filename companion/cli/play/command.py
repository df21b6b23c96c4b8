"""`companion play` and `companion serve`: a game without a screen."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from companion.cli.boards.commands import WiringFlag
from companion.cli.output import JsonFlag, until_interrupted
from companion.engine.errors import UserError

if TYPE_CHECKING:
    from companion.cli.play.run import NewGame

PlayersFlag = Annotated[int | None, Option(help="How many play. Default: the storyline's usual.")]
OptionFlags = Annotated[list[str] | None, Option(metavar="KEY=VALUE", help="A rule option.")]
SaveArgument = Annotated[Path, Argument(metavar="SAVE", help="The game's file.", readable=False)]
NewFlag = Annotated[
    str | None, Option(metavar="GAME", help="Create SAVE: squad, cyborg, or a pack's folder.")
]
SeedFlag = Annotated[int | None, Option(help="Fixes the app's dice and decks.")]
StoryFlag = Annotated[str | None, Option(help="The storyline.")]
NameFlags = Annotated[list[str] | None, Option(help="A player's name, in seat order.")]
BotFlags = Annotated[
    list[str] | None,
    Option(metavar="SEAT[=STRENGTH]", help="A seat for a bot: easy, normal (the default) or hard."),
]
NoMapFlag = Annotated[bool, Option("--no-map", help="Keep no map in the app.")]
AutoFlag = Annotated[bool, Option("--auto", help="Let the app answer every question.")]
SensorFlags = Annotated[
    list[str] | None,
    Option(
        metavar="SOURCE",
        help="A picture, film, camera:N, camera:pi, stream, serial:PORT or mqtt://….",
    ),
]
LayoutFlag = Annotated[
    str | None,
    Option(
        metavar="FILE",
        help="What the camera looks at. Default: the board, or with no map the dial sheet.",
    ),
]
NoDiceFlag = Annotated[bool, Option("--no-dice", help="Let no camera read the dice.")]
RestoreFlag = Annotated[
    bool, Option("--restore", help="Put a damaged SAVE aside, and go on from its backup.")
]
HostFlag = Annotated[
    str,
    Option("--host", metavar="ADDRESS", help="Where to listen. 0.0.0.0 lets the local network in."),
]
LangFlag = Annotated[str, Option(help="en or ru.")]


def play(
    save: SaveArgument,
    new: NewFlag = None,
    players: PlayersFlag = None,
    seed: SeedFlag = None,
    story: StoryFlag = None,
    option: OptionFlags = None,
    name: NameFlags = None,
    bot: BotFlags = None,
    no_map: NoMapFlag = False,
    auto: AutoFlag = False,
    sensor: SensorFlags = None,
    layout: LayoutFlag = None,
    wiring: WiringFlag = None,
    no_dice: NoDiceFlag = False,
    restore: RestoreFlag = False,
    lang: LangFlag = "en",
    as_json: JsonFlag = False,
) -> None:
    """Play a saved game from the terminal or from a program, a command a line."""
    from companion.cli.play.input_loop import answer_input
    from companion.cli.play.run import sitting_down
    from companion.cli.play.sensors import Sensors

    fresh = _new_game(new, players, seed, story, option, name, bot, no_map)
    sensors = Sensors(sensor or [], layout, wiring, reads_dice=not no_dice)
    with sitting_down(
        save, fresh, sensors, restore=restore, auto=auto, language=lang, as_json=as_json
    ) as console:
        sensors.join(console.session, console.t)
        answer_input(console, sensors)


def serve(
    save: SaveArgument,
    new: NewFlag = None,
    players: PlayersFlag = None,
    seed: SeedFlag = None,
    story: StoryFlag = None,
    option: OptionFlags = None,
    name: NameFlags = None,
    bot: BotFlags = None,
    no_map: NoMapFlag = False,
    auto: AutoFlag = False,
    sensor: SensorFlags = None,
    layout: LayoutFlag = None,
    wiring: WiringFlag = None,
    no_dice: NoDiceFlag = False,
    restore: RestoreFlag = False,
    lang: LangFlag = "en",
    host: HostFlag = "127.0.0.1",
    port: Annotated[
        int | None,
        Option(min=0, max=65535, help="0 is any that is free. Default: the save's last, or 8024."),
    ] = None,
    certificate: Annotated[
        Path | None, Option(metavar="FILE", help="Your own certificate, for HTTPS throughout.")
    ] = None,
    key: Annotated[
        Path | None, Option(metavar="FILE", help="Its key, if that is in another file.")
    ] = None,
    new_links: Annotated[
        bool, Option("--new-links", help="Shut out everyone who has the save's old links.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Play with phones: a link for each seat, for the table and for a camera."""
    from companion.cli.play.input_loop import answer_input
    from companion.cli.play.run import sitting_down
    from companion.cli.play.sensors import Sensors
    from companion.cli.play.serving import Listening, serving
    from companion.engine.text.language import Language
    from companion.session.bot_driver import WATCHABLE_PAUSE_SECONDS

    fresh = _new_game(new, players, seed, story, option, name, bot, no_map)
    sensors = Sensors(sensor or [], layout, wiring, reads_dice=not no_dice)
    with Language(lang).speaking():
        listening = Listening.checked(host, port, certificate, key)
    with (
        until_interrupted(),
        sitting_down(
            save,
            fresh,
            sensors,
            restore=restore,
            auto=auto,
            language=lang,
            as_json=as_json,
            bot_pause=WATCHABLE_PAUSE_SECONDS,
        ) as console,
        serving(console, listening, layout, new_links=new_links or fresh is not None),
    ):
        sensors.join(console.session, console.t)
        answer_input(console, sensors, outlasts_it=True)


def _new_game(
    new: str | None,
    players: int | None,
    seed: int | None,
    story: str | None,
    option: list[str] | None,
    name: list[str] | None,
    bot: list[str] | None,
    no_map: bool,
) -> "NewGame | None":
    """Read the flags that set a new game up."""
    import secrets

    from companion.cli.play.run import NewGame
    from companion.engine.rules.protocol import Setup

    if new is None:
        if story or option or name or bot or no_map or (players, seed) != (None, None):
            raise UserError("A saved game keeps its set-up; those flags go with --new.")
        return None
    strengths = chosen_bots(bot)
    setup = Setup(
        players=players,
        seed=secrets.randbits(32) if seed is None else seed,
        story=story,
        options=chosen_options(option),
        names=tuple(name or []),
        with_map=not no_map,
        bots=tuple(strengths),
        strengths=strengths,
    )
    return NewGame(new, setup)


def chosen_options(flags: list[str] | None) -> dict[str, str]:
    """Parse the `--option KEY=VALUE` flags."""
    return dict(map(_key_and_value, flags or []))


def chosen_bots(flags: list[str] | None) -> dict[int, str]:
    """Parse the `--bot SEAT=STRENGTH` flags, into the strength of each bot's seat."""
    return dict(map(_seat_and_strength, flags or []))


def _seat_and_strength(flag: str) -> tuple[int, str]:
    from companion.engine.bots.strengths import NORMAL

    seat, equals, strength = flag.partition("=")
    try:
        return int(seat), strength.strip().lower() if equals else NORMAL
    except ValueError:
        raise UserError(
            "A bot is written SEAT or SEAT=STRENGTH, such as 2=hard, not '{bot}'.", bot=flag[:40]
        ) from None


def _key_and_value(option: str) -> tuple[str, str]:
    key, equals, value = option.partition("=")
    if not equals:
        raise UserError("An option is written KEY=VALUE, not '{option}'.", option=option)
    return key.strip(), value.strip()
