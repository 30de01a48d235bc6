"""Where a land's shrines and finds stand, as a pure function of the seed and the place.

The ground is cut into cubes, called parcels, and each has room for one find. As in the generator, only
integer hashes and exactly rounded arithmetic are used.
"""

import hashlib
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import product

from game.expedition.placement import Placement, place_find, place_shrine
from game.expedition.plots import (
    MAX_REACH,
    Plot,
    Reserved,
    fits,
    reach,
    survey_plot,
    with_plots,
    with_sight_lines,
)
from game.expedition.structures import GROUND_AXES, Structure, find_kinds, shrine_kinds
from game.expedition.wayside import NEIGHBOURHOOD, collide, ground_distance, in_first_view, wayside_finds
from game.land.columns import LEVELS, SIDE, ChunkKey
from game.land.generator import EXTENT, chunk_grid
from game.land.landmarks.layout import layout
from game.land.terrain import trees
from game.land.terrain.chunks import build_chunk
from game.space.axes import Vector
from game.world.blocks import Blocks

PARCEL = 52  # cells along each side
PARCEL_MARGIN = 17  # cells from a find's middle to its parcel's edge
PARCEL_CORNER = 10  # cells along each side of the corner in which an added find stands
TRIES = 4  # places in a parcel
MAX_EARTHWORK = 7.0  # cells
PILES = 8  # of kinds. Parcels that touch, even at a corner, draw from different piles.
ADDED_RARITY = 8  # one parcel in so many is offered to each added kind
ADDED_TRIES = 6

Parcel = tuple[int, int, int]
Span = tuple[float, float]  # the least and the greatest coordinate along an axis


