"""The stage as the player sees it: the blocks that share their w, at rest or in mid-turn."""

import math

import numpy as np
from numpy.typing import ArrayLike

from game.engine.entities import easing
from game.puzzle.animation import SliceVisibility, TurnPose, pose, size_at
from game.puzzle.motion import AnimationFrame
from game.puzzle.moves import Turn
from game.puzzle.stage import StageBlock
from game.render.palette import GOAL
from game.render.stage import marks, pieces, scenery
from game.render.stage.draw_options import (
    INK,
    WHITE,
    DrawOptions,
    falling_scale,
    mid_turn_weight,
    nearest_still,
    preview_turn,
    tilt,
    tints,
)
from game.render.stage.drawing import IN_FRONT, Drawing, X, Y, faded
from game.render.stage.framing import Framing
from game.render.stage.ornaments import cell_hash, draw_ornaments, draw_specks
from game.render.stage.portholes import draw_portholes
from game.render.stage.scene import StagePick, StageScene
from game.space.axes import Axis, Matrix, Vector


def extent(moment: AnimationFrame, preview: Turn | None = None) -> Matrix:
    """The cells that the camera should keep in sight."""
    shifts = preview is not None and Axis.W in preview.plane.value
    poses = [pose(moment.stage), *([pose(moment.stage, preview, 1)] if shifts else [])]
    found = [offsets for one in poses for offsets in (one.offsets[one.sizes > 0], one.goal[None])]
    gems = poses[0].gems[poses[0].gems[:, Axis.W] == 0]
    return moment.origin + np.concatenate([*found, gems, [[0, 0.5, 0, 0]]])[:, :3]


def flat_extent(moment: AnimationFrame) -> Matrix:
    """The slice, with room on each side of the player for what a turn would bring in."""
    cells = extent(moment)
    offsets = moment.stage.fixed_cells - moment.stage.player
    reach = np.abs(offsets[offsets[:, Axis.X] == 0, Axis.W]).max(initial=1)
    sides = moment.body * (1, 0, 0) + cells[0] * (0, 1, 1) + np.outer([-reach, reach], X)
    return np.concatenate([cells, sides])


def pick_in_slice(scene: StageScene, moment: AnimationFrame, pointer: ArrayLike) -> list[StagePick]:
    """The blocks, gems and goal under the pointer, nearest first, and then the cell of the stage's floor."""
    stage = moment.stage
    cells = np.concatenate([np.argwhere(stage.blocks), [stage.goal, *stage.gems]])
    cells = cells[cells[:, Axis.W] == stage.player[Axis.W]]
    picks = scene.pick_cubes(cells, marks.places(moment, cells), pointer)
    corner = moment.origin - stage.player[:3]
    # A flat picture shows the floor edge-on, so there any cell of the picture stands in for it.
    axis, level = (Axis.Z, moment.origin[2]) if stage.flat else (Axis.Y, corner[1] - 0.5)
    spot = np.rint(scene.on_plane(pointer, axis, level) - corner + 0.01 * Y).astype(int)
    cell = (*spot.tolist(), stage.player[Axis.W])
    if min(cell) >= 0 and max(cell) < stage.size and not stage[cell]:
        picks.append(StagePick(cell, None))
    return picks


def draw_slice(framing: Framing, moment: AnimationFrame, now: TurnPose, options: DrawOptions) -> Drawing:
    drawing = Drawing(framing, now.kinds)
    drawing.block_rotation = tilt(moment, now)
    drawing.settled = (1 - mid_turn_weight(moment)) ** 2
    shown = now.visibility != SliceVisibility.HIDDEN
    centres = moment.origin + now.offsets[shown, :3]
    sizes = (now.sizes * falling_scale(moment, now))[shown]
    # Counted in the level's own cells, so that a block keeps its looks through every turn.
    variation = cell_hash((now.cells[shown] - (moment.stage.size - 1) / 2) @ options.frame)
    if options.preview:
        kept = ~marks.draw_preview(drawing, moment, now, options)[shown]
        pieces.draw_outlines(drawing, centres[~kept], WHITE.faded(0.3), 0.9)
        sizes = np.where(kept, sizes, 0.0)
    # Blocks sink into haze with depth, measured from the player so that a turn does not change it.
    haze = np.clip(0.05 * (moment.body[1] - centres[:, 1] - 1), 0, 0.3)
    drawing.blocks(centres, now.kinds[shown], sizes, 1.0, haze, tints(now.cells[shown], options), variation)
    if moment.turn and Axis.W in moment.turn.plane.value:
        tones = np.where(
            (now.visibility[shown] == SliceVisibility.ENTERS)[:, None], options.colours[Axis.W], WHITE
        )
        pieces.draw_outlines(
            drawing, centres[sizes < 1], faded(tones[sizes < 1], 0.25 * mid_turn_weight(moment)), 0.8
        )
    whole = sizes > 0.5
    fixed = whole & (now.kinds[shown] <= StageBlock.GYRO)
    if drawing.settled and fixed.any():
        _decorate_blocks(drawing, moment, now, centres[fixed], variation[fixed], options)
        if framing.pitch and not options.look.indoors:
            next_door = options.with_neighbours and round(abs(now.goal[Axis.W])) == 1
            marks.draw_ground(drawing, centres[fixed], None if next_door else moment.origin + now.goal[:3])
        if framing.pitch:
            if options.pointed:
                marks.draw_hidden_floors(drawing, centres[whole], centres[fixed])
            _draw_spots(drawing, centres[whole], centres[whole & ~fixed], moment, now, options)
    if options.clock is not None:
        draw_specks(drawing, options.look, options.clock)
    marks.draw_marks(drawing, moment, now, options)
    _draw_pieces(drawing, moment, now, options)
    if not (options.preview and Axis.W in options.preview.plane.value):
        draw_portholes(drawing, centres[whole], moment, now, options)
    return drawing


