"""A line through the land, such as a trail, and the place on it to which the companion should run next."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from game.creatures.ground import Ground
from game.creatures.points import Point, across, plus, point_of, standing_in, unit
from game.space.axes import Cell

SPACING = 1.5  # cells between its points, at most
HEIGHT_WEIGHT = 2.0  # so that a stair overhead is not taken for the way that one is on
OFF_THE_WAY_CELLS = 14.0


class Way:
    def __init__(self, cells: Sequence[Cell]) -> None:
        corners = list(map(standing_in, cells))
        legs = [np.linspace(a, b, math.ceil(math.dist(a, b) / SPACING), False) for a, b in pairwise(corners)]
        self.points = np.vstack([*legs, corners[-1]])
        self._along = np.linalg.norm(np.diff(self.points, axis=0, prepend=self.points[:1]), axis=1).cumsum()

    @property
    def length(self) -> float:
        return float(self._along[-1])

    def nearest(self, place: Point) -> tuple[float, float]:
        """How far along it the nearest point is, and how far that is from `place`."""
        gaps = np.linalg.norm((self.points - place) * (1, HEIGHT_WEIGHT, 1, 1), axis=1)
        return float(self._along[index := gaps.argmin()]), float(gaps[index])

    def at(self, along: float) -> Point:
        return point_of(self.points[min(int(self._along.searchsorted(along)), len(self.points) - 1)])

    def lead(self, ground: Ground, place: Point, ahead: float) -> Point:
        """A point ahead of someone: along the way if they are near it, and else across country."""
        along, gap = self.nearest(place)
        goal = self.at(along + ahead)
        return goal if gap < OFF_THE_WAY_CELLS else across_country(ground, place, goal, ahead)


def across_country(ground: Ground, place: Point, goal: Point, ahead: float) -> Point:
    way = across(place, goal)
    return goal if math.hypot(*way) <= ahead else ground.under_trees(plus(place, unit(way), ahead))
