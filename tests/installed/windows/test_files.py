"""What the zip holds."""

import re
import subprocess
from importlib.metadata import distributions

import pytest
from PIL import Image

from tests.packaging.device import ROOT

IN_WINDOWS_10 = """
    advapi32 avicap32 bcrypt bcryptprimitives crypt32 dxgi gdi32 imm32 iphlpapi kernel32 msvcrt
    ncrypt ntdll ole32 oleaut32 opengl32 psapi rpcrt4 secur32 setupapi shell32 shlwapi user32 usp10
    version winmm ws2_32
"""
"""Add no library of Media Foundation, which the N editions lack, nor of Visual C++."""


def headers(file):
    return subprocess.check_output(["x86_64-w64-mingw32-objdump", "-p", file], text=True)


def test_every_library_that_is_imported_is_in_the_zip_or_in_windows(unpacked):
    binaries = [it for it in unpacked.rglob("*") if it.suffix in (".exe", ".dll", ".pyd")]
    runtime = unpacked / "runtime"
    always_searched = [runtime, *runtime.glob("share/*/bin"), *runtime.glob("packages/*.libs")]
    missing = set()
    for binary in binaries:
        searched = [binary.parent] + (always_searched if binary.suffix != ".exe" else [])
        found = {it.name.lower() for it in binaries if it.parent in searched}
        found |= {f"{name}.dll" for name in IN_WINDOWS_10.split()}
        for name in re.findall(r"DLL Name: (\S+)", headers(binary)):
            if name.lower() not in found and not name.startswith("api-ms-win-"):
                missing.add((name, binary.name))
    assert len(binaries) > 50
    assert missing == set()


@pytest.mark.parametrize(("name", "kind"), [("Tableside.exe", "GUI"), ("companion.exe", "CUI")])
def test_each_program_has_the_icon_and_only_the_command_a_console(unpacked, name, kind):
    assert f"(Windows {kind})" in headers(unpacked / name)
    icon = ROOT / "packaging/windows/icon.ico"
    with Image.open(icon) as sizes:
        assert {(16, 16), (256, 256)} <= sizes.info["sizes"]
        pictures = [icon.read_bytes()[it.offset :][: it.size] for it in sizes.ico.entry]
    assert all(picture in (unpacked / name).read_bytes() for picture in pictures)


def test_every_library_has_its_licence(unpacked):
    _, *parts = re.split(r"={79}\n(.+)\n={79}", (unpacked / "Licences.txt").read_text("utf-8-sig"))
    licensed = {
        re.split("[ ,]", name)[0].lower()
        for name, text in zip(parts[::2], parts[1::2], strict=True)
        if len(text) > 500
    }
    wheels = {it.name.lower() for it in distributions(path=[str(unpacked / "runtime/packages")])}
    repackaged = {"kivy-deps.angle", "kivy_deps.glew", "kivy_deps.sdl2"}
    others = "angle glew sdl freetype python openssl libffi vc14_runtime roboto dejavu"
    assert "tableside" in wheels
    assert {*(wheels - repackaged), *others.split()} - licensed == set()
