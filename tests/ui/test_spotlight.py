import pytest

from companion.engine.rules.protocol import Setup
from companion.games.squad.rules import commands as do
from companion.media import theme
from companion.media.sound.cues import Cue
from companion.session.session import TABLE
from tests.games.squad.fixtures import PACK_FILES


def fell(tablet, figure):
    assert tablet.session.submit(TABLE, None, do.Kill(figure), anyway=True).refusal is None
    tablet.settle()
    return tablet.shell.screen.spotlight


def words_on(band):
    from companion.ui.widgets.text import Text

    return [each for each in band.walk(restrict=True) if isinstance(each, Text)]


def test_a_kill_is_shown_sounded_and_spoken_and_moves_nothing(in_game, monkeypatch):
    tablet, heard = in_game, []
    monkeypatch.setattr(tablet.shell.voice, "play", lambda cue, _: heard.append(cue))
    monkeypatch.setattr(tablet.shell.voice, "say", lambda text, *_: heard.append(text))
    tablet.shell.change_settings(read_aloud=True)
    spotlight = fell(tablet, "lookout-1")
    title, line = (each.text for each in words_on(spotlight.band))
    assert (title, heard) == ("Lookout 1 falls", [Cue.KILL, line])
    assert spotlight.band.opacity == 1, "with motion off it is there at once"

    def places():
        return [(*each.pos, *each.size) for each in tablet.front().walk(restrict=True)]

    under_it = places()
    spotlight.hide()
    tablet.settle()
    assert places() == under_it


def test_the_band_keeps_off_the_buttons_and_swallows_no_tap(in_game):
    tablet, felt = in_game, []
    band = (spotlight := fell(tablet, "lookout-1")).band
    assert not band.collide_point(*tablet.reach(tablet.tile("icon:close")))
    tablet.stage.bind(on_touch_down=lambda _, touch: felt.append(touch))
    tablet.tap_at(band.center)
    assert (spotlight.band, len(felt)) == (None, 1)


@pytest.mark.slow
def test_with_motion_it_fades_in_and_it_goes_by_itself(in_game):
    in_game.shell.change_settings(motion=True)
    opacities = []
    in_game.session.subscribe(
        lambda _: opacities.append(in_game.shell.screen.spotlight.band.opacity)
    )
    spotlight = fell(in_game, "lookout-1")
    assert opacities[0] < 1
    in_game.wait_for(lambda: spotlight.band is None)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(800, 480), (480, 800), (2560, 1600)])
def test_the_band_fits_and_leaves_most_of_the_screen_and_all_of_the_bar(switch_on, size):
    tablet = switch_on(size=size, language="ru", text_size=[*theme.TEXT_SIZES][-1])
    tablet.shell.start_game(PACK_FILES, Setup(2, story="free-play", with_map=False))
    tablet.settle()
    tablet.tap("Готовый отряд")
    band = fell(tablet, "katie").band
    main = tablet.tile("КОНЕЦ ХОДА")
    assert main.top <= band.y < band.top <= size[1]
    assert band.height < size[1] / 3
    assert all(it.right <= band.right <= size[0] and it.top <= band.top for it in words_on(band))


@pytest.mark.slow
def test_the_demo_says_what_it_shows_until_a_visitor_takes_over(tablet):
    tablet.tap("Demo")
    tablet.wait_to_see("The app asks, and the players choose.")
    tablet.tap("Take over")
    tablet.wait_to_see("Choose the squad")
