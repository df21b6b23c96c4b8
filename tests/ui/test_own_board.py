"""An owner's afternoon: their own board and cards go in by touch, and are played by the camera."""

import re

import pytest

from companion.engine import games
from companion.engine.rules.protocol import Answer
from companion.engine.table.steps import Source
from tests import unknown_board as real
from tests.drawing import save_film, save_picture
from tests.sessions import send
from tests.ui.board_tour import CITY, RING, WASTELAND, Owner, city_tour, roads_tour


def content_of(owner):
    files = games.find_pack(str(owner.folder))
    return games.game_of(files).read_pack(files)


def film_moves(tablet, board, pieces, *moves):
    """The table's camera sees a hand carry each of these pieces to its point."""
    pieces, frames = dict(pieces), []
    for name, to in (("", None), *moves):
        if name:
            frames += [board.photograph(pieces.items(), held=name)] * 2
            pieces[name] = to
            frames += [board.photograph(pieces.items(), held=name)] * 2
        frames += [board.photograph(pieces.items())] * 8
    film = save_film(tablet.folder / "table.avi", frames)
    tablet.tap("No camera")
    tablet.type(str(film))
    tablet.tap("Use", "icon:close")


def places_of(tablet):
    return tablet.session.table.rules.places(tablet.session.table.state)


@pytest.mark.slow
def test_an_owners_afternoon(tablet):
    owner = Owner(tablet, CITY)
    owner.copy_the_pack()
    assert {name: faults for name in city_tour(owner) if (faults := tablet.misfits())} == {}
    plan = content_of(owner).map
    assert {(it.x, it.y) for it in plan.tiles.values() if it.ground == "building"} == set(
        real.WALLS
    )
    assert (plan.hatches["J4"], plan.tiles["F6"].height, plan.chests) == ("L1", 1, {"A1": 0})
    assert plan.districts[plan.tiles["K2"].district].tier == plan.tiles["K3"].district
    assert (plan.places["headquarters"], plan.entries["southwest"]) == (
        ("A7",),
        ("A9", "B9", "C9", "D9"),
    )

    (tablet.folder / "cards.csv").write_text(
        "Номер;Название;Цель\n1;Наш туман;everyone\n", "cp1251"
    )
    owner.tap("Done", "Events", "Import", "cards.csv", "Import it", "icon:close", "Play with it")
    owner.tap("icon:close", "icon:close", "New game", "Free play", "Start", "Ready-made squad")
    assert tablet.shell.screen.words.names.pack.events[1].title.ru == "Наш туман"

    def point(place):
        if place.startswith("hour"):
            return real.hour_middle(int(place.removeprefix("hour-")))
        return real.cell_middle(plan.tiles[place].x, plan.tiles[place].y)

    pieces = {token: point(place) for token, place in places_of(tablet).items()}
    film_moves(tablet, CITY, pieces, ("katie", point("B7")), ("clock", point("hour-1")))
    tablet.wait_for(lambda: tablet.view.hour == 1)
    assert (tablet.view.sheet("katie").cell, tablet.view.player) == ("B7", 2)
    assert [each.source for each in tablet.session.table.history()][:2] == [Source.PIECE] * 2


@pytest.mark.slow
def test_tapped_out_roads_are_driven_on_by_the_camera(tablet):
    owner = Owner(tablet, WASTELAND)
    owner.copy_the_pack()
    assert {name: faults for name in roads_tour(owner) if (faults := tablet.misfits())} == {}
    assert {"start-6", "road-8"} <= set(content_of(owner).roads.links["road-7"])
    owner.tap("Done", "Play with it", "icon:close", "icon:close", "New game", "Start")
    for face in (6, *[1] * (len(tablet.view.sheets) - 1), *range(1, len(tablet.view.sheets) + 1)):
        send(tablet.session, Answer(face))
    for seat in range(len(tablet.view.sheets)):
        send(tablet.session, Answer(6 - seat))
    while tablet.session.table.question:
        send(tablet.session, Answer())
    tablet.settle()
    tablet.tap("Done")  # what to deal
    tablet.tap("icon:dice_2", nth=-1, within=tablet.stage)
    pieces = {token: RING[int(place[-1]) - 1] for token, place in places_of(tablet).items()}
    mover = tablet.view.sheet(1).character
    film_moves(tablet, WASTELAND, pieces, (mover, RING[7]))
    tablet.wait_for(lambda: tablet.view.sheet(1).place == "road-8")


@pytest.mark.slow
def test_the_camera_takes_the_picture_and_unfinished_work_waits_for_its_owner(tablet):
    owner = Owner(tablet, CITY)
    owner.copy_the_pack()
    before = games.find_pack(str(owner.folder))
    owner.tap("Your own board", "Save for A4")
    assert (tablet.folder / "Tableside" / "anchors.pdf").read_bytes().startswith(b"%PDF")
    owner.tap("Next step", "Choose a camera")
    tablet.type(str(save_picture(tablet.folder / "camera.png", CITY.photograph())))
    owner.tap("Use", "icon:close")
    tablet.wait_to_see("Take the picture")
    owner.tap("Take the picture", "6", "0", "Use this length")
    about = re.search(r"that is about (\d+) mm, not 60", " ".join(tablet.texts()))[1]
    assert abs(int(about) - CITY.span(*owner.screen._step.found.pairs[0]) / CITY.printed) < 10
    owner.tap("icon:close")
    owner.measure()
    owner.tap("Paint")
    owner.stroke((1, 1), (5, 1))
    one_stroke = owner.draft
    owner.stroke((1, 4), (5, 4))
    owner.tap("icon:undo")
    assert one_stroke.coats
    assert owner.draft == one_stroke

    view, (x, y) = owner.screen.view, owner.screen.view.center
    zoom = view.zoom
    tablet.pinch((x, y), (x + 50, y), (x + 100, y))
    assert (view.zoom, owner.draft) == (pytest.approx(2 * zoom), one_stroke)
    owner.tap("icon:hand_back_right")
    corner = view.at((0, 0))
    tablet.drag((x, y), (x, y + 60))
    assert (view.at((0, 0))[1], owner.draft) == (pytest.approx(corner[1] + 60), one_stroke)

    tablet.restart()
    owner.tap("Packs", "Ours", "Your own board")
    assert (owner.draft, games.find_pack(str(owner.folder))) == (one_stroke, before)
    owner.tap("Finish", "Discard the changes")
    assert tablet.shows("Choose a file")
