"""Tests of an installed Tableside, which know only its command.

They are collected only when that is given: `pytest tests/installed --installed=COMMAND`.
"""

import shlex

import pytest

from tests.installed.command import Command


def pytest_addoption(parser):
    parser.addoption(
        "--installed",
        type=shlex.split,
        metavar="COMMAND",
        help="the installed `companion` to test, quoted as for a shell, with its whole path",
    )


def pytest_ignore_collect(config):
    return None if config.getoption("--installed") else True


@pytest.fixture
def companion(pytestconfig, tmp_path):
    return Command(pytestconfig.getoption("--installed"), tmp_path)
