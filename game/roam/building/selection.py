"""What can be done to the selected box. Each is one step to undo."""

import numpy as np

from game.roam.building.builder import PAST_THE_EDGE, Builder, RefusedEditError
from game.roam.building.toolkit import BuildTool, Toolkit
from game.space.axes import Axis, Plane
from game.world import stamps
from game.world.blocks import Block, Blocks
from game.world.stamps import KEEP, CellBox, Stamp, cell_of, cut_out


def selected(builder: Builder) -> CellBox:
    if builder.selection is None:
        raise RefusedEditError("Select a box first.")
    return builder.selection


def copy(builder: Builder) -> Blocks:
    return cut_out(builder.run.world.blocks, selected(builder))


def fill(builder: Builder, block: Block) -> None:
    box = selected(builder)
    builder.stamp(Stamp(box.low, stamps.filled(box.size, block)))


def hollow(builder: Builder, block: Block) -> None:
    box = selected(builder)
    builder.stamp(Stamp(box.low, stamps.hollow(box.size, block)))


def replace(builder: Builder, old: Block, new: Block) -> None:
    builder.stamp(Stamp(selected(builder).low, np.where(copy(builder) == old, np.uint8(new), np.uint8(KEEP))))


def mirror(builder: Builder, axis: Axis) -> None:
    builder.stamp(Stamp(selected(builder).low, stamps.mirrored(copy(builder), axis)))


def turn(builder: Builder, plane: Plane) -> None:
    """About its middle, but it stays on its floor. The selection turns too."""
    box, blocks = selected(builder), stamps.quarter_turned(copy(builder), plane)
    # Rounding toward zero makes the next turn take back this one's half cell.
    shift = (np.subtract(box.size, blocks.shape) / 2).astype(int) * [1, 0, 1, 1]
    turned = Stamp(cell_of(shift + box.low), blocks)
    if turned.box.within(builder.run.world.blocks.shape) != turned.box:
        raise RefusedEditError(f"Turned, it would not fit. {PAST_THE_EDGE}")
    both = _spanning(box, turned.box)
    cleared, written = Stamp(box.low, stamps.filled(box.size, Block.AIR)).over(both), turned.over(both)
    builder.stamp(
        Stamp(both.low, np.where(np.isin(written, (KEEP, Block.AIR)), cleared, written)), turned.box
    )


def extrude(builder: Builder, count: int) -> None:
    """Repeat its end slice toward +w, or with a negative count toward -w. The selection grows with it."""
    box, blocks = selected(builder), builder.run.world.blocks
    added = stamps.extruded(blocks, box, count)
    builder.stamp(added, _spanning(box, added.box).within(blocks.shape))


def copy_to(tools: Toolkit) -> None:
    tools.clipboard = copy(tools.builder)


def turn_held(tools: Toolkit, plane: Plane) -> None:
    """What is being pasted, or else the selection."""
    if tools.tool is BuildTool.PASTE and tools.clipboard is not None:
        tools.clipboard = stamps.quarter_turned(tools.clipboard, plane)
    else:
        turn(tools.builder, plane)


def mirror_held(tools: Toolkit, axis: Axis) -> None:
    if tools.tool is BuildTool.PASTE and tools.clipboard is not None:
        tools.clipboard = stamps.mirrored(tools.clipboard, axis)
    else:
        mirror(tools.builder, axis)


def _spanning(first: CellBox, second: CellBox) -> CellBox:
    low = np.minimum(first.low, second.low)
    return CellBox(cell_of(low), cell_of(np.maximum(first.high, second.high) - low))
