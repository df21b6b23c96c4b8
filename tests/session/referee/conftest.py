import pytest

from tests.session.referee.city import laid_out


@pytest.fixture
def bare(sit_down):
    return laid_out(sit_down(with_map=True, auto=False))


@pytest.fixture
def felt(bare):
    bare.say("all " + " ".join(bare.places.values()))
    bare.start = bare.table.step
    return bare
