"""Midnight's chime: three bell strokes, made here and kept as a file for Kivy to play."""

import logging
import wave
from pathlib import Path
from typing import Any

_RATE = 22050
_STROKES = ((0.0, 784.0), (0.38, 659.3), (0.76, 523.3))
_PARTIALS = ((1.0, 1.0), (2.0, 0.45), (2.76, 0.25), (5.4, 0.08))


class Chime:
    def __init__(self, folder: Path) -> None:
        self._path = folder / "chime.wav"
        self.sound: Any = None

    def ring(self) -> None:
        """A table with no speaker, or no room on disk, goes without."""
        from kivy.core.audio import SoundLoader

        if self.sound is None:
            try:
                _write_chime(self._path)
            except OSError:
                logging.getLogger(__name__).warning("Cannot write %s.", self._path)
                return
            self.sound = SoundLoader.load(str(self._path))
        if self.sound is not None:
            self.sound.play()


def _write_chime(path: Path) -> None:
    import numpy as np

    time = np.arange(3 * _RATE) / _RATE
    sound = np.zeros_like(time)
    for start, pitch in _STROKES:
        since = np.maximum(time - start, 0)
        attack = np.minimum(since / 0.004, 1)
        for ratio, loudness in _PARTIALS:
            decay = np.exp(-since * (1.6 + ratio))
            sound += loudness * attack * decay * np.sin(2 * np.pi * pitch * ratio * since)
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file, wave.open(file, "wb") as wav:
        wav.setparams((1, 2, _RATE, 0, "NONE", ""))
        wav.writeframes((sound / np.abs(sound).max() * 26000).astype("<i2").tobytes())
