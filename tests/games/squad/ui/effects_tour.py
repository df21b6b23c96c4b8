"""A visit to each question that a card's effects can ask."""

from companion.engine.rules.protocol import OK, Answer, Setup
from companion.games.squad.rules import commands as do
from tests.games.squad.fixtures import files_with_card
from tests.sessions import send

CARD = (
    "give boris medkit; wound all 1 outdoors;"
    " roll: 1-2 wound hero 2, 3-6 discard hero or experience -3;"
    " defect fighter to squad; chests 2 in sky city; suspend implants until midnight; miss turn"
)


def effects_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    setup = Setup(2, story="free-play", with_map=False)
    tablet.shell.start_game(files_with_card(CARD), setup)
    session = tablet.session
    while asked := session.table.question:
        send(session, Answer(asked.options[0]))
    send(session, do.ShiftClock(24))
    tablet.settle()
    yield "card"
    for stop, answers in (
        ("who-is-there", [OK]),
        ("die", ["katie", OK]),
        ("ways", [4]),
        ("discard", [1, "boris"]),
    ):
        for answer in answers:
            send(session, Answer(answer))
        tablet.settle()
        yield stop
    for _ in ("the item", "the fighter"):
        send(session, Answer(session.table.question.options[0]))
    tablet.settle()
    yield "checklist"
    tap(t("Done"))
    yield "changed-sides"
