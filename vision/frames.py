"""A frame, and what anything that gives frames must do."""

from dataclasses import dataclass
from typing import Protocol

from vision.errors import VisionError
from vision.opencv import Image

LONGEST_FRAME_SIDE = 8192


@dataclass(frozen=True, eq=False)
class Frame:
    """A BGR picture, its number from 0, and its time by its source's own clock.

    A `frozen` one has been exactly the same for seconds: its camera has hung, or has no noise.
    A `steady` one may be searched at once: a later frame shows that something in it came to rest.
    """

    image: Image
    index: int
    seconds: float
    frozen: bool = False
    steady: bool = False


class Source(Protocol):
    """Anything that gives frames: a camera, a stream, a film or a picture."""

    @property
    def live(self) -> bool:
        """Whether frames come by the wall clock, and never end."""

    def read(self) -> Frame | None:
        """Return a film's next frame, or None at its end.

        A live source waits briefly for its newest frame, and gives None if there is none just now.
        """

    def close(self) -> None: ...


def refuse_vast_frames(name: str, width: float, height: float) -> None:
    if max(width, height) > LONGEST_FRAME_SIDE:
        raise VisionError(
            "The frames of {name} are over {most} pixels a side.",
            name=name,
            most=LONGEST_FRAME_SIDE,
        )
