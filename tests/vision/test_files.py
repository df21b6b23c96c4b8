import sys

import cv2
import numpy as np
import PIL.Image
import pytest

from tests.drawing import LAYOUT, photograph, save_film, save_picture, standing
from vision import Tracker, VisionError, load_picture, open_source

PICTURE = photograph(standing(katie="C4"))


def frames_of(path):
    source = open_source(str(path))
    assert not source.live
    frames = list(iter(source.read, None))
    assert source.read() is None
    source.close()
    return frames


CP1251_NAME = pytest.param(
    "\udcea\udce0.avi",
    id="not UTF-8",
    marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such names"),
)


@pytest.mark.parametrize("name", ["стол 1.avi", "100%d.avi", "no extension", CP1251_NAME])
def test_a_film_gives_every_frame_timed_by_its_own_rate(tmp_path, name):
    greys = [np.full((48, 64, 3), level, np.uint8) for level in (0, 100, 200)]
    frames = frames_of(save_film(tmp_path / name, greys, fps=10))
    assert [(frame.index, frame.seconds) for frame in frames] == [(0, 0), (1, 0.1), (2, 0.2)]
    assert [frame.image.mean() for frame in frames] == pytest.approx([0, 100, 200], abs=4)


@pytest.mark.parametrize("name", ["стол.jpg", "桌.png", "a.bmp", "a.webp", "a.tiff"])
def test_a_picture_as_a_source_yields_first_sightings(tmp_path, name):
    tracker, frames = Tracker(LAYOUT), frames_of(save_picture(tmp_path / name, PICTURE))
    assert [(s.token, s.at) for frame in frames for s in tracker.see(frame)] == [("katie", "C4")]


def test_sixteen_bit_grey_is_scaled_and_transparency_is_paper(tmp_path):
    deep = save_picture(tmp_path / "deep.png", np.full((4, 4), 100 << 8, np.uint16))
    clear = save_picture(tmp_path / "clear.png", np.zeros((4, 4, 4), np.uint8))
    assert load_picture(deep)[0, 0].tolist() == [100, 100, 100]
    assert load_picture(clear)[0, 0].tolist() == [255, 255, 255]


def test_a_photograph_is_turned_as_its_header_says(tmp_path):
    on_its_side, exif = PIL.Image.fromarray(np.rot90(PICTURE[..., ::-1])), PIL.Image.Exif()
    exif[0x0112] = 6  # orientation: a quarter turn clockwise
    on_its_side.save(tmp_path / "a.png", exif=exif)
    assert np.array_equal(load_picture(tmp_path / "a.png"), PICTURE)


def test_a_picture_too_large_to_hold_is_refused(tmp_path):
    PIL.Image.new("1", (12_000, 12_000)).save(tmp_path / "vast.png")
    with pytest.raises(VisionError, match="more than 120 megapixels"):
        open_source(str(tmp_path / "vast.png"))


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("empty.mp4", b"", "not a picture or a film"),
        ("words.jpg", b"Not a picture.", "not a picture or a film"),
        ("notes.txt", b"Buy more dice.\n" * 500, "not a picture or a film"),
        ("cut.mp4", b"\0\0\0\x18ftypmp42" + bytes(300), "damaged or unfinished"),
        ("a.jpg", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "in the HEIC format.*save it as JPEG"),
        ("a.heif", b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic", "in the HEIC format"),
        ("a.png", b"\0\0\0\x18ftypavif\0\0\0\0mif1avif", "in the AVIF format"),
        ("a.mp4", b"\0\0\0\x18ftypmif1\0\0\0\0mif1avif", "in the AVIF format"),
        ("a.jxl", b"\xff\x0a" + bytes(20), "in the JPEG XL format"),
        ("empty.mjpeg", b"", "not a picture or a film"),
        ("cut.jpg", cv2.imencode(".jpg", PICTURE)[1].tobytes()[:9000], "is damaged"),
        ("cut.png", cv2.imencode(".png", PICTURE)[1].tobytes()[:9000], "is damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_picture_is_refused_in_silence(tmp_path, capfd, name, content, says):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(VisionError, match=says) as caught:
        open_source(str(tmp_path / name))
    assert name in str(caught.value)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("ending", ["webp", "png"])
def test_an_animation_is_not_taken_for_its_first_picture(tmp_path, ending):
    first, second = (PIL.Image.new("RGB", (40, 30), colour) for colour in ("red", "blue"))
    first.save(path := tmp_path / f"table.{ending}", save_all=True, append_images=[second])
    with pytest.raises(VisionError, match="is an animation"):
        open_source(str(path))
