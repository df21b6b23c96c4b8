"""The app leads to a file that it has written."""

import pytest

from tests.packaging.device import script
from tests.systems import LINUX_TOOLS


@pytest.fixture
def zip_a_pack(tablet):
    def zip_a_pack():
        tablet.tap("Packs", "Make a copy", "Copy", "Save as a zip")
        assert tablet.shows("Our game.zip")

    return zip_a_pack


@LINUX_TOOLS.mark
def test_the_desktop_is_asked_to_open_the_folder(tablet, zip_a_pack, tmp_path, monkeypatch):
    asked = tmp_path / "asked"
    script(tmp_path / "bin/xdg-open", f'printf %s "$1" >{asked}')
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    zip_a_pack()
    tablet.tap("Open the folder")
    tablet.wait_for(lambda: asked.exists() and asked.read_text("utf-8"))
    assert asked.read_text("utf-8") == str(tablet.shell.documents)


@LINUX_TOOLS.mark
def test_a_desktop_that_cannot_is_told_of(tablet, zip_a_pack, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path / "nothing"))
    zip_a_pack()
    tablet.tap("Open the folder")
    assert tablet.shows("has no program that opens")


def test_with_no_desktop_there_is_no_such_button(tablet, zip_a_pack):
    tablet.shell.has_desktop = False
    zip_a_pack()
    assert not tablet.shows("Open the folder")
