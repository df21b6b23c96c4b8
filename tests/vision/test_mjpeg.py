import io

import cv2
import numpy as np
import pytest

from vision.mjpeg import Mjpeg

BOUNDARY = b"\r\n--edge\r\nContent-Type: image/jpeg\r\n\r\n"


def jpeg(level, shape=(48, 64, 3), *flags):
    return cv2.imencode(".jpg", np.full(shape, level, np.uint8), flags)[1].tobytes()


class Trickle(io.BytesIO):
    def read1(self, _):
        return super().read1(5)


def pictures(data, stream=Trickle):
    reader = Mjpeg(stream(data), "phone")
    while picture := reader.read_whole():
        yield picture.image


@pytest.mark.parametrize("stream", [Trickle, io.BytesIO])
@pytest.mark.parametrize("between", [BOUNDARY, b""], ids=["multipart", "bare"])
def test_pictures_need_no_length_and_a_spoilt_one_is_passed_over(stream, between):
    parts = b"", jpeg(50), jpeg(90)[:30], jpeg(90)[:-20], jpeg(200), jpeg(90)[:200]
    assert [image.mean() for image in pictures(between.join(parts), stream)] == [50, 200]


@pytest.mark.parametrize("stream", [Trickle, io.BytesIO])
@pytest.mark.parametrize("error", [0, -9, 2, 400, 9000])
def test_a_length_that_is_stated_wrongly_loses_no_picture(stream, error):
    def part(level, error=0):
        return b"--e\r\nContent-Length: %d\r\n\r\n%s\r\n" % (len(jpeg(level)) + error, jpeg(level))

    sent = part(10) + part(20) + part(30, error) + part(40) + part(50)
    assert [image.mean() for image in pictures(sent, stream)] == [10, 20, 30, 40, 50]


def test_each_picture_has_its_own_size_and_colours():
    sent = jpeg((255, 0, 0)) + jpeg(70, (64, 48)) + jpeg(9, (8, 8), cv2.IMWRITE_JPEG_PROGRESSIVE, 1)
    blue, grey, dark = pictures(sent)
    assert (blue.shape, grey.shape, dark.shape) == ((48, 64, 3), (64, 48, 3), (8, 8, 3))
    assert [*blue[0, 0], *grey[0, 0]] == pytest.approx([255, 0, 0, 70, 70, 70], abs=2)


def test_a_thumbnail_inside_a_picture_is_not_taken_for_it():
    inner = b"Exif\0\0" + jpeg(10, (8, 8, 3))
    outer = b"\xff\xd8\xff\xe1" + (len(inner) + 2).to_bytes(2) + inner + jpeg(200)[2:]
    assert [image.mean() for image in pictures(outer)] == [200]


def test_a_webcams_stray_bytes_bring_no_complaint(capfd):
    assert [image.mean() for image in pictures(jpeg(50)[:-2] + bytes(20) + b"\xff\xd9")] == [50]
    assert capfd.readouterr() == ("", "")