class Scatter:
    """`added` are a player's own kinds. They stand only where the game's leave room, and so do the later
    among them. Any thread may use it.
    """

    def __init__(self, seed: int, added: Sequence[Structure] = ()) -> None:
        self._seed = seed
        self._added = tuple(added)
        self._layout = layout(seed)
        self.shrines = {
            name: place_shrine(shrine_kinds()[name], site.shrine) for name, site in self._layout.sites.items()
        }
        self._reserved = Reserved(self._layout, list(self.shrines.values()))
        self._deck = sorted(find_kinds(), key=lambda kind: self._hash(kind.key))
        self._wayside = wayside_finds(self._layout, self._reserved, self._deck)
        start = self._layout.sites["meadow"].place  # whose trees frame the first view, and so stay
        on_trails = {find: viewer for find, viewer in self._wayside.items() if viewer != start}
        recipe = with_sight_lines(self._layout.recipe, on_trails)
        self._own_finds = lru_cache(4096)(self._choose_own_finds)
        self._finds = lru_cache(4096)(self._choose_finds)
        self._recipe = lru_cache(256)(partial(with_plots, recipe))

    def finds_near(self, point: Vector, reach: float) -> list[Placement]:
        """Those whose middles are within reach along the ground, nearest first."""
        place = point[GROUND_AXES].tolist()

        def distance(find: Placement) -> float:
            return math.dist(place, [find.middle[axis] + 0.5 for axis in GROUND_AXES])

        found = self._finds_in([(at - reach - 1, at + reach) for at in place])
        return sorted((find for find in found if distance(find) <= reach), key=distance)

    def generate(self, level: int, key: ChunkKey) -> Blocks:
        """A chunk of the land with its shrines and finds, indexed [x, z, w, y]."""
        blocks = build_chunk(self._recipe(self._finds_round(level, key)), chunk_grid(key, level))
        self.paint(level, key, blocks)
        return blocks

    def paint(self, level: int, key: ChunkKey, blocks: Blocks) -> None:
        """Write the structures' own blocks into a chunk. `generate` also prepares the ground for them."""
        corner = tuple(index * SIDE << level for index in key)
        for placement in (*self._finds_round(level, key), *self.shrines.values()):
            placement.paint(corner, 1 << level, blocks)

    def _finds_round(self, level: int, key: ChunkKey) -> tuple[Placement, ...]:
        """Those that change a chunk, or the ground round it by which its trees grow."""
        if level == LEVELS - 1:  # a find would be a few columns there, and most parcels are that far off
            return ()
        corner = tuple((index * SIDE << level) - trees.PLOT for index in key)
        side = (SIDE << level) + 2 * trees.PLOT
        near = self._finds_in([(start - MAX_REACH, start + side + MAX_REACH) for start in corner])
        return tuple(find for find in near if find.is_within(reach(find.structure), corner, side))

    def _finds_in(self, spans: Sequence[Span]) -> Iterator[Placement]:
        """Those whose middles are in a box of the ground. Any two always come in the same order."""
        (x0, x1), (z0, z1), (w0, w1) = spans
        for parcel in product(*(range(int(low // PARCEL), int(high // PARCEL) + 1) for low, high in spans)):
            for find in self._finds(parcel):
                x, _, z, w = find.middle
                if x0 <= x <= x1 and z0 <= z <= z1 and w0 <= w <= w1:
                    yield find

    def _hash(self, *parts: object) -> int:
        return int.from_bytes(hashlib.sha256(f"{self._seed:x} {parts}".encode()).digest())

    def _plot(self, parcel: Parcel, least: int, play: int, bits: int) -> Plot | None:
        """A place in a parcel, by the lowest 48 bits, if its ground will do."""
        x, z, w = (
            index * PARCEL + least + (bits >> shift & 0xFFFF) % play
            for index, shift in zip(parcel, (0, 16, 32), strict=True)
        )
        if max(abs(x), abs(z), abs(w)) > EXTENT - MAX_REACH or in_first_view(self._layout, (x, 0, z, w)):
            return None
        plot = survey_plot(self._layout.recipe, x, z, w)
        return plot if plot and plot.earthwork <= MAX_EARTHWORK else None

    def _suits(self, kind: Structure, plot: Plot) -> bool:
        in_its_country = plot.habitat in kind.habitats and fits(kind, plot)
        return in_its_country and reach(kind) <= self._reserved.room_at(plot.middle)

    def _choose_own_finds(self, parcel: Parcel) -> tuple[Placement, ...]:
        """Those of the game's own kinds whose middles are in a parcel."""
        i, j, k = parcel
        wayside = tuple(find for find in self._wayside if _parcel_of(find) == parcel)
        pile = self._deck[(i + 2 * j + 4 * k) % PILES :: PILES]
        for attempt in range(TRIES):
            bits = self._hash(parcel, attempt)
            if (plot := self._plot(parcel, PARCEL_MARGIN, PARCEL - 2 * PARCEL_MARGIN, bits)) is None:
                continue
            near = [
                find for find in self._wayside if ground_distance(find.middle, plot.middle) < NEIGHBOURHOOD
            ]
            taken = {find.structure for find in near}
            if kinds := [kind for kind in pile if kind not in taken and self._suits(kind, plot)]:
                find = place_find(kinds[(bits >> 64) % len(kinds)], plot.middle, bits >> 48 & 3)
                if not any(collide(find, other) for other in near):
                    return (*wayside, find)
        return wayside

    def _choose_finds(self, parcel: Parcel) -> tuple[Placement, ...]:
        """Those, and perhaps one of an added kind, in its corner, where there is most room."""
        own = self._own_finds(parcel)
        kind = next((kind for kind in self._added if self._hash(parcel, kind.key) % ADDED_RARITY == 0), None)
        if kind is None:
            return own
        i, j, k = parcel
        around = product(range(i - 1, i + 2), range(j - 1, j + 2), range(k - 1, k + 2))
        others = [find for each in around for find in self._own_finds(each)]
        for attempt in range(ADDED_TRIES):
            bits = self._hash(parcel, kind.key, attempt)
            if (plot := self._plot(parcel, 0, PARCEL_CORNER, bits)) and self._suits(kind, plot):
                find = place_find(kind, plot.middle, bits >> 48 & 3)
                if not any(collide(find, other) for other in others):
                    return (*own, find)
        return own


def _parcel_of(find: Placement) -> Parcel:
    x, _, z, w = find.middle
    return x // PARCEL, z // PARCEL, w // PARCEL
