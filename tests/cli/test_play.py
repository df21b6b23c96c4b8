import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import cv2
import pytest

import vision
from companion.cli.play.requests import command_keys, from_words
from companion.engine import games
from companion.engine.packs.files import built_in
from companion.engine.plugins import game_names
from companion.session.demo.drawn_table import DrawnTable
from tests.cli.terminal import NEW, QUIET, companion, play, start_playing
from tests.systems import CAMERAS

STATUS, END_TURN = {"do": "status"}, {"do": "end-turn"}


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """Away from the save, whose folder must hold nothing else."""
    monkeypatch.setenv("TABLESIDE_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.save"


def test_the_contracts_commands_give_the_contracts_status(save):
    lines = [{"do": "shift-clock", "hours": 23}, END_TURN, {"do": "summon-trader"}]
    lines += [{"do": "award", "points": 5}, {"do": "hand-in"}, {"do": "undo"}, STATUS]
    *_, last = play(save, *QUIET, "--auto", lines=lines)
    assert len(last["status"].pop("daily_events")) == 1
    assert last == {
        "ok": True,
        "status": {
            "day": 2,
            "hour": 0,
            "player": 2,
            "trader": {"hours_left": 24},
            "experience": {"carried": 5, "banked": 0},
        },
    }
    (redone,) = play(save, "--auto", lines=[{"do": "redo"}])
    assert redone["status"]["experience"] == {"carried": 0, "banked": 5}
    assert [path.name for path in save.parent.iterdir()] == ["game.save"]


def test_without_auto_a_reply_carries_the_question(save):
    answer = {"do": "answer"}
    lines = [
        END_TURN,
        answer,
        {"do": "award", "points": 5},
        {"do": "hand-in"},
        answer | {"value": "no"},
    ]
    too_soon, ready, _, asked, refused = play(save, *NEW, lines=lines)
    assert (too_soon["ok"], too_soon["question"]["options"]) == (False, ["ready-made", "custom"])
    assert "question" not in ready
    assert asked["question"]["text"] == "Is a hero at headquarters?"
    assert refused == {"ok": False, "rule": "K16", "reason": "No hero is at headquarters."}


def test_auto_answers_a_question_that_a_save_was_left_with(save):
    play(save, *NEW)
    assert play(save, "--auto", lines=[END_TURN])[0]["status"]["hour"] == 1


MALFORMED = [
    (b"end turn", "not valid JSON"),
    (b"", "not valid JSON"),
    (b"[" * 5000, "not valid JSON"),
    (b"\xff\xfe", "not UTF-8"),
    (b"x" * 100_000, "8192 bytes at most"),
    ([], 'needs a "do" key'),
    ({"do": ["undo"]}, 'needs a "do" key'),
    ({"do": "dance"}, "no command 'dance'"),
    ({"do": "award"}, "needs 'points'"),
    ({"do": "award", "points": "5"}, "whole number"),
    ({"do": "award", "points": 2.5}, "whole number"),
    ({"do": "award", "points": True}, "whole number"),
    ({"do": "award", "points": 10**30}, "from 1 to 1000000"),
    ({"do": "award", "points": 1, "reason": {}}, "must be one of"),
    ({"do": "end-turn", "hours": 2}, "takes no 'hours'"),
    ({"do": "undo", "": 2}, "takes no ''"),
    ({"do": "end-turn", "anyway": "yes"}, "true or false"),
    ({"do": "answer", "value": [1]}, "whole number or a name"),
]


def test_a_malformed_command_gets_one_sentence_and_changes_nothing(save):
    (before,) = play(save, *NEW, "--auto", lines=[STATUS])
    content = save.read_bytes()
    *replies, after = play(save, "--auto", lines=[*(line for line, _ in MALFORMED), STATUS])
    for reply, (_, cause) in zip(replies, MALFORMED, strict=True):
        assert (reply["ok"], reply["rule"]) == (False, None)
        assert cause in reply["reason"]
    assert (after, save.read_bytes()) == (before, content)


def refusal(*arguments, cwd):
    before = {path: path.read_bytes() for path in cwd.iterdir()}
    done = companion("play", *arguments, "--json", lines=[END_TURN], cwd=cwd)
    assert (done.returncode, done.stdout) == (2, b"")
    assert {path: path.read_bytes() for path in cwd.iterdir()} == before
    (sentence,) = done.stderr.decode().splitlines()
    return sentence


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        pytest.param(
            ["new.save", *NEW, "--sensor", "camera:97"], "There is no camera:97", marks=CAMERAS.mark
        ),
        (["new.save", *NEW, "--sensor", "notes.txt"], "notes.txt is not a picture or a film"),
        (["new.save", *NEW, "--layout", "notes.txt"], "layout notes.txt is not valid JSON"),
        (["new.save", "--new", "chess"], "no game 'chess'"),
        (["new.save", "--new", "."], "has no pack.toml"),
        (["new.save", *NEW, "--option", "lives"], "KEY=VALUE"),
        (["new.save", "--new", "squad", "--players", "many"], "--players"),
        (["new.save", *NEW, "--bot", "2"], "A bot needs the map"),
        (["new.save", "--new", "squad", "--bot", "7"], "seat must be from 1 to 2"),
        (["new.save"], "no save at new.save"),
        (["nowhere/new.save", *NEW], "no folder nowhere"),
        (["notes.txt"], "notes.txt is not a Tableside save"),
        (["empty.save"], "empty.save is not a Tableside save"),
        (["other.db"], "other.db is not a Tableside save"),
        (["notes.txt", *NEW], "never overwrites"),
        (["notes.txt", "--players", "4"], "go with --new"),
    ],
)
def test_bad_input_gets_one_sentence_and_changes_nothing(tmp_path, arguments, cause):
    (tmp_path / "notes.txt").write_text("Buy milk.\n" * 50, "utf-8")
    (tmp_path / "empty.save").touch()
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE game (x)")
    assert cause in refusal(*arguments, cwd=tmp_path)


