"""The map: the whole stage in three of its dimensions, with the player's slice as a sheet through it.

It shows x, z and w, with w upward and heights left out. A flat stage has no z, so there it shows
everything: x, y, and w running into the picture.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import KDTree

from game.puzzle.animation import TurnPose, size_at
from game.puzzle.motion import Moment
from game.puzzle.stage import Stage
from game.render.palette import Colour, Palette
from game.render.stage import figures
from game.render.stage.blocks import Blocks, draw_blocks, draw_tokens
from game.render.stage.cards import LAYER, Cards, Shape
from game.render.stage.lens import Lens
from game.render.stage.rings import QUARTER, Ring
from game.render.stage.slice_view import Dressing
from game.space.axes import Axis, Matrix, Plane, Vector

SHEET = figures.SKIN


@dataclass(frozen=True)
class Chart:
    """Where the map lies. Its scene has the middle of the stage at the origin."""

    lens: Lens
    shown: list[Axis]  # the stage's axes that are the scene's x, y and z
    middle: Vector  # from the player, in 4D, before any turn in progress
    radius: float

    def direction(self, axis: Axis) -> Vector:
        return np.eye(3)[self.shown.index(axis)]

    @property
    def flat(self) -> bool:
        return Axis.Y in self.shown

    @property
    def rings(self) -> list[Ring]:
        def ring(plane: Plane, knob: float, centre: Vector) -> Ring:
            a, b = (self.radius * self.direction(axis) for axis in plane.value)
            return Ring(plane, self.lens, centre, a, b, knob)

        if self.flat:
            return [ring(Plane.XW, self.lens.yaw - QUARTER, np.array([0, -self.middle[Axis.Y] - 1, 0]))]
        # Each knob sits on the half of its ring that is nearer the eye.
        near = [0.5 if self.lens.axes[2, axis] < 0 else math.pi - 0.5 for axis in (0, 2)]
        return [ring(Plane.XW, near[0], np.zeros(3)), ring(Plane.ZW, near[1], np.zeros(3))]


def chart(stage: Stage, yaw: float, room: tuple[float, ...]) -> Chart:
    shown = [Axis.X, Axis.Y, Axis.W] if stage.flat else [Axis.X, Axis.W, Axis.Z]
    cells = np.concatenate([np.argwhere(stage.blocks), [stage.goal]])
    middle = (cells.min(axis=0) + cells.max(axis=0)) / 2
    # The rings' radius is the same in every view, so a turn never changes the map's scale.
    radius = math.hypot(*sorted(np.ptp(cells, axis=0))[2:]) / 2 + (1.3 if stage.flat else 0.45)
    x, y, width, height = room
    scale = min(width / 2.25, height / (1.62 if stage.flat else 2.06)) / radius
    lens = Lens(yaw, math.radians(40 if stage.flat else 22), (x + width / 2, y + height / 2), scale)
    return Chart(lens, shown, middle - stage.player, radius)


def draw_map(where: Chart, moment: Moment, now: TurnPose, dressing: Dressing, palette: Palette) -> Cards:
    cards, lens = Cards(where.lens), where.lens
    middle = now.rotation @ where.middle
    across = where.direction(Axis.W)
    toward_eye = -math.copysign(1, lens.depth(across))

    def spots(offsets: Matrix) -> tuple[Matrix, Vector]:
        """Places in the scene, and depths that put each on its own side of the sheet."""
        points = (offsets - middle)[..., where.shown]
        return points, lens.depth(points) - LAYER * np.where(toward_eye * offsets[..., Axis.W] < -0.5, -1, 1)

    kept = _one_to_a_column(now, where)
    centres, depths = spots(now.offsets[kept])
    near = size_at(now.offsets[kept, Axis.W])
    kinds = now.kinds[kept]
    if where.flat:
        draw_blocks(
            cards,
            Blocks(centres, kinds, 0.8 + 0.2 * near, np.ones(len(kept)), depths, 0.45 * (1 - near)),
            palette,
        )
    else:
        blocks = Blocks(centres, kinds, 0.3 + 0.18 * near, np.ones(len(kept)), depths, 0.25 * (1 - near))
        _links(cards, where, centres, depths, palette)
        draw_tokens(cards, blocks, palette)
    player, _ = spots(np.zeros(4))
    _sheet(cards, where, player, Axis.W, SHEET)
    if dressing.preview and dressing.preview.plane in (Plane.XW, Plane.ZW):
        _sheet(cards, where, player, dressing.preview.plane.value[0], palette.axis(Axis.W))

    goal, _ = spots(now.goal)
    body, _ = spots(np.append(moment.body - moment.origin, 0) * (1, where.flat, 1, 1))
    lift = 0 if where.flat else 0.68 * across
    figures.draw_goal(cards, goal + lift, 1, dressing.clock, -2 * LAYER)
    figures.draw_player(cards, body + lift, np.array(dressing.facing), 0, dressing.clock, palette, -2 * LAYER)
    return cards


def _one_to_a_column(now: TurnPose, where: Chart) -> NDArray[np.intp]:
    """Where blocks lie one above another, the map has room only for the most powerful."""
    order = np.argsort(-now.kinds.astype(int), kind="stable")
    spots = np.rint(8 * now.offsets[order][:, where.shown]) @ (1, 1 << 10, 1 << 20)
    kept: NDArray[np.intp] = order[np.unique(spots, return_index=True)[1]]
    return kept


def _links(cards: Cards, where: Chart, centres: Matrix, depths: Vector, palette: Palette) -> None:
    """Join neighbours in the colour of the axis between them, so that paths can be traced by eye."""
    first, second = KDTree(centres).query_pairs(1.001, output_type="ndarray").T
    directions = centres[second] - centres[first]
    colours = directions**2 @ np.array([palette.axis(axis) for axis in where.shown])
    cards.lines(
        centres[first], centres[second], colours, np.maximum(depths[first], depths[second]) + 0.01, 1.4
    )


def _sheet(cards: Cards, where: Chart, player: Vector, hidden: Axis, colour: Colour) -> None:
    """The slice through the player in which `hidden` is the axis that cannot be seen."""
    u, v = (where.direction(axis) for axis in where.shown if axis != hidden)
    u, v = (
        where.radius * direction * ((0.46 if direction[1] else 0.7) if where.flat else 0.8)
        for direction in (u, v)
    )
    centre = player * where.direction(hidden)
    cards.solid(Shape.PANEL, centre, u, v, colour.faded(0.13), 0, colour.faded(0.55))
