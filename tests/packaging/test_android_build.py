"""The build's check of its APK, on made-up ones that are packed as python-for-android packs."""

import io
import shutil
import struct
import subprocess
import tarfile
import zipfile

import pytest

from tests.packaging.device import ANDROID, script

AARCH64, X86_64, ARM_32 = 183, 62, 40
BUNDLE, LIBRARIES = "lib/arm64-v8a/libpybundle.so", "_python_bundle/site-packages"


def elf(machine):
    return struct.pack("<4s12xHH44x", b"\x7fELF", 3, machine)


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def tarred(files):
    with tarfile.open(None, "w:gz", packed := io.BytesIO(), format=tarfile.USTAR_FORMAT) as tar:
        for name, data in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def made_up(bundle=(), stdlib=(), private=(), top=()):
    libraries = {
        f"{LIBRARIES}/cv2.so": elf(AARCH64),
        "_python_bundle/stdlib.zip": zipped({"os.pyc": b"code", **dict(stdlib)}),
    }
    return zipped(
        {
            "lib/arm64-v8a/libmain.so": elf(AARCH64),
            BUNDLE: tarred(libraries | dict(bundle)),
            "assets/private.tar": tarred({"main.pyc": b"code", "empty": b"", **dict(private)}),
            **dict(top),
        }
    )


@pytest.fixture
def build(tmp_path):
    """Runs the real script, with stand-ins for staging, for pip, and for buildozer."""
    here, work = tmp_path / "packaging/android", tmp_path / "dist/android"
    shutil.copytree(ANDROID, here)
    script(here / "stage", 'touch -d "1 minute ago" "$1/buildozer.spec"')
    script(work / "tools/bin/pip", "")
    script(work / "tools/bin/buildozer", f'mkdir -p bin && cp "{tmp_path}/made" bin/app.apk')

    def build(apk):
        (tmp_path / "made").write_bytes(apk)
        return subprocess.run(here / "build", capture_output=True, text=True)

    return build


def test_an_apk_with_only_arm_binaries_passes(build):
    done = build(made_up())
    assert (done.returncode, done.stdout) == (0, "All 2 binaries in app.apk are for aarch64.\n")


@pytest.mark.parametrize(
    ("part", "name", "within", "machine"),
    [
        ("bundle", f"{LIBRARIES}/fontTools/misc/bezierTools.so", f"{BUNDLE}/", X86_64),
        ("stdlib", "stray.so.1", f"{BUNDLE}/_python_bundle/stdlib.zip/", X86_64),
        ("private", "config/tool", "assets/private.tar/", X86_64),
        ("top", "lib/arm64-v8a/libold.so", "", ARM_32),
    ],
)
def test_any_other_binary_is_named_and_fails_the_build(build, part, name, within, machine):
    done = build(made_up(**{part: {name: elf(machine)}}))
    assert done.returncode == 1
    assert done.stderr.splitlines()[1:-1] == [f"app.apk/{within}{name}"]


def test_a_bundle_that_cannot_be_looked_into_fails_the_build(build):
    done = build(made_up(top={BUNDLE: b"packed in some new way"}))
    assert done.returncode == 1
    assert "No binaries of Python's libraries" in done.stderr
