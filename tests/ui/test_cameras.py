import cv2

import vision
from companion.demo.drawn_table import DrawnTable
from companion.packs.files import built_in
from companion.table.table import Source


def test_the_demo_plays_by_itself_until_a_visitor_takes_over(tablet):
    tablet.tap("Demo")
    tablet.wait_for(
        lambda: any(each.source is Source.PIECE for each in tablet.live.table.history())
    )
    assert tablet.shows("Camera OK")
    tablet.tap("Take over")
    drawn = tablet.shell.game.onlooker._director.table
    tablet.wait_for(lambda: not drawn.busy)
    while tablet.live.table.question:
        tablet.tap("Roll for me")
    hour = tablet.view.hour
    tablet.tap("Move the clock piece")
    tablet.wait_for(lambda: tablet.view.hour == hour + 1)

    tablet.tap("END TURN")
    assert tablet.shows("The piece has already ended that turn.")
    assert tablet.view.hour == hour + 1

    tablet.tap("Undo")
    assert tablet.shows(f"but the game has it on {hour:02d}:00")
    tablet.wait_for(lambda: not tablet.live.differences())
    assert (drawn.pieces["clock"], tablet.view.hour) == (f"hour-{hour}", hour)


def choose_camera(tablet, name):
    tablet.tap("No camera")
    tablet.type(name)
    tablet.tap("Use")


def test_a_chosen_camera_is_watched_and_the_boards_word_can_be_taken(in_game, tmp_path):
    layout = vision.load_layout(built_in("squad") / "dial.layout.json")
    cv2.imwrite(str(tmp_path / "table.png"), DrawnTable(layout, {"clock": "hour-2"}).read().image)
    choose_camera(in_game, str(tmp_path / "table.png"))
    in_game.tap("icon:close")
    in_game.wait_for(lambda: in_game.shows("on 02:00, but the game has it on 00:00"))
    assert in_game.view.hour == 0
    in_game.tap("The board is right", "2 turns have passed")
    assert (in_game.view.hour, in_game.live.differences()) == (2, [])


def test_a_missing_camera_is_a_status_and_play_goes_on(in_game):
    choose_camera(in_game, "camera:97")
    in_game.wait_for(lambda: in_game.shows("There is no camera:97"))
    assert in_game.shows("camera:0")  # as found, or as tried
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
    assert tablet.shell.settings.layout == "dial"


def test_the_dial_sheet_is_saved_for_printing(tablet, tmp_path):
    tablet.tap("Camera", "Save the dial sheet for printing")
    assert tablet.shows("tableside-dial.pdf")
    assert (tmp_path / "tableside-dial.pdf").read_bytes().startswith(b"%PDF")
