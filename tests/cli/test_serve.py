import json
import signal
import socket
import stat
import subprocess
from contextlib import ExitStack, closing, contextmanager

import pytest

from tests.cli.terminal import COMPANION, QUIET, companion, play
from tests.web.wire import Buttons, Phone, ask

pytestmark = pytest.mark.slow


@contextmanager
def serving(save, *flags, stdin=subprocess.DEVNULL):
    command = [*COMPANION, "serve", str(save), "--port", "0", *flags]
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=stdin, stdout=pipe, stderr=pipe) as process:
        try:
            yield process
        finally:
            process.kill()


def test_a_killed_host_comes_back_at_the_same_links_with_every_step_that_was_shown(tmp_path):
    save, home = tmp_path / "game.save", tmp_path / "home"
    with serving(save, *QUIET, "--auto", "--json") as host:
        links = json.loads(host.stdout.readline())
        assert links.keys() >= {"table", "seats", "camera"}
        assert len({links["table"], links["camera"], *links["seats"]}) == 5
        assert ask(links["camera"]).status == 200
        for link in links["seats"][:2]:
            with closing(Phone(link)) as phone:
                if "Ready-made squad" in Buttons(phone.html).keys:
                    phone.tap("Ready-made squad")
                phone.tap("End turn")
        host.kill()
    with serving(save, "--auto", "--json", stdin=subprocess.PIPE) as host:
        assert json.loads(host.stdout.readline()) == links
        with closing(Phone(phone.link, phone.page)) as again:
            assert again.step == phone.step
            host.stdin.write(b'{"do": "end-turn"}\n')
            host.stdin.flush()
            reply = json.loads(host.stdout.readline())
            assert again.hear()[1]["step"] > phone.step
            host.send_signal(signal.SIGINT)
            assert (host.wait(30), host.stderr.read()) == (0, b"")
    assert play(save, lines=[{"do": "status"}])[0]["status"] == reply["status"]
    assert not (home / "faults.log").exists()
    secret = links["table"].rpartition("/")[2].encode()
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    (kept,) = [path for path in files if secret in path.read_bytes()]
    assert (kept.parent, stat.S_IMODE(kept.stat().st_mode)) == (home / "invitations", 0o600)
    with serving(save, "--new-links", "--json") as host:
        assert json.loads(host.stdout.readline())["table"] != links["table"]


def test_people_get_codes_and_see_each_step_of_a_bot(tmp_path):
    flags = [
        "--new",
        "squad",
        "--story",
        "betrayal",
        "--players",
        "2",
        "--seed",
        "1",
        "--name",
        "Zelda",
        "--bot",
        "2",
    ]
    with serving(tmp_path / "game.save", *flags, "--auto") as host, ExitStack() as phones:
        name, link = host.stdout.readline().decode().split()
        code = [host.stdout.readline().decode() for _ in range(15)]
        assert name == "Zelda:"
        assert all("█" in line for line in code)
        phone = phones.enter_context(closing(Phone(link)))
        phone.tap("End turn")
        steps = [phone.hear()[1]["step"] for _ in range(2)]
        assert steps[0] < steps[1]


def test_bad_flags_are_refused_before_a_save_is_made(tmp_path):
    save = tmp_path / "game.save"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for flags, cause in [
            (["--port", taken.getsockname()[1]], b"in use"),
            (["--certificate", tmp_path / "none.pem"], b"none.pem"),
            (["--key", tmp_path / "none.pem"], b"--certificate"),
        ]:
            done = companion("serve", save, *QUIET, *flags, timeout=60)
            assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1)
            assert cause in done.stderr
            assert not save.exists()
