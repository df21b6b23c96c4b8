"""`run.py`, and whether the lock has a wheel of everything for each computer that it serves."""

import os
import shutil
import subprocess
import sys

import pytest
from packaging.markers import Marker
from packaging.specifiers import SpecifierSet
from packaging.utils import parse_wheel_filename

import run as launcher
from packaging import tags
from tests.packaging.device import LOCKED, ROOT, run, script, wheels
from tests.systems import SHELL


def glibc_to(newest, machine):
    return [f"manylinux_2_{minor}_{machine}" for minor in range(5, newest + 1)]


COMPUTERS = {
    "macOS 13": ("Darwin", "darwin", "arm64", list(tags.mac_platforms((13, 0), "arm64"))),
    "Intel Mac": ("Darwin", "darwin", "x86_64", list(tags.mac_platforms((13, 0), "x86_64"))),
    "Windows": ("Windows", "win32", "AMD64", ["win_amd64"]),
    "Windows on ARM": ("Windows", "win32", "ARM64", ["win_amd64"]),
    "Ubuntu 22.04": ("Linux", "linux", "x86_64", glibc_to(35, "x86_64")),
    "Pi": ("Linux", "linux", "aarch64", glibc_to(36, "aarch64")),
}


def installed_on(environment):
    (project,) = (entry for entry in LOCKED if entry["name"] == "tableside")
    waiting, found = [*project["dependencies"], *project["optional-dependencies"]["broker"]], {}
    for need in waiting:
        is_needed = "marker" not in need or Marker(need["marker"]).evaluate(environment)
        if is_needed and need["name"] not in found:
            versions = (entry for entry in LOCKED if entry["name"] == need["name"])
            (entry,) = (it for it in versions if need.get("version") in (None, it["version"]))
            found[need["name"]] = entry
            waiting += entry.get("dependencies", [])
    return found


@pytest.mark.parametrize("computer", COMPUTERS)
def test_nothing_is_compiled_on_any_python_that_may_be_chosen(computer):
    system, platform, machine, platforms = COMPUTERS[computer]
    wanted = launcher.python_wanted(system, machine)
    allowed = SpecifierSet(wanted.removeprefix("cpython").lstrip("-").partition("-")[0])
    minors = [minor for minor in range(6, 20) if f"3.{minor}" in allowed]
    assert minors[:3] == [11, 12, 13]
    for minor in minors:
        usable = {
            *tags.cpython_tags((3, minor), [f"cp3{minor}"], platforms),
            *tags.compatible_tags((3, minor), f"cp3{minor}", platforms),
        }
        environment = {
            "sys_platform": platform,
            "platform_machine": machine,
            "python_full_version": f"3.{minor}.1",
        }
        needed = installed_on(environment)
        lacking = [
            name
            for name, entry in needed.items()
            if not any(usable & parse_wheel_filename(wheel)[3] for wheel in wheels(entry))
        ]
        assert ({"kivy", "opencv-python-headless"} <= needed.keys(), lacking) == (True, []), minor


def test_the_lock_names_only_the_public_index():
    assert {entry["source"].get("registry") for entry in LOCKED} == {
        "https://pypi.org/simple",
        None,
    }
    hosts = {wheel["url"].split("/")[2] for entry in LOCKED for wheel in entry.get("wheels", [])}
    assert hosts == {"files.pythonhosted.org"}


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """The real uv would need the network. This one notes what it is asked."""
    SHELL.require()
    for name in ("run.py", "pyproject.toml", "uv.lock"):
        shutil.copy(ROOT / name, tmp_path)
    script(tmp_path / "bin/python", 'echo "$@"')
    build = 'mkdir -p "$UV_PROJECT_ENVIRONMENT" && cp -R bin "$UV_PROJECT_ENVIRONMENT"'
    script(tmp_path / "bin/uv", f'echo "$@" >>asked; {build}')
    monkeypatch.setenv("PATH", f"{tmp_path}/bin:{os.environ['PATH']}")
    return tmp_path


def test_test_tools_are_installed_only_for_tests_and_nothing_is_installed_twice(checkout):
    for words in (["demo"], ["doctor"], ["test", "-q"], ["demo"], ["test"]):
        said = run(sys.executable, checkout / "run.py", *words)
        assert ("-m pytest" if words[0] == "test" else f"-m companion {words[0]}") in said
    to_play, to_test = (line.split() for line in (checkout / "asked").read_text().splitlines())
    assert ("--no-dev" in to_play, "--no-dev" in to_test) == (True, False)
    assert "--python=cpython>=3.11,<3.15" in to_play


def test_an_installation_that_fails_says_what_is_needed_and_is_tried_again(checkout):
    script(checkout / "bin/uv", "exit 2")
    for _ in range(2):
        done = subprocess.run([sys.executable, checkout / "run.py"], capture_output=True, text=True)
        assert (done.returncode, "install Python 3.13" in done.stderr) == (1, True)
