import subprocess
import sys

import cv2
import pytest

import vision
from companion.engine.packs.files import built_in
from companion.engine.table.steps import Source
from companion.session.cameras.opening import with_heights
from companion.session.demo.drawn_table import DrawnTable
from companion.storage.piece_sizes import load_builds
from tests.drawing import packed_layout, untidy_table
from tests.vision.macos import DENIED, be_a_mac
from tests.vision.pi import Pi
from tests.workshop.printing.printed import needs_poppler, text_of


@pytest.mark.slow
def test_the_demo_plays_by_itself_until_a_visitor_takes_over(tablet):
    tablet.tap("Demo")
    tablet.wait_for(
        lambda: any(each.source is Source.PIECE for each in tablet.session.table.history())
    )
    assert tablet.shows("Camera OK")
    tablet.tap("Take over")
    drawn = tablet.shell.game.sensor_feed._director.table
    tablet.wait_for(lambda: not drawn.busy)
    while tablet.session.table.question:
        tablet.tap("Roll for me")
    tablet.wait_to_see("Move the clock piece")
    tablet.tap("Move the clock piece")  # to the hour of the story's first card
    tablet.wait_for(lambda: tablet.session.table.question and not drawn.busy)
    while tablet.session.table.question:
        tablet.tap("Next" if tablet.shows("Next") else "Roll for me")
    hour = tablet.view.hour
    tablet.wait_to_see("Move the clock piece")
    tablet.tap("Move the clock piece")
    tablet.wait_for(lambda: tablet.view.hour == hour + 1)

    tablet.tap("END TURN")
    assert tablet.shows("The piece has already done that.")
    assert tablet.view.hour == hour + 1

    tablet.tap("Undo")
    assert tablet.shows(f"but the game has it on {hour:02d}:00")
    tablet.wait_for(lambda: not tablet.session.referee.differences())
    assert (drawn.pieces["clock"], tablet.view.hour) == (f"hour-{hour}", hour)


def choose_camera(tablet, name):
    tablet.tap("No camera")
    tablet.type(name)
    tablet.tap("Use")


def test_a_chosen_camera_is_watched_and_the_boards_word_can_be_taken(in_game, tmp_path):
    layout = vision.load_layout(built_in("squad") / "dial.layout.json")
    cv2.imwrite(str(tmp_path / "table.png"), DrawnTable(layout, {"clock": "hour-2"}).read().image)
    choose_camera(in_game, str(tmp_path / "table.png"))
    in_game.tap("The dial sheet", "icon:close")
    in_game.wait_for(lambda: in_game.shows("on 02:00, but the game has it on 00:00"))
    assert in_game.view.hour == 0
    in_game.tap("The board is right", "2 turns have passed")
    assert (in_game.view.hour, in_game.session.referee.differences()) == (2, [])


def test_the_list_of_cameras_says_when_macos_withholds_them(in_game, monkeypatch, tmp_path):
    be_a_mac(monkeypatch, tmp_path, DENIED)
    in_game.tap("No camera")
    in_game.wait_to_see("Privacy & Security")
    assert not in_game.shows("No camera answered")
    assert in_game.misfits() == []


@pytest.mark.skipif(sys.platform != "linux", reason="a Pi runs Linux")
def test_a_camera_module_is_listed_by_its_model_and_chosen(in_game, monkeypatch, tmp_path):
    Pi(monkeypatch, tmp_path, "imx708_wide")
    in_game.tap("No camera")
    in_game.wait_to_see("Camera Module 3")
    assert in_game.misfits() == []
    in_game.tap("Camera Module 3")
    assert in_game.shell.settings.camera == "camera:pi"


def test_a_missing_camera_is_a_status_and_play_goes_on(in_game):
    choose_camera(in_game, "camera:97")
    in_game.wait_for(lambda: in_game.shows("There is no camera:97"))
    assert in_game.shows("Look again")
    in_game.tap("icon:close")
    in_game.wait_for(lambda: in_game.shows("There is no camera:97"))
    in_game.tap("END TURN")
    assert in_game.view.hour == 1


def test_a_broken_layout_is_refused_and_the_old_one_kept(tablet, tmp_path):
    (tmp_path / "mine.json").write_text("{")
    tablet.tap("Camera")
    tablet.type(str(tmp_path / "mine.json"), nth=1)
    tablet.tap("Use", nth=1)
    assert tablet.shows("is not valid JSON")
    assert tablet.shell.settings.layout == "board"


def photograph(path, pieces, **heights):
    layout = with_heights(vision.load_layout(built_in("squad") / "board.layout.json"), heights)
    cv2.imwrite(str(path), DrawnTable(layout, pieces).read().image)
    return str(path)


def test_aiming_the_camera_shows_the_grid_and_says_which_token_is_missing(on_the_map, tmp_path):
    from companion.ui.camera.aim_view import SurveyView

    places = dict(on_the_map.session.table.rules.places(on_the_map.session.table.state))
    del places["jackals-2"]
    choose_camera(on_the_map, photograph(tmp_path / "table.png", places))
    on_the_map.wait_for(lambda: on_the_map.shows("Missing: Neon Jackals, token 2."))
    assert on_the_map.shows("large enough to read") != on_the_map.shows("too small to read")
    (view,) = on_the_map.all(SurveyView)
    assert len([each for each in view.canvas.after.children if type(each).__name__ == "Line"]) == (
        25 + 17 + len(places)
    )
    assert on_the_map.misfits() == []


def test_aiming_says_why_each_marker_is_not_used(on_the_map, tmp_path):
    places = on_the_map.session.table.rules.places(on_the_map.session.table.state)
    cv2.imwrite(str(tmp_path / "table.png"), untidy_table(packed_layout("board"), places))
    choose_camera(on_the_map, str(tmp_path / "table.png"))
    on_the_map.wait_for(lambda: on_the_map.shows("On a line: Katie."))
    assert on_the_map.shows("On the table twice: Boris.")
    assert on_the_map.shows("Markers that are not in this layout: 99.")


def test_a_tall_figure_is_measured_in_a_game_and_that_lasts(on_the_map, tmp_path):
    places = on_the_map.session.table.rules.places(on_the_map.session.table.state)
    choose_camera(on_the_map, photograph(tmp_path / "table.png", places, katie=50))
    on_the_map.wait_for(lambda: on_the_map.shows(f"All is well: {len(places)} tokens in view."))
    on_the_map.tap("icon:close")
    on_the_map.wait_for(lambda: load_builds(on_the_map.folder))
    assert load_builds(on_the_map.folder)["katie"].height_mm == pytest.approx(50, abs=3)


@pytest.mark.slow
@needs_poppler
def test_the_kit_is_printed_from_the_app(tablet, tmp_path):
    tablet.tap("Print", "With card backs", "Save for Letter")
    tablet.wait_for(lambda: tablet.shows("The kit is saved"), seconds=120)
    kit = tmp_path / "Tableside" / "Katie's Squad"
    assert (kit / "counters.pdf").read_bytes().startswith(b"%PDF")
    assert "flipping on the long edge" in text_of(kit / "cards.pdf")
    board = kit / "board.pdf"
    page = subprocess.check_output(["pdftoppm", "-r", "5", "-gray", board])
    assert sum(page) / len(page) > 200, "light ink is the first offer"
    assert (tablet.shows("Open the folder"), tablet.misfits()) == (True, [])
