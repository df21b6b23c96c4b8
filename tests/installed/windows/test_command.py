"""companion.exe, in what Windows does otherwise."""

import json
import os
import shutil
import signal

import pytest

from tests.installed.windows.wine import eventually, outcome

NEW = "партия 1.save", "--new", "squad", "--players", "2", "--auto"


def test_arguments_and_pipes_keep_every_letter(pc):
    name = 'Ё "Å" 猫 %OS% $$\\'
    playing = pc.start("companion.exe", "play", *NEW, "--name", name, "--json")
    renaming = {"do": "set-name", "player": 1, "name": "Жук ñ 犬"}
    status, said, errors = outcome(playing, json.dumps(renaming, ensure_ascii=False).encode())
    assert (status, errors) == (0, "")
    (renamed,) = json.loads(said)["events"]
    assert (renamed["old_name"], renamed["name"]) == (name, "Жук ñ 犬")


def test_a_wildcard_is_filled_in(pc):
    (pc.folder / "мой набор.zip").write_text("no zip")
    assert "мой набор.zip" in outcome(pc.start("companion.exe", "pack", "check", "*.zip"))[2]


def test_bad_input_gives_status_2_and_a_sentence(pc):
    status, said, errors = outcome(pc.start("companion.exe", "pack", "check", "нет такого"))
    assert (status, said) == (2, "")
    assert "нет такого" in errors


def test_ctrl_c_ends_a_server_quietly(pc):
    host = pc.start("companion.exe", "serve", *NEW, "--port", "0", "--json")
    assert "seats" in json.loads(host.stdout.readline())
    host.stdin.write(b'{"do": "status"}\n')
    host.stdin.flush()
    assert json.loads(host.stdout.readline())["ok"]
    host.send_signal(signal.SIGINT)  # which Wine passes on as Ctrl+C
    assert (host.wait(30), host.stderr.read()) == (0, b"")


def test_a_kill_takes_the_workers_along(pc):
    simulation = pc.start("companion.exe", "simulate", "cyborg", "--games", "1000")
    eventually(lambda: len(pc.workers()) == os.cpu_count())
    simulation.kill()
    eventually(lambda: not pc.workers())


def test_another_python_on_the_pc_disturbs_neither_it_nor_its_children(pc):
    for trap in ("json.py", "sitecustomize.py", "Python311/site-packages/usercustomize.py"):
        (pc.folder / trap).parent.mkdir(parents=True, exist_ok=True)
        (pc.folder / trap).write_text("import os; os._exit(9)")
    (other_sdl := pc.folder / "share/sdl2/bin").mkdir(parents=True)
    shutil.copy(pc.unpacked / "runtime/zlib.dll", other_sdl / "SDL2.dll")
    here = dict.fromkeys(("PYTHONHOME", "PYTHONPATH", "PYTHONUSERBASE"), f"Z:{pc.folder}")
    doctor = pc.start("companion.exe", "doctor", "--json", PYTHONIOENCODING="no-such", **here)
    status, said, errors = outcome(doctor)
    assert (status, errors) == (0, "")
    assert "Mesa" in said, "Its child did not open a window."


@pytest.mark.parametrize(
    ("folder", "advice"), [("one", "Extract All"), ("long" * 40, "too long")], ids=["alone", "deep"]
)
def test_in_a_place_where_it_cannot_run_it_says_why(pc, folder, advice):
    (pc.folder / folder).mkdir()
    copy = shutil.copy(pc.unpacked / "companion.exe", pc.folder / folder)
    status, _, errors = outcome(pc.start(copy))
    assert (status, advice in errors, "архив" in errors) == (1, True, True)
