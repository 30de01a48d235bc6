"""The land of an expedition: the generator's, with the shrines, the finds and the pen in it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from game.creatures.points import point_of
from game.creatures.species import Species, shipped_species
from game.expedition.habitats import Habitats
from game.expedition.pen import Pen
from game.expedition.scatter import Scatter
from game.expedition.structures import Structure
from game.land import generator
from game.land.dimensions import HEIGHT, SIDE, ChunkKey
from game.land.edits import Edits
from game.land.landmarks.layout import Site
from game.land.scene import Land, land_scene
from game.space.frames import FORWARD
from game.world.blocks import Blocks
from game.world.stamps import KEEP, CellBox


class ExpeditionLand(NamedTuple):
    land: Land
    sites: Mapping[str, Site]
    scatter: Scatter
    species: Mapping[str, Species]
    habitats: Habitats


def expedition_land(
    seed: int,
    edits: Edits | None = None,
    finds: Sequence[Structure] = (),
    creatures: Sequence[Species] = (),
    reach: tuple[float, ...] = (),
) -> ExpeditionLand:
    """`finds` and `creatures` are the player's own kinds."""
    sites, scatter = generator.sites(seed), Scatter(seed, finds)
    pen = Pen(sites["pasture"]).stamp()

    def generate(level: int, key: ChunkKey) -> Blocks:
        blocks = scatter.generate(level, key)
        chunk = CellBox((SIDE * key[0], 0, SIDE * key[1], SIDE * key[2]), (SIDE, HEIGHT, SIDE, SIDE))
        if level == 0 and chunk.within(pen.box):
            fence = pen.over(chunk).transpose(0, 2, 3, 1)
            np.copyto(blocks, fence, where=fence != KEEP)
        return blocks

    land = land_scene(seed, edits, generate, reach)
    species = shipped_species() | {each.key: each for each in creatures}
    forward = point_of(land.scene.facing[:, FORWARD])
    habitats = Habitats(seed, species, sites, forward, partial(generator.country_at, seed))
    return ExpeditionLand(land, sites, scatter, species, habitats)
