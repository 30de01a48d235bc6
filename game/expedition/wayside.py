"""The finds that are put where a new player will pass: in the first view, and beside each trail."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from game.expedition.placement import Placement, place_find
from game.expedition.plots import Plot, Reserved, fits, reach, survey_plot
from game.expedition.structures import GROUND_AXES, Structure
from game.land.landmarks.layout import Layout
from game.space.axes import Axis, Cell

FIRST_VIEW_FINDS = 3
TRAIL_STRIDE = 7  # of a trail's points, which are 8 cells apart, from one find to the next
MAX_EARTHWORK = 12.0  # cells
LEAST_ROOM = 14.0  # cells from reserved ground, with which even a small find has too little
NEIGHBOURHOOD = 90.0  # cells, within which two finds are never of one kind


class Offer(NamedTuple):
    """A place for a find, from which it would be seen by someone at `viewer`."""

    x: int
    z: int
    viewer: Cell
    drawback: float  # counted like cells of earthwork


def ground_distance(a: Cell, b: Cell) -> float:
    return math.sqrt(sum((a[axis] - b[axis]) * (a[axis] - b[axis]) for axis in GROUND_AXES))


def collide(a: Placement, b: Placement) -> bool:
    """Whether one's bank would reach the other's blocks."""
    needed = max(reach(a.structure) + b.structure.radius, a.structure.radius + reach(b.structure)) + 1
    return ground_distance(a.middle, b.middle) < needed


def wayside_finds(layout: Layout, reserved: Reserved, deck: Sequence[Structure]) -> dict[Placement, Cell]:
    """Each find, and where it is seen from. Kinds are dealt outward, so the first that are met all differ."""
    placed: dict[Placement, Cell] = {}
    trails = [site.trail for site in layout.sites.values()]
    stops = [
        _beside_trail(trail, n)
        for n in range(TRAIL_STRIDE, max(map(len, trails)), TRAIL_STRIDE)
        for trail in trails
        if n < len(trail) - 2
    ]
    for offers in [*(_in_first_view(layout) for _ in range(FIRST_VIEW_FINDS)), *stops]:
        plots = [
            (plot.earthwork + offer.drawback, plot, offer.viewer)
            for offer in offers
            if reserved.room_at((offer.x, 0, offer.z, offer.viewer[Axis.W])) > LEAST_ROOM
            and (plot := survey_plot(layout.recipe, offer.x, offer.z, offer.viewer[Axis.W]))
            and plot.earthwork < MAX_EARTHWORK
        ]
        plots.sort(key=lambda each: each[0] + abs(each[1].middle[Axis.Y] - each[2][Axis.Y]) / 2)
        for _, plot, viewer in plots:
            if find := _deal(deck, plot, viewer, reserved, list(placed)):
                placed[find] = viewer
                break
    return placed


def _in_first_view(layout: Layout) -> Iterator[Offer]:
    """On either hand, so that the summit stays in sight."""
    start = layout.sites["meadow"].place
    sin, cos, _ = layout.forward.tolist()
    for ahead, side, hand in product(range(4, 70, 8), range(18, 60, 8), (-1, 1)):
        x, z = round(ahead * sin + hand * side * cos), round(ahead * cos - hand * side * sin)
        drawback = (ahead + side) / 10 + max(side - 0.8 * ahead, 0) / 3
        yield Offer(start[Axis.X] + x, start[Axis.Z] + z, start, drawback)


def _beside_trail(trail: Sequence[Cell], stop: int) -> Iterator[Offer]:
    """Straight along x or z from the trail, and so in its slice whichever other axis is hidden."""
    for n in range(stop - 2, min(stop + 3, len(trail) - 1)):
        x, _, z, _ = trail[n]
        along_x, along_z = (abs(trail[n + 1][axis] - trail[n - 1][axis]) for axis in (Axis.X, Axis.Z))
        for gap in (-28, -23, -19, 19, 23, 28):
            drawback = abs(n - stop) + abs(gap) / 3
            yield Offer(x + gap, z, trail[n], drawback + along_x / 4)
            yield Offer(x, z + gap, trail[n], drawback + along_z / 4)


def _deal(
    deck: Sequence[Structure], plot: Plot, viewer: Cell, reserved: Reserved, placed: Sequence[Placement]
) -> Placement | None:
    """The kind that has been used least, of those that suit a plot, with its entrance toward the viewer."""
    uses = Counter(find.structure for find in placed)
    near = [find for find in placed if ground_distance(find.middle, plot.middle) < NEIGHBOURHOOD]
    room = reserved.room_at(plot.middle)
    for kind in sorted(deck, key=uses.__getitem__):
        if plot.habitat not in kind.habitats or not fits(kind, plot) or reach(kind) > room:
            continue
        turns = [place_find(kind, plot.middle, turns) for turns in range(4)]
        find = min(turns, key=lambda find: ground_distance(find.entrance, viewer))
        if not any(other.structure is kind or collide(find, other) for other in near):
            return find
    return None
