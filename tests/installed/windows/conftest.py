"""Tests of the Windows zip under Wine. They are collected when `--installed` names its command."""

from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.installed.windows.wine import Pc


def pytest_ignore_collect(config):
    return None if config.getoption("--installed")[-1].endswith("companion.exe") else True


@pytest.fixture(scope="session")
def unpacked(pytestconfig):
    return Path(pytestconfig.getoption("--installed")[-1]).parent


@pytest.fixture
def pc(unpacked, tmp_path):
    with ExitStack() as running:
        yield Pc(unpacked, tmp_path, running)
