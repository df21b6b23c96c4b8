import json
import re
import subprocess
import sys

import pytest

from companion.cli.export import export
from companion.engine.errors import UserError
from companion.games.squad.rules.commands import Award


@pytest.fixture
def save(sit_down):
    table = sit_down()
    table.do(Award(5))
    table.close()
    return table.path


def test_export_prints_json_lines_without_kivy_and_leaves_the_save_as_it_was(save):
    before = save.read_bytes()
    command = [sys.executable, "-X", "importtime", "-m", "companion", "export", save]
    done = subprocess.run([*command, "--lang", "ru"], capture_output=True, check=True)
    assert "получает 5 игровых очков" in json.loads(done.stdout.splitlines()[-1])["sentences"][0]
    assert b"companion.workshop.reports.log" in done.stderr
    assert not re.search(rb"\bkivy\b", done.stderr)
    assert save.read_bytes() == before


@pytest.mark.parametrize(
    ("name", "form", "start"),
    [("a.HTML", None, "<!doctype"), ("a.csv", None, "\ufeffStep,"), ("a.csv", "jsonl", "{")],
)
def test_the_files_ending_gives_the_format_unless_one_is_named(save, capsys, name, form, start):
    export(save, form, out := save.with_name(name), as_json=True)
    assert out.read_text("utf-8").startswith(start)
    assert json.loads(capsys.readouterr().out)["file"] == str(out)


@pytest.mark.parametrize(
    ("form", "name", "cause"),
    [
        ("pdf", None, "no format 'pdf'"),
        ("csv", None, "add --out"),
        (None, "a.txt", "add --format"),
        ("csv", "game.save", "never overwritten"),
        ("csv", ".", "name a file"),
        (None, "missing/a.csv", "Cannot use"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(save, form, name, cause):
    before = save.read_bytes()
    with pytest.raises(UserError, match=cause):
        export(save, form, name and save.parent / name, as_json=True)
    assert (list(save.parent.iterdir()), save.read_bytes()) == ([save], before)
