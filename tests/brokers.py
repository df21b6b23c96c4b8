"""Real brokers on loopback, which can be stopped and started again, and a client to watch them."""

import getpass
import json
import os
import queue
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from firmware_bridge.broker import embedded_broker

HOST = "127.0.0.1"
PATIENCE = 20


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


def until(condition):
    """What the condition gives, once that is something."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0


def program(name):
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin"]))
    return found or pytest.skip(f"needs {name} (on Debian: mosquitto and openssl)")


class Broker:
    def __init__(self):
        self.port = free_port()

    def url(self, table="kitchen", login=""):
        return f"mqtt://{login}{'@' * bool(login)}{HOST}:{self.port}/{table}"

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


class Embedded(Broker):
    def __init__(self, password=""):
        super().__init__()
        self._password, self._running = password, ExitStack()

    def start(self):
        self._running.enter_context(embedded_broker(HOST, self.port, self._password))

    def stop(self):
        self._running.close()


class Mosquitto(Broker):
    """`config` follows the line that names the listener."""

    def __init__(self, folder, config="allow_anonymous true"):
        super().__init__()
        self._program, self._process = program("mosquitto"), None
        self.file = folder / f"mosquitto-{self.port}.conf"
        lines = [f"user {getpass.getuser()}", f"listener {self.port} {HOST}", config]
        self.file.write_text("\n".join(["set_tcp_nodelay true", *lines, ""]), "utf-8")

    def start(self):
        self._process = subprocess.Popen(
            [self._program, "-c", self.file], stderr=subprocess.DEVNULL
        )
        until(lambda: self._process.poll() is not None or is_listening(self.port))
        assert self._process.poll() is None, "Mosquitto refused its configuration"

    def stop(self):
        if self._process:
            self._process.kill()
            self._process.wait()


def forbidding(folder, topic):
    """A Mosquitto that refuses one subscription. A plain access list would only keep silent."""
    plugins = Path("/usr/lib").glob("*/mosquitto_dynamic_security.so")
    plugin = next(plugins, None) or pytest.skip("needs Debian's mosquitto")
    rule = {"acltype": "subscribeLiteral", "topic": topic, "allow": False}
    rules = {
        "defaultACLAccess": dict.fromkeys(
            ["publishClientSend", "publishClientReceive", "subscribe"], True
        ),
        "roles": [{"rolename": "all", "acls": [rule]}],
        "groups": [{"groupname": "all", "roles": [{"rolename": "all"}]}],
        "anonymousGroup": "all",
        "clients": [],
    }
    (file := folder / "rules.json").write_text(json.dumps(rules), "utf-8")
    config = f"allow_anonymous true\nplugin {plugin}\nplugin_opt_config_file {file}"
    return Mosquitto(folder, config)


class Peer:
    """Any other client: a board, a lamp or Home Assistant."""

    def __init__(self, broker, *topics, login=None, will=None):
        self.heard, ready = queue.SimpleQueue(), queue.SimpleQueue()
        self.client = client = Client(CallbackAPIVersion.VERSION2)
        if login:
            client.username_pw_set(*login)
        if will:
            client.will_set(will, "offline", qos=1, retain=True)
        client.on_message = lambda _, __, message: self.heard.put(message)
        client.on_subscribe = lambda *_: ready.put(None)
        client.connect(HOST, broker.port)
        client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.loop_start()
        client.subscribe([(topic, 1) for topic in topics or ["unused"]])
        ready.get(timeout=PATIENCE)

    def publish(self, topic, payload, retain=False):
        self.client.publish(topic, payload, 1, retain).wait_for_publish(PATIENCE)

    def next(self, topic):
        while (message := self.heard.get(timeout=PATIENCE)).topic != topic:
            pass
        return message

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.client.disconnect()
        self.client.loop_stop()
