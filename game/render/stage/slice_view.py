"""The stage as the player sees it: the blocks that share their w, at rest or in mid-turn."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.puzzle.animation import Fate, TurnPose, pose, size_at
from game.puzzle.motion import Moment
from game.puzzle.moves import Turn
from game.render.palette import GOAL, Colour, Palette
from game.render.stage import figures, shadows
from game.render.stage.blocks import SHADOW, STONE, Blocks, draw_blocks, draw_outlines
from game.render.stage.cards import LAYER, Cards, Shape, faded
from game.render.stage.lens import Lens
from game.space.axes import Axis, Cell, Matrix, Vector

ALARM = Colour.of("ff5a52")
LEAST_OPACITY = 0.25


@dataclass(frozen=True)
class Dressing:
    """What is shown on the stage besides the blocks. Cells are those of the moment's stage."""

    facing: tuple[float, ...] = (1.0, 0.0, 0.0)
    clock: float = 0.0
    won_for: float = 0.0  # seconds
    preview: Turn | None = None
    blamed: tuple[Cell, ...] = ()
    trail: tuple[Cell, ...] = ()
    pointed: Cell | None = None


def places(moment: Moment, cells: ArrayLike) -> Matrix:
    """Where cells of the moment's stage lie in the scene."""
    found: Matrix = moment.origin + (np.reshape(cells, (-1, 4)) - moment.stage.player)[:, :3]
    return found


def extent(moment: Moment, preview: Turn | None = None) -> Matrix:
    """The cells that the camera should keep in sight, and the ground beneath them."""
    poses = [pose(moment.stage), *([pose(moment.stage, preview, 1)] if preview else [])]
    found = [offsets for one in poses for offsets in (one.offsets[one.sizes > 0], one.goal[None])]
    offsets = np.concatenate([*found, [[0, 0.4, 0, 0]]])[:, :3]
    on_ground = offsets * (1, 0, 1) + (0, offsets[:, 1].min(), 0)
    cells: Matrix = moment.origin + np.concatenate([offsets, on_ground])
    return cells


def flat_extent(moment: Moment) -> Matrix:
    """Room for a whole stage on each side of the player, so that no turn spills out of its frame."""
    cells, reach = extent(moment), moment.stage.size - 1
    sides = moment.body * (1, 0, 0) + cells[0] * (0, 1, 1) + np.outer([-reach, reach], shadows.X)
    return np.concatenate([cells, sides])


def draw_slice(lens: Lens, moment: Moment, now: TurnPose, dressing: Dressing, palette: Palette) -> Cards:
    cards = Cards(lens)
    shown = now.fates != Fate.HIDDEN
    centres, goal = moment.origin + now.offsets[shown, :3], moment.origin + now.goal[:3]
    goal_size = float(size_at(now.goal[Axis.W]))
    into_w = moment.turn is None or Axis.W in moment.turn.plane.value
    attitude = np.eye(3) if into_w else now.rotation[:3, :3]
    # This rises from 0 at either end of a turn, so the first and last frames are the still pictures.
    turning = min(1.0, 6 * min(moment.progress, 1 - moment.progress))

    opacities = _clearing(lens, centres, moment.body)
    # The player is drawn over whatever has faded for them, and otherwise a little nearer than their cell,
    # so that the floor ahead never covers their feet in mid-hop.
    depth = lens.depth(centres[opacities < 0.7]).min(initial=float(lens.depth(moment.body))) - 0.3
    opacities = np.minimum(opacities, 1 - goal_size * (1 - _clearing(lens, centres, goal)))
    sizes = now.sizes[shown]
    if dressing.preview:
        going = _preview(cards, moment, now, dressing.preview, palette)[shown]
        sizes, opacities = np.where(going, 0.36, sizes), np.where(going, 0.55, opacities)
    # Blocks grow paler with height, measured from the player so that a turn does not change it.
    dimming = np.clip(0.07 * (moment.body[1] - centres[:, 1]), 0, 0.4)
    blocks = Blocks(centres, now.kinds[shown], sizes, opacities, lens.depth(centres), dimming, attitude)
    draw_blocks(cards, blocks, palette)
    if turning and into_w:
        tones = np.where((now.fates[shown] == Fate.COMES)[:, None], palette.axis(Axis.W), STONE)
        moving = sizes < 1
        draw_outlines(cards, centres[moving], faded(tones[moving], 0.22 * turning), attitude, 0.5)

    whole = centres[sizes > 0.5]
    if lens.pitch and len(whole):
        if turning < 1:
            cells = np.rint(whole - moment.origin).astype(np.int64)
            shadows.draw_block_shadows(cards, cells, moment.origin, goal, (1 - turning) ** 2)
        level = 1 if into_w else 1 - turning  # a tilted block has no floor to take a shadow
        shadows.draw_spot(cards, whole, moment.body, SHADOW, 0.7 * level)
        shadows.draw_spot(cards, whole, goal, GOAL, 0.7 * level * goal_size)
    _marks(cards, moment, dressing)
    # On a win the player jumps for joy, and holds the goal aloft.
    jump = abs(math.sin(7 * dressing.won_for)) * math.exp(-1.6 * dressing.won_for)
    held = max(0.0, 1 - float(np.linalg.norm(goal - moment.body))) * goal_size
    goal = goal + held * (0.95 + 0.45 * jump) * shadows.Y
    goal_depth = float(lens.depth(goal)) - 0.25 - held * LAYER
    figures.draw_goal(cards, goal, goal_size * (1 - 0.25 * held), dressing.clock, goal_depth, 1 - goal_size)
    body, facing = moment.body + 0.45 * jump * shadows.Y, np.array(dressing.facing)
    figures.draw_player(cards, body, facing, moment.stretch + jump, dressing.clock, palette, depth)
    figures.draw_confetti(cards, moment.body, dressing.won_for, palette)
    return cards


