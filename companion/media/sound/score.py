"""Each cue, written out as notes. None lies below 250 Hz, where a tablet's speaker gives up."""

from typing import NamedTuple

from companion.media.sound.cues import Cue

Timbre = tuple[tuple[float, float], ...]
"""Partials: a multiple of the pitch, and its strength."""

_BELL: Timbre = ((1, 1), (2, 0.45), (2.76, 0.25), (5.4, 0.08))
_WOOD: Timbre = ((1, 1), (3.9, 0.12))
_COIN: Timbre = ((1, 1), (2.4, 0.3), (3.01, 0.12))
_REED: Timbre = ((1, 1), (2, 0.3), (3, 0.15))


class Note(NamedTuple):
    """One note, timed in seconds. It dies away as it `rings`, and slides by `bend` octaves.

    With no timbre it is a breath of noise round its pitch.
    """

    start: float
    pitch: float
    rings: float
    timbre: Timbre = ()
    strength: float = 1
    attack: float = 0.005
    bend: float = 0


class Tune(NamedTuple):
    """The notes of one cue. `loudness` is in decibels below full scale."""

    notes: tuple[Note, ...]
    loudness: float = -16

    @property
    def seconds(self) -> float:
        return max(note.start + note.rings for note in self.notes)


TUNES = {
    Cue.MIDNIGHT: Tune(
        (Note(0, 784, 2, _BELL), Note(0.38, 659.3, 2, _BELL), Note(0.76, 523.3, 2.4, _BELL))
    ),
    Cue.REMINDER: Tune(
        (
            Note(0, 659.3, 0.35, _REED, attack=0.012),
            Note(0.14, 880, 0.45, _REED, attack=0.012),
            Note(0.5, 659.3, 0.35, _REED, attack=0.012),
            Note(0.64, 880, 0.8, _REED, attack=0.012),
        )
    ),
    Cue.REPRIEVE: Tune(  # two heartbeats, a monitor's flat line, and a beat again
        (
            Note(0, 277.2, 0.2, _WOOD),
            Note(0.2, 277.2, 0.2, _WOOD),
            Note(0.45, 987.8, 1.3, _WOOD, 0.7, attack=0.02),
            Note(1.25, 277.2, 0.2, _WOOD),
            Note(1.45, 277.2, 0.3, _WOOD),
        )
    ),
    Cue.KILL: Tune(
        (
            Note(0, 1300, 0.2, strength=0.4, attack=0.003),
            Note(0, 622.3, 0.35, _REED, attack=0.003),
            Note(0.14, 466.2, 0.4, _REED),
            Note(0.3, 311.1, 1.1, _BELL),
        )
    ),
    Cue.FIND: Tune(
        (
            Note(0, 740, 0.3, _WOOD),
            Note(0.09, 932.3, 0.3, _WOOD),
            Note(0.18, 1108.7, 0.4, _WOOD),
            Note(0.27, 1480, 1.1, _COIN),
        )
    ),
    Cue.TRADER: Tune(
        (
            Note(0, 1174.7, 0.5, _COIN),
            Note(0.08, 1396.9, 0.5, _COIN),
            Note(0.16, 1760, 0.6, _COIN),
            Note(0.27, 2349.3, 0.9, _COIN, 0.7),
        )
    ),
    Cue.HIT: Tune(
        (
            Note(0, 1500, 0.16, strength=0.45, attack=0.003),
            Note(0, 440, 0.45, _REED, attack=0.003, bend=-0.75),
            Note(0.06, 1046.5, 0.45, _WOOD, 0.5),
        )
    ),
    Cue.MISS: Tune(
        (
            Note(0, 1100, 0.55, strength=0.3, attack=0.12),
            Note(0.02, 1900, 0.7, _WOOD, attack=0.08, bend=-1.6),
        ),
        loudness=-18,
    ),
    Cue.TURN: Tune((Note(0, 587.3, 0.18, _WOOD),), loudness=-27),
}
