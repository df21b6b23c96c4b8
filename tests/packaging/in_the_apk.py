"""Uses each feature that leans on a library, with only the APK's files, and prints what came of it.

It asserts nothing, since Android's Python skips assertions.
"""

import json
import ssl
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPSConnection
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

from companion.engine import games
from companion.engine.packs.spreadsheets import workbook_bytes
from companion.engine.rules.protocol import Setup
from companion.engine.text.language import Language
from companion.session.session import Session
from companion.web.certificate import self_signed
from companion.web.links import Kind, Role
from companion.web.networks import networks
from companion.web.server import Server
from companion.workshop.balance_run import BalanceRun
from companion.workshop.packs.sources import sources_in
from companion.workshop.printing.kit import print_kit
from companion.workshop.simulation import Simulation
from vision.dice import drawing, kinds, reading

FOLDER, t = Path(sys.argv[1]), Language("ru")
PACK = games.find_pack("cyborg")


def sheet(name):
    (source,) = sources_in(FOLDER / name, {})
    filled = [[cell for cell in row if cell] for row in source.rows]
    return t.explain(source.problem) if source.problem else filled


def first_words(link, tls):
    """Give a page's status, or the first drawing in a stream of them."""
    at = urlsplit(link)
    with closing(HTTPSConnection(at.netloc, context=tls)) as connection:
        connection.request("GET", f"{at.path}?{at.query}", headers={"Accept-Language": "ru"})
        response = connection.getresponse()
        if not at.query:
            return response.status
        return next(json.loads(line[5:])["html"] for line in response if b'"html"' in line)


def served():
    certificate = self_signed(FOLDER, "127.0.0.1")
    session = Session(games.new_game(FOLDER / "game.save", PACK, Setup(2)))
    server = Server(session, certificate=certificate)
    seat = server.address_of(Role(Kind.SEAT, 1))
    tls = ssl.create_default_context(cafile=certificate[0])
    with ThreadPoolExecutor() as phones:
        asked = {
            "page": phones.submit(first_words, seat, tls),
            "drawing": phones.submit(first_words, f"{seat}/events?page=1", tls),
        }
        while not all(each.done() for each in asked.values()):
            session.tick(wait=0.05)
    server.stop()
    session.close()
    return {name: each.result() for name, each in asked.items()}


def faces_read():
    table = np.full((200, 200, 3), 90, np.uint8)
    drawing.lay(table, drawing.draw_die(kinds.Kind.D6, 5, 60), (100, 100))
    return [die.face for die in reading.read_dice(table)]


def balance_report():
    run = BalanceRun(Simulation(PACK, Setup(2)), 1, t, FOLDER / "balance.html", FOLDER)
    return run.outcome.result().path.name


(FOLDER / "cards.xlsx").write_bytes(workbook_bytes(json.loads(sys.argv[2])))
results = {
    "kit": [file.path.name for file in print_kit(PACK, FOLDER, "a4", t, FOLDER)],
    "sheets": {kind: sheet(f"cards.{kind}") for kind in ("csv", "xlsx", "xls")},
    "networks": networks(),
    "faces": faces_read(),
    "balance": balance_report(),
    **served(),
}
print(json.dumps(results))
