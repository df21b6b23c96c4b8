"""A phone used as a camera: a real MJPEG server on loopback."""

import hashlib
import threading
import time
from base64 import b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from urllib.request import parse_http_list, parse_keqv_list

import cv2


class Phone(ThreadingTCPServer):  # an HTTPServer looks up its own name, which can take a Mac 35 s
    """Streams `image` at `path`. It can be `frozen` on one frame, `stalled`, or `unplugged`.

    `files` maps other paths to a type and a body. With a `login`, it asks for that in the way of
    `challenge`: Basic, or else Digest with that algorithm.
    """

    daemon_threads = True
    content_type = "multipart/x-mixed-replace; boundary=frame"

    def __init__(self, image, *, path="/video", files=(), login=None, challenge="Basic", tls=None):
        super().__init__(("127.0.0.1", 0), _Stream)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.image, self.path, self.files = image, path, dict(files)
        self.login, self.challenge, self.logins_tried = login, challenge, []
        self.frozen = self.stalled = self.unplugged = False
        self.sent, self.server_port = 0, self.server_address[1]
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"{'https' if tls else 'http'}://{self.host}{path}"
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.unplugged = True
        self.shutdown()
        self.server_close()

    def jpeg(self):
        image = self.image.copy()
        image[:8, :8] = 0 if self.frozen else self.sent * 37 % 256  # a sensor's noise
        self.sent += 1
        return cv2.imencode(".jpg", image)[1].tobytes()

    def part(self):
        jpeg = self.jpeg()
        head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n"
        return head.encode() + jpeg + b"\r\n"

    def accepts(self, authorization):
        kind, _, proof = authorization.partition(" ")
        if self.challenge == "Basic":
            return proof == b64encode(":".join(self.login).encode()).decode()
        if kind != "Digest":
            return False

        def digest(*parts):
            algorithm = self.challenge.replace("-", "")
            return hashlib.new(algorithm, ":".join(parts).encode()).hexdigest()

        said, (user, password) = parse_keqv_list(parse_http_list(proof)), self.login
        secret, asked = digest(user, "phone", password), digest("GET", said["uri"])
        return said["response"] == digest(secret, "n1", said["nc"], said["cnonce"], "auth", asked)


class _Stream(BaseHTTPRequestHandler):
    def do_GET(self):
        phone, authorization = self.server, self.headers.get("Authorization", "")
        phone.logins_tried += [authorization] if authorization else []
        if phone.login and not phone.accepts(authorization):
            digest = f'Digest realm="phone", nonce="n1", qop="auth", algorithm={phone.challenge}'
            challenge = 'Basic realm="phone"' if phone.challenge == "Basic" else digest
            self.answer(401, {"WWW-Authenticate": challenge})
        elif not phone.unplugged and phone.path in (self.path, self.path.partition("?")[0]):
            self.answer(200, {"Content-Type": phone.content_type})
            with suppress(OSError):
                while not phone.unplugged:
                    if not phone.stalled:
                        self.wfile.write(phone.part())
                    time.sleep(1 / 25)
        elif self.path in phone.files:
            kind, body = phone.files[self.path]
            self.answer(200, {"Content-Type": kind, "Content-Length": len(body)})
            self.wfile.write(body)
        else:
            self.send_error(404)

    def answer(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


def wait_until(happened):
    """The limit only ends a test that would otherwise hang."""
    limit = time.monotonic() + 30
    while not happened():
        assert time.monotonic() < limit, "it never happened"
        time.sleep(0.01)
