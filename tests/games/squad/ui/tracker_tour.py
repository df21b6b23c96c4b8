"""A visit to the tracker of a game without a map, at its most crowded."""

from companion.engine.rules.protocol import Setup
from companion.games.squad.rules import commands as do
from tests.games.squad.fixtures import PACK_FILES
from tests.sessions import send


def tracker_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    options = {"ammunition": "yes", "friendly_fire": "yes"}
    tablet.shell.start_game(
        PACK_FILES, Setup(3, story="free-play", options=options, with_map=False)
    )
    tablet.settle()
    tap(t("Ready-made squad"))
    names = tablet.shell.screen.words.names
    gifts = (do.GiveItem("boris", item) for item in ("machine-gun", "firebomb"))
    for command in (*gifts, do.Shoot("boris", "machine-gun", "lookout-1", True, caught=())):
        send(tablet.session, command)
    send(tablet.session, do.SummonTrader())
    tablet.settle()
    yield "rows"
    tap(names.figure("boris"))
    tap("icon:checkbox_blank_outline", nth=-1)
    yield "spread"
    tap("icon:swap_horizontal")
    yield "weapons"
    tablet.shell.start_game(PACK_FILES, Setup(2, story="protect-the-commander", with_map=False))
    tablet.settle()
    yield "figures-to-place"
