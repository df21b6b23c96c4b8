"""The wiring file and the broker's password, written by several at the same moment."""

import tomllib
from concurrent.futures import ThreadPoolExecutor

from companion.cli.boards.broker import kept_password
from companion.session.boards.wiring_file import WIRING_FILE, teach


def test_no_tag_that_is_taught_is_lost(tmp_path):
    tags = {f"04A32B{n:02}": f"piece-{n}" for n in range(16)}
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda tag: teach(tmp_path, {("tags", tag): tags[tag]}), tags))
    assert tomllib.loads((tmp_path / WIRING_FILE).read_text("utf-8"))["tags"] == tags


def test_brokers_that_start_together_have_one_password():
    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(lambda _: kept_password(), range(8))) == {kept_password()}
