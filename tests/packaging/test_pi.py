import getpass
import os
import re
import subprocess
import sys

import pytest

from companion.storage.settings import data_folder
from tests.firmware_bridge.wire import Cable
from tests.packaging.device import (
    ANDROID,
    PI,
    ROOT,
    leave_a_game_open,
    needed_by,
    program,
    run,
    running,
    script,
    wheels,
)

USER = getpass.getuser()


@pytest.fixture
def root(tmp_path):
    return tmp_path / "root"


@pytest.fixture
def install(tmp_path, root):
    """The real uv would need the network. This one leaves the building to the checkout."""
    program("systemctl")
    script(tmp_path / "bin/companion", f'exec {sys.executable} -m companion "$@"')
    script(
        tmp_path / "bin/uv",
        f'install -D {tmp_path}/bin/companion "$UV_PROJECT_ENVIRONMENT/bin/companion"',
    )
    variables = os.environ | {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    return lambda *options: run(PI / "install", "--root", root, *options, env=variables)


def files(root):
    return sorted(str(path.relative_to(root)) for path in root.rglob("*") if not path.is_dir())


def test_installing_twice_is_installing_once_and_uninstalling_leaves_nothing(install, root):
    install("--user", "nobody")
    install("--user", USER)
    assert files(root) == [
        f"etc/systemd/system/multi-user.target.wants/tableside@{USER}.service",
        "etc/systemd/system/tableside-host@.service",
        "etc/systemd/system/tableside@.service",
        "opt/tableside/start",
        "opt/tableside/venv/bin/companion",
    ]
    install("--uninstall")
    install("--uninstall")
    assert files(root) == []


def test_one_way_starts_at_boot_and_an_update_keeps_it(install, root):
    def after(*options):
        install("--user", USER, *options)
        return files(root / "etc/systemd/system/multi-user.target.wants")

    assert after() == [f"tableside@{USER}.service"]
    assert after("--no-screen") == after() == [f"tableside-host@{USER}.service"]
    assert after("--screen") == [f"tableside@{USER}.service"]


@pytest.mark.parametrize(
    ("first", "then", "service"),
    [("connected", "disconnected", "tableside"), ("disconnected", "connected", "tableside-host")],
)
def test_a_first_install_looks_for_a_screen_and_an_update_does_not(
    install, root, first, then, service
):
    for plugged in (first, then):
        sockets = {"HDMI-A-1": "disconnected", "HDMI-A-2": plugged, "Writeback-1": "unknown"}
        for name, status in sockets.items():
            (socket := root / f"sys/class/drm/card1-{name}").mkdir(parents=True, exist_ok=True)
            (socket / "status").write_text(f"{status}\n")
        said = install("--user", USER)
        wanted = files(root / "etc/systemd/system/multi-user.target.wants")
        assert wanted == [f"{service}@{USER}.service"]
        assert ("--screen" in said) == (plugged == first == "disconnected")


@pytest.mark.parametrize("options", [["--user", "no one at all"], ["--user"], ["--sideways"]])
def test_a_wrong_option_installs_nothing(root, options):
    done = subprocess.run([PI / "install", "--root", root, *options], capture_output=True)
    assert (bool(done.returncode), b"--user" in done.stderr, root.exists()) == (True, True, False)


@pytest.mark.parametrize("unit", ["tableside", "tableside-host"])
def test_systemd_finds_no_fault_in_the_installed_unit(install, root, unit):
    install("--user", USER)
    (root / "etc/systemd/system/sysinit.target").write_text("[Unit]\nDescription=Early boot\n")
    verify = program("systemd-analyze"), "verify", f"--root={root}", f"{unit}@{USER}.service"
    assert run(*verify) == ""


def test_shellcheck_finds_no_fault_in_the_scripts():
    run(
        program("shellcheck"),
        ROOT / ".ci/arm64",
        PI / "install",
        PI / "start",
        ANDROID / "build",
        ANDROID / "stage",
    )


@pytest.mark.parametrize(("minor", "glibc"), [(11, 36), (13, 41)], ids=["Bookworm", "Trixie"])
def test_the_lock_has_a_wheel_of_everything_for_a_64_bit_pi(minor, glibc):
    def fits(wheel):
        python, abi, systems = wheel.removesuffix(".whl").split("-")[-3:]
        is_for_python = abi in ("none", f"cp3{minor}") or (
            abi == "abi3" and int(python.removeprefix("cp3")) <= minor
        )
        glibcs = [int(n) for n in re.findall(r"manylinux_2_(\d+)_aarch64", systems)]
        return is_for_python and (systems == "any" or any(n <= glibc for n in glibcs))

    needed = needed_by("tableside")
    have_wheels = {entry["name"] for entry in needed if any(map(fits, wheels(entry)))}
    assert {entry["name"] for entry in needed} - have_wheels == {"tableside"}


@pytest.mark.slow
def test_the_started_app_goes_back_into_its_game_after_a_kill_and_after_a_shutdown(
    opengl, install, root, tmp_path
):
    """Only an open game greets the board."""
    install("--user", USER)
    with Cable(tmp_path / "port") as cable:
        leave_a_game_open(data_folder(), boards=(cable.source,))
        for end, status in [("kill", -9), ("terminate", 0), ("kill", -9)]:
            with running(root / "opt/tableside/start", cwd=ROOT) as app:
                cable.wait_for_sync()
                getattr(app, end)()
                assert app.wait(20) == status
