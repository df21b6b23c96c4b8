"""Whether this Windows has the OpenGL that Kivy needs.

An old card, a PC without its maker's driver and many remote desktops offer only version 1.
"""

import ctypes
import struct
from contextlib import ExitStack
from ctypes.wintypes import HANDLE

_GL_VERSION = 0x1F02
_DOUBLE_BUFFER, _DRAW_TO_WINDOW, _SUPPORT_OPENGL = 0x1, 0x4, 0x20
_PIXEL_FORMAT = struct.pack(
    "<HHIBB30x", 40, 1, _DOUBLE_BUFFER | _DRAW_TO_WINDOW | _SUPPORT_OPENGL, 0, 24
)
"""A PIXELFORMATDESCRIPTOR: its size, version, flags, RGBA, and bits of colour."""


def has_opengl_2() -> bool:
    """Ask the driver, in a window that is never shown. Kivy would ask too late to change course."""
    load = ctypes.WinDLL  # type: ignore[attr-defined]
    user, gdi, gl = map(load, ("user32", "gdi32", "opengl32"))
    user.CreateWindowExW.restype = user.GetDC.restype = gl.wglCreateContext.restype = HANDLE
    gl.glGetString.restype = ctypes.c_char_p
    with ExitStack() as undo:
        window = HANDLE(user.CreateWindowExW(0, "STATIC", None, 0, 0, 0, 1, 1, *[None] * 4))
        undo.callback(user.DestroyWindow, window)
        surface = HANDLE(user.GetDC(window))
        undo.callback(user.ReleaseDC, window, surface)
        gdi.SetPixelFormat(surface, gdi.ChoosePixelFormat(surface, _PIXEL_FORMAT), _PIXEL_FORMAT)
        context = HANDLE(gl.wglCreateContext(surface))
        undo.callback(gl.wglDeleteContext, context)
        if not (context and gl.wglMakeCurrent(surface, context)):
            return False
        undo.callback(gl.wglMakeCurrent, None, None)
        return not (gl.glGetString(_GL_VERSION) or b"1.").startswith(b"1.")
