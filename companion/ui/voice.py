"""The app's sounds and speech."""

from pathlib import Path

from companion.sound.cues import Cue
from companion.ui.chime import Chime


class Voice:
    def __init__(self, folder: Path) -> None:
        self._chime = Chime(folder)

    def play(self, cue: Cue, volume: int) -> None:
        if cue is Cue.MIDNIGHT and volume:
            self._chime.ring()

    def can_speak(self, language: str) -> bool:
        return False

    def say(self, text: str, language: str, volume: int) -> None:
        pass

    def hush(self) -> None:
        pass

    def close(self) -> None:
        pass