def test_a_save_that_another_process_has_open_is_refused(save):
    with start_playing(save, *NEW) as first:
        first.stdin.write(b'{"do": "status"}\n')
        first.stdout.readline()
        assert "open in another program" in refusal(save.name, cwd=save.parent)


@pytest.mark.slow
def test_a_film_of_the_clock_piece_is_played_before_the_first_command(save, tmp_path):
    layout = vision.load_layout(built_in("squad") / "dial.layout.json")
    table = DrawnTable(layout, {"clock": "hour-22"}, size=(640, 480))
    film = cv2.VideoWriter(str(tmp_path / "a.avi"), cv2.VideoWriter.fourcc(*"MJPG"), 15, (640, 480))
    for hours in ((23, 0, 1), (5,)):
        for hour in hours:
            table.move("clock", f"hour-{hour}")
        while table.busy:
            film.write(table.read().image)
        for _ in range(30):
            film.write(table.read().image)
    film.release()
    play(save, *QUIET, "--auto", lines=[{"do": "shift-clock", "hours": 22}])
    (reply,) = play(save, "--auto", "--sensor", tmp_path / "a.avi", lines=[STATUS])
    status = reply["status"]
    assert (status["day"], status["hour"], status["player"]) == (2, 1, 1)
    assert len(status["daily_events"]) == 1
    assert reply["notices"][0]["command"] == {"do": "move-clock", "hours": 4}


def test_a_camera_that_sees_no_board_says_so(save, tmp_path):
    layout = vision.load_layout(built_in("squad") / "dial.layout.json")
    cv2.imwrite(str(picture := tmp_path / "a.png"), DrawnTable(layout, {}).read().image)
    done = companion("play", save, *QUIET, "--sensor", picture, "--layout", "board", "--lang", "ru")
    assert done.stderr.decode() == "Поле не найдено: видно меток — 0 из 6.\n"


