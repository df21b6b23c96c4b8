"""What can be known of the APK without building it."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest
import serial
from defusedxml import ElementTree

from companion.engine.text.catalogues import catalogue_paths
from companion.web.networks import networks
from tests.firmware_bridge.wire import Cable
from tests.packaging import apk
from tests.packaging.apk import ONLY_ON_ANDROID, RECIPES, REQUIREMENTS, SPEC
from tests.packaging.device import LOCKED, ROOT, leave_a_game_open, needed_by, run, running, wheels
from tests.workshop.printing.printed import needs_poppler, text_of

NOT_ON_ANDROID = {"pyserial", "python-calamine", "rich", "typer"}
COMPILED_ONLY_FOR_SPEED = {"markupsafe"}
IMPORT = re.compile(r"^ *(?:from|import) ([\w.]+)(?: import |(?: as \w+)?(?:$|  #))", re.MULTILINE)
ANDROID = "{http://schemas.android.com/apk/res/android}"

ACTIVITY = """
from types import SimpleNamespace as Java

def folder(name):
    return lambda *_: Java(getAbsolutePath=lambda: f"{storage}/{{name}}")

mActivity = Java(
    getFilesDir=folder("files"), getCacheDir=folder("cache"), getExternalFilesDir=folder("shared")
)

def autoclass(_):
    return Java(getDefault=lambda: Java(getLanguage=lambda: "ru"))
