"""What the whole table may know of its game, published for lamps and Home Assistant."""

from typing import get_args

from companion.engine.table import codec
from companion.engine.table.table import Reply
from companion.engine.text.language import Language
from companion.session.boards.connection import explained
from companion.session.session import Session
from companion.storage.fault_log import sensors_log
from firmware_bridge import Address, Announcer, MqttAddress


def announce(address: Address, session: Session, t: Language) -> None:
    """Publish the game to a broker, until the session releases its devices.

    A serial port has nobody to tell, and is passed over.
    """
    if isinstance(address, MqttAddress):
        _Publisher(address, session, t).join()


class _Publisher:
    """Sends the table's status and public events to a broker after each step."""

    def __init__(self, address: MqttAddress, session: Session, t: Language) -> None:
        self._session, self._t, self._step = session, t, session.table.step
        kinds = [kind.tag for kind in get_args(session.save.game.stored.any_event)]
        with explained():
            self._announcer = Announcer(address, session.words(t).title(), kinds)

    def join(self) -> None:
        self._session.devices.attach_output(self, self._hear)
        self._announcer.start(self._state())

    def stop(self) -> None:
        self._announcer.stop()

    def _hear(self, reply: Reply) -> None:
        """Publish a new step, and only log a failure.

        The step is already on disk, and must not seem to fail for the sake of a lamp.
        """
        if self._step != self._session.table.step:
            self._step = self._session.table.step
            try:
                self._publish(reply)
            except Exception:
                sensors_log.exception("A step could not be announced.")

    def _publish(self, reply: Reply) -> None:
        self._announcer.state(self._state())
        words = self._session.words(self._t)
        for event in reply.events:
            if event.is_heard_by(None):
                details = codec.to_data(event) | {"text": words.event(event)}
                self._announcer.event(details.pop("type"), details)

    def _state(self) -> dict[str, object]:
        view = self._session.table.view(None)
        status = self._session.words(self._t).status(view)
        return {**self._session.save.game.status(view), "status": status}
