"""A 4D house, built in a real window with real keys and clicks."""

import numpy as np
import pytest
from scipy import ndimage

from game.formats.world_file import read_world
from game.storage.settings import SettingsFile
from game.storage.worlds import saved_worlds
from game.world.blocks import Block

TRACK = (-41.3, 151.3)  # of a slider in the tool panel: its left end from the row's middle, and its length


class Teacher:
    """Counts each key, click and sweep of the mouse."""

    def __init__(self, game):
        self.game, self.inputs = game, 0

    def press(self, *keys):
        self.inputs += len(keys)
        self.game.press(*keys)

    def click(self, *names):
        for name in names:
            self.inputs += 1
            self.game.click(name)

    def slide(self, name, value, most=15):
        self.inputs += 1
        state = self.game.until(lambda state: name in state["widgets"])
        (x, y), scale = state["widgets"][name], state["size"][1] / 720
        self.game.point(x + scale * (TRACK[0] + TRACK[1] * (value - 1) / (most - 1)), y)
        self.game.xdotool("click", 1)
        self.game.settle()

    def size(self, **sides):
        for axis, side in sides.items():
            self.slide(f"Size along {axis}", side)

    def look(self, right, down=0):
        """Sweep the mouse until the view is this many degrees to the right, and down."""
        self.inputs += 1
        for _ in range(30):
            x, y, z, _ = np.reshape(self.game.state["pose"][4:], (4, 4))[:, 2]
            off = np.degrees([np.radians(right) - np.arctan2(x, z), np.radians(down) + np.arcsin(y)])
            if np.abs(off).max() < 3:
                return
            self.game.xdotool("mousemove_relative", "--", *(6 * off).clip(-90, 90).astype(int))
            self.game.settle()
        raise AssertionError("the view does not follow the mouse")


def test_a_house_with_a_door_windows_and_a_locked_room_takes_under_forty_inputs(window, home):
    settings = SettingsFile(home / "settings.toml", pytest.fail)
    for name, cheap in {"quality": "low", "side_views": False, "reduced_motion": True}.items():
        settings.change(name, cheap)
    game = window()
    game.resize(640, 360)
    game.click("Free roam")
    game.click("Sandbox")
    game.click("Empty plain")
    game.on("Roam")
    game.pose_at_rest()
    teacher = Teacher(game)
    teacher.press("k")
    teacher.click("Room")
    teacher.size(x=7, y=5, z=7)
    teacher.press("k", "Return")  # the house
    teacher.press("k")
    teacher.click("Box")
    teacher.press("k")
    teacher.look(0, 35)
    teacher.press("c")  # its door
    teacher.press("k")
    teacher.click("Paint the blocks that are there", "tab Blocks", "Glass", "Done")
    teacher.look(-30)
    teacher.press("Return")
    teacher.look(30)
    teacher.press("Return")  # two windows
    teacher.press("Home", "Next")
    game.pose_at_rest()
    teacher.press("k")
    teacher.click("Paint the blocks that are there", "Room")
    teacher.size(x=3, y=4, z=3, w=2)
    teacher.slide("In mid-air", 5, most=24)
    teacher.press("k", "Return")  # a glass room against the kata wall
    assert teacher.inputs < 40
    game.press("ctrl+s")
    game.on("NamePrompt")
    game.press("Return")
    game.see("Saved")

    (saved,) = saved_worlds()
    world = read_world(saved.path)
    walls = world.blocks.find(Block.WALL)
    house = world.blocks.array[tuple(map(slice, walls.min(axis=0), walls.max(axis=0) + 1))]
    assert house.shape == (7, 5, 7, 5)
    shell = np.ones(house.shape, bool)
    shell[1:-1, 1:-1, 1:-1, 1:-1] = False
    door = np.argwhere(shell & (house == Block.AIR))
    assert door.tolist() == [[3, y, 0, w] for y in (1, 2) for w in (1, 2, 3)]
    assert ndimage.label(house[:, :, 0] == Block.GLASS)[1] == 2

    def reaches_the_door(slices):
        spaces = ndimage.label(house[..., :slices] == Block.AIR)[0]
        assert spaces[3, 1, 3, 1] and spaces[3, 2, 3, 1]
        return spaces[3, 1, 3, 1] == spaces[3, 1, 0, 1]

    assert reaches_the_door(5) and not reaches_the_door(3)
