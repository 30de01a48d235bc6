"""Routes from cell to cell, flying or on foot, sought a little in each tick.

The search is a breadth-first wave of our own, as scipy's cannot be paused and needs the whole graph first.
"""

from collections.abc import Generator
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.roam.routes.nav_grid import FITS, LADDER, SUPPORTED, TARGET, NavGrid
from game.space.axes import Axis, Face, Vector, strides

Route: TypeAlias = list[Vector]  # where the eye passes
RouteTask: TypeAlias = Generator[int, None, Route]  # says how much work each piece was

WORK_PER_TICK = 20_000  # about as many places are looked at
LEAST_WORK = 2_000  # in any one wave, for numpy's overhead
JUMP = 2  # half cells
LOOK_AHEAD = 6  # corners, when cutting them


class Move(NamedTuple):
    offset: tuple[int, ...]
    leaving: int  # the bits that the place left must have
    arriving: int = FITS


def _moves(walking: bool) -> list[Move]:
    directions = [tuple(face.normal.astype(int).tolist()) for face in Face]
    if not walking:
        return [Move(direction, FITS) for direction in directions]
    level = [direction for direction in directions if not direction[Axis.Y]]
    return [
        *(Move(direction, SUPPORTED) for direction in level),
        *(Move((x, rise, z, w), SUPPORTED, SUPPORTED) for rise in range(1, JUMP + 1) for x, _, z, w in level),
        Move((0, 1, 0, 0), LADDER, SUPPORTED),
        Move((0, -1, 0, 0), FITS),
    ]


class RouteSearch:
    def __init__(self, task: RouteTask) -> None:
        self._task = task
        self.route: Route | None = None  # once it is known; empty if there is no way

    def work(self) -> None:
        done = 0
        while self.route is None and done < WORK_PER_TICK:
            try:
                done += next(self._task)
            except StopIteration as end:
                self.route = end.value


def search_route(grid: NavGrid, eye: Vector) -> RouteTask:
    """Find the route to the nearest target, in as few moves as there can be."""
    places, moves = grid.places.ravel(), _moves(grid.walking)
    spacing = np.array(strides(grid.places.shape))
    offsets = [int(spacing @ move.offset) for move in moves]
    reached_by = np.zeros(places.size, np.uint32)  # a bit for each move that came there soonest
    first = wave = _first_places(grid, eye) @ spacing
    reached_by[wave] = 1 << len(moves)
    while len(wave) and not (found := places[wave] & TARGET).any():
        arrivals = []
        for move, offset in zip(moves, offsets, strict=True):
            able = wave[places[wave] & move.leaving != 0]
            if (rise := move.offset[Axis.Y]) > 0:  # with room overhead
                able = able[places[able + rise * spacing[Axis.Y]] & FITS != 0]
            there = able + offset
            arrivals.append(there[(places[there] & move.arriving != 0) & (reached_by[there] == 0)])
            yield LEAST_WORK // 16 + len(wave) // 4
        fresh = []
        for number, there in enumerate(arrivals):
            fresh.append(there[reached_by[there] == 0])
            reached_by[there] |= np.uint32(1 << number)
        wave = np.concatenate(fresh)
    if not len(wave):
        return []
    # Back from the target, keeping to one move for as long as it will do, so that the route has few bends.
    trail, last = [int(wave[found.argmax()])], -1
    while trail[-1] not in first:
        bits = int(reached_by[trail[-1]])
        if last >= 0 and bits >> last & 1 and not (grid.walking and moves[last].offset[Axis.Y]):
            if len(trail) > 1:
                trail[-1] -= offsets[last]
            continue
        last = bits.bit_length() - 1
        trail.append(trail[-1] - offsets[last])
        yield 20
    standing = [place for place in reversed(trail) if places[place] & (SUPPORTED | TARGET)]
    corners = list(grid.eyes(np.transpose(np.unravel_index(standing, grid.places.shape))))
    return (yield from _cut_corners(grid, corners))


def _first_places(grid: NavGrid, eye: Vector) -> NDArray[np.int64]:
    """Where the body is. On a brink or against a shape, that is a place nearby."""
    own = grid.nearest(eye[None])
    around = grid.nearest(grid.eyes(own + np.array(list(product((-1, 0, 1), repeat=4)))))
    for near, need in ((own, SUPPORTED), (grid.under(eye[None]), SUPPORTED), (own, FITS), (around, FITS)):
        if (good := grid.places[tuple(near.T)] & need != 0).any():
            return np.unique(near[good], axis=0)
    return own[:0]


def _cut_corners(grid: NavGrid, corners: Route) -> RouteTask:
    """A leg lies in one slice of w or runs straight along w, so that it can be seen without a tilt."""
    route, index = corners[:1], 0
    while index < len(corners) - 1:
        here, reach = corners[index], 1
        for ahead, there in enumerate(corners[index + 2 : index + LOOK_AHEAD], 2):
            _, y, _, w = there - here
            if not w and not (y and grid.walking):
                reach = ahead if grid.clear_between(here, there) else reach
                yield LEAST_WORK
        index += reach
        route.append(corners[index])
    return route
