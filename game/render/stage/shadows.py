"""Shadows that say how high things are: at the foot of a wall, under an overhang, and on the ground."""

import numpy as np
from numpy.typing import NDArray

from game.render.palette import GOAL, Colour
from game.render.stage.blocks import SHADOW
from game.render.stage.cards import LAYER, Cards, Shape, faded
from game.space.axes import Matrix, Vector

X, Y, Z = np.eye(3)
MIST = Colour.of("ffffff")


def draw_block_shadows(
    cards: Cards, cells: NDArray[np.int64], origin: Vector, goal: Vector, strength: float
) -> None:
    """For blocks at rest on whole `cells`, which are counted from `origin`."""
    corner = cells.min(axis=0) - 1
    index = cells - corner
    filled = np.zeros(index.max(axis=0) + 2, bool)
    filled[tuple(index.T)] = True

    def beside(direction: Vector) -> NDArray[np.bool_]:
        found: NDArray[np.bool_] = filled[tuple((index + direction.astype(int)).T)]
        return found

    centres, bare = origin + cells, ~beside(Y)
    depths = cards.lens.depth(centres) - 0.005
    for direction, along in ((X, Z), (-X, Z), (Z, X), (-Z, X)):
        walled = bare & beside(Y + direction)
        tops = centres[walled] + 0.5 * Y + 0.27 * direction
        cards.solid(
            Shape.SHADE, tops, 0.49 * along, 0.22 * direction, SHADOW.faded(0.4 * strength), depths[walled]
        )
    higher = np.cumsum(filled[:, ::-1], axis=1)[:, ::-1][tuple(index.T)] - 1
    roofed = bare & (higher > 0)
    tone = SHADOW.faded(0.3 * strength)
    cards.solid(Shape.PANEL, centres[roofed] + 0.5 * Y, 0.43 * X, 0.43 * Z, tone, depths[roofed])
    lowest = higher + 1 == filled.sum(axis=1)[index[:, 0], index[:, 2]]
    _ground(cards, centres[lowest], goal, strength)


def _ground(cards: Cards, lowest: Matrix, goal: Vector, strength: float) -> None:
    """A faint grid under the slice, and a plumb line down to it from the goal and each block that floats."""
    low, high = lowest.min(axis=0) - 0.5, lowest.max(axis=0) + 0.5
    for step, along in ((0, Z), (2, X)):
        starts = low + np.arange(round(high[step] - low[step]) + 1)[:, None] * np.eye(3)[step]
        ends = starts + along * (high - low)
        cards.lines(starts - 0.25 * along, ends + 0.25 * along, MIST.faded(0.06 * strength), LAYER, 0.5)
    foot = goal * (1, 0, 1) + min(low[1], goal[1] - 0.5) * Y
    cards.solid(
        Shape.PANEL, foot, 0.3 * X, 0.3 * Z, GOAL.faded(0.1 * strength), LAYER, GOAL.faded(0.3 * strength)
    )
    drops = np.linspace(foot, goal - 0.4 * Y, 2 + 2 * round(3 * (goal[1] - foot[1])))
    cards.lines(drops[::2], drops[1::2], GOAL.faded(0.4 * strength), cards.lens.depth(drops[::2]), 0.6)
    floating = lowest[lowest[:, 1] > low[1] + 0.6]
    feet = floating * (1, 0, 1) + low * Y
    cards.solid(
        Shape.PANEL,
        feet,
        0.44 * X,
        0.44 * Z,
        SHADOW.toward(Colour(0, 0, 0), 0.5).faded(0.3 * strength),
        LAYER,
    )
    cards.lines(feet, floating, MIST.faded(0.16 * strength), cards.lens.depth(floating) + 0.9, 0.5)


def draw_spot(cards: Cards, centres: Matrix, thing: Vector, colour: Colour, strength: float) -> None:
    """The round shadow or glow of `thing` on the highest block beneath it."""
    offsets = centres - thing
    beneath = centres[(np.abs(offsets[:, [0, 2]]).max(axis=1) <= 0.5) & (offsets[:, 1] < -0.5)]
    if len(beneath):
        floor = beneath[beneath[:, 1].argmax()]
        spot = thing * (1, 0, 1) + (floor[1] + 0.5) * Y
        tone = faded(colour, strength / (0.75 + 0.25 * (thing[1] - floor[1])))
        cards.solid(Shape.GLOW, spot, 0.42 * X, 0.42 * Z, tone, cards.lens.depth(floor) - 0.01, detail=0.8)
