from tests.systems import LINUX_TOOLS


def pytest_runtest_setup(item):
    """Only run.py is for every system. The packages are built and installed on Linux."""
    if item.path.name != "test_launcher.py":
        LINUX_TOOLS.require()
