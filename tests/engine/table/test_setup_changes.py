"""Names, bots and options change in mid-game, as steps like any other."""

import random
from contextlib import ExitStack, closing
from dataclasses import asdict

import pytest

from companion.engine import games
from companion.engine.bots.bot import next_command, seat_to_act
from companion.engine.plugins import game_names
from companion.engine.rules.protocol import NO, Answer, Form, GameOver, OutOfRange, Setup
from companion.engine.rules.seating import option_values
from companion.engine.rules.setup_changes import SetBot, SetName, SetOption
from companion.engine.text.language import Language
from companion.games.squad.rules import commands as do
from companion.session.session import TABLE, Session
from companion.workshop.reports.log import read_log

EN, RU = Language("en"), Language("ru")


@pytest.fixture
def start(tmp_path):
    with ExitStack() as opened:

        def start(game, setup, *, auto=True):
            save = games.new_game(tmp_path / "a.save", games.find_pack(game), setup, auto=auto)
            opened.callback(save.table.close)
            return save

        yield start


@pytest.mark.parametrize(
    "change", [SetName(2, "Анна"), SetBot(2), SetOption("friendly_fire", "yes")], ids=str
)
def test_a_change_is_undone_redone_rewound_and_outlasts_a_restart(sit_down, change):
    def in_force(table):
        config = table.rules.config
        return table.setup, config.names, config.bots, config.options

    table = sit_down(with_map=True)
    first, before = table.step, in_force(table)
    assert not table.do(change).refusal
    after = in_force(table)
    assert after[1:] != before[1:]
    table.do(do.Award(1))
    table.close()
    table = sit_down()
    table.check()
    assert in_force(table) == after
    table.undo()
    assert (in_force(table), table.to_undo()) == (after, change)
    table.undo()
    assert in_force(table) == before
    table.redo()
    assert in_force(table) == after
    table.rewind(first)
    table.do(do.Award(2))
    table.close()
    assert in_force(sit_down()) == before, "an undone branch keeps its change to itself"


@pytest.mark.parametrize(
    ("game", "change", "reason"),
    [
        ("squad", SetOption("starting_figures", "rolled"), "chosen at the start"),
        ("squad", SetOption("factions", "jackals"), "dealt to the players"),
        ("squad", SetOption("luck", "yes"), "There is no option 'luck'"),
        ("squad", SetOption("heights", "maybe"), "it takes: yes, no"),
        ("squad", SetOption("line_three", "x" * 301), "300 letters"),
        ("squad", SetName(1, "x" * 25), "24 letters"),
        ("squad", SetName(1, "\ud800"), "cannot be shown"),
        ("squad", SetBot(1), "A bot needs the map"),
        ("cyborg", SetOption("tracking", "full"), "dealt them from the start"),
        ("cyborg", SetOption("deck", "all"), "put together at the start"),
        ("cyborg", SetBot(1), "A bot needs full tracking"),
    ],
    ids=ascii,
)
def test_what_cannot_change_is_refused_with_the_reason_even_anyway(start, game, change, reason):
    save = start(game, Setup(2, with_map=game == "cyborg"))
    before = save.table.step, save.table.setup
    refusal = save.table.do(change, anyway=True).refusal
    assert reason in save.words(EN).refusal(refusal) != save.words(RU).refusal(refusal)
    assert (save.table.step, save.table.setup) == before


def test_only_a_name_changes_after_the_end_and_only_for_a_seat_that_is_there(sit_down):
    table = sit_down(with_map=True)
    assert {table.do(SetName(seat, "X")).refusal for seat in (0, -1, 4)} == {OutOfRange(1, 3)}
    table.do(do.EndGame(None))
    assert table.do(SetBot(1)).refusal == table.do(SetOption("lives", "no")).refusal == GameOver()
    assert not table.do(SetName(1, "Max")).refusal


def test_the_storyline_stays_when_the_first_bot_sits_down(start):
    table = start("squad", Setup(None)).table
    story = table.rules.story
    table.do(SetBot(2))
    assert table.rules.story == story


def test_c27_the_app_goes_on_dealing_when_the_last_bot_has_gone(start):
    table = start("cyborg", Setup(2, bots=(2,))).table
    assert not table.do(SetBot(2, bot=False)).refusal
    assert table.rules.config.deals


