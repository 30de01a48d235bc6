"""The sandbox's menus and its gamepad, offscreen."""

import numpy as np
import pytest

from game.controls.actions import Action, Context
from game.controls.bindings import Bindings
from game.formats.world_file import read_world
from game.roam.entities.sign import Sign
from game.roam.run import Run
from game.storage.scenes import toy_box
from game.storage.worlds import WorldDocument, path_for, saved_worlds
from game.world.blocks import Block
from game.world.entity import of_type
from game.world.plain import make_plain
from modes.roam.activity import Activity
from modes.screen import Go
from tests.modes.roaming import arrive, enter
from tests.worlds import room

pytestmark = pytest.mark.usefixtures("small", "long_frames")


def by_pad(player, name):
    """Reach a widget with the D-pad alone, and choose it."""
    rng = np.random.default_rng(0)
    for _ in range(80):
        if player.ui.focus == name:
            return player.press("pad_face_a")
        (x, y), (to_x, to_y) = (player.ui.widgets[each].centre for each in (player.ui.focus, name))
        across = abs(to_x - x) > 1 and (abs(to_y - y) < 1 or rng.random() < 0.5)
        way = ("left", "right")[to_x > x] if across else ("up", "down")[to_y > y]
        player.press(f"pad_dpad_{way}")
    raise AssertionError(f"{name} is out of the gamepad's reach")


def test_a_gamepad_lights_the_torch_starts_building_places_and_undoes(player):
    screen = enter(player, Activity("Room", room))
    for label in (Action.TORCH.label, Action.BUILD_MODE.label):
        player.press("pad_start")
        by_pad(player, "More actions")
        by_pad(player, label)
    assert screen.run.player.torch and screen.building
    player.press("pad_face_y", "pad_lshoulder")
    by_pad(player, "Brick")
    player.press("pad_face_x")
    assert len(screen.run.scene.blocks.find(Block.BRICK)) == 1
    player.press("pad_back")
    assert not len(screen.run.scene.blocks.find(Block.BRICK))


def test_a_gamepad_saves_each_world_under_the_name_that_is_offered(player):
    for _ in range(2):
        screen = enter(player, Activity("Cell", lambda: room(5), building=True))
        player.press("pad_start")
        by_pad(player, "Save as")
        player.press("pad_face_a")
        assert "Saved" in player.words and screen.run.scene.name
    assert {saved.name for saved in saved_worlds()} == {"Cell", "Cell 2"}


def test_a_gamepad_button_that_a_player_chose_is_not_taken_for_building():
    bindings = Bindings({Action.TORCH: ("pad_rtrigger", "9")})
    for button in ("pad_rtrigger", "9"):
        meant = bindings.meaning(button, (Context.ROAM, Context.BUILD))
        assert Action.TORCH in meant and all(action.context is Context.ROAM for action in meant)


def test_the_habits_of_block_games_work(player):
    screen = enter(player, Activity("Plain", make_plain, building=True))
    tools, blocks, start = screen.build_mode.tools, screen.run.scene.blocks, screen.run.scene.start
    player.press("5", "mouse3")
    assert len(blocks.find(Block.BRICK)) == 1 and "Brick" in player.words
    player.press("wheel_down", "wheel_down", "wheel_up")
    assert tools.slot == 5
    player.press("mouse2")
    assert tools.block is Block.BRICK
    player.press("mouse1", *"123456789")
    assert not len(blocks.find(Block.BRICK)) and tools.slot == 8 and screen.run.scene.start is start
    assert screen.run.pose.frame == pytest.approx(screen.run.scene.facing)
    player.dt = 0.1
    for walking in (False, True):
        player.press("space", "space")
        player.wait(1)
        assert screen.run.player.mover.walking == walking
    player.press("space")
    player.wait(0.5)
    player.press("space")
    assert screen.run.player.mover.walking


def test_the_palette_offers_every_block_for_any_slot(player):
    screen = enter(player, Activity("Plain", make_plain, building=True))
    hotbar = screen.build_mode.tools.hotbar
    before = hotbar.copy()
    player.press("i")
    assert {block.label for block in Block if block} <= set(player.ui.widgets)
    player.click("Gold")
    assert hotbar[0] is Block.GOLD
    player.click("slot 4")
    player.point(*(value * player.ui.canvas.scale for value in player.ui.widgets["Snow"].centre))
    player.press("9", "i")
    assert player.screen is screen and hotbar == [*before[:3], Block.GOLD, *before[4:8], Block.SNOW]