def _clearing(lens: Lens, centres: Matrix, thing: Vector) -> Vector:
    """Opacities that fade the blocks which stand between `thing` and the eye."""
    seen = (centres - thing) @ lens.axes.T
    in_front = np.clip(-4 * seen[:, 2], 0, 1) * np.clip(2 * (centres[:, 1] - thing[1]) + 2, 0, 1)
    in_line = np.clip((0.98 - np.hypot(seen[:, 0], seen[:, 1])) / 0.2, 0, 1)
    opacities: Vector = 1 - (1 - LEAST_OPACITY) * in_front * in_line
    return opacities


def _preview(cards: Cards, moment: Moment, now: TurnPose, turn: Turn, palette: Palette) -> NDArray[np.bool_]:
    """Draw ghosts where blocks will come, and say which blocks will leave their places."""
    then = pose(moment.stage, turn, 1)
    moves: NDArray[np.bool_] = (then.offsets != now.offsets).any(axis=1)
    coming = moves & (then.sizes > 0)
    centres = moment.origin + then.offsets[coming, :3]
    ones = np.ones(len(centres))
    ghosts = Blocks(
        centres, then.kinds[coming], 0.96 * ones, 0.42 * ones, cards.lens.depth(centres), 0 * ones
    )
    draw_blocks(cards, ghosts, palette)
    # Only the face that would be walked on is outlined, or on a flat stage the one that shows.
    out, across = (shadows.Y, shadows.Z) if cards.lens.pitch else (-shadows.Z, shadows.Y)
    glow = palette.axis(Axis.W)
    u, v = 0.48 * shadows.X, 0.48 * across
    cards.solid(Shape.PANEL, centres + 0.48 * out, u, v, glow.faded(0.16), ghosts.depths, glow, 0.06)
    if then.goal[Axis.W] == 0:
        goal = moment.origin + then.goal[:3]
        figures.draw_goal(cards, goal, 0.6, 0, float(cards.lens.depth(goal)) - 0.25)
    return moves


def _marks(cards: Cards, moment: Moment, dressing: Dressing) -> None:
    lens = cards.lens

    def on_floor(cells: ArrayLike, radius: float, fill: Colour, rim: Colour) -> None:
        floors = places(moment, cells) - shadows.Y
        # A flat picture shows floors edge-on, so there the mark stands upright.
        lift, across = (0.5, shadows.Z) if lens.pitch else (0.5 + radius / 3, shadows.Y / 3)
        u, v, depths = radius * shadows.X, radius * across, lens.depth(floors) - 0.015
        cards.solid(Shape.DISC, floors + lift * shadows.Y, u, v, fill, depths, rim, 0.2)

    if dressing.trail:
        on_floor(dressing.trail[1:-1], 0.13, GOAL, SHADOW)
        on_floor(dressing.trail[-1], 0.46, SHADOW.faded(0.45), SHADOW)
        on_floor(dressing.trail[-1], 0.42, GOAL.faded(0), GOAL)
        if dressing.trail[-1] not in (moment.stage.player, moment.stage.goal):
            # A pointer over the place, which shows even where the place itself is behind something.
            over = places(moment, dressing.trail[-1]) + (0.05 * math.sin(5 * dressing.clock)) * shadows.Y
            for size, colour in ((0.155, SHADOW), (0.11, GOAL)):
                u, v = lens.scale * size * np.array([[-1, -1.4], [1, -1.4]])
                cards.flat(Shape.FACET, lens.place(over) + (u + v) / 3, u, v, colour, -2 * LAYER)
    if dressing.pointed:
        on_floor(dressing.pointed, 0.36, figures.SKIN.faded(0.3), figures.SKIN)
    if dressing.blamed:
        centres = places(moment, dressing.blamed)
        cards.facing(Shape.GLOW, centres, 0.85, ALARM.faded(0.5), lens.depth(centres) - 0.02, detail=0.5)
        draw_outlines(cards, centres, ALARM, np.eye(3), 2)
