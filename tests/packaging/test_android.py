"""What can be known of the APK without building it."""

import os
import re
import sys
from configparser import ConfigParser

import pytest
from defusedxml import ElementTree

from companion.engine.text.catalogues import catalogue_paths
from tests.firmware_bridge.wire import Cable
from tests.packaging.device import (
    ANDROID,
    LOCKED,
    ROOT,
    leave_a_game_open,
    needed_by,
    run,
    running,
    wheels,
)

RECIPES = {
    "kivy": "kivy",
    "numpy": "numpy",
    "opencv-python-headless": "opencv",
    "pillow": "pillow",
    "cryptography": "cryptography",
}
NOT_ON_ANDROID = {"pyserial", "python-calamine", "rich", "typer"}
COMPILED_ONLY_FOR_SPEED = {"markupsafe"}
ONLY_ON_ANDROID = {"python3", "android", "libwebp", "pyjnius", "usb4a", "usbserial4a"}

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
def spec():
    parser = ConfigParser()
    parser.read(ANDROID / "buildozer.spec")
    return parser["app"]


@pytest.fixture
def staged(tmp_path, spec):
    run(ANDROID / "stage", tmp_path / "work")
    return tmp_path / "work" / spec["source.dir"]


def test_the_requirements_are_those_of_the_project_and_each_is_a_recipe_or_pure_python(spec):
    (project,) = (entry for entry in LOCKED if entry["name"] == "tableside")
    direct = {need["name"] for need in project["dependencies"]} - NOT_ON_ANDROID
    needed = needed_by("certifi", *direct - RECIPES.keys())
    pure = [entry for entry in needed if entry["name"] not in RECIPES]
    pins = {f"{entry['name'].replace('-', '_')}=={entry['version']}" for entry in pure}
    listed = {each.strip() for each in spec["requirements"].split(",")}
    ours = {each for each in listed if each.partition("==")[0] not in ONLY_ON_ANDROID}
    assert ours == pins | set(RECIPES.values())
    for entry in pure:
        is_pure = any(wheel.endswith("-none-any.whl") for wheel in wheels(entry))
        assert is_pure or entry["name"] in COMPILED_ONLY_FOR_SPEED, entry["name"]


def test_pillow_is_built_to_read_the_packs_webp_pictures(spec):
    assert "libwebp" in re.split(r"[\s,]+", spec["requirements"])


def test_the_apk_has_every_pack_the_russian_and_the_projects_version(staged, spec):
    data = [*(ROOT / "config").rglob("*"), *catalogue_paths("ru").values()]
    assert [path for path in data if not (staged / path.relative_to(ROOT)).exists()] == []
    assert not [key for key in spec if key.startswith(("source.include", "source.exclude"))]
    (project,) = (entry for entry in LOCKED if entry["name"] == "tableside")
    text = (staged.parent / spec["version.filename"]).read_text()
    assert re.search(spec["version.regex"], text)[1] == project["version"]


def test_the_apk_has_the_weights_that_read_dice(staged):
    weights = [it.relative_to(ROOT) for it in (ROOT / "vision/dice").rglob("*.onnx")]
    assert weights
    assert [it for it in weights if (staged / it).read_bytes() != (ROOT / it).read_bytes()] == []


def test_the_manifest_asks_to_see_speech_engines(staged, spec):
    queries = ElementTree.parse(staged.parent / spec["android.extra_manifest_xml"]).getroot()
    actions = [name for action in queries.findall("intent/action") for _, name in action.items()]
    assert (queries.tag, actions) == ("queries", ["android.intent.action.TTS_SERVICE"])


def test_nothing_in_the_apk_imports_what_it_lacks(staged):
    modules = r"rich|typer|serial|python_calamine|companion\.cli"
    lacking = re.compile(rf"^\s*(from|import) ({modules})\b", re.MULTILINE)
    importers = {path.name for path in staged.rglob("*.py") if lacking.search(path.read_text())}
    assert importers == {"ports.py", "other_workbooks.py"}  # each has its own way for Android


def test_android_keeps_its_own_touches_and_gets_no_mouse_to_double_them(tmp_path):
    android = os.environ | {"ANDROID_ARGUMENT": str(tmp_path), "ANDROID_APP_PATH": str(tmp_path)}
    probe = "from companion.ui import Config; print(Config.options('input'))"
    assert "['androidtouch']" in run(sys.executable, "-c", probe, env=android, cwd=ROOT)


@pytest.mark.slow
def test_the_entry_point_resumes_a_game_from_the_apps_own_storage(opengl, staged, tmp_path):
    """With -OO, as python-for-android runs it. Only an open game greets the board."""
    for module in ("android", "jnius"):
        (staged / f"{module}.py").write_text(ACTIVITY.format(storage=tmp_path))
    with Cable(tmp_path / "port") as cable:
        leave_a_game_open(tmp_path / "files/tableside", boards=(cable.source,), language="ru")
        with running(sys.executable, "-OO", "main.py", cwd=staged):
            cable.wait_for_sync()
