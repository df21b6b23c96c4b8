"""One MQTT 3.1.1 connection with a clean session, which never blocks.

Nothing is sent twice or kept for the next connection, and every failure is an exception from
`poll`. There are no pings: a board publishes every 2 seconds, and the acknowledgements show
that the broker is alive.
"""

import errno
import select
import socket
import struct
from time import ticks_diff, ticks_ms

CONNECT, CONNACK, PUBLISH, PUBACK, SUBSCRIBE, SUBACK = 0x10, 0x20, 0x30, 0x40, 0x82, 0x90
QOS_1, RETAIN = 0x02, 0x01
CLEAN_SESSION, RETAINED_WILL_AT_QOS_1, HAS_PASSWORD, HAS_USER = 0x02, 0x2C, 0x40, 0x80
SUBSCRIPTION_REFUSED = 0x80

KEEP_ALIVE_S = 6
CONNECT_WITHIN_MS = 10_000  # a TLS handshake is seconds of arithmetic for a microcontroller
ANSWER_WITHIN_MS = 3000
KEPT_BYTES = 256  # of a packet that comes in: room for any topic of ours and a short line

REFUSALS = {4: "wrong user name or password", 5: "not authorised"}


def _field(text):
    data = text.encode()
    return struct.pack("!H", len(data)) + data


def _packet(kind, body):
    head, length = bytearray([kind]), len(body)
    while length > 127:
        head.append(length & 127 | 128)
        length >>= 7
    head.append(length)
    return bytes(head) + body


def hello(client, will_topic, will, user, password):
    flags = CLEAN_SESSION | RETAINED_WILL_AT_QOS_1
    fields = _field(client) + _field(will_topic) + _field(will)
    if user:
        flags |= HAS_USER
        fields += _field(user)
        if password:
            flags |= HAS_PASSWORD
            fields += _field(password)
    return _packet(CONNECT, _field("MQTT") + struct.pack("!BBH", 4, flags, KEEP_ALIVE_S) + fields)


class Packets:
    """Cuts a stream into (kind, body), keeping only the start of a long body."""

    def __init__(self):
        self._kind = None

    def feed(self, data):
        for byte in data:
            if self._kind is None:
                self._kind, self._left, self._shift, self._body = byte, 0, 0, None
                continue
            if self._body is not None:
                self._left -= 1
                if len(self._body) < KEPT_BYTES:
                    self._body.append(byte)
            elif self._shift > 21:
                raise OSError("the broker does not speak MQTT")
            else:
                self._left |= (byte & 127) << self._shift
                self._shift += 7
                if byte < 128:
                    self._body = bytearray()
            if self._body is not None and not self._left:
                kind, self._kind = self._kind, None
                yield kind, bytes(self._body)


class Connection:
    def __init__(self, address, greeting, secure=None):
        """`address` is a result of getaddrinfo, and `secure` wraps a socket in TLS."""
        self.accepted = False
        self.forbidden_to_read = False
        self._secure = secure
        self._packets = Packets()
        # Packets stay apart, because TLS must retry a write with the very same bytes.
        self._outbox = [greeting]
        self._unanswered = [ticks_ms()]
        self._id = 0
        self._socket = self._stream = socket.socket(address[0], socket.SOCK_STREAM)
        try:
            self._socket.setblocking(False)
            self._socket.connect(address[-1])
        except OSError as error:
            if error.errno != errno.EINPROGRESS:
                self.close()
                raise
        self._opening = select.poll()
        self._opening.register(self._socket, select.POLLOUT)

    def publish(self, topic, payload, retain=False):
        kind = PUBLISH | QOS_1 | (RETAIN if retain else 0)
        self._outbox.append(_packet(kind, _field(topic) + self._expect_answer() + payload))

    def subscribe(self, topic):
        self._outbox.append(_packet(SUBSCRIBE, self._expect_answer() + _field(topic) + b"\x01"))

    def poll(self):
        """Sends and reads what it can, and returns the payloads that came."""
        payloads = []
        if self._opening and self._opening.poll(0):
            self._opening = None
            if self._secure:
                self._stream = self._secure(self._socket)
        if not self._opening:
            self._write()
            payloads = self._read()
        patience = ANSWER_WITHIN_MS if self.accepted else CONNECT_WITHIN_MS
        if self._unanswered and ticks_diff(ticks_ms(), self._unanswered[0]) > patience:
            raise OSError("the broker does not answer")
        return payloads

    def close(self):
        """With no DISCONNECT, so that the broker publishes the will."""
        # After a failed handshake, closing the TLS stream leaves the socket under it open.
        for layer in (self._stream, self._socket):
            try:
                layer.close()
            except OSError:
                pass

    def _expect_answer(self):
        self._unanswered.append(ticks_ms())
        self._id = self._id % 0xFFFF + 1
        return struct.pack("!H", self._id)

    def _write(self):
        while self._outbox:
            written = self._stream.write(self._outbox[0]) or 0
            if written < len(self._outbox[0]):
                self._outbox[0] = self._outbox[0][written:]
                return
            self._outbox.pop(0)

    def _read(self):
        data = self._stream.read(256)
        if data == b"":
            raise OSError("the broker closed the connection")
        payloads = []
        for kind, body in self._packets.feed(data or b""):
            if len(body) < 2:
                raise OSError("the broker does not speak MQTT")
            if kind & 0xF0 == PUBLISH:
                payloads.append(self._take(kind, body))
            elif kind in (CONNACK, PUBACK, SUBACK) and self._unanswered:
                self._unanswered.pop(0)
                if kind == CONNACK:
                    if body[1]:
                        raise OSError("the broker refused: " + REFUSALS.get(body[1], str(body[1])))
                    self.accepted = True
                elif kind == SUBACK:
                    self.forbidden_to_read = body[-1] == SUBSCRIPTION_REFUSED
        return payloads

    def _take(self, kind, body):
        start = 2 + (body[0] << 8 | body[1])
        if kind & QOS_1:
            self._outbox.append(_packet(PUBACK, body[start : start + 2]))
            start += 2
        return body[start:]
