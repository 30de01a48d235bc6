"""Mazes of halls on the screen: the menu, the maps, the ending, files and replays."""

from dataclasses import replace
from datetime import UTC, datetime

import numpy as np
import pytest

from game.render.section.packed import PackedWorld
from game.render.section.state import ViewState
from game.render.section.volume import Volume
from game.roam.command import Command, OneShot
from game.roam.mazes.ladder import LADDER, daily, ladder
from game.space.frames import Pose
from game.storage import runs
from game.ui import messages
from game.ui.rect import Rect
from game.world.maze import MazeStyle, make_maze
from modes.dialogs import Choices
from modes.roam.activity import Activity
from modes.roam.hud import layout
from modes.roam.looks.scene_view import SceneView
from modes.roam.mazes.activity import MazeActivity
from modes.roam.mazes.watch import Watch, load_replay
from modes.screen import Go
from tests.modes.roaming import arrive, enter
from tests.worlds import yard

pytestmark = pytest.mark.usefixtures("small")


def test_the_menu_offers_halls_the_plain_ladder_and_the_daily_maze(player):
    runs.note_result(player.shell.progress, ladder(MazeStyle.PLAIN)[0], runs.Best(83, 8))
    for clicks, recipe in (
        (["2×1×2×2"], LADDER[0]),
        (["Ladder of", "2×1×2×2"], ladder(MazeStyle.PLAIN)[0]),
        (["Daily maze"], daily(datetime.now(UTC).date())),
    ):
        player.go(Go.ROAM)
        assert "Best 1:23" in player.words
        for name in clicks:
            player.click(name)
        assert (arrive(player).run.world.blocks == make_maze(recipe).blocks).all()


def test_the_minimap_has_a_setting_and_the_map_and_floor_plan_take_turns(player):
    enter(player, MazeActivity(player.shell, LADDER[0]))
    assert "w 2" in player.words
    player.shell.settings.change("minimap", False)
    player.tick()
    assert "w 2" not in player.words
    player.press("m")
    assert "w 2" in player.words and "not tried" in player.words
    player.press("f")
    assert "Your w" in player.words and "not tried" not in player.words
    enter(player, Activity("Yard", yard, building=True))
    player.press("f")
    assert "Your w" in player.words


@pytest.mark.parametrize("area", [Rect(0, 0, 900, 576), Rect(0, 0, 1280, 720)])
def test_the_maps_leave_the_middle_of_the_view_and_the_other_aids_clear(area):
    others = [area.place(200, 120), layout.gauge(area), *(layout.side_view(area, sign) for sign in (-1, 1))]
    for card in (layout.lower_band(area), layout.minimap(area, 3, has_inventory=True)):
        assert not any(card.meets(other) for other in others)


def test_a_win_counts_the_gems_and_its_replay_has_the_gates(player):
    run = enter(player, MazeActivity(player.shell, LADDER[2])).run
    run.step(Command(one_shots=(OneShot.AUTOPILOT,)))
    while run.navigator.pilot:
        run.step(Command())
    player.tick(3)
    assert "1 of 2 gems" in player.words and "w 1" in player.words and "w 2" in player.words
    replay = runs.replay_of(run)
    pictures = []
    for finds in (replay.finds, dict.fromkeys(replay.finds, 0)):
        shown = type(replay)(replay.world, replay.rate, replay.path, finds=finds)
        player.go(Watch(player.shell, shown, load_replay(shown, "replay")))
        player.dt = (max(replay.finds.values()) - 5) / 60 - player.dt
        player.tick()
        player.dt = 1 / 30
        pictures.append(player.screenshot())
    assert pictures[0] != pictures[1]


@pytest.mark.parametrize("key", ["m", "f"])
def test_the_news_leaves_the_open_map_clear(player, monkeypatch, key):
    enter(player, MazeActivity(player.shell, LADDER[0]))
    cards, draw = [], messages.draw_message
    monkeypatch.setattr(messages, "draw_message", lambda *a, **k: cards.append(draw(*a, **k)) or cards[-1])
    player.shell.tell("News")
    for covered in (True, False):
        player.tick()
        assert cards[-1].meets(layout.lower_band(player.ui.area)) == covered
        player.press(key)


def test_a_picture_of_halls_shows_the_things_in_them(player):
    world, display, pictures = make_maze(LADDER[0]), player.shell.display, []
    player.go(Choices("", "", []))
    key = world.halls.keys[0]
    pose = Pose(key - [0, 0, 1, 0], np.eye(4))
    for keys in (world.halls.keys, world.halls.keys[:0]):
        shown = replace(world, halls=replace(world.halls, keys=keys, locks=()))
        view = SceneView(display, Volume(display, PackedWorld(shown)))
        view.draw(ViewState(pose))
        display.draw()
        pictures.append(np.array(display.screenshot(), int))
        view.close()
    assert (np.abs(pictures[0] - pictures[1]).max(axis=-1) > 30).mean() > 0.01
