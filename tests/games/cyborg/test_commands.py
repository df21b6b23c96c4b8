"""Cyborg War through the real commands."""

import json
import re

from tests.brokers import Peer
from tests.cli.terminal import companion, play
from tests.cli.test_boards import ask, running
from tests.games.cyborg.fixtures import built_in_pack

NEW = ["--new", "cyborg", "--players", "3", "--seed", "5"]
DEALT = [*NEW, "--option", "tracking=full", "--auto"]


def test_a_turn_is_a_roll_and_a_move_and_undo_takes_back_one_of_them(tmp_path):
    lines = [{"do": "roll", "face": 2}, {"do": "choices"}]
    rolled, offered = play(tmp_path / "a", *NEW, "--auto", lines=lines)
    assert (rolled["status"]["roll"], rolled["status"]["cells"]) == (2, 2)
    lines = [{"do": "move", "to": "base"}, offered["choices"][0], {"do": "undo"}]
    refused, moved, undone = play(tmp_path / "a", lines=lines)
    assert refused["rule"] == "C1"
    assert moved["status"]["player"] != undone["status"]["player"]
    assert undone["status"] == rolled["status"]


def test_a_hand_is_shown_only_to_a_view_that_names_its_seat(tmp_path):
    lines = [{"do": "view"}, {"do": "view", "player": 2}, {"do": "view", "player": 4}]
    public, own, nobodys = play(tmp_path / "a", *DEALT, lines=lines)
    assert [any(sheet["trunk"]) for sheet in public["view"]["sheets"]] == [False] * 3
    assert [any(sheet["trunk"]) for sheet in own["view"]["sheets"]] == [False, True, False]
    assert nobodys == {"ok": False, "rule": None, "reason": "That number must be from 1 to 3."}


def test_two_bots_beat_a_person_who_only_ends_turns(tmp_path):
    bots = ["--bot", 2, "--bot", 3]
    replies = play(tmp_path / "a", *NEW, *bots, "--auto", lines=[{"do": "end-turn"}] * 40)
    assert replies[-1]["reason"] == "The game is over."
    assert [each for each in replies if each["ok"]][-1]["status"]["winners"] in ([2], [3])


def test_no_reply_and_no_mqtt_message_names_a_card_that_is_still_hidden(tmp_path, broker):
    with (
        Peer(broker, "#") as spy,
        running("play", tmp_path / "a", *DEALT, "--json", "--sensor", broker.url()) as game,
    ):
        spy.next("tableside/kitchen/state")
        told = [json.dumps(ask(game, "end-turn")) for _ in range(3)]
        turns = 0
        while turns < 3:
            told.append(spy.heard.get(timeout=10).payload.decode())
            turns += "turn-began" in told[-1]
        hands = [ask(game, "view", player=n)["view"]["sheets"][n - 1] for n in (1, 2, 3)]
    hidden = {card for hand in hands for card in hand["backpack"] + hand["trunk"]}
    named = set(re.findall(r"[\w-]+", " ".join(told))) & set(built_in_pack().cards)
    assert len(hidden) > 10
    assert named
    assert not named & hidden


def test_the_plain_console_speaks_russian_and_keeps_hands_to_itself(tmp_path):
    done = companion("play", tmp_path / "a", *DEALT, "--lang", "ru", lines=[b"end-turn"])
    said = done.stdout.decode()
    assert "кладёт карту" in said or "сбрасывает карту" in said
    assert "получает" not in said


def test_simulate_gives_wins_by_seat():
    summary = json.loads(companion("simulate", "cyborg", "--games", 4, "--json").stdout)
    assert (list(summary["wins"]), sum(summary["wins"].values())) == (list("1234"), 4)


def test_neither_choices_nor_a_bots_seat_names_a_hidden_card(tmp_path):
    asks = [{"do": "choices"}, {"do": "choices", "player": 2}, {"do": "view", "player": 2}]
    lines = [{"do": "end-turn"}, *asks, {"do": "choices", "player": 1}]
    _, public, bots, seen, own = play(
        tmp_path / "a", *NEW, "--bot", 2, "--bot", 3, "--auto", lines=lines
    )
    hidden = {each.get("card") for each in own["choices"] if each not in public["choices"]}
    assert hidden
    assert {"do": "roll", "face": 0} in public["choices"]
    assert bots["choices"] == []
    assert set(seen["view"]["sheets"][1]["trunk"]) == {None}
    typed = companion("play", tmp_path / "a", lines=[b"choices", b"choices 2"]).stdout.decode()
    assert "  roll" in typed
    assert not hidden & set(typed.split())
