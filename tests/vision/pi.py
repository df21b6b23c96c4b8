"""A stand-in for a Raspberry Pi: its video devices, and an `rpicam-vid` on the PATH."""

import json
import os
import shlex
import sys
from itertools import count
from pathlib import Path

import cv2
import numpy as np

from vision import linux_cameras

MODES = {
    "imx708_wide": [
        "1536x864 [120.13 fps - (768, 432)/3072x1728 crop]",
        "2304x1296 [56.03 fps - (0, 0)/4608x2592 crop]",
        "4608x2592 [14.35 fps - (0, 0)/4608x2592 crop]",
    ],
    "imx219": [
        "640x480 [206.65 fps - (1000, 752)/1280x960 crop]",
        "1640x1232 [41.85 fps - (0, 0)/3280x2464 crop]",
        "1920x1080 [47.57 fps - (680, 692)/1920x1080 crop]",
        "3280x2464 [21.19 fps - (0, 0)/3280x2464 crop]",
    ],
    "ov9281": ["1280x800 [143.66 fps - (0, 0)/1280x800 crop]"],
}
PI_4 = {
    0: "unicam-image",
    1: "unicam-embedded",
    10: "bcm2835-codec-decode",
    14: "bcm2835-isp-capture0",
    18: "bcm2835-codec-image_fx",
    19: "rpi-hevc-dec",
}
PI_5 = {
    **{number: f"rp1-cfe-csi2_ch{number}" for number in range(4)},
    4: "rp1-cfe-fe_image0",
    7: "rp1-cfe-fe_config",
    19: "rpivid",
    20: "pispbe-input",
}


class Pi:
    """A Pi with these sensors on its ribbons, which film two greys until they are `shown` more."""

    def __init__(self, monkeypatch, folder, *sensors, devices=PI_5):
        self.folder = folder = folder / "pi"
        (folder / "film").mkdir(parents=True)
        command = [sys.executable, "-IS", str(Path(__file__).with_name("rpicam_vid.py")), folder]
        (folder / "rpicam-vid").write_text(f'#!/bin/sh\nexec {shlex.join(map(str, command))} "$@"')
        (folder / "rpicam-vid").chmod(0o755)
        monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
        monkeypatch.setattr(linux_cameras, "DEVICES", folder / "video4linux")
        for number, label in devices.items():
            self.add_device(number, label)
        self.connect(*sensors)
        self.show(*(np.full((48, 64, 3), grey, np.uint8) for grey in (90, 92)))

    def connect(self, *sensors):
        cameras = [
            f"{number} : {sensor} [3280x2464 10-bit RGGB] (/base/soc/i2c0mux/i2c@1/{sensor}@10)\n"
            + "    Modes: 'SRGGB10_CSI2P' : "
            + f"\n{'':29}".join(MODES[sensor])
            for number, sensor in enumerate(sensors)
        ]
        listing = "Available cameras\n-----------------\n" + "\n\n".join(cameras)
        (self.folder / "listing").write_text(listing if sensors else "No cameras available!")

    def add_device(self, number, label, driver="platform", index=0):
        device = self.folder / f"video4linux/video{number}"
        (device / "device").mkdir(parents=True)
        (device / "device/driver").symlink_to(f"../../bus/drivers/{driver}")
        (device / "name").write_text(f"{label}\n")
        (device / "index").write_text(f"{index}\n")

    def add_webcam(self, number, label):
        for index in (0, 1):
            self.add_device(number + index, label, "uvcvideo", index)

    def show(self, *images):
        """Film these from the start."""
        self._numbers = count()
        self.go_on_to(*images)

    def go_on_to(self, *images):
        for image in images:
            cv2.imwrite(str(draft := self.folder / "draft.jpg"), image)
            draft.rename(self.folder / f"film/{next(self._numbers):03}.jpg")

    @property
    def runs(self):
        """The options and the `pid` of each time that the program has been started to film."""
        return [json.loads(line) for line in (self.folder / "runs").read_text().splitlines()]

    @property
    def is_filming(self):
        """Whether any of those processes is still alive."""
        return any(map(_is_alive, (run["pid"] for run in self.runs)))


def _is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False
