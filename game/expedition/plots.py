"""The ground that a find stands on: how a place is judged, and how it is levelled and cleared."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.expedition.placement import Placement
from game.expedition.structures import Habitat, Structure
from game.land.dimensions import HEIGHT
from game.land.landmarks.layout import Layout
from game.land.terrain import grid as g
from game.land.terrain.chunks import Recipe, survey
from game.land.terrain.countries import Country
from game.land.terrain.strokes import STROKE
from game.space.axes import GROUND_AXES, Axis, Cell

MAX_LEVEL_RADIUS = 13.0  # cells from a find's middle
BANK_WIDTH = 7.0  # cells beyond that, in which the ground returns to its own height
MAX_REACH = MAX_LEVEL_RADIUS + BANK_WIDTH
SIGHT_LINE_RADIUS = 9.0
LOWEST_GROUND = g.SEA_LEVEL + 2  # so in shallow water a find has an islet
SURVEY_STEP = 6  # cells between the places at which the ground is measured
SURVEYED = np.square(np.indices((5, 5, 5)) - 2).sum(axis=0) <= 5

# The cells round each of these that no find's bank may reach into.
TRAIL_MARGIN = 2.0
SHRINE_MARGIN = 12.0
COURSE_MARGINS = {"meadow": 7.0, "old_forest": 24.0, "mesas": 20.0}
COURSE_MARGIN = 14.0
PLACE_MARGINS = {"meadow": 16.0, "pasture": 45.0}
PLACE_MARGIN = 8.0

HABITATS = {
    country: habitat
    for habitat, countries in {
        Habitat.FIELDS: (Country.MEADOW, Country.BLOSSOM_GROVE, Country.HEATH),
        Habitat.WOODS: (Country.AUTUMN_WOOD, Country.BIRCH_WOOD, Country.PINE_FOREST),
        Habitat.DESERT: (Country.DESERT, Country.MESAS),
        Habitat.MOUNTAINS: (Country.MOUNTAINS,),
        Habitat.WATER: (Country.MARSH, Country.SHORE, Country.LAKE, Country.RIVER),
    }.items()
    for country in countries
}


class Plot(NamedTuple):
    """A place where a find might stand."""

    middle: Cell  # on the ground, once that is levelled
    habitat: Habitat
    earthwork: float  # the most cells by which the ground must be raised or lowered
    water_share: float  # of the ground that was under water


def survey_plot(recipe: Recipe, x: int, z: int, w: int) -> Plot | None:
    """The plot of land at these coordinates, or None where a river runs."""
    half = 2 * SURVEY_STEP
    fields = survey(recipe, g.Grid(x - half, z - half, w - half, SURVEY_STEP, 5))
    if fields[g.CHANNEL][SURVEYED].any():
        return None
    heights = fields[g.GROUND][SURVEYED]
    lowest, highest = float(heights.min()), float(heights.max())
    ground = max(int((lowest + highest) / 2), LOWEST_GROUND)
    habitat = HABITATS[Country(int(fields[g.COUNTRY, 2, 2, 2]))]
    water_share = np.count_nonzero(heights < g.SEA_LEVEL) / len(heights)
    return Plot((x, ground, z, w), habitat, max(highest - ground, ground - lowest), water_share)


def suits(find: Structure, plot: Plot, room: float) -> bool:
    """Whether it belongs there, under the top of the land and within so many cells along the ground."""
    top = plot.middle[Axis.Y] - find.middle[Axis.Y] + find.blocks.shape[Axis.Y]
    return plot.habitat in find.habitats and top <= HEIGHT and reach(find) <= room


def _level_radius(find: Structure) -> float:
    return min(find.radius + 1, MAX_LEVEL_RADIUS)


def reach(find: Structure) -> float:
    """Cells from its middle within which it changes the ground."""
    return max(_level_radius(find) + BANK_WIDTH, find.radius + 2)


def with_plots(recipe: Recipe, finds: Sequence[Placement]) -> Recipe:
    """A land's recipe, with the ground round each find levelled, cleared of trees and free of caves."""
    strokes = []
    for find in finds:
        middle, core = find.middle, _level_radius(find.structure)
        bank = core + BANK_WIDTH
        strokes += [
            _Stroke(g.GROUND, middle, middle, middle[Axis.Y] + 0.5, core, bank),
            _Stroke(g.CLEARING, middle, middle, 1, bank - 1, bank),
            _Stroke(g.SEALED, middle, middle, 1, core + 2, bank),
        ]
    return _with_strokes(recipe, strokes)


def with_sight_lines(recipe: Recipe, viewers: Mapping[Placement, Cell]) -> Recipe:
    """A land's recipe, with few trees between each find and the place that it should be seen from."""
    lines = [
        _Stroke(g.CLEARING, viewer, find.middle, 1, SIGHT_LINE_RADIUS, SIGHT_LINE_RADIUS + 1)
        for find, viewer in viewers.items()
    ]
    return _with_strokes(recipe, lines)


class _Stroke(NamedTuple):
    field: int
    start: Cell
    end: Cell
    value: float
    core: float
    reach: float


def _with_strokes(recipe: Recipe, strokes: Sequence[_Stroke]) -> Recipe:
    first = len(recipe.points)
    rows = [
        (stroke.field, first + 2 * n, first + 2 * n + 1, stroke.core, stroke.reach, 0)
        for n, stroke in enumerate(strokes)
    ]
    points = [(x, z, w, stroke.value) for stroke in strokes for x, _, z, w in (stroke.start, stroke.end)]
    return recipe._replace(
        ground_strokes=np.concatenate([recipe.ground_strokes, np.array(rows, STROKE)], dtype=STROKE),
        points=np.concatenate([recipe.points, np.reshape(points, (-1, 4))]),
    )


class Reserved:
    """The ground that finds keep off: trails, courses, shrines, and the places where tasks begin."""

    def __init__(self, layout: Layout, shrines: Sequence[Placement]) -> None:
        marks = [(shrine.middle, SHRINE_MARGIN) for shrine in shrines]
        for name, site in layout.sites.items():
            marks.append((site.place, PLACE_MARGINS.get(name, PLACE_MARGIN)))
            marks += [(cell, TRAIL_MARGIN) for cell in _filled_in(site.trail)]
            marks += [(cell, COURSE_MARGINS.get(name, COURSE_MARGIN)) for cell in _filled_in(site.course)]
        self._places = np.array([cell for cell, _ in marks], np.float64)[:, GROUND_AXES].T.copy()
        self._margins = np.array([margin for _, margin in marks])

    def room_at(self, middle: Cell) -> float:
        """Cells along the ground to the nearest that is reserved."""
        x, z, w = (middle[axis] - row for axis, row in zip(GROUND_AXES, self._places, strict=True))
        return float((np.sqrt(x * x + z * z + w * w) - self._margins).min())


def _filled_in(way: Sequence[Cell]) -> list[Cell]:
    """A way's cells, and others between them, no more than four apart along any axis."""
    cells = list(way[-1:])
    for start, end in pairwise(way):
        count = max(abs(b - a) for a, b in zip(start, end, strict=True)) // 4 + 1
        cells += [
            tuple(a + (b - a) * n // count for a, b in zip(start, end, strict=True)) for n in range(count)
        ]
    return cells
