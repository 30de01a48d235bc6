"""A new material is one row of the table, whatever its number."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from game.world.blocks import LIQUID, SOLID, Block

NEW_ROWS = """
    CRIMSON = 254, OPAQUE, Look("ff0000", Recipe.PLANKS)
    GREEN_GLASS = 200, TRANSPARENT, Look("00ff00")
    VIOLET_LAMP = 131, BlockProperties(lamp=True, hue=Hue.VIOLET), UNPAINTED
"""

# Runs the game with those rows in the table, and saves pictures of a wall that is made of each in turn.
SCRIPT = """
import sys
import numpy as np
import game.world.blocks as table

source = open(table.__file__, encoding="utf-8").read()
exec(source.replace("\\n    AIR = 0", sys.argv[1] + "    AIR = 0"), vars(table))

from game.engine.display import Display
from game.render.section.packed import PackedWorld
from game.render.section.state import ViewState
from game.render.section.view import SectionView
from game.render.section.volume import Volume
from game.space.frames import Pose, parse_turns
from tests.worlds import room

display, pictures = Display((256, 144), window=False), {}
walls = [("CRIMSON", "xz=0"), ("CRIMSON", "xz=90"), ("GREEN_GLASS", "xz=0"), ("VIOLET_LAMP", "xz=0")]
for name, turn in walls:
    world = room(5)
    world.blocks.array[1:-1, 1:-1, 1:-1, 1:-1] = table.Block[name]
    world.blocks.array[2:-2, 2:-2, 2:-2, 2:-2] = table.Block.AIR
    view = SectionView(display, Volume(display, PackedWorld(world)))
    view.draw(ViewState(Pose(np.array([3.5, 3.5, 3.5, 3.4]), parse_turns(turn)), fov=30))
    display.draw()
    view.close()
    pictures[f"{name} {turn}"] = np.asarray(display.screenshot(), float)
np.savez(sys.argv[2], **pictures)
"""


@pytest.mark.graphics
def test_one_row_with_a_high_number_makes_a_material_that_is_drawn(tmp_path):
    root = Path(__file__).parents[3]
    subprocess.run([sys.executable, "-c", SCRIPT, NEW_ROWS, tmp_path / "pictures"], cwd=root, check=True)
    pictures = np.load(tmp_path / "pictures.npz")
    for turn in ("xz=0", "xz=90"):
        wall = pictures[f"CRIMSON {turn}"]
        red, green, blue = wall.mean(axis=(0, 1))
        assert red > 150 and max(green, blue) < 30
        # Boards lie level on a z face and on an x face alike.
        assert wall[..., 0].mean(axis=1).std() > 3 * wall[..., 0].mean(axis=0).std()
    red, green, blue = pictures["GREEN_GLASS xz=0"].mean(axis=(0, 1))
    assert green > 100 and max(red, blue) < 40
    red, green, blue = np.percentile(pictures["VIOLET_LAMP xz=0"], 5, axis=(0, 1))
    assert blue >= red > green > 100


def test_water_is_a_liquid_that_can_still_be_walked_on():
    assert np.flatnonzero(LIQUID).tolist() == [Block.WATER, Block.CLEAR_WATER] and SOLID[Block.WATER]
