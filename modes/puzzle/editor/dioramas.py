"""One slice as it stands in a picture: which cell the pointer means there, and the editor's marks on it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.puzzle.editing import Brush, aimed_at, in_bounds
from game.puzzle.stage import Stage, above
from game.render.palette import GOAL, Colour
from game.render.stage import pieces
from game.render.stage.draw_options import ALARM, INK, WHITE
from game.render.stage.drawing import IN_FRONT, Drawing, Shape, X, Y, Z
from game.render.stage.marks import draw_dashes
from game.render.stage.scene import StageScene
from game.space.axes import Axis, Cell, Face, Matrix, Vector
from game.ui.rect import Point


@dataclass(frozen=True)
class Annotations:
    """What is drawn over the stage. Cells are those of the stage as it is seen."""

    height: int  # of the grid
    brush: Brush
    aim: Cell | None  # where the brush would paint
    wrong: tuple[Cell, ...] = ()
    unused: tuple[Cell, ...] = ()
    stops: tuple[Cell, ...] = ()  # of the best solution
    turning: tuple[Cell, ...] = ()


@dataclass(frozen=True)
class Diorama:
    scene: StageScene
    w: int
    corner: Vector  # where the cell (0, 0, 0, w) is in the scene

    def place(self, cells: Sequence[Cell]) -> Matrix:
        """Where those of `cells` that are in this slice lie in the scene."""
        return self.corner + np.reshape([cell[:3] for cell in cells if cell[Axis.W] == self.w], (-1, 3))

    def on_level(self, pointer: Point, y: int, lift: float) -> Cell:
        """The cell of layer `y` that is under the pointer, at `lift` above its middle."""
        x, _, z = self.scene.on_plane(pointer, Axis.Y, self.corner[Axis.Y] + y + lift) - self.corner
        return round(x), y, round(z), self.w

    def aim(self, stage: Stage, brush: Brush, height: int, pointer: Point) -> "Aim | None":
        """The grid lies in front of the blocks beneath it. The eraser sees through it."""
        erasing = brush is Brush.ERASE
        things = [*map(tuple, np.argwhere(stage.blocks).tolist()), *(stage.gems if erasing else ())]
        things = [cell for cell in things if cell[Axis.W] == self.w]
        picks = self.scene.pick_cubes(things, self.place(things), pointer) if things else []
        floor = self.on_level(pointer, height, -0.5)
        if picks and (erasing or picks[0].cell[Axis.Y] >= height or not in_bounds(stage, floor)):
            struck, face = picks[0]
            assert face is not None
            cell = aimed_at(stage, brush, struck, face)
            lift = 0.5 if cell == struck else -0.5
            return Aim(self, cell, lift if face is Face.PLUS_Y else 0.0)
        return Aim(self, floor, -0.5) if in_bounds(stage, floor) else None


@dataclass(frozen=True)
class Aim:
    diorama: Diorama
    cell: Cell
    lift: float  # how far above the cell's middle it is pointed at: a drag goes on at that level


def draw_brush(drawing: Drawing, brush: Brush, centre: Vector, opacity: float = 1) -> None:
    if brush.block:
        drawing.blocks(centre, brush.block, 1.02, opacity)
    elif brush is Brush.START:
        pieces.draw_player(drawing, centre, opacity=opacity, size=1.15)
    elif brush is Brush.GOAL:
        pieces.draw_goal(drawing, centre, 1.5 * opacity)
    elif brush is Brush.GEM:
        pieces.draw_gems(drawing, centre[None], np.array([2.2 * opacity]))
    else:
        _draw_crosses(drawing, centre[None], 0.36 * drawing.right, 0.36 * drawing.up, ALARM, 3, IN_FRONT)


def draw_annotations(
    drawing: Drawing, diorama: Diorama, stage: Stage, notes: Annotations, colours: list[Colour], lit: bool
) -> None:
    _draw_grid(drawing, diorama, stage, notes.height, colours, lit)
    width = float(np.clip(drawing.framing.scale / 22, 1.2, 2.2))
    _draw_crosses(drawing, diorama.place(notes.unused) + 0.5 * Y, 0.3 * X, 0.3 * Z, INK, width + 0.4, 0.1)
    covered = diorama.place([cell for cell in notes.unused if stage[above(cell)]])
    for out, along in ((X, Z), (Z, X)):
        sides = covered - 0.5 * np.sign(out @ drawing.away) * out
        _draw_crosses(drawing, sides, 0.22 * along, 0.22 * Y, INK.faded(0.7), width, 0.1)
    drawing.sprites(Shape.DISC, diorama.place(notes.stops) - 0.3 * Y, 0.1, GOAL, INK, 0.3, 0.3)
    rings = diorama.place(notes.turning) - 0.3 * Y
    drawing.sprites(Shape.DISC, rings, 0.28, GOAL.faded(0), GOAL, 0.25, 0.4)
    if notes.aim and len(aim := diorama.place([notes.aim])):
        draw_brush(drawing, notes.brush, aim[0], 0.65)
        pieces.draw_outlines(drawing, aim, WHITE, width, IN_FRONT)
        if rise := notes.aim[Axis.Y]:
            foot = aim[0] - (rise + 0.5) * Y
            draw_dashes(drawing, foot, aim[0] - 0.5 * Y, WHITE.faded(0.7), 1, 0)
            drawing.floors(foot, np.ones(3), WHITE.faded(0.2), WHITE.faded(0.4), False)
    if len(wrong := diorama.place(notes.wrong)):
        pieces.draw_outlines(drawing, wrong, ALARM, width + 1, IN_FRONT + 1)


def _draw_grid(
    drawing: Drawing, diorama: Diorama, stage: Stage, height: int, colours: list[Colour], lit: bool
) -> None:
    """The floor of the layer that is being painted, on four legs. Its edges have their axes' colours."""
    across = stage.size * X
    deep = (1 if stage.flat else stage.size) * Z
    near = diorama.corner - 0.5 + height * Y
    strength = 1 if lit else 0.5
    for along, aside, colour in ((across, deep, colours[Axis.X]), (deep, across, colours[Axis.Z])):
        starts = np.linspace(near, near + aside, int(aside.sum()) + 1)
        drawing.strokes(starts, starts + along, WHITE.faded(0.45 * strength), 0.9, depth_bias=0.02)
        drawing.strokes(
            starts[[0, -1]], starts[[0, -1]] + along, colour.faded(strength), 1.8, depth_bias=0.04
        )
    if height:
        middle = near + (across + deep) / 2
        drawing.patches(
            Shape.PANEL, middle, across / 2, deep / 2, WHITE.faded(0.12 * strength), depth_bias=0.01
        )
        tops = near + np.array([0 * X, across, deep, across + deep])
        drawing.strokes(tops - height * Y, tops, colours[Axis.Y].faded(0.6 * strength), 1.2, depth_bias=0)


def _draw_crosses(
    drawing: Drawing, centres: Matrix, u: Vector, v: Vector, colour: Colour, width: float, depth_bias: float
) -> None:
    for arm in (u + v, u - v):
        drawing.strokes(centres - arm, centres + arm, colour, width, depth_bias=depth_bias)
