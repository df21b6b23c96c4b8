"""Every sentence in the source, found as gettext's own tools would find it."""

from functools import cache
from pathlib import Path

from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po
from jinja2 import Environment, nodes

from companion.engine.plugins import game_names
from companion.engine.text.catalogues import SHARED, catalogue_paths

ROOT = Path(__file__).parents[3]
SPEAKERS = {
    "t": None,
    "_t": None,
    "self": None,
    "plural": (1, 2),
    "UserError": None,
    "VisionError": None,
    "BridgeError": None,
    "Refused": None,
}
SOURCES = [("**.py", "python"), ("**.html", "tests.engine.text.catalogue:in_template")]


def in_template(file, keywords, comment_tags, options):
    """Find a template's sentences, as a Babel extractor. Jinja's own would miss `t.plural`."""
    for call in Environment().parse(file.read().decode()).find_all(nodes.Call):
        name = getattr(call.node, "name", None) or getattr(call.node, "attr", None)
        if name in keywords:
            given = (it.value if isinstance(it, nodes.Const) else None for it in call.args)
            yield call.lineno, name, tuple(given), []


@cache
def sentences():
    """Give the sentences that each catalogue should hold. A game's leaves out the shared ones."""
    found = {owner: set() for owner in (SHARED, *game_names())}
    for package in ("companion", "firmware_bridge", "vision"):
        for file, _, message, *_ in extract_from_dir(ROOT / package, SOURCES, keywords=SPEAKERS):
            match Path(file).parts:
                case ("games", owner, _, *_):
                    pass
                case _:
                    owner = SHARED
            found[owner].add(message if isinstance(message, str) else tuple(message[:2]))
    return {owner: it if owner == SHARED else it - found[SHARED] for owner, it in found.items()}


@cache
def russian():
    """Give each catalogue's translations, by the English. One with plurals is a tuple."""
    found = {}
    for owner, path in catalogue_paths("ru").items():
        if path.exists():
            with path.open("rb") as source:
                found[owner] = {it.id: it.string for it in read_po(source) if it.id}
    return found
