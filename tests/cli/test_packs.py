import json
import re
import shlex
from pathlib import Path

import pytest

from companion.engine.packs.storage import read_pack_files, write_new_folder
from tests.cli.terminal import companion
from tests.file_faults import heed_permissions, read_only
from tests.games.squad.fixtures import PACK_FILES

pytestmark = pytest.mark.slow

DOCS = Path(__file__).parents[2] / "docs"


@pytest.fixture
def folder(tmp_path):
    write_new_folder(tmp_path / "pack", PACK_FILES)
    return tmp_path / "pack"


def lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_import_prints_each_card_as_it_was_understood_in_order(folder, tmp_path):
    saved = "Текст;№;Действует;Название\n+1 опыт;2;На открывшего;Премия\nТихо.;1,0;на всех;Туман\n"
    (tmp_path / "a.csv").write_bytes(saved.encode("cp1251"))
    done = companion("pack", "import", folder, "events", tmp_path / "a.csv", "--json")
    assert lines(done) == [
        {"number": 1, "title": "Туман", "text": "Тихо.", "target": "everyone"},
        {"number": 2, "title": "Премия", "text": "+1 опыт", "target": "opener"},
    ]
    checked = companion("pack", "check", folder, "--json")
    assert (checked.returncode, {line["fault"] for line in lines(checked)}) == (0, {False})
    assert "has 2 cards" in lines(checked)[0]["text"]


def test_import_says_which_encoding_it_guessed_and_takes_another(folder, tmp_path):
    def imported(title, saved_as, *flags):
        (path := tmp_path / "a.csv").write_text(f"number,title,target\n1,{title},opener", saved_as)
        done = companion("pack", "import", folder, "events", path, "--json", *flags)
        return lines(done)[0]["title"], done.stderr.decode()

    title, said = imported("Туман", "cp1251")
    assert (title, "a.csv was read in the encoding 'cp1251'" in said) == ("Туман", True)
    assert imported("Туман", "utf-16") == ("Туман", "")
    assert imported("Café", "mac_roman", "--encoding", "mac-roman") == ("Café", "")


def test_a_refused_file_gets_one_sentence_and_changes_nothing(folder, tmp_path):
    (tmp_path / "a.csv").write_text("number,title,target\n1,Fog,evryone\n1,Rain,everyone\n")
    done = companion("pack", "import", folder, "events", tmp_path / "a.csv", "--json")
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1)
    assert b"a.csv, row 3" in done.stderr
    at_the_top = {name.partition("/")[0] for name in PACK_FILES}
    assert {path.name for path in folder.iterdir()} == {*at_the_top, ".history"}
    assert read_pack_files(folder) == PACK_FILES


def test_check_speaks_russian_and_fails_on_a_fault(folder):
    (folder / "heroes.csv").write_bytes(PACK_FILES["heroes.csv"].replace(b"shotgun", b"shotgn"))
    done = companion("pack", "check", folder, "--lang", "ru")
    assert done.returncode == 2
    assert re.search("heroes.csv, строка 3: .*«shotgn».*«shotgun»", done.stdout.decode())


@pytest.mark.parametrize("page", ["your-own-game.md", "your-own-game.ru.md"])
def test_the_designers_page_leads_from_a_spreadsheet_to_a_printed_playable_game(page, tmp_path):
    text = (DOCS / page).read_text("utf-8")
    (sheet,) = re.findall(r"```csv\n(.*?)```", text, re.DOTALL)
    (tmp_path / "cards.csv").write_text(sheet, "utf-8")
    commands = re.findall(r"^python3 run\.py (.+)$", text, re.MULTILINE)
    assert len(commands) >= 8
    said = ""
    for command in commands:
        typed = [b"shift-clock 24"] if command.startswith("play") else []
        done = companion(*shlex.split(command, comments=True), lines=typed, cwd=tmp_path)
        assert (done.returncode, done.stderr) == (0, b""), command
        said = done.stdout.decode() if typed else said
    titles = [re.split("[,;]", line)[1] for line in sheet.splitlines()[1:]]
    assert any(title in said for title in titles)
    assert {"board.pdf", "tokens.pdf"} < {path.name for path in (tmp_path / "kit").iterdir()}


def test_the_manuals_house_rules_are_imported(folder, tmp_path):
    (sheet,) = re.findall(r"(?s)```csv\n(.*?)```", (DOCS / "house-rules.md").read_text("utf-8"))
    (file := tmp_path / "rules.csv").write_text(sheet, "utf-8")
    rows = lines(companion("pack", "import", folder, "house_rules", file, "--json"))
    assert [row["name"] for row in rows] == ["Night raid", "Налёт"]
    assert companion("pack", "check", folder).returncode == 0


def test_an_import_is_listed_in_the_history_and_can_be_taken_back(folder, tmp_path):
    (tmp_path / "fog.csv").write_text("number,title,target\n1,Fog,everyone\n")
    assert companion("pack", "import", folder, "events", tmp_path / "fog.csv").returncode == 0
    (restored,) = lines(companion("pack", "restore", folder, 1, "--json"))
    assert read_pack_files(folder) == PACK_FILES
    listed = lines(companion("pack", "history", folder, "--json"))
    assert [(each["version"], each["what"]) for each in listed] == [
        (1, "the pack as it was made"),
        (2, "import fog.csv"),
        (3, "restore version 1"),
    ]
    assert restored == listed[-1]
    assert re.fullmatch(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d", restored["when"])
    refused = companion("pack", "restore", folder, 4)
    assert (refused.returncode, b"no version 4; its last is 3" in refused.stderr) == (2, True)


def test_the_history_of_a_read_only_pack_can_be_listed(folder):
    (folder / ".history" / "lock").chmod(0o444)
    with read_only(folder, folder / ".history"):
        done = companion("pack", "history", folder, "--json", preexec_fn=heed_permissions)
    assert [line["what"] for line in lines(done)] == ["the pack as it was made"]


def test_a_dry_run_says_what_would_change_and_changes_nothing(folder, tmp_path):
    (path := tmp_path / "a.csv").write_text("Card,Target\nHail,opener\nCurfew,opener\n")
    done = companion("pack", "import", folder, "events", path, "--merge", "--dry-run", "--json")
    assert lines(done) == [
        {"list": "events", "added": ["Hail"], "changed": ["Curfew"], "removed": []}
    ]
    assert read_pack_files(folder) == PACK_FILES
