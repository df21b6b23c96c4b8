"""A stand-in for a Mac with one camera: its two system libraries in C, and OpenCV's opening."""

import ctypes
import shutil
import subprocess
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from vision import permission, sources

UNANSWERED, RESTRICTED, DENIED, ALLOWED = range(4)

LIBRARY = r"""
#include <string.h>
long status, answer, looks_before_answer = -1;
const char *AVMediaTypeVideo = "vide";
char *objc_getClass(const char *name) { return strdup(name); }
char *sel_registerName(const char *name) { return strdup(name); }
long objc_msgSend(const char *class, const char *selector, const char *media) {
    if (strcmp(class, "AVCaptureDevice") || strcmp(selector, "authorizationStatusForMediaType:")
        || media != AVMediaTypeVideo) return -1;
    if (looks_before_answer-- == 0) status = answer;
    return status;
}
"""


def be_a_mac(monkeypatch, folder, answer):
    """The user gives that answer a little while after a camera is first opened."""
    path = str(folder / "system.so")
    compiler = shutil.which("gcc") or pytest.skip("needs gcc")
    command = [compiler, "-shared", "-fPIC", "-xc", "-", "-o", path]
    subprocess.run(command, input=LIBRARY, text=True, check=True)
    status, given, looks = (
        ctypes.c_long.in_dll(ctypes.CDLL(path), name)
        for name in ("status", "answer", "looks_before_answer")
    )

    def open_camera(number):
        if status.value == UNANSWERED:
            given.value, looks.value = answer, 3
        is_open = status.value == ALLOWED and number == 0
        picture = np.zeros((48, 64, 3), np.uint8)
        return SimpleNamespace(
            isOpened=lambda: is_open,
            set=lambda *_: True,
            get=lambda _: 0,
            read=lambda: (True, picture),
            release=list,
        )

    monkeypatch.setattr(cv2, "VideoCapture", open_camera)
    monkeypatch.setattr(permission, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(sources, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(permission, "_AV_FOUNDATION", path)
    monkeypatch.setattr(permission, "_OBJECTIVE_C", path)
    monkeypatch.setattr(permission, "_LOOK_EVERY_S", 0)
    if answer == UNANSWERED:
        monkeypatch.setattr(permission, "ANSWER_WAITS_S", 0.01)
