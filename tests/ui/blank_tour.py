"""From no pack to a first turn with a blank one, in both games."""

from companion.engine.plugins import game_names
from companion.engine.rules.protocol import Answer, Setup
from companion.games.squad.rules import commands as do
from tests.games.squad.prototype import files_with
from tests.sessions import send


def blank_pack_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    for number, game in enumerate(game_names()):
        tablet.shell.choose_game(game)
        tablet.settle()
        tap(t("Packs"))
        yield f"{game}-packs"
        tap(t("New blank pack"))
        tablet.type(str(number))
        yield f"{game}-name"
        tap(t("Create"), t("Play with it"))
        yield f"{game}-pack"
        tap("icon:close", "icon:close", t("New game"))
        yield f"{game}-set-up"
        tap(t("Start"))
        yield f"{game}-first-question"
        tablet.shell.go_home()


def odd_dice_tour(tablet):
    prizes = "number,title\n" + "".join(f"{n},№ {n}\n" for n in range(1, 14))
    tablet.shell.start_game(files_with(trophies=prizes), Setup(2))
    tablet.settle()
    tablet.tap(tablet.shell.t("Ready-made squad"))
    yield "tracker"
    send(tablet.session, do.Open("first-hero"))
    while "trophy" not in tablet.session.table.question.about.tag:
        send(tablet.session, Answer(max(tablet.session.table.question.options)))
    tablet.settle()
    yield "group"
    tablet.tap("icon:dice_5")
    yield "row"
