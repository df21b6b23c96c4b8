"""A film played to a game of Katie's Squad."""

import json
from dataclasses import replace

import pytest

from companion.engine import games
from companion.engine.rules.protocol import Setup
from companion.session.cameras.opening import with_heights
from companion.session.cameras.watching import play_through
from companion.session.referee.facts import Lifted, Placed
from companion.session.session import Session
from companion.storage import piece_sizes, settings
from tests.drawing import Camera, Piece, packed_layout, photograph, standing
from tests.vision.test_watch import Reel
from vision import Build

CITY = packed_layout("board")
CAMERA = Camera(tilt=40, turn=0, distance_mm=1050, focal_px=1300, size=(1280, 720))


@pytest.fixture
def session(tmp_path):
    open_save = games.new_game(
        tmp_path / "a.save", games.find_pack("squad"), Setup(2, 1), auto=True
    )
    session = Session(open_save)
    session.heard, hear = [], session.referee.hear
    session.referee.hear = lambda facts: (session.heard.extend(facts), hear(facts))
    yield session
    session.close()


def places(session):
    return session.table.rules.places(session.table.state)


def frames(places, count=8, **piece):
    pieces = tuple(Piece(name, at, **piece) for name, at in places.items())
    return [photograph(pieces, CAMERA, CITY)] * count


def test_caps_are_measured_from_the_game_followed_and_remembered(session, tmp_path):
    after = places(session) | {"katie": "C13"}
    film = frames(places(session), cap_mm=30, scale=0.96) + frames(after, cap_mm=30, scale=0.96)
    play_through(session, Reel(film), CITY, tmp_path)
    assert (places(session), session.referee.differences()) == (after, [])
    katie = piece_sizes.load_builds(tmp_path)["katie"]
    assert (katie.height_mm, katie.scale) == pytest.approx((30, 0.96), rel=0.02)


def test_a_remembered_cap_is_placed_though_it_shows_at_the_size_of_a_flat_token(session, tmp_path):
    piece_sizes.keep_builds(tmp_path, {"jackals-4": Build(36, 0.958)})
    newcomer = Piece("jackals-4", "M8", scale=0.958, cap_mm=36)
    picture = photograph((*standing(**places(session)), newcomer), CAMERA, CITY)
    play_through(session, Reel([picture] * 5), CITY, tmp_path)
    assert [fact.place for fact in session.heard if fact.token == "jackals-4"] == ["M8"]


def test_a_token_on_a_line_is_told_as_lifted_and_as_placed_when_it_is_back(session):
    start = places(session)
    x, y = CITY.centre_of(start["katie"])
    film = frames(start) + frames(start | {"katie": (x + 12.5, y)}, 15) + frames(start)
    play_through(session, Reel(film), CITY)
    told = [(type(fact), fact.place) for fact in session.heard if fact.token == "katie"]
    assert told == [(kind, start["katie"]) for kind in (Placed, Lifted, Placed)]


@pytest.mark.parametrize(
    "text",
    ["", "[1]", '{"pieces": {"katie": 3}}', '{"pieces": {"a": {"height_mm": NaN, "scale": 1}}}'],
)
def test_a_broken_file_of_heights_is_no_trouble(tmp_path, text):
    (tmp_path / piece_sizes.FILE).write_text(text, "utf-8")
    assert piece_sizes.load_builds(tmp_path) == {}
    piece_sizes.keep_builds(tmp_path, {"katie": Build(30, 1)})
    piece_sizes.keep_builds(tmp_path, {"boris": Build(3, 0.9)})
    assert piece_sizes.load_builds(tmp_path) == {"katie": Build(30, 1), "boris": Build(3, 0.9)}


def test_heights_in_the_settings_are_kept_as_first_guesses(tmp_path):
    (tmp_path / "settings.json").write_text(
        json.dumps({"heights": {"*": 20, "katie": 70}}), "utf-8"
    )
    settings.save(tmp_path, replace(settings.load(tmp_path), volume=25))
    guessed = {
        it.name: it.height_mm for it in with_heights(CITY, settings.load(tmp_path).heights).tokens
    }
    assert (guessed["katie"], guessed["boris"]) == (70, 20)
