"""Where creatures live: a pure function of the seed and the place."""

import hashlib
import math
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from typing import TYPE_CHECKING, NamedTuple

from game.creatures.points import Point, ground_distance, plus, standing_in
from game.creatures.species import Species

if TYPE_CHECKING:
    from game.land.landmarks.layout import Site

PLOT = 28  # cells along x, z and w
REMEMBERED_PLOTS = 512
# The flocks along each region's course: their kind, and every how many of its points there is one.
ALONG_COURSES = {
    "river": ("fish", 3),
    "old_forest": ("bird", 45),
    "mesas": ("tortoise", 4),
    "caves": ("firefly", 12),
}
# Those of the first view, with cells ahead of the start.
AT_THE_START = (("whale", 36), ("bird", 17), ("fish", 34))


class Territory(NamedTuple):
    key: str  # its flock's, in a save
    species: str
    home: Point
    seed: int
    on_top: bool  # whether it is on the highest ground there, whatever its y


def _numbers(*names: object) -> list[float]:
    """Eight of them, from 0 to 1."""
    digest = hashlib.sha256(repr(names).encode()).digest()
    return [int.from_bytes(digest[n : n + 4]) / 2**32 for n in range(0, 32, 4)]


class Habitats:
    def __init__(
        self,
        seed: int,
        species: Mapping[str, Species],
        sites: Mapping[str, "Site"],
        forward: Point,
        country_at: Callable[[int, int, int], int],
    ) -> None:
        self._seed, self._species, self._country_at = seed, species, country_at
        self._of_plot = lru_cache(REMEMBERED_PLOTS)(self._make_plot)
        self._pasture = standing_in(sites["pasture"].place)
        start = standing_in(sites["meadow"].place)
        self._fixed = [
            self._territory(kind, "start", plus(start, forward, ahead), True) for kind, ahead in AT_THE_START
        ]
        self._fixed += [
            self._territory(kind, f"{region} {number}", standing_in(cell), False)
            for region, (kind, every) in ALONG_COURSES.items()
            for number, cell in enumerate(sites[region].course[2::every])
        ]
        self._fixed.append(self._territory("whale", "mesas", standing_in(sites["mesas"].shrine), False))

    def near(self, place: Point, reach: float) -> Iterator[Territory]:
        spans = (
            range(math.floor((place[axis] - reach) / PLOT), math.floor((place[axis] + reach) / PLOT) + 1)
            for axis in (0, 2, 3)
        )
        for habitats in (self._fixed, *map(self._of_plot, product(*spans))):
            yield from (each for each in habitats if ground_distance(each.home, place) < reach)

    def _territory(self, species: str, where: object, home: Point, on_top: bool) -> Territory:
        seed = int(_numbers(self._seed, species, where)[7] * 2**32)
        return Territory(f"{species}/{where}", species, home, seed, on_top)

    def _make_plot(self, plot: tuple[int, ...]) -> list[Territory]:
        """A plot's territories.

        Each species has its own random numbers, so that adding one moves no other.
        """
        found = []
        for key, species in self._species.items():
            roll, *shares = _numbers(self._seed, key, plot)[:4]
            if roll >= species.share or not species.countries:
                continue
            x, z, w = (int((index + share) * PLOT) for index, share in zip(plot, shares, strict=True))
            home = standing_in((x, 0, z, w))
            strays_into_the_pen = key == "sheep" and ground_distance(home, self._pasture) < 3 * PLOT
            if not strays_into_the_pen and self._country_at(x, z, w) in species.countries:
                found.append(self._territory(key, plot, home, True))
        return found
