"""A visit to the screens that show a pack's pictures, and to where one is chosen."""

from companion.engine.rules.protocol import Answer, Setup
from companion.games.squad.rules import commands as do
from tests.pictures import drawn, illustrated
from tests.sessions import send
from tests.ui.packs_tour import judged, label_of


def choosing_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    tablet.shows_ids = True
    (tablet.folder / "Night.webp").write_bytes(drawn("night", (600, 300)))
    tap(t("Packs"), t("Make a copy"), t("Copy"), label_of(tablet, "events"))
    tap({"en": "Curfew", "ru": "Комендантский час"}[t.code], t("Choose a picture"), "Night.webp")
    judged(tablet)
    yield "chosen"


def pictures_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    setup = Setup(2, 1, "free-play", {"event_draw": "table"}, with_map=True)
    tablet.shell.start_game(illustrated("squad"), setup)
    tablet.settle()
    yield "muster"
    tap(t("Ready-made squad"))
    yield "map"
    tap("icon:storefront")
    yield "shops"
    tap("icon:close")
    for command in (do.ShiftClock(23), do.EndTurn(), Answer(12)):
        assert not send(tablet.session, command).refusal
    tablet.settle()
    yield "midnight"


def cyborg_pictures_tour(tablet):
    t = tablet.shell.t
    setup = Setup(2, 3, options={"tracking": "full"}, with_map=True)
    tablet.shell.start_game(illustrated("cyborg"), setup)
    while tablet.session.table.question:
        send(tablet.session, Answer())
    tablet.settle()
    yield "turn"
    tablet.tap(t("Cards"), t("Show my cards"))
    yield "hand"
