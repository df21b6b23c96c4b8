"""The screens and dialogs that lie off the other tours' ways."""

import cv2

import vision
from companion.engine.packs.files import built_in
from companion.engine.rules.protocol import Setup
from companion.games.squad.rules import commands as do
from companion.session.referee.facts import CAMERA, Lifted, Placed
from tests.drawing import untidy_table
from tests.games.cyborg.ui.finger import Finger
from tests.games.squad.fixtures import PACK_FILES
from tests.sessions import send
from tests.ui.board_tour import CITY, WASTELAND, Owner, city_tour, roads_tour
from tests.ui.packs_tour import label_of


def own_city_tour(tablet):
    (owner := Owner(tablet, CITY)).copy_the_pack()
    yield from city_tour(owner)


def own_roads_tour(tablet):
    (owner := Owner(tablet, WASTELAND)).copy_the_pack()
    yield from roads_tour(owner)


def squad_corners_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    tablet.shell.start_game(PACK_FILES, Setup(2, 1, "free-play", {"starting_figures": "rolled"}))
    tablet.settle()
    tap(t("Ready-made squad"))
    while tablet.shows(t("Roll for me")):
        tap(t("Roll for me"))
    yield "figures-to-place"
    tap(t("Done"))
    for item in ("medkit", "battery", "combat-stim", "nanite-cloud"):
        send(tablet.session, do.GiveItem("katie", item))
    for command in (do.Wound("katie", 1), do.Award(9)):
        send(tablet.session, command, vouched=True)
    tablet.settle()
    with tablet.holding(tablet.cell("katie")):
        tablet.wait_for(lambda: not tablet.board.parent)
    yield "sheet"
    tap("icon:close")
    tablet.touch("katie")
    tap("icon:dots_horizontal")
    yield "actions"
    tap("icon:close", "icon:close", "icon:clipboard_check", t("End the game…"))
    yield "who-has-won"
    tap("icon:close", "icon:close")
    places = tablet.session.table.rules.places(tablet.session.table.state)
    tablet.session.referee.hear([Placed("boris", "T12", 1), Placed("katie", "S12", 1)])
    tablet.settle()
    tap("+1")
    yield "differences"
    tap("icon:close")
    tablet.session.stop_watching()
    now = tablet.session.clock() + 3600  # so that the piece never seems to have rested
    tablet.session.referee.hear([Placed(token, place, 1) for token, place in places.items()])
    send(tablet.session, do.Kill("boris"), vouched=True)
    tablet.session.referee.hear([Lifted("mira", places["mira"], 2, CAMERA)])
    tablet.wait_to_see(t("{token} is missing: put it on {place}.", token="", place=places["mira"]))
    tablet.session.referee.hear([Placed("clock", "hour-5", now)])
    tablet.settle()
    yield "chores"

    layout = vision.load_layout(built_in("squad") / "board.layout.json")
    cv2.imwrite(photo := str(tablet.folder / "table.png"), untidy_table(layout, places))
    tablet.shell.change_settings(camera=photo)
    tablet.shell.go_to_camera()
    tablet.wait_for(
        lambda: tablet.shows(t("Markers that are not in this layout: {numbers}.", numbers=99))
    )
    yield "aiming"
    tablet.type(photo, nth=1)
    tablet.tap(t("Use"), nth=1)
    yield "trouble"
    tap("icon:close", "icon:close", "icon:home")
    tablet.shell.change_settings(camera="")
    tap(t("Demo"))
    tablet.shell.game.sensor_feed.open()
    tablet.settle()
    yield "demo-camera"


def cyborg_corners_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    finger = Finger.seated(tablet, 2, seed=1, tracking="full")
    roads = tablet.board.map
    for place in ("scrapyard", "laboratory"):
        tablet.tap_at(roads.at(place))
        yield place
        tap("icon:close")
    tablet.long_press_at(roads.at("start-3"))
    yield "who-is-here"
    tap("icon:close")
    roster = tablet.shell.screen._panels._roster
    tablet.long_press_at(tablet.reach(tablet.tile(finger.names.player(2), within=roster)))
    yield "whose-turn"
    tap("icon:close")
    tablet.long_press_at(finger.socket("head"))
    yield "what-is-there"
    tap("icon:close")
    tap(t("Cards"), t("Show my cards"), t("Why not now?"))
    yield "not-that-card"


def transfers_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    tablet.shows_ids = True
    tap(t("Packs"), t("Make a copy"))
    tablet.type("Ours")
    tap(t("Copy"), label_of(tablet, "events"), t("Export"))
    yield "export"
    tap(t("Plain text (CSV)"))
    yield "exported"
    (exported,) = tablet.folder.glob("*.csv")
    tap("icon:close", t("Import"), exported.name)
    yield "imported"
    tap("icon:close", t("Add"), t("Choose…"))
    yield "choices"


def device_tour(tablet):
    t, tap = tablet.shell.t, tablet.tap
    wiring = 'format = 1\n[boards.desk]\nfirmware = "esphome"\nbuttons = { big = "end-turn" }\n'
    (tablet.folder / "wiring.toml").write_text(wiring, "utf-8")
    tablet.typed.add("desk")
    tap(t("Sensors"))
    yield "device"
    tap("icon:delete_outline")
    yield "forget-device"