"""


@pytest.fixture(scope="module")
def staged(tmp_path_factory):
    return apk.stage(tmp_path_factory.mktemp("work"))


@pytest.fixture(scope="module")
def manifest(staged):
    ours = (staged.parent / SPEC["android.extra_manifest_xml"]).read_text()
    return ElementTree.fromstring(f'<manifest xmlns:android="{ANDROID[1:-1]}">{ours}</manifest>')


def is_binary(file):
    with file.open("rb") as opened:
        return opened.read(4) == b"\x7fELF"


def test_the_requirements_are_those_of_the_project_and_each_is_a_recipe_or_pure_python():
    (project,) = (entry for entry in LOCKED if entry["name"] == "tableside")
    direct = {need["name"] for need in project["dependencies"]} - NOT_ON_ANDROID
    needed = needed_by("certifi", *direct - RECIPES.keys())
    pure = [entry for entry in needed if entry["name"] not in RECIPES]
    pins = {f"{entry['name'].replace('-', '_')}=={entry['version']}" for entry in pure}
    ours = {each for each in REQUIREMENTS if each.partition("==")[0] not in ONLY_ON_ANDROID}
    assert ours == pins | set(RECIPES.values())
    for entry in pure:
        is_pure = any(wheel.endswith("-none-any.whl") for wheel in wheels(entry))
        assert is_pure or entry["name"] in COMPILED_ONLY_FOR_SPEED, entry["name"]


def test_pillow_is_built_to_read_the_packs_webp_pictures():
    assert "libwebp" in REQUIREMENTS


def test_the_apk_has_every_pack_the_russian_and_the_projects_version(staged):
    data = [*(ROOT / "config").rglob("*"), *catalogue_paths("ru").values()]
    assert [path for path in data if not (staged / path.relative_to(ROOT)).exists()] == []
    assert not [key for key in SPEC if key.startswith(("source.include", "source.exclude"))]
    (project,) = (entry for entry in LOCKED if entry["name"] == "tableside")
    text = (staged.parent / SPEC["version.filename"]).read_text()
    assert re.search(SPEC["version.regex"], text)[1] == project["version"]


def test_the_apk_has_the_weights_that_read_dice(staged):
    weights = [it.relative_to(ROOT) for it in (ROOT / "vision/dice").rglob("*.onnx")]
    assert weights
    assert [it for it in weights if (staged / it).read_bytes() != (ROOT / it).read_bytes()] == []


def test_no_file_is_hidden_since_buildozer_drops_those(staged):
    assert list(staged.rglob(".*")) == []


def test_buildozer_finds_the_pictures_the_list_of_what_to_leave_out_and_our_recipe(staged):
    for picture in ("icon.filename", "presplash.filename"):
        assert (staged.parent / SPEC[picture]).read_bytes().startswith(b"\x89PNG")
    assert (staged.parent / SPEC["android.blacklist_src"]).is_file()
    assert (staged.parent / SPEC["p4a.local_recipes"] / "ifaddr/__init__.py").is_file()


def test_this_computers_binaries_are_left_out_and_their_python_twins_stay():
    files = dict(apk.installed(*apk.PURE))
    binaries = [path for path, file in files.items() if is_binary(file)]
    assert binaries
    assert [path for path in binaries if not apk.is_left_out(path)] == []
    assert [path for path in files if path.endswith(".py") and apk.is_left_out(path)] == []


def test_the_binaries_that_the_recipes_build_stay():
    built = [path for path, _ in apk.installed(*apk.COMPILED) if path.endswith(".so")]
    assert "_cffi_backend.so" in built
    only_there = ["cv2.so", "jnius/jnius.so", "android/_android.so"]
    assert [path for path in built + only_there if apk.is_left_out(path)] == []


def test_the_manifest_asks_to_see_speech_engines(manifest):
    actions = [it.get(f"{ANDROID}name") for it in manifest.findall("queries/intent/action")]
    assert actions == ["android.intent.action.TTS_SERVICE"]


def test_the_app_may_ask_for_a_camera_and_installs_without_one(manifest):
    assert "CAMERA" in SPEC["android.permissions"].split(", ")
    assert SPEC.getint("android.ndk_api") >= 24
    is_required = {
        it.get(f"{ANDROID}name"): it.get(f"{ANDROID}required")
        for it in manifest.findall("uses-feature")
    }
    implied = ["android.hardware.camera", "android.hardware.camera.autofocus"]
    assert is_required == dict.fromkeys(implied, "false")


def test_nothing_in_the_apk_imports_what_it_lacks(staged):
    libraries = {re.split(r"[/.]", path)[0] for path, _ in apk.installed(*apk.PURE, *RECIPES)}
    present = {*libraries, *sys.stdlib_module_names, *ONLY_ON_ANDROID, "jnius"}
    present -= {*apk.NOT_IN_ITS_PYTHON, "multiprocessing"}

    def is_there(module):
        ours = staged.joinpath(*module.split("."))
        return module.split(".")[0] in present or ours.is_dir() or ours.with_suffix(".py").exists()

    lacking = {
        (path.name, module.split(".")[0])
        for path in staged.rglob("*.py")
        for module in IMPORT.findall(path.read_text("utf-8"))
        if not is_there(module)
    }
    assert lacking == {
        ("ports.py", "serial"),  # which has its own way for Android
        ("other_workbooks.py", "python_calamine"),  # which says to save as xlsx
        ("broker.py", "iotcore"),  # which only the command uses
    }


def test_android_keeps_its_own_touches_and_gets_no_mouse_to_double_them(tmp_path):
    android = os.environ | {"ANDROID_ARGUMENT": str(tmp_path), "ANDROID_APP_PATH": str(tmp_path)}
    probe = "from companion.ui import Config; print(Config.options('input'))"
    assert "['androidtouch']" in run(sys.executable, "-c", probe, env=android, cwd=ROOT)


@pytest.fixture(scope="module")
def laid_out(tmp_path_factory):
    return apk.lay_out(tmp_path_factory.mktemp("apk"))


@pytest.mark.slow
@needs_poppler
def test_the_apks_files_are_enough_to_print_import_serve_and_read_dice(laid_out, tmp_path):
    rows = [["название", "текст"], ["Засада", "Отряд теряет ход и прячется в подвале"]]
    (tmp_path / "cards.csv").write_text("\n".join(map(";".join, rows)), "cp1251")
    shutil.copy(ROOT / "tests/engine/packs/weapons.xls", tmp_path / "cards.xls")
    shutil.copy(ROOT / "tests/packaging/in_the_apk.py", laid_out)
    given = tmp_path, json.dumps({"cards": rows})

    done = json.loads(run(*apk.python_running("in_the_apk"), *given, cwd=laid_out))

    assert {"board.pdf", "tokens.pdf", "rules.pdf"} <= set(done["kit"])
    assert "Война Киборгов" in text_of(tmp_path / "rules.pdf")
    assert done["sheets"]["csv"] == done["sheets"]["xlsx"] == rows
    assert "cards.xls как xlsx" in done["sheets"]["xls"]
    assert done["page"] == 200
    assert re.search("<button.*[а-я]", done["drawing"], re.DOTALL)
    assert done["networks"] == [list(network) for network in networks()]
    assert (done["faces"], done["balance"]) == ([5], "balance.html")


@pytest.mark.slow
def test_the_entry_point_resumes_a_game_from_the_apps_own_storage(opengl, laid_out, tmp_path):
    """Only an open game greets the board, whose port needs this computer's pyserial."""
    (laid_out / "serial").symlink_to(Path(serial.__file__).parent)
    for module in ("android", "jnius"):
        (laid_out / f"{module}.py").write_text(ACTIVITY.format(storage=tmp_path))
    with Cable(tmp_path / "port") as cable:
        leave_a_game_open(tmp_path / "files/tableside", boards=(cable.source,), language="ru")
        with running(*apk.python_running("main"), cwd=laid_out):
            cable.wait_for_sync()
