"""What stands round the slice and is no part of the puzzle: its piers, and the neighbouring slices."""

from itertools import product

import numpy as np
from numpy.typing import ArrayLike

from game.puzzle.motion import AnimationFrame
from game.puzzle.stage import Stage, StageBlock
from game.render.stage import marks, pieces
from game.render.stage.draw_options import INK, WHITE, DrawOptions, cached_per_stage, tints
from game.render.stage.drawing import Drawing, Shape, Y, faded
from game.render.stage.framing import Bounds
from game.space.axes import Axis, Face, Matrix, Vector

PIER_CELLS = 2.6  # how far down a pier reaches before the mist has swallowed it
CORBEL_CELLS = 0.72
WALL_SHADES = (0.3, 0.1, 0.42)  # by the axis that a wall of a room faces
NEIGHBOUR_SCALE = 0.56  # at most, as a fraction of the slice's own
NEIGHBOUR_OPACITY = 0.5
NEIGHBOUR_DISTANCE_CELLS = 14.0  # behind the slice


def draw_supports(
    drawing: Drawing, blocks: Matrix, things: Matrix, tips: bool, size: float = 1.0, opacity: float = 1.0
) -> None:
    """Put a pier under each of the lowest `blocks`, and a corbel under each that floats.

    Neither is drawn where it would cover one of `things`. A stage that `tips` stands on nothing.
    """
    bottoms = marks.lowest_in_columns(np.concatenate([blocks, things]) / size)
    lowest = blocks[bottoms[bottoms < len(blocks)]]
    grounded = (lowest[:, 1] < blocks[:, 1].min() + size / 2) & (not tips)
    undersides = lowest - size / 2 * Y
    depths = np.where(grounded, PIER_CELLS, CORBEL_CELLS)
    below_ground = things[things[:, 1] < blocks[:, 1].min()]
    pier_clear = [
        drawing.clearance(undersides - depth * size * Y, below_ground, size) for depth in (0.5, 1.5)
    ]
    corbel_clear = drawing.clearance(undersides - 0.3 * size * Y, things, 0.75 * size)
    clear = np.where(grounded, np.min(pier_clear, axis=0), corbel_clear)
    drawing.piers(undersides, size, depths * clear, ~grounded, opacity)


@cached_per_stage
def _box_corners(stage: Stage) -> Matrix:
    """The corners of the box that holds every slice, so that all are drawn alike."""
    cells = np.concatenate([stage.fixed_cells, [stage.goal]])[:, :3]
    return np.array(list(product(*zip(cells.min(axis=0), cells.max(axis=0), strict=True))), float)


def draw_neighbour(
    drawing: Drawing, stage: Stage, side: int, room: Bounds, options: DrawOptions
) -> Vector | None:
    """Draw the slice one step ana (`side` 1) or kata, far off in `room`. Returns its top, if it has one."""
    w = stage.player[Axis.W] + side
    cells = np.argwhere(stage.blocks)
    cells = cells[cells[:, Axis.W] == w]
    prizes = np.array([stage.goal, *sorted(stage.gems)])
    contents = np.concatenate([cells, prizes[prizes[:, Axis.W] == w]])
    if not (len(contents) and drawing.settled):
        return None
    framing = drawing.framing
    fitted = framing.fitting(_box_corners(stage), room, NEIGHBOUR_SCALE * framing.scale)
    size = fitted.scale / framing.scale
    across, down = np.subtract(fitted.centre, framing.centre) / framing.scale
    middle = framing.focus + np.array([across, -down, NEIGHBOUR_DISTANCE_CELLS]) @ framing.axes

    def place(cells: ArrayLike) -> Matrix:
        return middle + size * (np.asarray(cells)[..., :3] - fitted.focus)

    kinds = stage.blocks[tuple(cells.T)]
    opacity = NEIGHBOUR_OPACITY * drawing.settled
    fixed = kinds <= StageBlock.GYRO
    drawing.blocks(
        place(cells),
        kinds,
        size,
        np.where(fixed, 1, 1.6) * opacity,
        tints=tints(cells, options),
        distant=True,
    )
    sizes = 0.8 * size * drawing.settled * (prizes[:, Axis.W] == w)
    if fixed.any() and not options.look.indoors:
        tips = StageBlock.GYRO in stage.blocks
        draw_supports(drawing, place(cells[fixed]), place(prizes[sizes > 0]), tips, size, 0.9 * opacity)
    pieces.draw_goal(drawing, place(prizes[0]), sizes[0], shut=bool(stage.gems))
    pieces.draw_gems(drawing, place(prizes[1:]), sizes[1:])
    pins = marks.marked_cells(options)
    marks.draw_pins(drawing, place(pins), size * drawing.settled * (pins[:, Axis.W] == w), options)
    centres = place(contents)
    highest: Vector = centres[(centres @ drawing.up).argmax()]
    return middle + ((highest - middle) @ drawing.up + 1.6 * size) * drawing.up


def room_corners(moment: AnimationFrame) -> Matrix:
    """The corner cells of the room round a stage that is indoors, in the scene."""
    cells = np.array(list(product((0, moment.stage.size - 1), repeat=3)))
    return moment.origin + cells - moment.stage.player[:3]


def draw_room(drawing: Drawing, stage: Stage, options: DrawOptions) -> None:
    """The far walls of a stage that is indoors. Each of the eight keeps its own colour through every turn."""
    frame = options.frame
    middle = drawing.corner + (stage.size - 1) / 2
    reach = stage.size / 2
    offsets = np.arange(stage.size) - (stage.size - 1) / 2
    across, along = (grid.reshape(-1, 1) for grid in np.meshgrid(offsets, offsets))
    chequer = (across + along) % 2
    for axis in (Axis.X, Axis.Y, Axis.Z):
        out, u, v = np.eye(3)[[axis, 2 if axis is Axis.X else 0, 2 if axis is Axis.Y else 1]]
        sign = np.sign(drawing.away[axis])
        own_axis = int(np.abs(frame[axis]).argmax())
        hue = options.palette.faces[Face.of(own_axis, sign * frame[axis, own_axis])]
        wall = options.look.stone[3].toward(hue, 0.55).toward(INK, WALL_SHADES[axis])
        centre = middle + sign * reach * out
        tiles = faded(wall + chequer * (0.035, 0.035, 0.035, 0), drawing.settled)
        drawing.patches(Shape.PANEL, centre + across * u + along * v, u / 2, v / 2, tiles, depth_bias=-8)
        trim = options.look.stone[4].faded(drawing.settled)
        drawing.patches(Shape.PANEL, centre, reach * u, reach * v, trim.faded(0), trim, 0.025, 0)
        light = options.look.sky[2].toward(WHITE, 0.45).faded(drawing.settled)
        if axis is Axis.Y:
            drawing.patches(Shape.DISC, centre, 1.9 * u, 1.9 * v, light.faded(0.2), trim, 0.04, 0)
            continue
        windows = centre + np.outer([-1.5, 0, 1.5], u) + 0.3 * v
        for colour, half_width, depth_bias in ((trim, 0.4, -4), (light, 0.33, 0)):
            arch = half_width * u, half_width * v
            drawing.patches(
                Shape.PANEL, windows, arch[0], (0.6 + half_width) * v, colour, depth_bias=depth_bias
            )
            drawing.patches(Shape.DISC, windows + 0.95 * v, *arch, colour, depth_bias=depth_bias)
