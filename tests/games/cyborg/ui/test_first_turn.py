"""What teaches and explains in Cyborg War: the line, the lessons and motion."""

import math

from companion.engine.rules.protocol import OK, Answer, Setup
from companion.games.cyborg.rules import commands as do
from companion.games.cyborg.rules.roads import route
from tests.games.cyborg.fixtures import PACK_FILES, full_set
from tests.games.cyborg.ui.finger import Finger


def hint(tablet):
    return tablet.shell.screen.screen().hint


def test_a_bot_that_rolls_to_go_first_is_not_told_to_move(tablet):
    tablet.shell.start_game(PACK_FILES, Setup(6, 1, bots=(1, 2, 3, 4, 5)))
    tablet.settle()
    assert tablet.session.bots.has_the_go()
    assert tablet.shows("Cyborg War")
    assert not tablet.shows("roll to move")


def test_each_lesson_rings_its_control_and_they_end_with_the_first_turn(switch_on):
    tablet = switch_on(taught=())
    tablet.shell.start_game(PACK_FILES, Setup(2, 1))
    tablet.settle()
    finger, panels = Finger(tablet), tablet.shell.screen._panels

    def read():
        now = hint(tablet)
        assert tablet.shows(now.lesson)
        assert now.points_at == "main" or panels.control(now.points_at).get_root_window()

    for faces in [(6, 1), (1, 2), (1, 2), (1,)]:
        if tablet.shows("Own parts go straight on the mat."):
            tablet.tap("Done")
        read()
        finger.roll(*faces)
    read()
    finger.do(do.Move(tablet.view.reach.cells[0]))
    assert tablet.shell.settings.taught == ("cyborg",)
    assert tablet.shows(hint(tablet).line)


def test_the_lessons_of_a_dealt_game_with_no_map_ring_the_cards_hand_and_locations(switch_on):
    tablet = switch_on(taught=())
    finger = Finger.seated(tablet, seed=1, with_map=False, tracking="full")

    def ringed():
        return tablet.shell.screen._turn_guide.line._ring.widget

    assert tablet.tile("Cards") in ringed().children
    tablet.tap("Cards", "Show my cards")
    assert set(ringed().children) == set(finger.cards.values())
    tablet.tap("Hide the cards")
    finger.roll(1)
    assert tablet.tile("Arena") in ringed().walk(restrict=True)


def test_the_line_follows_a_turn_through_a_page_an_undo_and_the_win(tablet):
    finger = Finger.seated(tablet)
    finger.roll(2)
    assert tablet.shows("Tap the light where the move ends")
    tablet.tap("icon:history")
    assert tablet.shows("Close this page to go on.")
    tablet.tap("icon:close", "Undo")
    assert tablet.shows("Then roll to move.")
    finger.arrange(*(do.SetPart(1, card.partition("-")[2], card) for card in full_set("anvil")))
    assert tablet.shows("Roll, and head for base.")
    finger.roll(6)
    assert tablet.shows("Base is in reach.")
    tablet.tap("Base", "Recap")
    assert tablet.shows("Player 1 reaches base")
    assert tablet.front() is not tablet.shell.children[-1]


def test_a_pawn_slides_along_its_road_and_back_after_undo(switch_on, monkeypatch):
    """The slide is made too slow for the wall clock to matter, and wound on by hand."""
    tablet = switch_on(motion=True)
    for constant in ("_SETTING_OFF_SECONDS", "_LONGEST_SECONDS"):
        monkeypatch.setattr(f"companion.games.cyborg.ui.pawns.{constant}", 1e6)
    monkeypatch.setattr("companion.ui.widgets.motion._LONGEST_FRAME", 1e4)
    finger = Finger.seated(tablet)
    wasteland = tablet.board.map
    way = route(finger.names.config.roads, "start-1", "road-30")

    def spots_passed():
        pawn, passed = wasteland.pawns.by_seat[1], []
        while pawn._glide.is_running:
            passed.append(min(way, key=lambda spot: math.dist(pawn.centre, wasteland.at(spot))))
            assert math.dist(pawn.centre, wasteland.at(passed[-1])) < wasteland.zoom
            pawn._glide._advance(1e4)
        return list(dict.fromkeys(passed))

    finger.arrange(do.PlacePawn(1, "road-30"))
    assert spots_passed() == way
    tablet.tap("Undo")
    assert spots_passed() == way[::-1]


def test_with_motion_off_a_pawn_is_there_at_once(tablet):
    Finger.seated(tablet).arrange(do.PlacePawn(1, "road-30"))
    wasteland = tablet.board.map
    assert math.dist(wasteland.pawns.by_seat[1].centre, wasteland.at("road-30")) < 1


def test_two_pawns_on_one_cell_can_both_be_seen(tablet):
    finger = Finger.seated(tablet)
    finger.arrange(do.Fight(2), Answer(1), Answer(6), Answer(OK))
    wasteland = tablet.board.map
    assert tablet.view.sheet(1).place == tablet.view.sheet(2).place
    assert math.dist(*(it.centre for it in wasteland.pawns.by_seat.values())) > wasteland.zoom / 2
