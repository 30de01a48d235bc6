"""What can be done to the selected box. Each is one step to undo."""

import numpy as np

from game.roam.building.builder import PAST_THE_EDGE, RefusedEditError
from game.roam.building.edits import Fill
from game.roam.building.toolkit import BuildTool, Toolkit
from game.roam.run import Run
from game.space.axes import Axis, Plane
from game.world import stamps
from game.world.blocks import Block, Blocks
from game.world.stamps import KEEP, UPRIGHT, CellBox, Stamp, cell_of


def selected(run: Run) -> CellBox:
    if run.builder.selection is None:
        raise RefusedEditError("Select a box first.")
    return run.builder.selection


def copy(run: Run) -> Blocks:
    return run.scene.blocks.read(selected(run)).copy()


def fill(run: Run, block: Block) -> None:
    _overwrite(run, stamps.filled(selected(run).size, block))


def hollow(run: Run, block: Block) -> None:
    _overwrite(run, stamps.hollow(selected(run).size, block))


def replace(run: Run, old: Block, new: Block) -> None:
    _overwrite(run, np.where(copy(run) == old, np.uint8(new), np.uint8(KEEP)))


def mirror(run: Run, axis: Axis) -> None:
    box = selected(run)
    blocks, lean = stamps.mirrored(copy(run), axis, run.builder.lean)
    run.do(Fill(Stamp(box.low, blocks), box, lean))


def turn(run: Run, plane: Plane) -> None:
    """About its middle, but it stays on its floor. The selection turns too."""
    box = selected(run)
    blocks, lean = stamps.quarter_turned(copy(run), plane, run.builder.lean)
    # Rounding toward zero makes the next turn take back this one's half cell.
    shift = (np.subtract(box.size, blocks.shape) / 2).astype(int) * [1, 0, 1, 1]
    turned = Stamp(cell_of(shift + box.low), blocks)
    if turned.box.within(run.scene.blocks.bounds) != turned.box:
        raise RefusedEditError(f"Turned, it would not fit. {PAST_THE_EDGE}")
    both = _spanning(box, turned.box)
    cleared, written = Stamp(box.low, stamps.filled(box.size, Block.AIR)).over(both), turned.over(both)
    stamp = Stamp(both.low, np.where(np.isin(written, (KEEP, Block.AIR)), cleared, written))
    run.do(Fill(stamp, turned.box, lean))


def extrude(run: Run, count: int) -> None:
    """Repeat its end slice toward +w, or with a negative count toward -w. The selection grows with it."""
    box = selected(run)
    end = box.high[Axis.W] - 1 if count > 0 else box.low[Axis.W]
    cap = run.scene.blocks.read(CellBox((*box.low[:3], end), (*box.size[:3], 1)))
    added = Stamp((*box.low[:3], min(end + 1, end + count)), cap.repeat(abs(count), Axis.W))
    run.do(Fill(added, _spanning(box, added.box).within(run.scene.blocks.bounds)))


def copy_to(tools: Toolkit) -> None:
    tools.clipboard = copy(tools.run)
    tools.clipboard_lean = UPRIGHT


def turn_held(tools: Toolkit, plane: Plane) -> None:
    """What is being pasted, or else the selection."""
    if tools.tool is BuildTool.PASTE and tools.clipboard is not None:
        tools.clipboard, tools.clipboard_lean = stamps.quarter_turned(
            tools.clipboard, plane, tools.clipboard_lean
        )
    else:
        turn(tools.run, plane)


def mirror_held(tools: Toolkit, axis: Axis) -> None:
    if tools.tool is BuildTool.PASTE and tools.clipboard is not None:
        tools.clipboard, tools.clipboard_lean = stamps.mirrored(tools.clipboard, axis, tools.clipboard_lean)
    else:
        mirror(tools.run, axis)


def _overwrite(run: Run, blocks: Blocks) -> None:
    run.do(Fill(Stamp(selected(run).low, blocks)))


def _spanning(first: CellBox, second: CellBox) -> CellBox:
    low = np.minimum(first.low, second.low)
    return CellBox(cell_of(low), cell_of(np.maximum(first.high, second.high) - low))
