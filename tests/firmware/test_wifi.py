"""What only the MicroPython program must do, against a real Mosquitto."""

import os
import shutil
import signal
import socket
import ssl
import subprocess
import time
from pathlib import Path

import pytest

from firmware_bridge.protocol import All, On, Press, parse
from tests.brokers import HOST, Mosquitto, forbidding, free_port, program, until
from tests.firmware.building import FIRMWARE
from tests.firmware.rigs import TOPIC, micropython

STATUS = TOPIC + "status"


@pytest.fixture
def board(wifi_board, mosquitto, listen):
    board = wifi_board(mosquitto)
    board.ear = listen(mosquitto)
    board.power_on("+hour-0")
    board.first_line()
    return board


def says(board, words, times=1):
    return until(lambda: sum(words in line for line in board.printed) >= times)


def held_still(process, meanwhile):
    os.kill(process, signal.SIGSTOP)
    try:
        return meanwhile()
    finally:
        os.kill(process, signal.SIGCONT)


def restart(broker, board, listen):
    """The board is held, so that the new ear hears its very first line."""
    board.ear = held_still(board.pid, lambda: broker.start() or listen(broker))


def test_a_pico_w_has_pins_of_its_own(wifi_board, mosquitto, listen):
    board = wifi_board(mosquitto, grid=(24, 16), chip="pico")
    board.ear = listen(mosquitto)
    board.power_on("+hour-23 +C4")
    assert board.first_line().body == All({"hour-23": None, "C4": None})
    assert board.changes() == []


def test_the_status_is_retained_and_a_power_cut_leaves_the_will(board, mosquitto, listen):
    ear = listen(mosquitto)
    online = ear.next(STATUS)
    assert (online.payload, online.retain, online.qos) == (b"online", True, 1)
    board.power_off()
    assert ear.next(STATUS).payload == b"offline"
    latecomer = listen(mosquitto)
    will = latecomer.next(STATUS)
    assert (will.payload, will.retain, will.qos) == (b"offline", True, 1)


def test_no_line_is_retained(board, mosquitto, listen):
    assert not listen(mosquitto).next(TOPIC + "out").retain


def test_a_broker_may_start_late(wifi_board, mosquitto, listen):
    mosquitto.stop()
    board = wifi_board(mosquitto)
    board.power_on("+hour-4")
    says(board, "offline")
    restart(mosquitto, board, listen)
    assert board.first_line().body == All({"hour-4": None})


def test_after_a_brokers_restart_changes_are_counted_and_no_press_comes_late(
    board, mosquitto, listen
):
    board.tap("undo")
    while (last := board.line()).body != Press("undo"):
        pass
    mosquitto.stop()
    says(board, "offline")
    board.do("-hour-0 w50 +hour-1 w50 -hour-1 w50 +hour-2 w50")
    board.tap("end-turn")
    restart(mosquitto, board, listen)
    again = board.first_line()
    assert (again.boot, again.body) == (last.boot, All({"hour-2": None}))
    assert again.seq >= last.seq + 6  # a heartbeat may have died with the broker too
    assert board.changes() == []


def test_a_lost_network_is_joined_again_and_no_press_comes_late(board):
    board.do("-wifi w20")
    assert board.ear.next(STATUS).payload == b"offline"
    board.tap("end-turn")
    board.do("+hour-5 w50 +wifi")
    assert board.first_line().body == All({"hour-0": None, "hour-5": None})
    assert board.changes() == []


@pytest.mark.slow
def test_a_broker_that_goes_silent_is_given_up_and_found_again(board, mosquitto):
    def press_once_it_gives_up():
        says(board, "does not answer")
        board.tap("end-turn")

    held_still(mosquitto._process.pid, press_once_it_gives_up)
    while board.ear.next(STATUS).payload != b"online":
        pass
    board.first_line()
    assert board.changes() == []


def test_a_second_without_a_scan_leaves_a_gap_in_the_numbers(board):
    held_still(board.pid, lambda: time.sleep(1.1))
    board.tap("undo")
    heard = [parse(board.ear.next(TOPIC + "out").payload)]
    while heard[-1].body != Press("undo"):
        heard.append(parse(board.ear.next(TOPIC + "out").payload))
    assert heard[-1].seq - len(heard) >= 2


def test_a_huge_or_strange_message_does_no_harm(board):
    for payload in b"x" * 20_000, b"", b"\xff\xfe":
        board.send(payload)
    board.do("w500 +hour-9")
    assert board.changes() == [On("hour-9")]
    assert board.printed[board.printed.index("online") :] == ["online"]


def test_a_server_that_is_no_broker_does_not_stop_the_board(wifi_board, mosquitto, listen):
    mosquitto.stop()
    board = wifi_board(mosquitto)
    with socket.create_server((HOST, mosquitto.port)) as server:
        server.settimeout(20)
        board.power_on()
        with server.accept()[0] as caller:
            caller.sendall(b"\xff" * 8)
            says(board, "does not speak MQTT")
    restart(mosquitto, board, listen)
    assert board.first_line().body == All({})


@pytest.fixture
def locked(tmp_path):
    file = tmp_path / "passwords"
    subprocess.run([program("mosquitto_passwd"), "-b", "-c", file, "katie", "пароль"], check=True)
    with Mosquitto(tmp_path, f"allow_anonymous false\npassword_file {file}") as broker:
        yield broker


