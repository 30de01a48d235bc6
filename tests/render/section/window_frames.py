"""Draws a turn in a real window while the render scale changes, and prints how many frames came out wrong.

Only a window shows some faults, since its rows run the other way from a buffer's.
test_window_frames.py runs it.
"""

import itertools
import sys

import numpy as np

from game.engine.display import Display, Pixels
from game.render.land.volume import LandVolume
from game.render.section.packed import PackedWorld
from game.render.section.state import ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.space.frames import Pose, parse_turns
from game.world.blocks import Block
from tests.land.stand_in import make_land
from tests.worlds import yard

SIZE = (544, 144)  # wide enough for tiles at every scale
SCALES = (1, 0.67, 0.5)
SIDE_VIEW = Pixels(0, 0, 16, 8)


def next_frame(display):
    """What the window is about to show, but for the rows of the side view. A screenshot would draw again."""
    display.draw(wait=False)
    pixels = np.frombuffer(bytes(display.surface.get_screenshot().get_ram_image_as("RGB")), np.uint8)
    return pixels.reshape(SIZE[1], SIZE[0], 3)[: -SIDE_VIEW.height]


def yard_volume(display):
    world = yard()
    world.blocks.array[::3, 1:4, 8, ::2] = Block.BRICK
    return Volume(display, PackedWorld(world)), world.start


def land_volume(display):
    land = make_land()
    land.grid.streamer.load(land.scene.start)
    land.grid.streamer.close()
    return LandVolume(display, land.grid.streamer), land.scene.start


def main(software, subject):
    display = Display(SIZE, window=True, vsync=False)
    display.software = software
    volume, eye = (land_volume if subject == "land" else yard_volume)(display)
    states = [ViewState(Pose(eye, parse_turns(f"zw={angle},yz=10"))) for angle in (0, 25, 50)]

    expected = {}
    for scale, number in itertools.product(SCALES, range(len(states))):
        fresh = SectionView(display, volume, depth=True)
        fresh.draw(states[number], scale=scale)
        expected[scale, number] = next_frame(display)
        fresh.close()
    assert len({picture.tobytes() for picture in expected.values()}) == len(expected)

    view = SectionView(display, volume, depth=True)
    side = SectionView(display, volume, sort=10, depth=True)
    for step in view.warmup_steps(states[0]) if subject == "land" else ():
        step()
    number, frames, wrong = 0, 0, 0
    for before, after, turning, with_side in itertools.product(SCALES, SCALES, (True, False), (True, False)):
        for scale in (before, after, after):
            if turning:
                number = (number + 1) % len(states)
            view.draw(states[number], scale=scale)
            if with_side:
                side.draw(states[frames % len(states)], SIDE_VIEW, scale)
            frames += 1
            # A window and a buffer may round a few pixels on an edge differently.
            gaps = np.abs(next_frame(display).astype(int) - expected[scale, number]).max(axis=-1)
            wrong += np.mean(gaps > 2) > 0.002
    print(f"{wrong} of {frames} frames are wrong")


if __name__ == "__main__":
    main(sys.argv[1] == "software", sys.argv[2])
