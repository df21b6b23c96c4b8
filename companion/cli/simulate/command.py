"""`companion simulate`: whole games between bots, and who won them."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from companion.cli.output import JsonFlag
from companion.cli.play.command import OptionFlags, PlayersFlag, chosen_bots, chosen_options
from companion.engine.text.language import Language


def simulate(
    game: Annotated[str, Argument(metavar="GAME", help="squad, cyborg, or a pack's folder.")],
    count: Annotated[int, Option("--games", help="How many to play.")] = 100,
    story: Annotated[str | None, Option(help="Default: the first that has an ending.")] = None,
    players: PlayersFlag = None,
    seed: Annotated[int, Option(help="The same seed gives the same games.")] = 0,
    option: OptionFlags = None,
    bot: Annotated[
        list[str] | None,
        Option(metavar="SEAT=STRENGTH", help="A seat's bot: easy, normal (the default) or hard."),
    ] = None,
    report: Annotated[
        Path | None,
        Option(metavar="FILE.html", help="Write a balance report, with plots.", readable=False),
    ] = None,
    compare: Annotated[
        str | None, Option(metavar="OTHER_PACK", help="Play the same seeds with this pack too.")
    ] = None,
    lang: Annotated[str, Option(help="en or ru.")] = "en",
    as_json: JsonFlag = False,
) -> None:
    """Have bots play whole games through the real rules, on every core."""
    from companion.cli.simulate.run import run
    from companion.engine.rules.protocol import Setup

    t = Language(lang)
    with t.speaking():
        setup = Setup(players, seed, story, chosen_options(option), strengths=chosen_bots(bot))
        run(t, game, setup, count, report=report, other=compare, as_json=as_json)
