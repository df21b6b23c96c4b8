"""Changing the table in mid-game, and the form that remembers it."""

from companion.engine import games
from companion.engine.rules.protocol import Setup
from companion.games.squad.rules.commands import EndGame
from tests.sessions import send


def evening_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    for game, setup in {
        "cyborg": Setup(3, options={"tracking": "full", "stop_short": "yes"}),
        "squad": Setup(3, story="free-play", options={"friendly_fire": "yes"}, with_map=False),
    }.items():
        tablet.shell.start_game(games.find_pack(game), setup)
        tablet.settle()
        tap("icon:dots_vertical", t("Players and options"))
        yield f"{game}'s table"
        tap(t("Options"))
        yield f"{game}'s options"
        tap(t("Done"))
    send(tablet.session, EndGame(None))
    tablet.settle()
    yield "the end"
    tap(t("Play again"))
    yield "the last table"
