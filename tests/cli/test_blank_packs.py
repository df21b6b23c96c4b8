"""`pack new --blank`, through the real command."""

import json
import subprocess
import sys

import pytest

from companion.engine.plugins import game_names


def run(*words, typed=""):
    command = [sys.executable, "-m", "companion", *map(str, words)]
    return subprocess.run(
        command, input=typed, capture_output=True, encoding="utf-8", check=True
    ).stdout


@pytest.mark.slow
@pytest.mark.parametrize("game", game_names())
def test_a_blank_pack_has_no_faults_and_can_be_played_and_printed(game, tmp_path):
    run("pack", "new", game, pack := tmp_path / "pack", "--blank")
    assert "The pack has no faults." in run("pack", "check", pack)
    status = '{"do": "status"}\n'
    played = run("play", tmp_path / "save", "--new", pack, "--auto", "--json", typed=status)
    assert json.loads(played.splitlines()[-1])["ok"]
    run("print", pack, "--out", tmp_path / "kit")
    assert "Our game" in subprocess.check_output(
        ["pdftotext", tmp_path / "kit/rules.pdf", "-"], encoding="utf-8"
    )
