"""A frame, and what anything that gives frames must do."""

from dataclasses import dataclass
from typing import Protocol

from vision.opencv import Image


@dataclass(frozen=True, eq=False)
class Frame:
    """A BGR picture, its number from 0, and its time by its source's own clock."""

    image: Image
    index: int
    seconds: float


class Source(Protocol):
    @property
    def live(self) -> bool:
        """Whether frames come by the wall clock, and never end."""

    def read(self) -> Frame | None:
        """A film's next frame, or None at its end.

        A live source waits briefly for its newest frame, and gives None if there is none just now.
        """

    def close(self) -> None: ...
