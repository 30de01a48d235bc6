import pytest

from tests.render.things.studio import Studio
from tests.worlds import room


@pytest.fixture
def studio(display):
    opened = []

    def open_(world=None):
        while opened:
            opened.pop().close()
        opened.append(Studio(display, world or room()))
        return opened[0]

    yield open_
    opened.pop().close()
