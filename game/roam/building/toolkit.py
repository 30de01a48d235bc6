"""The builder's tools: what is in hand, where it is aimed, and what a click will do."""

from collections.abc import Callable
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from game.roam.building.builder import PAST_THE_EDGE, RefusedEditError
from game.roam.building.edits import Fill, SetStart
from game.roam.run import Run
from game.space.axes import Axis, Cell, Face, cell_at
from game.space.frames import ANA, FORWARD
from game.world import stamps
from game.world.blocks import Block, Blocks
from game.world.stamps import KEEP, UPRIGHT, CellBox, Stamp, cell_of
from game.world.trace import Mask, trace

PALETTE: tuple[Block, ...] = tuple(block for block in Block if block is not Block.AIR)
HOTBAR = ("WALL", "LAMP", "GOAL", "GLASS", "BRICK", "PLANKS", "COBBLESTONE", "WOOD", "LADDER")
REACH = 24  # cells, to a surface or into the air
NEAREST = 2
LARGEST_BRUSH = 15


class BuildTool(Enum):
    def __init__(self, label: str, size: Cell | None, about: str) -> None:
        self.label, self.size, self.about = label, size, about

    BLOCK = "Block", None, "One block at a time. Hold the button and move to draw a row."
    BOX = "Box", (1, 2, 1, 3), "A solid box. Removing with it cuts a doorway."
    ROOM = (
        "Room",
        (5, 4, 5, 5),
        "A hollow box, with walls toward ana and kata too. A size of 1 or 2 leaves it open along that axis.",
    )
    BALL = "Ball", (5, 5, 5, 5), "Round in all four directions, so its slices shrink toward its ends."
    CYLINDER = "Cylinder", (5, 4, 5, 5), "Straight up and down, and round in x, z and w."
    SELECT = (
        "Select",
        None,
        "Mark two opposite corners. Move along w between them for a box that is thick in w.",
    )
    PASTE = "Paste", None, "What you copied. Its air leaves the world as it is."
    SIGN = "Sign", None, "Words that hang in the air."
    PRIZE = "Prize", None, "The player wins by touching every prize."
    PLATE = "Plate", None, "It signals along its wire while the player or a body is on it."
    DOOR = "Door", (1, 2, 1, 3), "It opens for the plates and targets on its wire. Place one of those first."
    BEAM = "Beam", None, "It shines the way that you face, and mirrors turn it."
    TARGET = "Target", None, "It signals along its wire while a beam shines on it."
    PIT = "Pit", (3, 1, 3, 3), "A player who enters it is put back a few steps."
    BODY = "Body", None, "A toy that falls, rolls and can be carried."


BRUSHES: dict[BuildTool, Callable[[Cell, Block], Blocks]] = {
    BuildTool.BLOCK: stamps.filled,
    BuildTool.BOX: stamps.filled,
    BuildTool.ROOM: stamps.hollow,
    BuildTool.BALL: stamps.ball,
    BuildTool.CYLINDER: stamps.cylinder,
}
ENTITY_TOOLS = tuple(tool for tool in BuildTool if tool not in (*BRUSHES, BuildTool.SELECT, BuildTool.PASTE))


class BuildAim(NamedTuple):
    cell: Cell
    face: Face | None  # None in mid-air

    @property
    def outside(self) -> Cell:
        return self.face.beyond(self.cell) if self.face is not None else self.cell


@lru_cache(4)
def _brush(tool: BuildTool, size: Cell, block: Block) -> Blocks:
    return BRUSHES[tool](size, block)


