"""Seeded random touches raise nothing, and never leave the game stuck. `-rP` shows their tally."""

import random
import secrets
import time

import pytest

import vision

pytestmark = pytest.mark.slow


@pytest.fixture
def wait(opengl, monkeypatch):
    """Stops the app's clock, so that a seed plays the same on any machine. This moves it on."""
    from tests.ui.tablet import Tablet  # noqa: I001
    from kivy.clock import Clock

    now = Clock.time()

    def wait(seconds):
        nonlocal now
        now += seconds
        Tablet.settle()

    Clock.time = lambda: now
    for module in ("kinetic", "scroll"):
        monkeypatch.setattr(f"kivy.effects.{module}.time", Clock.time)
    yield wait
    ahead = now - time.perf_counter()
    Clock.time = lambda: time.perf_counter() + ahead


@pytest.fixture
def let_loose(switch_on, wait, monkeypatch, tmp_path):
    """On a machine with no camera, no voice, and no home but the test's folder."""
    from tests.ui.monkey import BRIEFLY, SIZES, Monkey

    monkeypatch.setattr(vision, "find_cameras", lambda _: [])
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("HOME", str(tmp_path))

    def let_loose(seed, touches):
        monkeypatch.setattr(secrets, "randbits", random.Random(seed).getrandbits)
        tablet = switch_on(
            size=SIZES[seed % len(SIZES)],
            language=("ru", "en")[seed // 2 % 2],
            motion=seed % 3 == 0,
            turn_minutes=seed % 2,
            **({"taught": ()} if seed % 4 < 2 else {}),
        )
        monkey = Monkey(tablet, seed, wait, roams=60 if seed % 5 == 4 else BRIEFLY)
        try:
            monkey.run(touches)
        except Exception as error:
            error.add_note(f"After {monkey.tally['touches']} touches: {monkey.trail[-24:]}")
            raise
        print(dict(sorted(monkey.tally.items())))
        assert (tablet.shell.settings.camera, tablet.shell.settings.boards) == ("", ())
        return monkey.tally

    return let_loose


@pytest.mark.parametrize("seed", [0, 1])
def test_a_few_random_touches(let_loose, seed):
    assert let_loose(seed, 100)["steps"] > 0


@pytest.mark.campaign
@pytest.mark.parametrize("seed", range(2, 22))
def test_twenty_thousand_random_touches(let_loose, seed):
    tally = let_loose(seed, 1000)
    assert tally["in play"] > 300
    assert tally["steps"] > 50


def test_a_main_button_that_does_nothing_is_a_stuck_game(in_game, wait, monkeypatch):
    from tests.ui import player

    monkeypatch.setattr(player, "MOST_TAPS", 8)
    someone = player.Player(in_game, random.Random(0), wait)
    assert someone.move_on() == "turns finished"
    monkeypatch.setattr(in_game.session, "submit", lambda *_, **__: None)
    with pytest.raises(player.Stuck, match="did not finish the turn"):
        someone.move_on()


def test_a_dialog_that_will_not_close_is_a_stuck_game(in_game, wait, monkeypatch):
    from tests.ui import player

    monkeypatch.setattr(in_game.shell, "close_dialog", lambda: None)
    in_game.shell.open_dialog("Here for good", icon="alert")
    with pytest.raises(player.Stuck, match="no way back"):
        player.Player(in_game, random.Random(0), wait).move_on()


@pytest.mark.parametrize(("under", "seconds"), [("END TURN", 0.1), ("Midnight", 0.1), ("katie", 1)])
def test_a_finger_whose_screen_has_gone_does_nothing(on_the_map, wait, under, seconds):
    tablet = on_the_map
    point = tablet.cell(under) if under == "katie" else tablet.reach(tablet.tile(under))
    with tablet.holding(point):
        tablet.tap("icon:home")
        home = tablet.texts()
        wait(seconds)
    assert tablet.texts() == home


def test_a_slider_whose_screen_has_gone_does_nothing(in_game):
    from companion.ui.saves.scrubber import Scrubber

    in_game.tap("END TURN", "END TURN", "icon:home", "Saved games")
    in_game.tap("icon:dots_vertical", "Step through")
    (slider,) = in_game.all(Scrubber)
    with in_game.holding((slider.x + 5, slider.center_y)) as touch:
        in_game.tap("icon:close")
        saves = in_game.texts()
        touch.touch_move(slider.right, slider.center_y)
        in_game.settle()
    assert in_game.texts() == saves
