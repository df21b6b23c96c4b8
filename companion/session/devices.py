"""The cameras, boards and outputs that are joined to a session."""

from collections.abc import Callable
from contextlib import ExitStack
from typing import TYPE_CHECKING, Protocol

from companion.session.listeners import Listener, Listeners

if TYPE_CHECKING:
    import vision


class Device(Protocol):
    def stop(self) -> None: ...


class Devices:
    """Keeps them running until they are stopped. `health` has each camera's latest.

    `seats_with_phones` need not be passed the tablet. Whoever serves the phones keeps it true.
    """

    def __init__(self, listeners: Listeners, clock: Callable[[], float]) -> None:
        self.health: dict[vision.Watch, vision.Health] = {}
        self.seats_with_phones: frozenset[int] = frozenset()
        self._listeners, self._clock = listeners, clock
        self._sensors: dict[Device, ExitStack] = {}
        self._output_ends = ExitStack()
        self._horizons: list[Callable[[], float]] = []

    def __contains__(self, device: Device) -> bool:
        return device in self._sensors

    def attach(
        self,
        device: Device,
        *,
        listener: Listener | None = None,
        heard_until: Callable[[], float] | None = None,
    ) -> None:
        """Add a sensor.

        One that reports with a delay says up to what time its silence shows that a piece has
        rested.
        """
        ends = self._sensors[device] = ExitStack()
        ends.callback(device.stop)
        if listener:
            ends.callback(self._listeners.subscribe(listener))
        if heard_until:
            self._horizons.append(heard_until)
            ends.callback(self._horizons.remove, heard_until)

    def detach(self, camera: "vision.Watch") -> None:
        """Stop one camera, if it is still attached."""
        self.health.pop(camera, None)
        if ends := self._sensors.pop(camera, None):
            ends.close()

    def attach_output(self, device: Device, listener: Listener) -> None:
        """Add something that is only told of the game. It goes on while the sensors are stopped."""
        self._output_ends.callback(device.stop)
        self._output_ends.callback(self._listeners.subscribe(listener))

    def heard_until(self) -> float:
        """The time up to which every sensor has reported."""
        return min([self._clock(), *(horizon() for horizon in self._horizons)])

    def stop_sensors(self) -> None:
        with ExitStack() as all_ends:
            for ends in self._sensors.values():
                all_ends.push(ends)
            self._sensors.clear()
        self.health.clear()

    def stop_outputs(self) -> None:
        self._output_ends.close()
