"""What both firmwares promise. `Rig.line` also checks every number, checksum and `all`."""

import json

import pytest

from firmware_bridge.protocol import All, Off, On, Press
from tests.firmware.building import FIRMWARE
from tests.firmware.rigs import BUTTONS

pytestmark = pytest.mark.slow

LAYOUT = json.loads(
    (FIRMWARE.parents[1] / "config/packs/squad/board.layout.json").read_text("utf-8")
)
CITY = LAYOUT["grid"]["columns"], LAYOUT["grid"]["rows"]


def bouncing(name, ends):
    return f"+{name} w5 -{name} w5 +{name} w15 -{name} w10 " * 3 + f"{ends}{name} w60"


def test_a_board_starts_by_saying_what_is_on_it(switch_on):
    _, first = switch_on("+hour-3")
    assert (first.board, first.seq, first.body) == ("dial", 0, All({"hour-3": None}))


@pytest.mark.parametrize("sensors", ["reed", "hall"])
def test_every_hour_and_button_has_its_own_name(switch_on, sensors):
    board, _ = switch_on(sensors=sensors)
    hours = [spot["name"] for spot in LAYOUT["spots"]]
    board.do(" ".join(f"+{name} w35 -{name} w15" for name in hours + BUTTONS[:-1]))
    visits = [change for hour in hours for change in (On(hour), Off(hour))]
    assert board.changes() == visits + [Press(button) for button in BUTTONS[:-1]]


def test_a_bouncing_contact_gives_one_line(switch_on):
    board, _ = switch_on()
    for name in "hour-7", "end-turn":
        board.do(bouncing(name, ends="+"))
        board.do(bouncing(name, ends="-"))
    assert board.changes() == [On("hour-7"), Off("hour-7"), Press("end-turn")]


def test_a_button_held_at_the_start_is_no_press_until_it_is_pressed_again(switch_on):
    board, first = switch_on("+undo")
    board.do("w100 -undo")
    assert (first.body, board.changes()) == (All({}), [])
    board.tap("undo")
    assert board.changes() == [Press("undo")]


def test_a_magnet_over_two_reeds_of_a_column_shorts_nothing(switch_on):
    board, _ = switch_on()
    board.do("+hour-1 w40 +hour-7")
    assert board.changes() == [On("hour-1"), On("hour-7")]


def test_sync_is_answered(switch_on):
    """Heartbeats alone would give one or two in these 2 seconds."""
    board, first = switch_on("+hour-3")
    for _ in range(10):
        board.send(b"sync\n")
        board.do("w200")
    board.tap("undo")
    answers = list(iter(lambda: board.line().body, Press("undo")))
    assert len(answers) >= 4
    assert all(answer == first.body for answer in answers)


def test_a_board_left_alone_says_again_what_is_on_it(switch_on):
    board, first = switch_on("+hour-3")
    assert board.line().body == first.body


def test_the_boot_number_changes_and_the_lines_count_from_0_again(switch_on):
    board, first = switch_on()
    starts = []
    for _ in range(2):
        board.restart()
        starts.append(board.first_line())
    assert [((line.boot - first.boot) % 2**16, line.seq) for line in starts] == [(1, 0), (2, 0)]


@pytest.mark.parametrize("sensors", ["reed", "hall"])
def test_a_figure_moves_on_the_whole_map(switch_on, sensors):
    laid = ["hour-0", "A1", "X1", "A16", "H8", "I9", "C4"]  # X16 would be the ghost of three
    board, first = switch_on(" ".join("+" + name for name in laid), sensors=sensors, grid=CITY)
    assert set(first.body.contacts) == set(laid)
    board.do("-C4 w60 +Q12")
    assert board.changes() == [Off("C4"), On("Q12")]


def test_changes_keep_their_order_and_within_a_scan_off_comes_before_on(switch_on):
    board, _ = switch_on("+X16 +hour-9", grid=CITY)
    board.do("+M9 w15 +B2 w60 s +A1 +hour-8 -X16 -hour-9")
    at_once = [Off("hour-9"), Off("X16"), On("hour-8"), On("A1")]
    assert board.changes() == [On("M9"), On("B2"), *at_once]


def test_every_cell_filled_at_once_is_reported_once(switch_on):
    board, _ = switch_on(grid=CITY)
    cells = [f"{chr(65 + x)}{y + 1}" for y in range(CITY[1]) for x in range(CITY[0])]
    board.do(" ".join("+" + cell for cell in cells) + " w1200")
    assert sorted(board.changes(), key=str) == sorted(map(On, cells), key=str)
    board.send(b"sync\n")
    assert len(board.line().body.contacts) == 384


@pytest.mark.parametrize(("grid", "corner"), [((10, 20), "J20"), ((28, 5), "AB5")])
def test_a_map_may_have_another_size(switch_on, grid, corner):
    _, first = switch_on(f"+A1 +{corner}", grid=grid)
    assert set(first.body.contacts) == {"A1", corner}
