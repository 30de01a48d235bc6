import pytest


@pytest.fixture
def small(player):
    player.app.display.resize((160, 90))


@pytest.fixture
def long_frames(player):
    player.dt = 0.2
