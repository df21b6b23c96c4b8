"""What the whole table may know of its game, published for lamps and Home Assistant."""

from typing import get_args

from companion.games import Sitting
from companion.live.boards import explained
from companion.live.fault_log import sensors_log
from companion.live.loop import Live
from companion.table import codec
from companion.table.table import Reply
from companion.text.language import Language
from firmware_bridge import Address, Announcer, MqttAddress


def announce(address: Address, live: Live, sitting: Sitting, t: Language) -> None:
    """Until the loop lets go of its sensors. A serial port has nobody to tell."""
    if isinstance(address, MqttAddress):
        _Announcing(address, sitting, t).join(live)


class _Announcing:
    def __init__(self, address: MqttAddress, sitting: Sitting, t: Language) -> None:
        self._sitting, self._words = sitting, sitting.words(t)
        self._step = sitting.table.step
        kinds = [kind.tag for kind in get_args(get_args(sitting.game.stored.events)[0])]
        with explained():
            self._announcer = Announcer(address, self._words.title(), kinds)

    def join(self, live: Live) -> None:
        live.attach(self, listener=self._hear)
        self._announcer.start(self._state())

    def stop(self) -> None:
        self._announcer.stop()

    def _hear(self, reply: Reply) -> None:
        """The step is already on disk, and must not seem to fail for the sake of a lamp."""
        if self._step != self._sitting.table.step:
            self._step = self._sitting.table.step
            try:
                self._publish(reply)
            except Exception:
                sensors_log.exception("A step could not be announced.")

    def _publish(self, reply: Reply) -> None:
        self._announcer.state(self._state())
        for event in reply.events:
            if event.is_heard_by(None):
                details = codec.to_data(event) | {"text": self._words.event(event)}
                self._announcer.event(details.pop("type"), details)

    def _state(self) -> dict[str, object]:
        view = self._sitting.table.view(None)
        return {**self._sitting.game.status(view), "status": self._words.status(view)}
