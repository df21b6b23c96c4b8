from types import SimpleNamespace

import pytest

from vision import permission


@pytest.fixture(autouse=True)
def no_real_permission(monkeypatch):
    """What a real Mac's owner has allowed has no bearing on a camera that stands in for one."""
    monkeypatch.setattr(permission, "sys", SimpleNamespace(platform="linux"))