def test_one_person_plays_against_a_bot_and_one_undo_takes_back_its_whole_turn(save):
    flags = "--new", "squad", "--story", "betrayal", "--bot", "2", "--seed", "1", "--auto"
    lines = [{"do": "choices"}, {"do": "move", "figure": "katie", "to": "A1"}, END_TURN]
    offered, refused, turned, undone = play(save, *flags, lines=[*lines, {"do": "undo"}])
    assert {"do": "move", "figure": "katie", "to": "S14"} in offered["choices"]
    assert (refused["ok"], refused["rule"]) == (False, "K22")
    assert (turned["status"]["hour"], turned["status"]["player"]) == (2, 1)
    assert "moved" in [event["type"] for event in turned["events"]]
    assert undone["status"] == offered["status"]


def test_a_cell_can_be_typed_in_either_case(save):
    done = companion("play", save, "--new", "squad", "--auto", lines=[b"move katie c13"])
    assert "Katie goes to C13." in done.stdout.decode()


def test_a_terminal_that_has_only_ascii_still_plays(save):
    ascii_only = os.environ | {"PYTHONIOENCODING": "ascii"}
    done = companion("play", save, *NEW, "--auto", lines=[b"end-turn"], env=ascii_only)
    assert (done.returncode, b"[Day 1, 01:00 ? Player 2" in done.stdout) == (0, True)


def test_people_type_words_and_read_sentences(save):
    lines = [b"award 5", b"buy trader whisper mira", b"buy trader whisper mira anyway", b"undo 2"]
    done = companion("play", save, *NEW, "--auto", "--lang", "ru", "--name", "=1+1", lines=lines)
    said = done.stdout.decode()
    for sentence in (
        "=1+1 · при себе 5",
        "нет в городе. (K13)",
        "Мира получает предмет «Шёпот».",
        "Пишите так: undo",
    ):
        assert sentence in said


def test_people_are_shown_the_view_that_programs_get(save):
    view = play(save, *NEW, "--auto", lines=[{"do": "view"}])[-1]["view"]
    said = companion("play", save, lines=[b"view"]).stdout.decode()
    shown = {key: json.loads(value) for key, value in re.findall(r"(?m)^  (\w+): (.+)", said)}
    assert shown == view


def test_a_game_in_the_terminal_imports_neither_kivy_nor_opencv(save):
    command = [sys.executable, "-X", "importtime", "-m", "companion", "play", str(save), *NEW]
    imports = subprocess.run(
        command, input="", capture_output=True, encoding="utf-8", check=True
    ).stderr
    assert "companion.session.session" in imports
    assert not re.search(r"\b(kivy|cv2)\b", imports)


def test_the_manual_lists_every_command():
    manual = (Path(__file__).parents[2] / "docs" / "commands.md").read_text("utf-8")
    names = (name for game in game_names() for name in command_keys(games.game_named(game)))
    assert [name for name in names if f"`{name}`" not in manual] == []


def test_a_reminders_text_is_the_rest_of_the_line_as_it_was_typed():
    request = from_words("REMIND 3 6 The Convoy,  7 trucks anyway", games.game_named("squad"))
    assert request == {"do": "remind", "day": 3, "hour": 6, "text": "The Convoy,  7 trucks anyway"}


def test_a_program_enters_both_dice_of_a_shot_though_the_first_decides(tmp_path):
    shot = {"do": "shoot", "shooter": "katie", "weapon": "service-pistol", "target": "razor"}
    answers = [{"do": "answer", "value": value} for value in ("ready-made", "grey", 9, 7)]
    flags = ["--new", "squad", "--no-map", "--story", "full-force"]
    *_, last = play(tmp_path / "game.save", *flags, lines=[answers[0], shot, *answers[1:]])
    assert [(it["type"], it["roll"]) for it in last["events"]] == [("missed", 97)]
