"""These addresses are only read. None is connected to."""

import pytest

from tests.systems import POSIX_PATHS
from vision import VisionError, is_live, open_source
from vision.addresses import parse_address
from vision.sources import shown_name


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("192.168.1.5:8080", "http://192.168.1.5:8080/"),
        ("192.168.1.5", "http://192.168.1.5/"),
        ("  Phone.LOCAL:4747/Video \n", "http://phone.local:4747/Video"),
        ("esp32.local/stream#top", "http://esp32.local/stream"),
        ("raspberrypi:8080?action=stream", "http://raspberrypi:8080/?action=stream"),
        ("[fe80::1]:8080/стол 1", "http://[fe80::1]:8080/%D1%81%D1%82%D0%BE%D0%BB%201"),
        ("192.168.1.5:554/main", "rtsp://192.168.1.5/main"),
        ("192.168.1.5:443", "https://192.168.1.5/"),
        ("HTTPS://Cam/v?to=me@home", "https://cam/v?to=me@home"),
    ],
)
def test_an_address_is_completed(typed, url):
    assert is_live(typed)
    assert parse_address(typed).url == url


@pytest.mark.parametrize("scheme", ["", "http://"])
@pytest.mark.parametrize("user", ["katie", "camera"])
@pytest.mark.parametrize("password", ["hunter2", "a@b:c", "a/b#c?d", "a@b/c", "два слова", ""])
def test_a_password_needs_no_escaping_and_is_never_shown(scheme, user, password):
    typed = f"{scheme}{user}:{password}@192.168.1.5:8080/video?key=1"
    address = parse_address(typed)
    assert (address.user, address.password, address.path) == (user, password, "/video?key=1")
    assert shown_name(typed) == "http://192.168.1.5:8080"
    assert user not in repr(address)


@pytest.mark.parametrize(
    "name",
    [
        *["game.mp4", "my.films/game.mp4", "192.168.1.5.jpg", "2024.01.02.1", "table.local.png"],
        *["game-21:30", "21:30:05.mp4", "data:1.mp4", "photo@2x.png", r"C:\me@work\a.jpg"],
    ],
)
def test_a_mistyped_file_is_a_missing_file(name):
    assert not is_live(name)
    with pytest.raises(VisionError, match=r"There is no file|cannot be read"):
        open_source(name)


@POSIX_PATHS.mark
@pytest.mark.parametrize("name", ["192.168.1.5:8080", "phone.local", "me:you@home.jpg"])
def test_a_file_named_like_an_address_is_a_file(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).touch()
    assert (is_live(name), shown_name(name)) == (False, name)


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("ftp://katie:hunter2@cam/video", "starts with http://"),
        ("http:/katie:hunter2@cam/video", "starts with http://"),
        ("http//katie:hunter2@cam/video", "starts with http://"),
        ("katie:hunter2@192.168..5:8080", "is written 192.168.1.5:8080"),
        ("katie:hunter2@", "is written 192.168.1.5:8080"),
        ("192.168.1.5:80800/?pwd=hunter2", "is written 192.168.1.5:8080"),
        ("192.168.1.5: 8080/?pwd=hunter2", "is written 192.168.1.5:8080"),
        ("http://cam/hunter2\0", "is written 192.168.1.5:8080"),
    ],
)
def test_a_mistyped_address_is_refused_unquoted(typed, says):
    assert (is_live(typed), shown_name(typed)) == (True, "…")
    with pytest.raises(VisionError, match=says) as caught:
        parse_address(typed)
    assert not caught.value.values
