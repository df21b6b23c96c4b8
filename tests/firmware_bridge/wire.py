"""A board's end of the wire, written from the protocol's description and not with our parser."""

import os
import select

from tests.systems import PTY

if PTY.is_met:
    import termios
    import tty

    _SPEEDS = [name for name in dir(termios) if name[0] == "B" and name[1:].isdigit()]


def crc(text):
    value = 0xFFFF
    for byte in text:
        value ^= byte << 8
        for _ in range(8):
            value = (value << 1 ^ 0x1021 * (value >> 15)) & 0xFFFF
    return value


def sealed(text):
    return b"%s *%04X" % (text.encode(), crc(text.encode()))


class Numbering:
    def __init__(self, board="dial", boot=7, seq=0):
        self.board, self.boot, self.seq = board, boot, seq

    def line(self, body):
        line = sealed(f"TS1 {self.board} {self.boot} {self.seq} {body}")
        self.seq = (self.seq + 1) % 65536
        return line


class Cable(Numbering):
    """A pty, under a name that outlasts it."""

    def __init__(self, path, board="dial", boot=7):
        PTY.require()
        super().__init__(board, boot)
        self.path, self.source = path, f"serial:{path}"
        self._board_end, self._host_end = os.openpty()
        tty.setraw(self._host_end)
        path.symlink_to(os.ttyname(self._host_end))

    @property
    def speed(self):
        code = termios.tcgetattr(self._host_end)[4]
        return next(int(name[1:]) for name in _SPEEDS if getattr(termios, name) == code)

    def write(self, data):
        while data:
            data = data[os.write(self._board_end, data) :]

    def say(self, *bodies):
        self.write(b"".join(self.line(body) + b"\r\n" for body in bodies))

    def wait_for_sync(self):
        heard = b""
        while b"sync\n" not in heard:
            assert select.select([self._board_end], [], [], 20)[0], "the host sent no sync"
            heard += os.read(self._board_end, 100)

    def unplug(self):
        if self.path.is_symlink():
            self.path.unlink()
            os.close(self._board_end)
            os.close(self._host_end)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.unplug()
