"""What an edit costs: one block in a small and in a large world, and a fill of 100,000 cells."""

import time
from functools import partial

import numpy as np

from game.render.section.packed import PackedWorld
from game.render.section.state import ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.space.frames import Pose
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.scene import Scene
from game.world.stamps import CellBox
from modes.roam.activity import Activity
from tests.benchmarks.timing import finish_frame, frame_size, offscreen
from tests.driving import Player
from tests.landscape import make_landscape
from tests.modes.roaming import enter

SIDES = (33, 65)
FILLED = CellBox((12, 8, 24, 4), (40, 5, 20, 25))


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
    """Milliseconds of CPU time for an edit: within its frame, and for its light."""
    packed, started = volume.packed, time.process_time()
    packed.scene.blocks.array[cell] = block
    volume.upload_cells(packed.update(cell, tuple(np.add(cell, 1))))
    shown = time.process_time()
    packed.lighting, changed = packed.baker.rebake(packed.take_edit())
    baked = time.process_time()
    volume.upload_light(changed)
    return 1000 * (shown - started + time.process_time() - baked), 1000 * (baked - shown)


def measure(smoke):
    yield from single_blocks(smoke)
    yield from large_fill(smoke)


def single_blocks(smoke):
    """The two sizes take turns at placing a lamp, which costs more than any other block."""
    display = offscreen(smoke)
    for place, make in (("indoors", halls), ("on a plain", plain)):
        volumes = [
            Volume(display, PackedWorld(Scene(DenseGrid(make(side)))))
            for side in ((17, 17) if smoke else SIDES)
        ]
        for volume in volumes:  # so that the driver holds its textures
            view = SectionView(display, volume)
            view.draw(ViewState(Pose(np.full(4, 12.5), np.eye(4))))
            finish_frame(display, view)
            view.close()
        laps = []
        for cell in [(13, 1, 14, 14)] if smoke else [(x, 1, z, 14) for x in (13, 15, 18) for z in (14, 18)]:
            laps.append([edit(volume, cell, Block.LAMP) for volume in volumes])
            for volume in volumes:
                edit(volume, cell, Block.AIR)
        in_frame, light = np.median(laps, axis=0).T
        yield f"A lamp {place}, in its frame: 33⁴ and 65⁴ cells", "{:.1f} and {:.1f} ms".format(*in_frame)
        yield f"Its light {place}, in the background", "{:.0f} and {:.0f} ms".format(*light)
        for volume in volumes:
            volume.close()


def large_fill(smoke):
    """From the click on Fill to the next picture, and to the finished light."""
    player = Player(offscreen(smoke), frame_size(smoke))
    make = (lambda: Scene(DenseGrid(plain(9)))) if smoke else partial(make_landscape, 1)
    screen = enter(player, Activity("Landscape", make, building=True))
    screen.run.builder.selection = CellBox((1, 1, 1, 1), (2, 2, 2, 2)) if smoke else FILLED
    player.press("control+b", "k")
    player.until(lambda: screen.relighter.settled)
    player.point(*(value * player.ui.canvas.scale for value in player.ui.widgets["Fill"].centre))
    version = screen.run.builder.version
    began = time.perf_counter()
    player.press("mouse1")
    player.screenshot()
    shown = time.perf_counter() - began
    assert screen.run.builder.version != version
    player.until(lambda: screen.relighter.settled)
    yield "Filling 100,000 cells: shown, and lit", f"{shown:.2f} and {time.perf_counter() - began:.2f} s"
    player.app.close()
