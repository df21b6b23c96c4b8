import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from companion.engine import games
from companion.engine.errors import UserError
from companion.engine.packs.files import built_in
from companion.engine.rules.protocol import (
    Answer,
    Chance,
    Form,
    NothingToRedo,
    NothingToUndo,
    Question,
    Unknown,
)
from companion.engine.table.chance import app_answer
from companion.engine.table.steps import Source
from companion.games.squad.rules import commands as do
from companion.games.squad.rules import refusals as no


def rows(table):
    table.close()
    with closing(sqlite3.connect(table.path)) as file:
        return file.execute("SELECT count(*) FROM steps").fetchone()[0]


def test_undoing_a_midnight_after_a_restart_takes_back_card_heal_and_reinforcement(sit_down):
    table = sit_down()
    table.do(do.ShiftClock(23))
    table.do(do.Wound("razor", 2))
    evening = table.state
    table.do(do.EndTurn())
    morning = table.state
    assert len(morning.figures) > len(evening.figures)
    table.close()
    table = sit_down()
    assert (table.state, table.to_undo()) == (morning, do.EndTurn())
    table.undo()
    assert table.state == evening
    table.close()
    table = sit_down()
    table.redo()
    assert table.state == morning


def test_undo_and_redo_go_all_the_way_and_no_further(sit_down):
    table = sit_down()
    states = [table.state]
    for _ in range(60):
        table.do(do.EndTurn())
        states.append(table.state)
    for state in states[-2::-1]:
        table.undo()
        assert table.state == state
    assert table.undo().refusal == NothingToUndo()
    for state in states[1:]:
        table.redo()
        assert table.state == state
    assert table.redo().refusal == NothingToRedo()


def test_undo_cannot_fish_for_a_better_card(sit_down):
    table = sit_down()
    table.do(do.ShiftClock(24))
    card = table.view().daily_events
    table.undo()
    table.do(do.SummonTrader())
    table.do(do.Shoot("katie", "service-pistol", "razor"))
    table.do(do.ShiftClock(24))
    assert table.view().daily_events == card


def test_the_apps_dice_are_fair():
    def roll(n):
        return app_answer(Question(None, Form.DIE, tuple(range(10)), 1, Chance("shots", n)), seed=3)

    counts = Counter(map(roll, range(10_000)))
    assert sorted(counts) == list(range(10))
    assert all(880 < count < 1120 for count in counts.values())


def test_a_new_command_ends_redo_but_the_undone_branch_stays_in_the_file(sit_down):
    table = sit_down()
    table.do(do.Award(5))
    table.undo()
    table.do(do.Award(1))
    assert (table.can_redo(), table.view().carried) == (False, 1)
    assert rows(table) == 4  # the start, the ready-made squad and both awards


def test_a_mistyped_die_is_stepped_back_alone(sit_down):
    table = sit_down(auto=False)
    for command in (
        Answer(),
        do.Shoot("boris", "shotgun", "razor"),
        Answer("grey"),
        Answer(5),  # against 53, so the units are needed
        Answer(1),
    ):
        table.do(command)
    hurt = table.view().sheet("razor")
    assert hurt.lives < hurt.full_lives
    table.step_back()
    assert (table.view().sheet("razor").lives, table.question.about.tens) == (hurt.full_lives, 5)


def test_a_question_is_still_open_after_a_restart(sit_down):
    table = sit_down(auto=False)
    table.do(Answer())
    table.do(do.ShiftClock(24))
    asked = table.question
    table.close()
    assert asked.form is Form.READ
    assert sit_down(auto=False).question == asked


def test_a_refusal_changes_nothing_and_only_a_rule_can_be_overruled(sit_down):
    table = sit_down()
    before = table.step
    assert table.do(do.Buy("trader", "whisper", "mira")).refusal == no.TraderAway()
    assert table.do(do.Buy("trader", "wand", "mira"), anyway=True).refusal == Unknown("wand")
    assert table.step == before
    table.do(do.Buy("trader", "whisper", "mira"), anyway=True)
    logged = next(entry for entry in table.history() if entry.begins)
    assert (logged.overruled, logged.source) == (True, Source.PERSON)


def test_an_answer_that_calls_a_command_off_leaves_the_game_as_it_was(sit_down):
    table = sit_down(auto=False)
    table.do(Answer())
    table.do(do.Award(5))
    before = table.state
    table.do(do.HandIn())
    assert table.do(Answer("no")).refusal == no.NobodyAtHeadquarters()
    assert (table.state, table.to_undo(), table.can_redo()) == (before, do.Award(5), False)


def test_the_log_rewinds_to_any_step_and_redo_leads_forward(sit_down):
    table = sit_down()
    for points in (1, 2, 4):
        table.do(do.Award(points))
    table.rewind(next(entry.id for entry in table.history() if entry.command == do.Award(1)))
    assert table.view().carried == 1
    table.redo()
    assert table.view().carried == 3


def test_a_game_goes_on_after_its_pack_is_deleted(sit_down, tmp_path):
    folder = shutil.copytree(built_in("squad"), tmp_path / "mine")
    (folder / "events.csv").write_text("number,title,text,target\n99,Mine,Mine.,everyone\n")
    sit_down(pack=games.find_pack(str(folder))).close()
    shutil.rmtree(folder)
    table = sit_down()
    table.do(do.ShiftClock(24))
    assert table.view().daily_events == (99,)


def test_a_step_that_cannot_be_written_is_not_shown_and_play_goes_on_later(sit_down):
    table = sit_down()
    file = table._journal._save._file
    file.execute("PRAGMA max_page_count = 1")  # SQLite's own way to run out of room
    before = table.state
    with pytest.raises(UserError, match="disk is full"):
        table.do(do.ShiftClock(240))
    assert table.state == before
    file.execute("PRAGMA max_page_count = 100000")
    table.do(do.EndTurn())
    table.close()
    assert sit_down().view().hour == 1


def test_a_save_of_a_later_format_is_refused_unchanged(sit_down):
    (table := sit_down()).close()
    with closing(sqlite3.connect(table.path)) as file:
        file.execute("PRAGMA user_version = 200")
    before = table.path.read_bytes()
    with pytest.raises(UserError, match="newer Tableside"):
        sit_down()
    assert table.path.read_bytes() == before


def test_a_truncated_save_is_called_damaged(sit_down):
    (table := sit_down()).close()
    table.path.write_bytes(table.path.read_bytes()[:9000])
    with pytest.raises(UserError, match="is damaged"):
        sit_down()


def test_a_save_grows_in_strides_and_not_with_every_step(sit_down):
    table, sizes = sit_down(event_effects="manual"), set()
    for _ in range(100):
        table.do(do.EndTurn())
        sizes.add(table.path.stat().st_size)
    assert len(sizes) <= 2
