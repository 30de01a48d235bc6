"""The legal steps, as lines from one standing place to the next. One that cannot be retraced has an arrow."""

from collections.abc import Callable

import numpy as np

from game.puzzle.motion import AnimationFrame
from game.puzzle.paths import Paths
from game.puzzle.stage import Stage, StageBlock, above
from game.render.stage.draw_options import (
    INK,
    WHITE,
    DrawOptions,
    mid_turn_weight,
    paths_of,
    preview_turn,
)
from game.render.stage.drawing import IN_FRONT, Drawing, Shape, Y, along_curves, faded
from game.space.axes import Axis, Cell, Matrix, Vector
from game.space.rotations import quarter_turn

MAX_PATHS = 200
FANNING = 0.3
TO_FLOOR = np.array([0, -0.5, 0, 0])
PUSHED = 0.68  # of a cell: a push's line stops at its arrowhead, just inside the block's face
UNREACHABLE_OPACITY = 0.27  # of paths that no walk leads to
HIDDEN = 0.6  # and of the part of a path that lies behind a block


def draw_paths(
    drawing: Drawing,
    moment: AnimationFrame,
    options: DrawOptions,
    place: Callable[[Matrix], Matrix],
    shows: Callable[[Matrix], Vector],
    rise: float,
) -> None:
    """Draw the steps asked for. `place` and `shows` take the stage's points; steps along w arc by `rise`."""
    if not (options.all_paths or options.pointed):
        return
    stage, turn = moment.stage, moment.turn
    matrix = quarter_turn(turn.plane, turn.sign).astype(float) if turn else np.eye(4)
    # A tip changes which steps there are: the old ones fade, and the new ones come at its end.
    strength = 1 - mid_turn_weight(moment) if turn and turn.tips else 1
    if not strength:
        return
    back = matrix if turn and turn.tips and moment.progress > 0.5 else np.eye(4)
    nearest_end = preview_turn(stage, turn).turned if turn and back is matrix else stage
    found = paths_of(nearest_end)
    axes = np.abs(back).argmax(axis=1)[found.axes]  # as they are named before the turn
    middle = (stage.size - 1) / 2
    ends = np.stack([found.starts, found.ends, _bends(found)]) + TO_FLOOR
    ends[1:, found.pushes] = ends[0, found.pushes] + PUSHED * (ends[1:] - ends[0])[:, found.pushes]
    starts, stops, bends = place((ends - middle) @ back + middle)
    arcing = (1 - moment.progress) * (axes == Axis.W) + moment.progress * np.abs(matrix[Axis.W, axes])
    if rise and len(axes):
        # Arcs that begin higher in the picture rise further, so that they fan out and do not run together.
        heights = (starts + stops) @ drawing.up / 2
        rises = rise * np.clip(1 + FANNING * (heights - heights.mean()), 0.45, 1.35)
        bends += arcing[:, None] * ((starts + stops) / 2 + np.outer(rises, Y) - bends)
    visible = shows((np.stack([found.starts, found.ends]) - middle) @ back + middle).min(axis=0)
    strengths = strength * visible * _strengths(found, nearest_end, options)
    if len(strengths) > MAX_PATHS:
        strengths *= _nearest(found, options.pointed or nearest_end.player)
    colours = faded(np.array(options.colours)[axes], strengths)
    widths = np.clip(0.11 * drawing.framing.scale, 2.4, 4) * (1 - 0.3 * arcing)
    curved = (arcing > 0) & (rise > 0) | (found.starts[:, Axis.Y] != found.ends[:, Axis.Y])
    for chosen, bowed in ((~curved, False), (curved, True)):
        chosen = chosen & (strengths > 0)
        if not chosen.any():
            continue
        bent = bends[chosen] if bowed else None
        line = starts[chosen], stops[chosen]
        if mid_turn_weight(moment) < 1:
            unseen = faded(colours[chosen], HIDDEN * (1 - mid_turn_weight(moment)))
            drawing.strokes(*line, unseen, 0.7 * widths[chosen], bent, depth_bias=IN_FRONT)
        drawing.strokes(*line, colours[chosen], widths[chosen], bent, outline=0.9, depth_bias=0.2)
    if mid_turn_weight(moment) < 1:
        _draw_ends(
            drawing, found, (starts, bends, stops), faded(colours, 1 - mid_turn_weight(moment)), arcing > 0.5
        )


