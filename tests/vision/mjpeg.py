"""A phone used as a camera: a real MJPEG server on loopback."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import cv2


class Phone(ThreadingHTTPServer):
    """Streams `image`. It can be `frozen` on one frame, `stalled`, or `unplugged`."""

    def __init__(self, image):
        super().__init__(("127.0.0.1", 0), _Stream)
        self.image = image
        self.frozen = self.stalled = self.unplugged = False
        self.sent = 0
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}/video"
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


class _Stream(BaseHTTPRequestHandler):
    def do_GET(self):
        phone = self.server
        if phone.unplugged or self.path.partition("?")[0] != "/video":
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(ConnectionError):
            while not phone.unplugged:
                if not phone.stalled:
                    jpeg = phone.jpeg()
                    head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}"
                    self.wfile.write(head.encode() + b"\r\n\r\n" + jpeg + b"\r\n")
                time.sleep(1 / 25)

    def log_message(self, *_):
        pass


def wait_until(happened):
    """The limit only ends a test that would otherwise hang."""
    limit = time.monotonic() + 30
    while not happened():
        assert time.monotonic() < limit, "it never happened"
        time.sleep(0.01)
