"""What the main menu offers after the sandbox and the toy box."""

import pytest

from game.storage.worlds import WorldDocument, remove_world
from modes.roam.scene_activity import SceneActivity
from modes.screen import Go
from tests.modes.roaming import arrive, enter
from tests.worlds import room

pytestmark = pytest.mark.usefixtures("small", "long_frames")


def offer(player):
    player.go(Go.HOME)
    return player.words.partition("dimensions ")[2].partition(" Free roam")[0]


def start(player, place, button):
    player.go(place)
    player.wait(0.6)
    player.click(button)
    screen = arrive(player)
    player.wait(0.6)
    return screen


def test_after_a_new_world_comes_the_sandbox_its_unsaved_work_or_its_save(player):
    WorldDocument().save(room(5), "Older")
    start(player, Go.SANDBOX, "Empty plain")
    assert offer(player) == "Continue Sandbox"

    start(player, Go.SANDBOX, "Empty plain")
    player.press("enter")
    assert offer(player) == "Continue Sandbox, not saved"

    assert start(player, Go.HOME, "Continue").building
    player.press("control+s")
    player.tick(text="Den")
    player.press("enter")
    assert offer(player) == "Continue Den"


def test_after_a_saved_world_comes_that_world_for_as_long_as_it_is_there(player):
    path = WorldDocument().save(room(5), "Den")
    WorldDocument().save(room(5), "Newer")
    start(player, Go.SANDBOX, f"Play {path}")
    assert offer(player) == "Continue Den"
    screen = start(player, Go.HOME, "Continue")
    assert screen.run.scene.name == "Den" and not screen.building
    remove_world(path)
    assert offer(player) == "Continue Sandbox"


def test_after_a_toy_comes_the_toy_box_and_after_a_maze_the_maze(player, tmp_path):
    (tmp_path / "toy.toml").write_text("format = 1\nsize = 8")
    enter(player, SceneActivity(player.shell, tmp_path / "toy.toml"))
    assert offer(player) == "Continue Toy box"
    start(player, Go.ROAM, "2×1×2×2")
    player.wait(1)
    assert offer(player).startswith("Continue Maze 2×1×2×2")
