"""A room in which things are drawn and photographed."""

import numpy as np

from game.render.palette import Colour
from game.render.section.packed import PackedWorld
from game.render.section.state import ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.render.things.drawables import Capsules
from game.render.things.view import ThingsView
from game.space.frames import Pose

SIZE = WIDTH, HEIGHT = 320, 180
EYE = np.array([5.5, 5.5, 1.5, 5.5])
AHEAD = ViewState(Pose(EYE, np.eye(4)))
WHITE, RED = Colour(1, 1, 1), Colour(1, 0, 0)


class Studio:
    def __init__(self, display, world):
        display.resize(SIZE)
        self.display, self.volume = display, Volume(display, PackedWorld(world))
        self.section = SectionView(display, self.volume, depth=True)
        self.things = ThingsView(display, self.volume, self.section)

    def picture(self, *drawables, state=AHEAD, scale=1):
        self.section.draw(state, scale=scale)
        self.things.draw(state, drawables)
        self.display.draw()
        return np.asarray(self.display.screenshot(), int)

    def changed(self, *drawables, by=6, **options):
        return np.abs(self.picture(*drawables, **options) - self.picture(**options)).max(axis=-1) > by

    def close(self):
        self.things.close()
        self.section.close()


def capsules(starts, ends, radius, colour=(1, 1, 1), glow=0, ghost=0, shadows=(), bodies=None):
    ones = np.ones(len(starts))
    looks = radius * ones, np.outer(ones, colour), glow * ones, ghost * ones
    return Capsules(np.array(starts), np.array(ends), *looks, np.reshape(shadows, (-1, 5)), bodies)
