import pytest

from game.expedition.autoplay import REACH, Autoplayer
from game.expedition.journey import Journey
from game.expedition.land import expedition_land
from game.expedition.run import ExpeditionRun


@pytest.fixture
def set_out():
    """A function that begins or resumes an expedition with no window, and returns its autoplayer."""
    worlds = []

    def begin(seed=1, journey=None, stance=None, edits=None):
        worlds.append(expedition_land(seed, edits, reach=REACH))
        return Autoplayer(ExpeditionRun(worlds[-1], journey or Journey(), stance))

    yield begin
    for world in worlds:
        world.land.grid.streamer.close()
