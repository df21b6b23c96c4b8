"""Real touches on the real widgets, over a real save."""

import shutil
from pathlib import Path

from companion.engine.rules.protocol import Answer
from companion.games.squad.rules import commands as do
from companion.games.squad.rules.events import Wounded
from companion.media.sound.cues import Cue
from tests.games.squad.ui.trader import first_good
from tests.sessions import send


def test_a_day_through_a_midnight_a_purchase_from_the_trader_and_an_undo(tablet):
    tablet.tap(
        "New game",
        "Free play",
        "No map: our own",
        "3",
        "Options",
        "From our deck",
        "Start",
        "Ready-made squad",
    )
    tablet.tap("Earn", "+10", "Earn", "Valuable", "+5", "Hand in")
    assert (tablet.view.carried, tablet.view.banked) == (0, 15)

    tablet.tap(*["END TURN"] * 23)
    assert tablet.shows("23:00")
    tablet.tap("END TURN")
    tablet.wait_for(lambda: Cue.MIDNIGHT in tablet.shell.voice.sounds)
    tablet.tap("2")
    assert tablet.shows("A barge slips up the canal")
    tablet.tap("Next")
    assert tablet.shows("Every wounded figure heals fully.")
    tablet.tap("Done")
    assert (tablet.view.day, tablet.view.hour, tablet.view.trader.hours_left) == (2, 0, 24)

    tablet.taps = 0
    good, name = first_good(tablet)
    tablet.tap("Goods", name, "Mira")
    assert tablet.taps == 3
    assert tablet.view.banked == 15 - good.price
    assert tablet.view.sheet("mira").items == ("carbine", good.id)
    assert tablet.shows("SOLD")
    assert tablet.shows(f"buy {name}")

    tablet.tap("Undo")
    assert (tablet.view.banked, tablet.view.sheet("mira").items) == (15, ("carbine",))
    assert not tablet.shows("SOLD")
    tablet.tap("icon:close", "Banked")
    assert tablet.shows("A valuable found")


def test_a_new_game_is_three_taps_and_going_on_with_it_one(tablet):
    tablet.tap("New game", "Start", "Ready-made squad", "END TURN")
    tablet.restart()
    assert tablet.shows("Day 1, 01:00")
    tablet.tap("Continue")
    assert (tablet.view.hour, tablet.view.player) == (1, 2)


def test_an_ordinary_midnight_is_two_taps_and_its_prompt_outlasts_a_restart(tablet):
    tablet.tap(
        "New game",
        "Free play",
        "6",
        "Options",
        "By us",
        "Start",
        "Ready-made squad",
        "Midnight",
        "Further forward…",
    )
    tablet.tap("2", "4", "OK")
    title = tablet.shell.screen.words.names.card(tablet.view.daily_events[0])
    tablet.restart()
    tablet.tap("Continue")
    assert tablet.shows(title)
    tablet.tap("Next", "Done")
    assert tablet.session.table.question is None


def test_a_double_tap_is_one_tap_even_on_what_the_first_brought_up(in_game):
    in_game.tap("END TURN")
    in_game.tap("END TURN", after=0.2)
    assert in_game.view.hour == 1
    send(in_game.session, do.ShiftClock(23))
    in_game.settle()
    spot = in_game.reach(in_game.tile("Next"))
    in_game.tap_at(spot)
    in_game.tap_at(spot, after=0.2)
    assert in_game.session.table.question is not None


def test_a_long_press_corrects_a_number(in_game):
    in_game.long_press("Banked")
    in_game.tap("1")
    in_game.tap("1", after=0.1)
    in_game.tap("OK")
    name = next(label for label in in_game.labels() if label.text == "Razor")
    in_game.long_press_at(in_game.reach(name))
    in_game.tap("2", "OK", "Log")
    assert (in_game.view.banked, in_game.view.sheet("razor").lives) == (11, 2)
    assert in_game.texts().count("CORRECTION") == 2


def test_a_refusal_gives_its_reason_its_rule_and_a_way_to_allow_it(in_game):
    in_game.tap("Shops", "Long rifle", "Mira")
    assert in_game.shows("It costs 10, and the squad has 0 to spend.")
    in_game.tap("Rule K16")
    assert in_game.shows("OUR READING")
    in_game.tap("Allow anyway", "Log")
    assert "long-rifle" in in_game.view.sheet("mira").items
    assert in_game.shows("ALLOWED ANYWAY")


def test_the_log_rewinds_and_redo_leads_forward(in_game):
    in_game.tap("END TURN", "END TURN", "END TURN", "Log")
    in_game.tap("icon:backup_restore", nth=1)
    assert in_game.view.hour == 1
    in_game.tap("icon:redo")
    assert in_game.view.hour == 2


def test_a_mistyped_die_is_entered_again(in_game):
    in_game.tap("Boris", "Razor", "Grey: 53 or less", "5", "4")
    assert in_game.shows("rolling 54")
    in_game.tap("Back", "3")
    assert in_game.shows(" hits ")


def test_a_players_name_stays_text(tablet):
    tablet.tap("New game")
    tablet.type("[b]Max {0}")
    tablet.tap("Start", "Ready-made squad")
    (label, *_) = [each for each in tablet.labels() if each.text == "[b]Max {0}"]
    assert label.texture_size[0] == label._label.get_extents("[b]Max {0}")[0]


def test_the_language_is_changed_at_home_and_lasts(tablet):
    tablet.tap("Русский")
    tablet.restart()
    assert tablet.shows("Новая игра")


def test_a_save_that_has_gone_bad_is_explained_and_left_alone(in_game):
    in_game.tap("icon:home")
    save = Path(in_game.shell.settings.last_save)
    save.write_bytes(b"not a game" * 100)
    in_game.tap("Continue")
    assert in_game.shows("The saved game is damaged")
    assert in_game.shows("Go on from the backup")
    in_game.shell.go_back()
    shutil.rmtree(in_game.folder / "backups")
    in_game.settle()
    in_game.tap("Continue")
    assert in_game.shows("is not a Tableside save.")
    assert save.read_bytes() == b"not a game" * 100


def test_a_heros_open_page_follows_wounds_a_new_class_and_death(in_game):
    in_game.tap("Katie", "icon:card_account_details_outline", "−2")
    assert in_game.shows("3/5")
    send(in_game.session, do.SetAttribute("katie", "strength", 6))
    in_game.settle()
    assert in_game.shows("SKILLS")
    in_game.tap("icon:skull", "icon:skull")
    assert (in_game.shows("Katie is dead."), in_game.shows("GEAR")) == (True, False)


def test_without_a_map_the_table_taps_those_in_a_spread_even_after_allow_anyway(in_game):
    session = in_game.session
    for command in (do.GiveItem("boris", "machine-gun"), do.Shoot("boris", "machine-gun", "razor")):
        send(session, command, anyway=True)
    for value in ("grey", 0):
        send(session, Answer(value), anyway=True)
    in_game.settle()
    other = session.table.question.options[-1]
    assert in_game.shows("Who else is in the spread?")
    in_game.tap(in_game.shell.screen.words.names.figure(other), within=in_game.stage)
    in_game.tap("Nobody else")
    assert session.table.question is None
    events = (event for entry in session.table.history() for event in entry.events)
    assert {event.figure for event in events if isinstance(event, Wounded)} == {"razor", other}


def test_a_countdown_keeps_its_row_as_the_hours_pass(in_game):
    (before,) = (each for each in in_game.labels() if each.text == "24 h")
    in_game.tap("END TURN")
    assert (before.text, before in in_game.labels()) == ("23 h", True)
