"""What an edit costs in 33^4 and in 65^4 cells: python -m tests.benchmarks.edits

The two sizes take turns at the same edits. "At once" holds up the frame, and "light" runs beside it.
"""

import statistics
import time
from collections import defaultdict

import numpy as np

from game.engine.display import Display
from game.render.section.packed import PackedWorld
from game.render.section.state import ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.space.frames import Pose
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.scene import Scene

SIDES = (33, 65)
EDITS = {"A wall": Block.WALL, "Taking it away": Block.AIR, "A lamp": Block.LAMP, "Putting it out": Block.AIR}


def halls(side):
    """Rooms of 7 with a lamp and four doors each. The first 33^4 cells are alike at every size."""
    unit = np.pad(np.zeros((7,) * 4, np.uint8), (1, 0), constant_values=Block.WALL)
    for axis in range(4):
        np.moveaxis(unit, axis, 0)[0, 2:7, 2:7, 2:7] = Block.AIR
    unit[3, 7, 3, 3] = Block.LAMP
    return np.pad(np.tile(unit, (side // 8,) * 4)[1:, 1:, 1:, 1:], 1, constant_values=Block.WALL)


def plain(side):
    blocks = np.zeros((side,) * 4, np.uint8)
    blocks[:, 0] = Block.GRASS
    return blocks


def edit(volume, cell, block):
    """Milliseconds of CPU time: at once, and for the light; and how many cells that changed."""
    packed, started = volume.packed, time.process_time()
    packed.world.blocks.array[cell] = block
    volume.upload_cells(packed.update(cell, tuple(np.add(cell, 1))))
    shown = time.process_time()
    packed.lighting, changed = packed.baker.rebake(packed.take_edit())
    baked = time.process_time()
    volume.upload_light(changed)
    return 1000 * (shown - started + time.process_time() - baked), 1000 * (baked - shown), len(changed)


def main():
    display = Display((64, 36), window=False)
    print("| Scene | Edit |" + "".join(f" {side}^4: at once, ms | Light, ms | Cells |" for side in SIDES))
    print("|---" * 8 + "|")
    for make in (halls, plain):
        volumes = [Volume(display, PackedWorld(Scene(DenseGrid(make(side))))) for side in SIDES]
        for volume in volumes:
            view = SectionView(display, volume)
            view.draw(ViewState(Pose(np.full(4, 12.5), np.eye(4))))
            display.draw()
            display.finish()
            view.close()
        times = defaultdict(list)
        for cell in [(x, 1, z, 14) for x in (13, 15, 18) for z in (14, 18)]:
            for name, block in EDITS.items():
                times[name].append([part for volume in volumes for part in edit(volume, cell, block)])
        for name, laps in times.items():
            medians = map(statistics.median, zip(*laps, strict=True))
            print(f"| {make.__name__} | {name} |" + (" {:.1f} | {:.1f} | {:.0f} |" * 2).format(*medians))
        for volume in volumes:
            volume.close()


if __name__ == "__main__":
    main()
