"""A phone with no browser: it speaks the pages' protocol to a real server."""

import json
import re
import secrets
from html.parser import HTMLParser
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import urlsplit

JSON = {"Content-Type": "application/json"}


def connection_to(link, tls=None):
    at = urlsplit(link)
    if at.scheme == "https":
        return HTTPSConnection(at.netloc, timeout=30, context=tls)
    return HTTPConnection(at.netloc, timeout=30)


def ask(link, body=None, headers=None, tls=None):
    """Make one request, and give the response with its `text`."""
    connection, at = connection_to(link, tls), urlsplit(link)
    try:
        method = "GET" if body is None else "POST"
        connection.request(method, f"{at.path}?{at.query}", body, headers or {})
        response = connection.getresponse()
        response.text = response.read().decode(errors="replace")
        return response
    finally:
        connection.close()


class Buttons(HTMLParser):
    """The `keys` of a drawing's live buttons, by their names."""

    def __init__(self, html):
        super().__init__()
        self.keys, self._key = {}, None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        if tag == "button":
            found = dict(attributes)
            self._key = found.get("value")
            self.handle_data(found.get("aria-label", ""))

    def handle_data(self, name):
        if self._key and re.search(r"\w", name):
            self.keys.setdefault(name.strip(), self._key)
            self._key = None


class Phone:
    """A page that is connected to its stream, with the latest `step` and `html` that it read."""

    def __init__(self, link, page=None, agent="", device=None):
        self.link, self.page = link, page or secrets.token_hex(4)
        self.headers = {"User-Agent": agent, "Cookie": f"tableside-device={device or self.page}"}
        self._connection = connection_to(link)
        path = f"{urlsplit(link).path}/events?page={self.page}"
        self._connection.request("GET", path, headers=self.headers)
        self._stream = self._connection.getresponse()
        self.status = self._stream.status
        if self.status == 200:
            self.hear()

    def hear(self):
        """Wait for the next event but a beat, and give its name and data. At the end give None."""
        name = None
        for line in self._stream:
            field, _, value = line.decode().partition(": ")
            if field == "event":
                name = value.strip()
            elif field == "data" and name != "beat":
                data = json.loads(value)
                if name == "message":
                    self.step, self.html = data["step"], data["html"]
                return name, data
        return None

    def key(self, name):
        return Buttons(self.html).keys[name]

    def send(self, key, headers=None):
        tap = json.dumps({"step": self.step, "key": key})
        link = f"{self.link}/tap?page={self.page}"
        return ask(link, tap, JSON | self.headers | (headers or {})).status

    def tap(self, name):
        """Tap a button, and wait to be shown a later step."""
        before = self.step
        assert self.send(self.key(name)) == 204
        while self.step == before:
            assert self.hear()

    def close(self):
        self._stream.close()
        self._connection.close()
