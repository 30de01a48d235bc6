"""The ground that a find stands on: how a place is judged, and how it is levelled and cleared."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.expedition.placement import Placement
from game.expedition.structures import GROUND_AXES, Habitat, Structure
from game.land.landmarks.layout import Layout
from game.land.terrain import grid as g
from game.land.terrain.chunks import Recipe, survey
from game.land.terrain.countries import Country
from game.land.terrain.strokes import STROKE
from game.space.axes import Axis, Cell

MAX_LEVEL_RADIUS = 13.0  # cells from a find's middle
BANK_WIDTH = 7.0  # cells beyond that, in which the ground returns to its own height
MAX_REACH = MAX_LEVEL_RADIUS + BANK_WIDTH
LOWEST_GROUND = g.SEA_LEVEL + 2  # so in shallow water a find has an islet
SURVEY_STEP = 6  # cells between the places at which the ground is measured
SURVEYED = np.square(np.indices((5, 5, 5)) - 2).sum(axis=0) <= 5

# The cells round each of these that no find's bank may reach into.
TRAIL_MARGIN = 2.0
SHRINE_MARGIN = 12.0
COURSE_MARGINS = {"meadow": 4.0, "old_forest": 24.0, "mesas": 20.0}
COURSE_MARGIN = 14.0
PLACE_MARGINS = {"pasture": 45.0}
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


def survey_plot(recipe: Recipe, x: int, z: int, w: int) -> Plot | None:
    """None where a river runs."""
    half = 2 * SURVEY_STEP
    fields = survey(recipe, g.Grid(x - half, z - half, w - half, SURVEY_STEP, 5))
    if fields[g.CHANNEL][SURVEYED].any():
        return None
    heights = fields[g.GROUND][SURVEYED]
    lowest, highest = float(heights.min()), float(heights.max())
    ground = max(int((lowest + highest) / 2), LOWEST_GROUND)
    habitat = HABITATS[Country(int(fields[g.COUNTRY, 2, 2, 2]))]
    return Plot((x, ground, z, w), habitat, max(highest - ground, ground - lowest))


def fits(find: Structure, plot: Plot) -> bool:
    """Whether it stays under the top of the land."""
    return plot.middle[Axis.Y] - find.middle[Axis.Y] + find.blocks.shape[Axis.Y] <= g.HEIGHT


def _level_radius(find: Structure) -> float:
    return min(find.radius + 1, MAX_LEVEL_RADIUS)


def reach(find: Structure) -> float:
    """Cells from its middle within which it changes the ground."""
    return max(_level_radius(find) + BANK_WIDTH, find.radius + 2)


def with_plots(recipe: Recipe, finds: Sequence[Placement]) -> Recipe:
    """A land's recipe, with the ground round each find levelled, cleared of trees and free of caves."""
    strokes, points = [], recipe.points.tolist()
    for find in finds:
        x, y, z, w = find.middle
        core = _level_radius(find.structure)
        for field, value, full in ((g.GROUND, y + 0.5, 0), (g.CLEARING, 1, BANK_WIDTH - 1), (g.SEALED, 1, 2)):
            strokes.append((field, len(points), len(points) + 1, core + full, core + BANK_WIDTH, 0))
            points += [[x, z, w, value]] * 2
    ground_strokes = np.concatenate([recipe.ground_strokes, np.array(strokes, STROKE)])
    return recipe._replace(ground_strokes=ground_strokes, points=np.array(points, np.float64))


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
    """Its cells, and one halfway between each two."""
    return [*way, *(tuple((a + b) // 2 for a, b in zip(*ends, strict=True)) for ends in pairwise(way))]
