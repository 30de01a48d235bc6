"""The finds that are put where a new player will pass: in the first view, and beside each trail."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from game.expedition.placement import Placement, place_find
from game.expedition.plots import MAX_REACH, Plot, Reserved, reach, suits, survey_plot
from game.expedition.structures import Structure
from game.land.landmarks.layout import Layout
from game.space.axes import Axis, Cell

# Gentle kinds for the start's slice, and how many cells ahead and aside each may be. The balloon is in the
# first view, clear of the summit, and the others are on either hand, so that the lake stays open.
FIRST_FINDS = {
    "balloon": (range(48, 84, 6), range(26, 44, 4)),
    "sealed-cache": (range(-18, 20, 4), range(32, 56, 4)),
    "four-seasons": (range(-36, 20, 6), range(36, 72, 6)),
}
FIRST_VIEW_DEPTH = 90.0  # cells
WATER_DRAWBACK = 12.0  # of a plot that is all under water
TRAIL_STRIDE = 7  # of a trail's points, which are 8 cells apart, from one find to the next
MAX_EARTHWORK = 12.0  # cells
MAX_CLIMB = 9  # cells up or down from the viewer
LEAST_ROOM = 14.0  # cells from reserved ground, with which even a small find has too little
NEIGHBOURHOOD = 90.0  # cells, within which two finds are never of one kind


class Offer(NamedTuple):
    """A place for a find, from which it would be seen by someone at `viewer`."""

    x: int
    z: int
    viewer: Cell
    drawback: float  # counted like cells of earthwork


def ground_distance(a: Cell, b: Cell) -> float:
    """The root of a whole number is the same on every machine, which `math.hypot` does not promise."""
    x, z, w = a[0] - b[0], a[2] - b[2], a[3] - b[3]
    return math.sqrt(x * x + z * z + w * w)


def collide(a: Placement, b: Placement) -> bool:
    """Whether one's bank would reach the other's blocks."""
    needed = max(reach(a.structure) + b.structure.radius, a.structure.radius + reach(b.structure)) + 1
    return ground_distance(a.middle, b.middle) < needed


def neighbours(finds: Iterable[Placement], plot: Plot) -> list[Placement]:
    return [find for find in finds if ground_distance(find.middle, plot.middle) < NEIGHBOURHOOD]


def in_first_view(layout: Layout, middle: Cell) -> bool:
    """Whether a find there would crowd the first view, which has one chosen for it."""
    start = layout.sites["meadow"].place
    sin, cos, _ = layout.forward.tolist()
    x, _, z, w = (a - b for a, b in zip(middle, start, strict=True))
    ahead, side = x * sin + z * cos, x * cos - z * sin
    return abs(w) < MAX_REACH and abs(side) - MAX_REACH < ahead < FIRST_VIEW_DEPTH


def wayside_finds(layout: Layout, reserved: Reserved, deck: Sequence[Structure]) -> dict[Placement, Cell]:
    """Each find, and where it is seen from. Kinds are dealt outward, so the first that are met all differ."""
    stops = [
        ([kind for kind in deck if kind.key == key], _round_start(layout, *spans))
        for key, spans in FIRST_FINDS.items()
    ]
    trails = [site.trail for site in layout.sites.values()]
    for n in range(TRAIL_STRIDE, max(map(len, trails)), TRAIL_STRIDE):
        stops += [(list(deck), _beside_trail(trail, n)) for trail in trails if n < len(trail) - 2]
    placed: dict[Placement, Cell] = {}
    for kinds, offers in stops:
        for plot, viewer in _best_first(layout, reserved, offers):
            if find := _deal(kinds, plot, viewer, reserved, list(placed)):
                placed[find] = viewer
                break
    return placed


def _best_first(layout: Layout, reserved: Reserved, offers: Iterator[Offer]) -> list[tuple[Plot, Cell]]:
    """The plots that will do, each with its viewer. The best is level, dry, and at the viewer's height."""
    scored = []
    for x, z, viewer, drawback in offers:
        _, y, _, w = viewer
        if reserved.room_at((x, y, z, w)) < LEAST_ROOM:
            continue
        plot = survey_plot(layout.recipe, x, z, w)
        if plot and plot.earthwork < MAX_EARTHWORK and (climb := abs(plot.middle[Axis.Y] - y)) <= MAX_CLIMB:
            drawback += plot.earthwork + climb / 2 + WATER_DRAWBACK * plot.water_share
            scored.append((drawback, plot, viewer))
    return [(plot, viewer) for _, plot, viewer in sorted(scored, key=lambda each: each[0])]


def _round_start(layout: Layout, aheads: range, sides: range) -> Iterator[Offer]:
    start = layout.sites["meadow"].place
    sin, cos, _ = layout.forward.tolist()
    for ahead, side, hand in product(aheads, sides, (-1, 1)):
        x, z = round(ahead * sin + hand * side * cos), round(ahead * cos - hand * side * sin)
        yield Offer(start[Axis.X] + x, start[Axis.Z] + z, start, (abs(ahead) + side) / 8)


def _beside_trail(trail: Sequence[Cell], stop: int) -> Iterator[Offer]:
    """Sites straight along x or z from the trail, and so in its slice whichever other axis is hidden."""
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
    near = neighbours(placed, plot)
    room = reserved.room_at(plot.middle)
    for kind in sorted(deck, key=uses.__getitem__):
        if not suits(kind, plot, room):
            continue
        turns = [place_find(kind, plot.middle, turns) for turns in range(4)]
        find = min(turns, key=lambda find: ground_distance(find.entrance, viewer))
        if not any(other.structure is kind or collide(find, other) for other in near):
            return find
    return None