def test_a_text_field_begins_selected_and_can_be_selected_again(player):
    enter(player, Activity("Cell", room, building=True))
    player.press("f5")
    for presses, text, shown in (((), "Den", "Den"), ((), "s", "Dens"), (("control+a",), "Hut", "Hut")):
        player.press(*presses)
        player.tick(text=text)
        assert player.screen._name == shown
    player.press("escape", "f5", "arrow_right")
    player.tick(text="ar")
    assert player.screen._name == "Cellar"


def test_holding_the_button_builds_only_as_the_aim_moves(player):
    screen = enter(player, Activity("Plain", make_plain, building=True))
    player.tick(presses=("mouse3",), held={"mouse3": 1.0})
    player.hold("mouse3", 1)
    assert len(screen.run.scene.blocks.find(Block.WALL)) == 1
    player.hold("mouse3 d", 1)
    assert len(screen.run.scene.blocks.find(Block.WALL)) > 2
    player.press("control+z")
    assert not screen.run.builder.version


def test_a_selection_in_mid_air_is_hollowed_and_extruded_from_the_panel(player):
    screen = enter(player, Activity("Plain", make_plain, building=True))
    player.press("control+b", "]", "enter", "page_up", "page_up", "]", "escape")
    assert player.screen is screen and screen.build_mode.tools.corner is None
    player.press("enter", "page_up", "[", "[", "enter")
    box = screen.run.builder.selection
    assert box.size[2:] == (3, 2) and "here" in player.words
    player.click("Hollow")
    player.click("Extrude toward +w")
    built = screen.run.scene.blocks.find(Block.WALL)
    assert set(built[:, 3]) == {18, 19, 20} and set(built[:, 2]) == {box.low[2], box.low[2] + 2}


def test_a_sign_and_a_prize_are_placed_and_play_from_the_list_wins(player):
    enter(player, Activity("Plain", make_plain, building=True))
    player.press("k")
    for name in ("tab Things", "Sign", "sign text"):
        player.click(name)
    player.tick(presses=("k", "c"), text="Look k {c}")
    player.click("Done")
    player.press("enter", "k")
    player.click("Prize")
    player.press("k", "enter", "k")
    player.click("Save and play")
    player.click("Save")
    assert isinstance(arrive(player).run, Run)

    player.go(Go.SANDBOX)
    (saved,) = saved_worlds()
    player.click(f"Play {saved.path}")
    screen = arrive(player)
    player.press("f4")
    assert "Look k {c}" in player.words and not screen.building
    player.hold("w", 2)
    assert "You won" in player.words


def test_renaming_keeps_all_else_and_never_replaces_another_world(player):
    WorldDocument().save(room(), "Taken")
    np.savez(path := path_for("Mine"), format=1, blocks=room().blocks.array, name="Mine", notes=[1, 2])
    player.go(Go.SANDBOX)
    player.click(f"Rename {path}")
    player.tick(text="Taken")
    player.click("Rename")
    assert "already a world" in player.words and path.exists()
    player.click("world name")
    player.tick(text=" too/界")
    player.click("Rename")
    assert {saved.name for saved in saved_worlds()} == {"Taken", "Taken too/界"}
    with np.load(path_for("Taken too/界")) as file:
        assert file["notes"].tolist() == [1, 2] and np.array_equal(file["blocks"], room().blocks.array)


def test_a_scene_is_opened_from_the_menu_and_saved_as_a_world_with_its_words(player, monkeypatch, tmp_path):
    path = tmp_path / "dice.toml"
    path.write_text(toy_box()[0].read_text("utf-8") + '\n[[sign]]\nat = [1, 2, 3, 4]\ntext = "Roll"', "utf-8")
    monkeypatch.chdir(path.parent)
    player.go(Go.SANDBOX)
    for name in ("Open a file", f"entry {path.name}", "Build"):
        player.click(name)
    assert arrive(player).building
    player.press("control+s", "enter")
    (saved,) = saved_worlds()
    world = read_world(saved.path)
    assert world.bodies and world.hint and of_type(Sign, world.entities)