class Toolkit:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.hotbar = [Block[name] for name in HOTBAR]
        self.slot = 0
        self.tool = BuildTool.BLOCK
        self.sizes = {tool: tool.size or (1, 1, 1, 1) for tool in BuildTool}
        self.side = 0  # 0 for the face that is seen, +1 for the ana face and -1 for the kata face
        self.distance = 0  # at which to build in mid-air; 0 builds on surfaces
        self.painting = False  # whether a brush changes blocks that are there, and adds none
        self.corner: Cell | None = None
        self.clipboard: Blocks | None = None
        self.clipboard_lean = UPRIGHT
        self._blocks = run.scene.blocks
        self._stroke: BuildAim | None = None  # where the button went down
        self._last: BuildAim | None = None

    @property
    def block(self) -> Block:
        return self.hotbar[self.slot]

    @block.setter
    def block(self, block: Block) -> None:
        if block in self.hotbar:
            self.slot = self.hotbar.index(block)
        self.hotbar[self.slot] = block

    @property
    def places_plainly(self) -> bool:
        """Whether a click adds one block on the face that is seen."""
        return self.tool is BuildTool.BLOCK and not (self.distance or self.side or self.painting)

    def take(self, tool: BuildTool) -> None:
        if tool is BuildTool.PASTE and self.clipboard is None:
            raise RefusedEditError("Select a box and copy it first.")
        self.tool, self.corner = tool, None

    def scroll(self, slots: int) -> None:
        self.choose_slot((self.slot + slots) % len(self.hotbar))

    def choose_slot(self, slot: int) -> None:
        self.slot = slot
        if self.tool in ENTITY_TOOLS:
            self.take(BuildTool.BLOCK)

    def put_in_slot(self, slot: int, block: Block) -> None:
        self.hotbar[slot] = block
        self.choose_slot(slot)

    def next_side(self) -> None:
        self.side = (self.side + 2) % 3 - 1

    def reach_by(self, cells: int) -> None:
        """Nearer than the nearest is back on surfaces."""
        wanted = self.distance + cells if self.distance else 4 * (cells > 0)
        self.distance = min(wanted, REACH) if wanted >= NEAREST else 0

    def aim(self) -> BuildAim | None:
        """The block under the crosshair and the face of it to build on, or a cell in mid-air."""
        seen = self._seen()
        if seen is None or not self.side:
            return seen
        ana = self.run.pose.frame[:, ANA]
        axis = int(np.abs(ana).argmax())
        return BuildAim(seen.cell, Face.of(axis, self.side * ana[axis]))

    def aimed(self) -> BuildAim:
        if (aim := self.aim()) is None:
            raise RefusedEditError("Aim at a block within reach, or choose a distance in mid-air.")
        return aim

    def box_at(self, aim: BuildAim, size: Cell, inward: bool = False) -> CellBox:
        """A box that stands on the aimed face, or goes `inward` from it, and is centred across it."""
        inward &= not self.side
        first = aim.cell if inward else aim.outside
        low = np.subtract(first, np.subtract(size, 1) // 2)
        if (face := aim.face) is not None:
            low[face.axis] = first[face.axis] - (size[face.axis] - 1) * ((face.sign > 0) == inward)
        return CellBox(cell_of(low), size)

    def marked(self, aim: BuildAim | None) -> CellBox | None:
        """The box from the first corner to the aim."""
        if self.corner is None:
            return None
        return CellBox.between(self.corner, self._corner_at(aim) if aim else self.corner)

    def plan(self, aim: BuildAim) -> Stamp:
        """What placing would write, with a brush or the clipboard in hand."""
        if self.tool is BuildTool.PASTE and self.clipboard is not None:
            shape = np.where(self.clipboard == Block.AIR, np.uint8(KEEP), self.clipboard)
            return Stamp(self.box_at(aim, shape.shape).low, shape)
        shape = _brush(self.tool, self.sizes[self.tool], self.block)
        # A room's floor takes the place of the ground, so that its door needs no step.
        sunk = self.tool is BuildTool.ROOM and aim.face is Face.PLUS_Y
        box = self.box_at(aim._replace(cell=Face.MINUS_Y.beyond(aim.cell)) if sunk else aim, shape.shape)
        if self.painting:
            box = self.box_at(aim, shape.shape, inward=True)
            kept = (self._blocks.read(box) == Block.AIR) | (shape == Block.AIR)
        elif self.tool is BuildTool.ROOM:
            return Stamp(box.low, shape)
        else:
            kept = self._blocks.read(box) != Block.AIR
        return Stamp(box.low, np.where(kept, np.uint8(KEEP), shape))

    def place(self, onward: bool = False) -> None:
        """`onward` goes on with the stroke that the last call began, as part of the same step."""
        idle = (
            "There is nothing there to paint." if self.painting else "There is already a block on that face."
        )
        self._use(self.plan, idle, onward)

    def remove(self, onward: bool = False) -> None:
        """The brush's shape, from the aimed block inward; with a hidden face chosen, from its neighbour."""
        tool = self.tool if self.tool in BRUSHES else BuildTool.BLOCK
        shape = _brush(tool, self.sizes[tool], Block.AIR)
        self._use(
            lambda aim: Stamp(self.box_at(aim, shape.shape, True).low, shape),
            "There is no block there.",
            onward,
        )

    @property
    def stroke_has_moved(self) -> bool:
        return self._stroke is not None and self._seen() not in (None, self._last)

    def end_stroke(self) -> None:
        self._stroke = self._last = None

    def pick_block(self) -> None:
        if (found := self._surface()) is None:
            raise RefusedEditError("Aim at a block within reach.")
        self.block = Block(self._blocks.get(found.cell))

    def mark_corner(self) -> CellBox | None:
        """The second call returns the box between the two corners."""
        aim = self.aimed()
        if self.corner is None:
            self.corner = self._corner_at(aim)
            return None
        if (box := CellBox.between(self.corner, self._corner_at(aim)).within(self._blocks.bounds)) is None:
            raise RefusedEditError(PAST_THE_EDGE)
        self._blocks.check_box(box)
        self.corner = None
        return box

    def fill_to_here(self) -> None:
        """The first call marks a corner, and the second fills from there."""
        corner = self.corner
        if box := self.mark_corner():
            self.corner = corner  # still marked, if the fill is refused
            self.fill(box, self.block)
            self.corner = None

    def clear_to_here(self) -> None:
        """Empty the box from the marked corner to the block that is aimed at."""
        if self.corner is not None:
            self.fill(CellBox.between(self.corner, self.aimed().cell), Block.AIR)
            self.corner = None

    def fill(self, box: CellBox, block: Block) -> None:
        if (inside := box.within(self._blocks.bounds)) is None:
            raise RefusedEditError(PAST_THE_EDGE)
        self._blocks.check_box(inside)
        self.run.do(Fill(Stamp(inside.low, stamps.filled(inside.size, block))))

    def set_start(self) -> None:
        self.run.do(SetStart(*self.run.player.body_pose, self.run.player.mover.walking))

    def _corner_at(self, aim: BuildAim) -> Cell:
        return aim.cell if self.tool is BuildTool.SELECT and not self.side else aim.outside

    def _use(self, plan: Callable[[BuildAim], Stamp], idle: str, onward: bool) -> None:
        if not onward:
            self.end_stroke()
        stamp, self._last = plan(self.aimed()), self._seen()
        if (box := stamp.box.within(self._blocks.bounds)) is None:
            raise RefusedEditError(PAST_THE_EDGE)
        wanted = stamp.over(box)
        if ((wanted == KEEP) | (wanted == self._blocks.read(box))).all():
            raise RefusedEditError(idle)
        self.run.do(Fill(stamp, joined=self._stroke is not None))
        self._stroke = self._stroke or self._last

    def _surface(self) -> BuildAim | None:
        pose = self.run.pose
        hit = trace(self.run.scene, pose.eye, pose.frame[:, FORWARD], Mask.AIM, REACH)
        return BuildAim(hit.cell, hit.face) if hit and hit.cell else None

    def _seen(self) -> BuildAim | None:
        """A stroke keeps to the layer in which it began, or it would pile blocks up toward the eye."""
        eye, forward = self.run.pose.eye, self.run.pose.frame[:, FORWARD]
        if self.distance:
            return BuildAim(cell_at(eye + self.distance * forward), None)
        if self._stroke is None or (face := self._stroke.face) is None:
            return self._surface()
        layer, slope = self._stroke.cell[face.axis], forward[face.axis]
        far = (layer + (face.sign > 0) - eye[face.axis]) / slope if slope else 0
        point = np.where(np.arange(len(Axis)) == face.axis, layer, eye + far * forward)
        return BuildAim(cell_at(point), face) if 0 < far < REACH else None