def _bends(found: Paths) -> Matrix:
    """Each path's control point. A climb or a drop swings out over the lower place, to clear the edge."""
    drop = (found.starts - found.ends)[:, Axis.Y, None]
    lower = np.where(drop > 0, found.ends, found.starts)
    return np.where(drop, lower + (1.3 * np.abs(drop) + 0.15) * (0, 1, 0, 0), (found.starts + found.ends) / 2)


def _strengths(found: Paths, stage: Stage, options: DrawOptions) -> Vector:
    """Each path's opacity."""
    if options.pointed and not options.all_paths:
        place = options.pointed
        while stage[place]:
            place = above(place)
        touching = (found.starts == place).all(axis=1) | (found.ends == place).all(axis=1)
        return np.where(touching, 1.0, 0.0)
    walked_to = np.isfinite(found.distances)
    # A loose block will have moved before the player can come to its other sides.
    shown = walked_to | ~(found.pushes | found.on_loose) | (not options.with_player)
    # Loose blocks may yet open any path, and from the goal there is no more walking.
    all_count = not options.with_player or stage.won or stage.blocks.max() > StageBlock.GYRO
    return np.where(shown, np.where(walked_to | all_count, 1.0, UNREACHABLE_OPACITY), 0.0)


def _nearest(found: Paths, cell: Cell) -> Vector:
    """1 for the paths about `cell`, as many as a crowded stage can show, and 0 for the rest."""
    gaps = np.linalg.norm((found.starts + found.ends) / 2 - cell, axis=1)
    return (gaps <= np.partition(gaps, MAX_PATHS // 3)[MAX_PATHS // 3]).astype(float)


def _draw_ends(
    drawing: Drawing, found: Paths, curves: tuple[Matrix, Matrix, Matrix], colours: Matrix, arcs: Matrix
) -> None:
    """A stud at each standing place, coloured where an arc lands, and an arrow on each one-way step."""
    starts, bends, stops = curves
    size = float(np.clip(0.4 * drawing.framing.scale, 10, 15))
    spots = np.concatenate([starts, stops])
    tones = np.tile(colours, (2, 1))
    lands = np.tile(arcs, 2)
    tones[len(starts) :][found.pushes] = 0
    cells = np.concatenate([found.starts, found.ends]) @ (1, 16, 256, 4096)
    order = np.argsort(-tones[:, 3] - lands * (tones[:, 3] > 0))
    once = order[np.unique(cells[order], return_index=True)[1]]
    once = once[tones[once, 3] > 0]
    fills = np.where(lands[once, None], tones[once], faded(WHITE, tones[once, 3]))
    radii = np.where(lands[once], 0.34, 0.25) * size / drawing.framing.scale
    drawing.sprites(Shape.DISC, spots[once], radii, fills, faded(INK, fills[:, 3]), 0.28, IN_FRONT + 0.2)
    # A step down from a loose block needs none: the push that would meet a step back has its own.
    off_loose = found.on_loose & ((found.starts - found.ends)[:, Axis.Y] == 1)
    one_way = found.one_way & ~off_loose & (colours[:, 3] > 0)
    tails, tips = (along_curves(starts[one_way], bends[one_way], stops[one_way], t) for t in (0.55, 0.6))
    headings = tips - tails
    tips += headings * (0.6 * size / drawing.framing.scale / np.linalg.norm(headings, axis=1, keepdims=True))
    tips = np.where(found.pushes[one_way, None], stops[one_way] + headings, tips)
    drawing.arrowheads(tips, headings, size + 1, faded(INK, colours[one_way, 3]), IN_FRONT + 0.3)
    drawing.arrowheads(tips, headings, size - 2, colours[one_way], IN_FRONT + 0.4)
