import json
import sys

import pytest

from tests.cli.terminal import companion
from tests.vision.pi import Pi

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="a Pi runs Linux"),
]


def test_the_terminal_and_the_doctor_name_a_camera_module(monkeypatch, tmp_path):
    pi = Pi(monkeypatch, tmp_path, "imx708_wide")
    assert companion("cameras").stdout.splitlines()[0] == b"camera:pi   Camera Module 3"
    lines = companion("doctor", "--sensor", "camera:pi", "--json").stdout.splitlines()
    said = [it["text"] for it in map(json.loads, lines) if it["check"] == "cameras"]
    assert said[0] == "camera:pi (Camera Module 3)"
    assert said[-1] == "camera:pi gives a picture of 64 × 48."
    assert not pi.is_filming
