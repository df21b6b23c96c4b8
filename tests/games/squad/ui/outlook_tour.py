"""A visit to the goals, the countdowns and the building of a hero."""

from companion.engine.rules.protocol import Answer, Setup
from companion.games.squad.rules import commands as do
from tests.games.squad.fixtures import PACK_FILES
from tests.sessions import send


def outlook_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    tablet.shell.start_game(PACK_FILES, Setup(3, story="catch-the-deserter", with_map=False))
    tablet.settle()
    names, session = tablet.shell.screen.words.names, tablet.session
    tap(t("Build our own"), names.item("shotgun"))
    yield "strength"
    tap("2")
    yield "speed"
    while asked := session.table.question:
        send(session, Answer(asked.options[0]))
    send(session, do.EndTurn())
    tablet.settle()
    tap("icon:trophy")
    yield "goals"
    bonuses = names.story_card("no-expense-spared")
    tap("icon:close", bonuses)
    if tablet.shows(t("What is coming")):
        yield "countdowns"
        tap(bonuses, within=tablet.stage)
    yield "effects"
