"""The run of `companion broker`."""

import secrets
import time

from companion.cli.output import print_json
from companion.live.boards import explained
from companion.live.passwords import note_password
from companion.live.settings import data_folder, write_whole
from companion.trouble import Trouble, cannot_use
from firmware_bridge.addresses import PASSWORD_VARIABLE, environments_password
from firmware_bridge.broker import USER, embedded_broker, is_loopback

PASSWORD_FILE = "broker-password"


def run_broker(host: str, port: int, *, as_json: bool) -> None:
    with explained():
        password = environments_password()
        kept_in = None if password or is_loopback(host) else data_folder() / PASSWORD_FILE
        password = kept_password() if kept_in else password
        note_password(password)
        with embedded_broker(host, port, password) as is_running:
            if as_json:
                print_json({"host": host, "port": port, "user": USER if password else None})
            else:
                reach = "this machine alone" if is_loopback(host) else "the network"
                print(f"The broker listens on {host}, port {port}, for {reach}.", flush=True)
                if password:
                    where = kept_in or PASSWORD_VARIABLE
                    print(f"The user is {USER}, and the password is in {where}.", flush=True)
            while is_running():
                time.sleep(0.5)
    raise Trouble("The broker has stopped.")


def kept_password() -> str:
    """Made once, since boards are flashed with it."""
    path = data_folder() / PASSWORD_FILE
    try:
        password = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    except FileNotFoundError:
        password = ""
    except OSError as error:
        raise cannot_use(path, error) from None
    if not password:
        password = secrets.token_hex(10)
        write_whole(path, password + "\n")
    return password