def test_an_answer_given_after_a_change_is_undone_without_it(sit_down):
    table = sit_down(auto=False)
    asked = table.question
    table.do(SetName(1, "Max"))
    table.do(Answer())
    table.undo()
    assert (table.question, table.setup.names[0]) == (asked, "Max")


def test_a_command_that_is_called_off_takes_no_change_with_it(sit_down):
    table = sit_down(auto=False)
    table.do(Answer())
    table.do(do.Award(5))
    before = table.state
    table.do(do.HandIn())
    assert table.question.form is Form.WHEREABOUTS
    table.do(SetName(1, "Max"))
    assert table.do(Answer(NO)).refusal
    assert (table.state, table.to_undo()) == (before, SetName(1, "Max"))


def test_k11_a_card_that_the_table_was_to_draw_is_drawn_once_that_is_left_to_the_app(sit_down):
    table = sit_down(auto=False, event_draw="table")
    table.do(Answer())
    table.do(do.ShiftClock(24))
    assert table.question.form is Form.CARD
    table.do(SetOption("event_draw", "app"))
    assert table.question.form is Form.READ


def test_an_export_has_each_step_under_the_name_of_its_time(sit_down):
    table = sit_down()
    for command in do.Award(1), SetName(1, "Max"), do.Award(1):
        table.do(command)
    table.close()
    log = read_log(table.path, EN)
    assert [step.player for step in log.steps[-3:]] == ["Player 1", "Player 1", "Max"]
    assert (log.players[0], log.steps[-2].sentences) == ("Max", ["Player 1 is now called Max."])


@pytest.mark.parametrize("game", game_names())
def test_every_option_says_what_it_does_in_both_languages(start, game):
    save = start(game, Setup(2))
    game_options = save.game.options
    english, russian = game_options.words(EN), game_options.words(RU)
    assert {*english, *game_options.fixed} == {*save.table.full_setup.options}
    assert all(english[key].about != russian[key].about for key in english)


def any_change(save, dice):
    game_options, rules = save.game.options, save.table.rules
    values = option_values(type(game_options.chosen(rules)))
    key = dice.choice(sorted(values.keys() - game_options.fixed.keys()))
    option = SetOption(key, dice.choice(values[key] or ("", "Rain")))
    seat = dice.randint(1, rules.players)
    others = SetName(seat, dice.choice(["", "{0}"])), SetBot(seat, dice.random() < 0.4)
    return dice.choice([option, option, option, *others])


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize(
    ("seed", "steps"),
    [(0, 40), *(pytest.param(n, 500, marks=pytest.mark.campaign) for n in range(1, 8))],
)
def test_random_play_goes_on_through_random_changes(start, game, seed, steps):
    dice, with_map = random.Random(seed), seed % 4 != 3
    options = {"tracking": "full"} if game == "cyborg" and seed % 3 != 2 else {}
    save = start(game, Setup(3, seed, options=options, with_map=with_map), auto=False)
    table, session, seen = save.table, Session(save), {}
    may_have_bots = not table.why_not(SetBot(1))
    for _ in range(steps):
        if (seat := seat_to_act(table.rules, table.state)) is None:
            session.undo()
            continue
        if dice.random() < 0.3:
            change = any_change(save, dice)
            reply = session.submit(TABLE, None, change)
            assert not reply.refusal or (isinstance(change, SetBot) and not may_have_bots)
        elif seat in table.setup.bots or (may_have_bots and dice.random() < 0.5):
            reply = table.do(next_command(table.rules, table.state, seat, save.bot(), seed))
            assert not reply.refusal
        else:
            offered = table.choices(seat)
            kind = dice.choice(sorted({each.tag for each in offered}))
            command = dice.choice([each for each in offered if each.tag == kind])
            reply = session.submit(seat, None, command)
            assert not reply.refusal or command == Answer(NO)
        t = dice.choice([EN, RU])
        assert all(map(session.words(t).event, reply.events))
        assert session.screen(dice.choice([TABLE, seat]), t).status
        seen[table.step] = table.state, table.setup, asdict(table.rules.config.options)
    table.close()
    with closing(games.open_game(table.path).table) as table:
        table.check()
        for step in dice.sample(sorted(seen), 10):
            table.rewind(step)
            assert (table.state, table.setup, asdict(table.rules.config.options)) == seen[step]
