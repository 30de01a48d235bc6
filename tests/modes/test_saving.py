"""Keeping, naming and removing built worlds."""

import numpy as np
import pytest

from game.controls.actions import Action, Context
from game.formats.world_file import read_world
from game.storage.worlds import WorldDocument, saved_worlds
from game.world.blocks import Block
from game.world.maze import make_maze
from modes.roam.activity import Activity
from modes.roam.screen import Roam
from modes.screen import Go
from tests.modes.roaming import SMALL, arrive, enter
from tests.worlds import room

pytestmark = pytest.mark.usefixtures("small")


def test_a_removed_world_leaves_the_list_and_keeps_its_file(player):
    for _ in range(2):  # the second has the same name, and must not replace the first
        path = WorldDocument().save(make_maze(SMALL), "Old <fort>")
        data = path.read_bytes()
        player.go(Go.SANDBOX)
        player.click(f"Remove {path}")
        player.press("enter")
        assert "Old <fort>" in player.words and path.exists()
        player.click(f"Remove {path}")
        player.click("Remove it")
        assert "will be listed here" in player.words
    assert [kept.read_bytes() for kept in (path.parent / "removed").iterdir()] == [data, data]


def test_leaving_with_unsaved_work_asks_and_closing_the_window_autosaves(player):
    screen = enter(player, Activity("Room", room, building=True))
    player.press("mouse3", "escape")
    player.click("Main menu")
    assert "Save what you built?" in player.words
    player.click("Stay")
    player.tick(closing=True)
    (saved,) = saved_worlds()
    assert saved.autosave and np.array_equal(
        read_world(saved.path).blocks.array, screen.run.scene.blocks.array
    )
    assert saved.name == "Room"


def test_the_window_stays_open_while_its_work_cannot_be_stored(player, home):
    enter(player, Activity("Room", room, building=True))
    home.mkdir(exist_ok=True)
    (home / "worlds").write_text("a file where the folder should be")
    player.press("mouse3")
    player.tick(closing=True)
    player.tick()
    assert "not saved" in player.words
    (home / "worlds").unlink()
    player.tick(closing=True)
    assert not player.app.screens and len(saved_worlds()) == 1


def test_saving_under_a_taken_name_asks_first(player):
    for edits in (1, 2):
        enter(player, Activity("Room", room, building=True))
        player.press(*["mouse3"] * edits, "f5")
        player.tick(text="<a> ", presses=("space",))
        player.tick(text="界", presses=("enter",))  # a quick typist's last letter and Enter share a frame
        player.tick()
    assert "already a world called “<a> 界”" in player.words
    player.click("Replace it")
    (saved,) = saved_worlds()
    assert (
        isinstance(player.screen, Roam)
        and (read_world(saved.path).blocks.array != room().blocks.array).sum() == 2
    )


def test_typing_a_name_fires_no_action(player, home):
    everywhere = [action for action in Action if action.context in (Context.EVERYWHERE, Context.MENU)]
    chosen = {
        action: (*action.defaults, *"castle"[number % 6 :: 6]) for number, action in enumerate(everywhere)
    }
    player.shell.settings.rebind(chosen)
    enter(player, Activity("Room", room))
    player.press("escape")
    player.click("Save as")
    for letter in "castle":
        player.tick(presses=(letter,), text=letter)
    player.press("enter")
    assert [saved.name for saved in saved_worlds()] == ["castle"]
    assert not (home / "screenshots").exists() and not player.shell.settings.values.fullscreen


def test_a_friends_world_can_be_played_from_the_sandbox_and_its_warnings_are_shown(player, home):
    world = room()
    world.blocks.array[5, 5, 8, 5] = Block.GOAL
    (home / "worlds").mkdir(parents=True)
    np.savez(
        path := home / "worlds" / "friend.npz",
        format=1,
        blocks=world.blocks.array,
        start=world.start,
        sphere=[],
    )
    player.go(Go.SANDBOX)
    player.click(f"Play {path}")
    arrive(player)
    assert "'spheres'" in player.words
    player.hold("w", 1)
    assert "You found it" in player.words
