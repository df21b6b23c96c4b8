import pytest


@pytest.fixture
def switch_on(opengl, tmp_path):
    from tests.ui.tablet import Tablet

    tablets = []

    def switch_on(**how):
        tablets.append(Tablet(tmp_path, **how))
        return tablets[-1]

    yield switch_on
    for tablet in tablets:
        tablet.switch_off()


@pytest.fixture
def tablet(switch_on):
    return switch_on()


@pytest.fixture
def in_game(tablet):
    tablet.tap("New game", "Free play", "No map: our own", "Start", "Ready-made squad")
    tablet.taps = 0
    return tablet


@pytest.fixture
def on_the_map(tablet):
    tablet.tap("New game", "Free play", "Start", "Ready-made squad")
    tablet.taps = 0
    return tablet
