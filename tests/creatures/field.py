"""A small dense world for creatures, and a clock that runs them."""

import numpy as np

from game.creatures.ground import Ground
from game.creatures.herd import new_flock, step_flock
from game.creatures.species import shipped_species
from game.creatures.walking import Senses
from game.world.blocks import SOLID, TOPS, Block
from game.world.grid import DenseGrid
from game.world.stamps import CellBox

SIDE, FLOOR = 27, 2
MIDDLE = (13.5, FLOOR, 13.5, 13.5)
FAR_AWAY = (900.0, FLOOR, 900.0, 900.0)


def lawn():
    blocks = np.zeros((SIDE, 12, SIDE, SIDE), np.uint8)
    blocks[:, :FLOOR] = Block.GRASS
    return blocks


def hills(seed):
    """Steps of grass along every direction, with stone pillars, slabs and a pond among them."""
    rng = np.random.default_rng(seed)
    blocks = lawn()
    heights = rng.integers(0, 3, (9, 9, 9)).repeat(3, 0).repeat(3, 1).repeat(3, 2)
    blocks[np.arange(12)[None, :, None, None] < FLOOR + heights[:, None]] = Block.GRASS
    for x, z, w in rng.integers(0, SIDE, (900, 3)):
        blocks[x, FLOOR + heights[x, z, w] :][: rng.integers(1, 4), z, w] = rng.choice(
            [Block.STONE, Block.LOWER_HALF]
        )
    blocks[9:18, 1:6, 9:18, 9:18][:, :, :4] = Block.CLEAR_WATER
    return blocks


class Field:
    def __init__(self, blocks):
        self.grid = DenseGrid(blocks)
        self.ground = Ground(self.grid)
        self.tick = 0
        self.calls = []

    def senses(self, player=FAR_AWAY):
        def call(creature, species):
            self.calls.append(species.key)

        return Senses(self.tick, self.ground, player, (0, 0, 1, 0), (0, 0, 0, 1), call)

    def flock(self, kind, count, home=MIDDLE, seed=1):
        return new_flock(shipped_species()[kind], self.ground, home, seed, self.tick, count)

    def run(self, flock, seconds, player=FAR_AWAY):
        """`player` is a place, or a function that gives one. Yields after every tick."""
        for _ in range(round(60 * seconds)):
            self.tick += 1
            senses = self.senses(player() if callable(player) else player)
            step_flock(flock, shipped_species()[flock.species], senses)
            yield

    def depth_in_blocks(self, species, place):
        """How far the room that it needs reaches below the top of any block that it overlaps."""
        reach = np.array([1, 0, 1, 1]) * (species.radius - 1e-9)
        box = CellBox.covering(place - reach, place + reach + (0, species.height, 0, 0))
        blocks = self.grid.read(box)
        tops = TOPS[blocks] + np.arange(box.low[1], box.high[1])[:, None, None]
        return (tops[SOLID[blocks]] - place[1]).max(initial=0)
