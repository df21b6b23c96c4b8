"""A camera that is attached to this device, and how a system lists and opens such cameras."""

from dataclasses import dataclass
from typing import Protocol

from vision.live import Capture


@dataclass(frozen=True)
class AttachedCamera:
    """A camera's name as a source, and its model, which is empty if the system does not tell."""

    name: str
    model: str = ""

    def __str__(self) -> str:
        return f"{self.name} ({self.model})" if self.model else self.name


class Cameras(Protocol):
    """One system's cameras. A module with these two functions will do."""

    def attached(self) -> list[AttachedCamera]:
        """List those that are worth trying, without opening any."""

    def open_camera(self, name: str) -> Capture | None:
        """Open one, or give None if it is missing or busy. A known cause is a `VisionError`."""