def test_the_board_logs_in(wifi_board, locked, listen):
    board = wifi_board(locked, USER="katie", PASSWORD="пароль")
    board.ear = listen(locked, login=("katie", "пароль"))
    board.power_on()
    assert board.first_line().body == All({})


def test_a_wrong_password_is_named_on_the_console(wifi_board, locked):
    board = wifi_board(locked, USER="katie", PASSWORD="wrong")
    board.power_on()
    says(board, "the broker refused: not authorised")
    assert "online" not in board.printed


def test_a_board_forbidden_to_read_says_so_and_still_reports(tmp_path, bench, wifi_board, listen):
    broker = bench.enter_context(forbidding(tmp_path, TOPIC + "in"))
    board = wifi_board(broker)
    board.ear = listen(broker)
    board.power_on()
    board.first_line()
    says(board, f"the broker forbids reading {TOPIC}in")
    board.do("+hour-2")
    assert On("hour-2") in (board.line().body for _ in range(3))


def certificate(folder, name, address, signer=None):
    command = [program("openssl"), "req", "-x509", "-nodes", "-days", "2", "-subj", f"/CN={name}"]
    command += ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1"]
    command += ["-keyout", f"{name}.key", "-out", f"{name}.crt"]
    if signer:
        command += ["-CA", f"{signer}.crt", "-CAkey", f"{signer}.key"]
        command += ["-addext", f"subjectAltName=IP:{address}"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / name


@pytest.fixture
def over_tls(tmp_path, bench, wifi_board, listen):
    """The board uses the broker's TLS port, and the ear its plain one."""

    def over_tls(trusted="ours", certified=HOST, saved=lambda pem: pem, chip="esp32"):
        certificate(tmp_path, "ours", None)
        certificate(tmp_path, "theirs", None)
        own, port = certificate(tmp_path, "broker", certified, signer="ours"), free_port()
        config = f"allow_anonymous true\nlistener {port} {HOST}\n"
        config += f"certfile {own}.crt\nkeyfile {own}.key"
        broker = bench.enter_context(Mosquitto(tmp_path, config))
        (tmp_path / "ca").write_bytes(saved((tmp_path / f"{trusted}.crt").read_bytes()))
        board = wifi_board(broker, PORT=port, CA_FILE=str(tmp_path / "ca"), chip=chip)
        if chip == "pico":
            shutil.copy(Path(__file__).with_name("chip") / "pico_ssl.py", board.flash / "ssl.py")
        board.ear = listen(broker)
        board.power_on()
        return board, broker

    return over_tls


def test_over_tls_the_board_sets_its_clock_reports_and_reconnects(over_tls, listen):
    board, broker = over_tls()
    board.first_line()
    assert "asked the time of clock.invalid" in board.printed
    broker.stop()
    says(board, "offline")
    restart(broker, board, listen)
    board.first_line()
    board.do("+hour-2")
    assert board.changes() == [On("hour-2")]


@pytest.mark.parametrize("form", ["PEM", "DER", "a bundle from Windows"])
def test_a_pico_that_reads_only_der_takes_a_certificate_in_any_form(over_tls, tmp_path, form):
    def saved(pem):
        if form == "DER":
            return ssl.PEM_cert_to_DER_cert(pem.decode())
        bundle = b"# Theirs\n%s# Ours\n%s" % ((tmp_path / "theirs.crt").read_bytes(), pem)
        return pem if form == "PEM" else bundle.replace(b"\n", b"\r\n")

    board, _ = over_tls(saved=saved, chip="pico")
    board.first_line()
    assert "loaded DER" in board.printed


@pytest.mark.parametrize(
    ("fault", "reason"),
    [({"trusted": "theirs"}, "not correctly signed"), ({"certified": "127.0.0.2"}, "not match")],
)
def test_over_tls_a_broker_that_cannot_prove_itself_is_refused(over_tls, fault, reason):
    board, _ = over_tls(**fault)
    says(board, reason)
    board.do("w600")
    assert "online" not in board.printed


def test_a_damaged_boot_count_does_not_stop_the_board(wifi_board, mosquitto, listen):
    board = wifi_board(mosquitto)
    (board.flash / "boot-count").write_text("")
    board.ear = listen(mosquitto)
    board.power_on()
    assert board.first_line().boot == int((board.flash / "boot-count").read_text("utf-8"))


def test_a_name_that_the_host_would_refuse_stops_the_board_with_the_reason(wifi_board, mosquitto):
    board = wifi_board(mosquitto, BOARD="my dial")
    with pytest.raises(AssertionError, match=r"my dial.* is not 1 to 32 letters"):
        board.power_on()


def test_the_numbers_of_lines_wrap_after_65535():
    script = "from lines import Lines\nl = Lines('dial', 7)\nl.skip(65535)\n"
    script += "for _ in 1, 2: print(l.next('press', ['ok']).decode())"
    done = subprocess.run(
        [micropython(), "-c", script], cwd=FIRMWARE / "micropython", capture_output=True
    )
    assert [parse(line).seq for line in done.stdout.splitlines()] == [65535, 0]
