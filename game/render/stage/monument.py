"""The tesseract that the course builds, a chapter at a time. It is seen whole, in perspective along w."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game.puzzle.stage import StageBlock
from game.render.stage import pieces
from game.render.stage.draw_options import WHITE
from game.render.stage.drawing import Drawing, Shape, Y, faded
from game.render.stage.framing import Bounds, Framing
from game.render.stage.themes import StageTheme
from game.space.axes import Matrix, Plane
from game.space.rotations import ease, rotation

REACH = 6  # blocks from the middle of an edge to a corner
EYE_DISTANCE = 16.0  # cells along w
SQUARE_BLOCKS = 8 * REACH
ARRIVAL_SECONDS = 2.2
TURN_SECONDS, REST_SECONDS = 3.2, 2.2
TURNS = (Plane.XW, Plane.ZW, Plane.YW)


@dataclass(frozen=True)
class Wing:
    """A chapter's share of the tesseract."""

    look: StageTheme
    built: bool
    arriving: bool = False  # whether its blocks are still to fly in


def _edge_cells() -> Matrix:
    """Every block, in the order of building: a square, the rest of its cube, the struts, the other cube."""
    cells = {
        (*corner[:axis], along, *corner[axis:])
        for corner in product((-REACH, REACH), repeat=3)
        for axis in range(4)
        for along in range(-REACH, REACH + 1)
    }

    def order(cell: tuple[int, ...]) -> tuple[object, ...]:
        x, y, z, w = cell
        return -int(w / REACH), int(y / REACH), math.atan2(z, x), cell

    return np.array(sorted(cells, key=order), float)


CELLS = _edge_cells()
CORNERS = (np.abs(CELLS) == REACH).all(axis=1)


def wing_numbers(count: int) -> NDArray[np.int64]:
    """The wing of each block. The first, for the flat chapter, is one square."""
    later = np.arange(len(CELLS) - SQUARE_BLOCKS)
    return np.concatenate([np.zeros(SQUARE_BLOCKS, int), 1 + later * (count - 1) // len(later)])


def _rotation_at(seconds: float) -> Matrix:
    """Quarter turns through w, with a rest before each. Twelve of them bring every block home."""
    made, into = divmod(max(seconds - ARRIVAL_SECONDS, 0), TURN_SECONDS + REST_SECONDS)
    progress = ease(max(into - REST_SECONDS, 0) / TURN_SECONDS)
    matrix = np.eye(4)
    for number, share in enumerate([*[1.0] * (int(made) % 12), progress]):
        matrix = rotation(TURNS[number // 4], share * math.pi / 2) @ matrix
    return matrix


def draw_monument(wings: Sequence[Wing], room: Bounds, seconds: float) -> Drawing:
    """Unbuilt wings are dotted lines. Once all are built, the player rides in the middle with the goal."""
    x, y, width, height = room
    yaw = 0.36 + 0.1 * math.sin(0.25 * seconds)
    drawing = Drawing(
        Framing(yaw, 0.3, (x + width / 2, y + height / 2), min(width, height) / 33), [StageBlock.DIAL]
    )
    numbers = wing_numbers(len(wings))
    built = np.array([wing.built for wing in wings])[numbers]
    arriving = np.array([wing.arriving for wing in wings])[numbers]
    points = CELLS @ _rotation_at(seconds).T
    nearness = EYE_DISTANCE / (EYE_DISTANCE - points[:, 3])
    centres = points[:, :3] * nearness[:, None]
    sizes = nearness * np.where(CORNERS, 1.7, 0.92)
    order = np.cumsum(arriving) / max(arriving.sum(), 1)
    flight = np.clip(2 * seconds / ARRIVAL_SECONDS - order, 0, 1)
    landed = np.where(arriving, 1 - (1 - flight) ** 3, built)
    waiting = landed < 1
    drawing.sprites(Shape.DISC, centres[waiting], 0.13 * sizes[waiting], WHITE.faded(0.55))
    tints = faded(
        np.array([wing.look.stone[1].toward(wing.look.sky[2], 0.35) for wing in wings])[numbers],
        0.85 * ~CORNERS,
    )
    kinds = np.where(CORNERS, StageBlock.DIAL, StageBlock.STONE)
    haze = np.clip(0.1 + 0.016 * centres @ drawing.away, 0, 0.4)
    drawing.blocks(centres - np.outer(14 * (1 - landed), Y), kinds, sizes * landed, haze=haze, tints=tints)
    if not waiting.any():
        bob = 0.25 * math.sin(1.3 * seconds) * Y
        pieces.draw_player(drawing, bob - 1.9 * Y, stretch=0.6, clock=seconds, size=3.2, depth_bias=18)
        pieces.draw_goal(drawing, bob + 1.9 * Y, 2.6, seconds, depth_bias=18)
    return drawing
