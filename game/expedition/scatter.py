"""Where a land's shrines and finds stand, as a pure function of the seed and the place.

The ground is cut into cubes, called parcels. Each has room for one wild find, and for one of an added kind.
As in the generator, only integer hashes and exactly rounded arithmetic are used.
"""

import hashlib
import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, product

from game.expedition.placement import Placement, place_find, place_shrine
from game.expedition.plots import (
    MAX_REACH,
    Plot,
    Reserved,
    reach,
    suits,
    survey_plot,
    with_plots,
    with_sight_lines,
)
from game.expedition.structures import Structure, find_kinds, shrine_kinds
from game.expedition.wayside import collide, in_first_view, neighbours, wayside_finds
from game.land.dimensions import EXTENT, LEVELS, SIDE, ChunkKey
from game.land.generator import chunk_grid
from game.land.landmarks.layout import layout
from game.land.terrain import trees
from game.land.terrain.chunks import build_chunk
from game.space.axes import GROUND_AXES, Vector
from game.world.blocks import Blocks

PARCEL = 52  # cells along each side
PARCEL_CORE = range(17, 35)  # along each side, where a wild find's middle may be, so that none meet
PARCEL_CORNER = range(10)  # and an added find's
TRIES = 4  # places in a parcel
MAX_EARTHWORK = 7.0  # cells
PILES = 8  # of kinds. Parcels that touch, even at a corner, draw from different piles.
ADDED_RARITY = 8  # one parcel in so many is offered to each added kind

Parcel = tuple[int, ...]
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
        self._wild_find = lru_cache(4096)(self._choose_wild_find)
        self._added_find = lru_cache(4096)(self._choose_added_find)
        self._recipe = lru_cache(256)(partial(with_plots, recipe))

    def finds_near(self, point: Vector, reach: float) -> list[Placement]:
        """The finds whose middles are within reach along the ground, nearest first."""
        place = point[GROUND_AXES].tolist()

        def distance(find: Placement) -> float:
            return math.dist(place, [find.middle[axis] + 0.5 for axis in GROUND_AXES])

        found = self._finds_in([(at - reach - 1, at + reach) for at in place])
        return sorted((find for find in found if distance(find) <= reach), key=distance)

    def generate(self, level: int, key: ChunkKey) -> Blocks:
        """A chunk of the land with its shrines and finds, indexed [x, z, w, y]."""
        finds = self._finds_around(level, key)
        blocks = build_chunk(self._recipe(finds), chunk_grid(key, level))
        corner = tuple(index * SIDE << level for index in key)
        for placement in (*finds, *self.shrines.values()):
            placement.paint(corner, 1 << level, blocks)
        return blocks

    def _finds_around(self, level: int, key: ChunkKey) -> tuple[Placement, ...]:
        """The finds that change a chunk, or the ground round it by which its trees grow."""
        if level == LEVELS - 1:  # a find would be a few columns there, and most parcels are that far off
            return ()
        corner = tuple((index * SIDE << level) - trees.PLOT for index in key)
        side = (SIDE << level) + 2 * trees.PLOT
        near = self._finds_in([(start - MAX_REACH, start + side + MAX_REACH) for start in corner])
        return tuple(find for find in near if find.is_within(reach(find.structure), corner, side))

    def _finds_in(self, spans: Sequence[Span]) -> Iterator[Placement]:
        """The finds whose middles are in a box of the ground. Any two always come in the same order."""
        (x0, x1), (z0, z1), (w0, w1) = spans
        wild = map(self._wild_find, _parcels(spans, PARCEL_CORE))
        added = map(self._added_find, _parcels(spans, PARCEL_CORNER)) if self._added else ()
        for find in filter(None, chain(self._wayside, wild, added)):
            x, _, z, w = find.middle
            if x0 <= x <= x1 and z0 <= z <= z1 and w0 <= w <= w1:
                yield find

    def _hash(self, *parts: object) -> int:
        return int.from_bytes(hashlib.sha256(f"{self._seed:x} {parts}".encode()).digest())

    def _plot(self, parcel: Parcel, part: range, bits: int) -> Plot | None:
        """A place in a part of a parcel, by the lowest 48 bits, if its ground will do."""
        x, z, w = (
            index * PARCEL + part[(bits >> shift & 0xFFFF) % len(part)]
            for index, shift in zip(parcel, (0, 16, 32), strict=True)
        )
        if max(abs(x), abs(z), abs(w)) > EXTENT - MAX_REACH or in_first_view(self._layout, (x, 0, z, w)):
            return None
        plot = survey_plot(self._layout.recipe, x, z, w)
        return plot if plot and plot.earthwork <= MAX_EARTHWORK else None

    def _suited(self, kinds: Sequence[Structure], plot: Plot) -> list[Structure]:
        room = self._reserved.room_at(plot.middle)
        return [kind for kind in kinds if suits(kind, plot, room)]

    def _choose_wild_find(self, parcel: Parcel) -> Placement | None:
        i, j, k = parcel
        pile = self._deck[(i + 2 * j + 4 * k) % PILES :: PILES]
        for attempt in range(TRIES):
            bits = self._hash(parcel, attempt)
            if (plot := self._plot(parcel, PARCEL_CORE, bits)) is None:
                continue
            near = neighbours(self._wayside, plot)
            taken = {find.structure for find in near}
            if kinds := [kind for kind in self._suited(pile, plot) if kind not in taken]:
                find = place_find(kinds[(bits >> 64) % len(kinds)], plot.middle, bits >> 48 & 3)
                if not any(collide(find, other) for other in near):
                    return find
        return None

    def _choose_added_find(self, parcel: Parcel) -> Placement | None:
        kind = next((kind for kind in self._added if self._hash(parcel, kind.key) % ADDED_RARITY == 0), None)
        if kind is None:
            return None
        at_corner = product(*((index - 1, index) for index in parcel))
        others = [*self._wayside, *filter(None, map(self._wild_find, at_corner))]
        for attempt in range(TRIES):
            bits = self._hash(parcel, kind.key, attempt)
            if (plot := self._plot(parcel, PARCEL_CORNER, bits)) and self._suited([kind], plot):
                find = place_find(kind, plot.middle, bits >> 48 & 3)
                if not any(collide(find, other) for other in others):
                    return find
        return None


def _parcels(spans: Sequence[Span], part: range) -> Iterator[Parcel]:
    """The parcels of which that part lies in a box of the ground, or partly in it."""
    return product(
        *(
            range(math.ceil((low - part[-1]) / PARCEL), int((high - part[0]) // PARCEL) + 1)
            for low, high in spans
        )
    )
