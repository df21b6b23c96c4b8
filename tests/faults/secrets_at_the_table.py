"""Awkward passwords, a broker and a camera that use them, and a search for them."""

import subprocess
from base64 import b64encode
from contextlib import contextmanager
from urllib.parse import quote

from tests.brokers import Mosquitto, program

BROKERS, CAMERAS, TOKEN = "zebra@quilt:fjord/%41vex", "nymph:waltz@gawky/%2Fjinx", "sphinx7onyx"
TELLTALES = [
    *["zebra", "quilt", "fjord", "41vex", "nymph", "waltz", "gawky", "Fjinx", TOKEN],
    b64encode(f"cam:{CAMERAS}".encode()).decode()[:24],
]


def broker_url(broker, password=BROKERS):
    return broker.url(login=f"host:{quote(password, safe='')}")


def camera_url(host):
    return f"http://cam:{quote(CAMERAS, safe='')}@{host}/video?token={TOKEN}"


def blurted(*addresses):
    """What a careless library might put in an exception."""
    header = b64encode(f"cam:{CAMERAS}".encode())
    return f"{addresses} refused {BROKERS!r}, {CAMERAS.encode()}, {TOKEN} and Basic {header}"


@contextmanager
def locked_broker(folder):
    file = folder / "logins"
    subprocess.run([program("mosquitto_passwd"), "-c", "-b", file, "host", BROKERS], check=True)
    with Mosquitto(folder, f"password_file {file}") as broker:
        yield broker


def leaks(*outputs, folder=None):
    """The settings are the one place where an address is kept whole."""
    files = [it for it in folder.rglob("*") if it.is_file()] if folder else []
    places = {it: it.read_bytes() for it in files if it.name != "settings.json"}
    places |= {n: it if isinstance(it, bytes) else it.encode() for n, it in enumerate(outputs)}
    return [
        (at, word) for at, data in places.items() for word in TELLTALES if word.encode() in data
    ]