def _decorate_blocks(
    drawing: Drawing,
    moment: AnimationFrame,
    now: TurnPose,
    centres: Matrix,
    variation: Vector,
    options: DrawOptions,
) -> None:
    """Shadows, piers and ornaments, for fixed blocks that are at rest or nearly so."""
    stage = nearest_still(moment)
    drawing.corner = moment.origin - stage.player[:3]
    cells = np.clip(np.rint(centres - drawing.corner).astype(int), 0, stage.size - 1)
    drawing.shadow_casters = np.zeros((stage.size,) * 3, bool)
    drawing.shadow_casters[tuple(cells.T)] = True
    column = np.zeros((stage.size, stage.size + 2, stage.size), bool)
    column[:, 1:-1] = drawing.shadow_casters
    x, y, z = cells.T
    things = marks.piece_places(moment, now)
    open_above = ~column[x, y + 2, z]
    floors = centres[open_above] + 0.5 * Y
    plain = open_above & (stage.blocks[x, y, z, stage.player[Axis.W]] == StageBlock.STONE)
    draw_ornaments(drawing, centres[plain], variation[plain], things, floors, options.look)
    if options.look.indoors:
        scenery.draw_room(drawing, stage, options.at_nearest_still(moment))
    elif options.with_player:
        scenery.draw_supports(drawing, centres, things, StageBlock.GYRO in now.kinds, opacity=drawing.settled)


def _draw_spots(
    drawing: Drawing,
    blocks: Matrix,
    loose: Matrix,
    moment: AnimationFrame,
    now: TurnPose,
    options: DrawOptions,
) -> None:
    strength = 0.7 * drawing.settled
    if options.with_player:
        pieces.draw_spot(drawing, blocks, moment.body, INK.faded(strength))
    for centre in loose:
        pieces.draw_spot(drawing, blocks, centre, INK.faded(strength), 0.72)
    for offset, colour in [(now.goal, GOAL), *((gem, pieces.GEM[1]) for gem in now.gems)]:
        if abs(offset[Axis.W]) < 0.5:
            pieces.draw_spot(drawing, blocks, moment.origin + offset[:3], colour.faded(strength), 0.34)


def _draw_pieces(drawing: Drawing, moment: AnimationFrame, now: TurnPose, options: DrawOptions) -> None:
    goal = moment.origin + now.goal[:3]
    prizes = np.concatenate([[now.goal], now.gems])
    sizes = size_at(prizes[:, Axis.W])
    if (turn := options.preview) and Axis.W in turn.plane.value and preview_turn(moment.stage, turn).settled:
        sizes = sizes * (prizes[:, turn.plane.value[0]] == 0)  # the others would leave the slice
    goal_size = float(sizes[0])
    gems = moment.origin + now.gems[:, :3]
    shut = bool(moment.stage.gems)
    clock = options.clock or 0.0
    # A gem shrinks into the player who takes it.
    untaken = np.minimum(1.4 * np.linalg.norm(gems - moment.body, axis=1), 1) if options.with_player else 1
    pieces.draw_gems(drawing, gems, sizes[1:] * untaken, clock, 0.5)
    # The player holds the goal aloft on reaching it, and jumps for joy.
    jump = abs(math.sin(7 * options.won_for)) * math.exp(-1.6 * options.won_for)
    nearness = 1 - float(np.linalg.norm(goal - moment.body))
    held = easing("out_sine", nearness) * goal_size if options.with_player and not shut else 0.0
    # A goal in a neighbouring slice is seen there, and an outline here would only be mistaken for it.
    if not options.preview and (faint := min(abs(now.goal[Axis.W]) - options.with_neighbours, 1)) > 0:
        pieces.draw_goal_outline(drawing, goal, faint, clock)
    aloft = goal + held * (1.05 + 0.45 * jump) * Y
    pieces.draw_goal(
        drawing,
        aloft,
        goal_size * (1 - 0.2 * held),
        clock,
        shut,
        0.5 + held * IN_FRONT,
    )
    if not options.with_player:
        return
    # They look where they are going, and at rest toward the goal.
    intent = math.sin(math.pi * moment.stride) ** 0.5
    toward_goal = (aloft - moment.body) / max(float(np.linalg.norm(aloft - moment.body)), 1.0)
    pieces.draw_player(
        drawing,
        moment.body + 0.45 * jump * Y,
        intent * np.array(options.facing) + (1 - intent) * toward_goal,
        stretch=max(moment.stretch, 0.6 * held) + jump,
        stride=moment.stride,
        clock=clock,
        depth_bias=pieces.CLEAR_OF_FLOOR + held * IN_FRONT,
    )
    pieces.draw_confetti(drawing, moment.body, options.won_for, options.palette)
