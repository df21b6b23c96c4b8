"""The tracker of a game without a map, by real touches: its tap budgets and its manners."""

import pytest

from companion.engine.rules.protocol import Setup
from companion.games.squad.rules import commands as do
from companion.storage.settings import TEXT_SIZES
from tests.games.squad.fixtures import PACK_FILES
from tests.sessions import send


def start(tablet, *commands, players=2, **options):
    setup = Setup(players, story="free-play", options=options, with_map=False)
    tablet.shell.start_game(PACK_FILES, setup)
    tablet.settle()
    tablet.tap("Ready-made squad")
    for command in commands:
        assert not send(tablet.session, command).refusal
    tablet.settle()
    tablet.taps = 0
    return tablet


def row(tablet, name):
    return tablet.tile(name, within=tablet.board).parent


def middle(widget):
    return widget.to_window(*widget.center)


def is_in_sight(tablet, widget):
    from tests.ui.tablet import ScrollView, enclosing

    scroll = enclosing(row(tablet, "Katie"), ScrollView)
    bottom = widget.to_window(*widget.pos)[1]
    return scroll.y <= bottom and bottom + widget.height <= scroll.top + 1


def press(tablet, name, label=None, after=1.0):
    """Tap a figure, or a button on its row, which must be in sight with no scrolling."""
    tile = tablet.tile(label or name, within=row(tablet, name))
    assert is_in_sight(tablet, tile), (name, label)
    tablet.tap_at(middle(tile), after)


def lives(tablet, *figures):
    return [sheet.lives if (sheet := tablet.view.sheet(it)) else 0 for it in figures]


@pytest.mark.parametrize("size", [(1280, 800), pytest.param((800, 480), marks=pytest.mark.slow)])
def test_a_hit_is_two_taps_a_turn_of_four_nine_and_no_row_moves(switch_on, size):
    tablet = start(switch_on(size=size))
    shots = {"Mira": "Lookout 1", "Katie": "Biker 3", "Boris": "Razor", "Tengu": "Lookout 2"}
    rows = [row(tablet, name) for name in (*shots, *shots.values())]
    places = list(map(middle, rows))
    for shooter, target in shots.items():
        press(tablet, shooter)
        assert list(map(middle, rows)) == places
        press(tablet, target, "Hit")
        assert list(map(middle, rows)) == places
    assert lives(tablet, "lookout-1", "biker-3", "razor", "lookout-2") == [0, 2, 9, 1]
    assert (tablet.view.yet_to_act, tablet.view.carried) == ((), 1)
    tablet.tap("END TURN")
    assert (tablet.taps, tablet.view.player) == (9, 2)
    assert "Lookout 1" not in tablet.texts()


def test_a_miss_needs_no_tap_and_the_tick_can_be_set_by_hand(tablet):
    start(tablet)
    press(tablet, "Katie", "icon:checkbox_blank_outline")
    assert tablet.view.acted == ("katie",)
    press(tablet, "Katie", "icon:checkbox_marked")
    assert tablet.view.acted == ()
    tablet.tap("END TURN")
    assert (tablet.taps, tablet.view.player) == (3, 2)


def test_with_rounds_counted_a_miss_is_two_taps_and_so_is_reloading(tablet):
    start(tablet, do.SetRounds("boris", 1), ammunition="yes")
    press(tablet, "Boris")
    press(tablet, "Razor", "Miss")
    assert (tablet.taps, tablet.view.sheet("boris").in_hand.rounds) == (2, 0)
    press(tablet, "Boris")
    assert tablet.shows("Shotgun: empty. It needs reloading.")
    tablet.tap("icon:reload")
    assert (tablet.taps, tablet.view.sheet("boris").in_hand.rounds) == (4, 2)


def test_a_life_is_one_tap_either_way_and_taps_beyond_a_death_harm_nobody_else(tablet):
    start(tablet)
    press(tablet, "Katie", "icon:minus")
    press(tablet, "Katie", "icon:minus", after=0.25)
    press(tablet, "Katie", "icon:plus")
    assert (tablet.taps, lives(tablet, "katie")) == (3, [4])
    minus = middle(tablet.tile("icon:minus", within=row(tablet, "Lookout 1")))
    for _ in range(3):
        tablet.tap_at(minus)
    assert (lives(tablet, "lookout-1", "lookout-2"), tablet.view.carried) == ([0, 2], 1)
    tablet.tap("Undo")
    press(tablet, "Lookout 1", "icon:plus")
    assert lives(tablet, "lookout-1") == [2]


@pytest.mark.slow
def test_a_double_tap_chooses_once_and_hits_once(tablet):
    start(tablet)
    press(tablet, "Boris")
    press(tablet, "Boris", after=0.15)
    hit = middle(tablet.tile("Hit", within=row(tablet, "Razor")))
    tablet.tap_at(hit)
    tablet.tap_at(hit, after=0.15)
    assert lives(tablet, "razor") == [9]


@pytest.mark.slow
def test_on_every_turn_the_movers_rows_are_first_and_in_sight(switch_on):
    tablet = start(switch_on(size=(800, 480)), players=4)
    names = tablet.shell.screen.words.names
    for side in tablet.view.sides:
        assert all(is_in_sight(tablet, row(tablet, names.figure(it.id))) for it in side.figures)
        tablet.drag(tablet.board.center, (tablet.board.center_x, tablet.board.top))
        tablet.tap("END TURN")


@pytest.mark.slow
def test_a_grenade_is_one_tap_more_and_so_is_each_figure_that_it_catches(tablet):
    start(tablet, do.GiveItem("katie", "firebomb"))
    press(tablet, "Katie")
    tablet.tap("icon:bomb")
    press(tablet, "Biker 3", "icon:checkbox_blank_outline")
    press(tablet, "Razor", "Hit")
    assert (tablet.taps, lives(tablet, "razor", "biker-3", "lookout-1")) == (4, [10, 1, 2])
    assert (tablet.view.sheet("katie").items, tablet.session.table.question) == (
        ("service-pistol",),
        None,
    )


@pytest.mark.slow
def test_a_long_press_corrects_the_number_under_the_finger(tablet):
    start(tablet)
    (accuracy,) = (it for it in row(tablet, "Katie").walk(True) if getattr(it, "text", "") == "72")
    tablet.long_press_at(middle(accuracy))
    assert tablet.shows("Katie: accuracy")
    tablet.tap("8", "0", "OK")
    press(tablet, "Katie")
    assert {"≤80", "≤40"} <= set(tablet.texts())


@pytest.mark.slow
def test_a_shot_that_was_forgotten_is_entered_from_the_figures_sheet(tablet):
    start(tablet, do.EndTurn())
    press(tablet, "Boris")
    tablet.tap("Shoot")
    press(tablet, "Biker 3", "Hit")
    assert lives(tablet, "biker-3") == [0]


@pytest.mark.parametrize("text_size", TEXT_SIZES)
def test_a_long_name_is_not_broken_in_a_row_of_two(switch_on, text_size):
    tablet = switch_on(text_size=text_size)
    tablet.shell.start_game(PACK_FILES, Setup(3, story="free-play", with_map=False))
    tablet.settle()
    tablet.tap("Ready-made squad")
    assert "Harbourmaster" in tablet.texts()
    assert tablet.misfits() == []
