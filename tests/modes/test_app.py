"""What the app does for every screen: loading, resting, screenshots and cleaning up."""

import gc
import math
import threading
import weakref

import numpy as np
import pytest
from panda3d.core import RenderState, TransformState

from game.controls.actions import Action
from game.controls.bindings import RawInput
from game.engine import gpu
from game.engine.entities import EntityScene
from game.render.section.packed import PackedWorld
from game.roam.run import Run
from modes.app import SCENERY_STOPS_AFTER_SECONDS
from modes.dialogs import Loading, Pause, ShaderWarmup
from modes.menu.home import Home
from modes.roam.activity import Activity
from modes.roam.screen import Roam
from modes.screen import Go, Over, Screen
from tests.modes.roaming import enter
from tests.monkey import rampage
from tests.worlds import room

pytestmark = pytest.mark.usefixtures("small")


def test_loading_shows_progress_and_can_be_cancelled(player):
    stopped = threading.Event()

    def endless(report):
        try:
            while not stopped.wait(0.01):
                report(0.5)
        finally:
            stopped.set()

    player.go(Go.HOME)
    player.go(Over(Loading(player.shell, "Slow", endless, pytest.fail)))
    player.click("Cancel")
    assert stopped.wait(30) and isinstance(player.screen, Home)


def test_a_paused_or_unfocused_game_rests(player):
    enter(player, Activity("Room", room))
    player.hold("left", 1)
    assert not player.app.idle
    player.tick(focused=False)
    player.wait(1)
    assert isinstance(player.screen, Pause) and player.app.idle


def test_a_still_world_rests_keeps_true_time_and_wakes_at_once(player):
    enter(player, Activity("Room", room))
    player.wait(1)
    app, run = player.app, player.screen.run
    assert app.idle and not app.advance(RawInput(), 0.1)
    began, eye = run.seconds, run.pose.eye.copy()
    assert all(app.advance(RawInput(), 0.2) for _ in range(10)) and app.idle
    assert app.advance(RawInput(held={"pad_left_y+": 1.0}), 0.15) and not app.idle
    assert run.seconds - began == pytest.approx(2.15, abs=0.02)
    assert 0 < math.dist(run.pose.eye, eye) < 0.1


def test_a_flare_in_flight_keeps_the_game_awake(player):
    enter(player, Activity("Room", room))
    player.press(Action.FLARE.defaults[0])
    player.wait(0.6)
    assert not player.app.idle


def test_a_menu_left_alone_drifts_at_an_easy_pace_and_then_stops(player):
    player.go(Go.HOME)
    player.wait(1)
    assert not player.app.advance(RawInput(), 1 / 30) and player.app.advance(RawInput(), 1 / 15)
    player.dt = 0.25
    player.wait(SCENERY_STOPS_AFTER_SECONDS)
    assert not player.app.advance(RawInput(), 1 / 15)


def test_after_the_shader_warmup_play_compiles_nothing(player):
    player.app.display.resize((320, 180))
    world = room()
    roam = Roam(player.shell, Activity("Room", room), PackedWorld(world), Run(world))
    player.go(ShaderWarmup(roam, roam.warmup_steps))
    assert "Preparing the picture" in player.words
    player.until(lambda: player.screen is roam)
    made = gpu.compiled_shaders()
    player.press(*(action.defaults[0] for action in (Action.FLARE, Action.MARKER, Action.BUILD_MODE)))
    assert roam.building and gpu.compiled_shaders() == made


@pytest.mark.parametrize("height", [0, -1, 1e-30, 1e30, math.inf, math.nan])
@pytest.mark.parametrize("fov", [0, 30])
def test_a_camera_with_no_room_breaks_nothing(display, height, fov):
    scene = EntityScene(display, 10)
    scene.aim((0, 0, 0), np.eye(3), 2, fov)
    before = scene.project((1, 1, 0))
    scene.aim((height, 0, 0), np.eye(3), height, fov)
    assert (scene.project((1, 1, 0)) == before).all()
    scene.close()


def test_a_world_is_let_go_as_soon_as_it_is_left(player):
    world = weakref.ref(enter(player, Activity("Room", room)).run.scene)
    player.go(Go.HOME)
    assert world() is None


def test_f12_saves_a_screenshot(player, home):
    player.go(Go.HOME)
    player.press("f12")
    assert len(list((home / "screenshots").glob("*.png"))) == 1


def test_a_hundred_mode_switches_leak_nothing(player):
    from ursina import Entity

    display = player.app.display

    def cycle():
        enter(player, Activity("Room", lambda: room(3)))
        player.go(Go.PUZZLES)
        player.press("enter")
        player.go(Go.LAB)
        player.go(Go.HOME)

    def census():
        for _ in range(3):
            gc.collect()
            RenderState.garbage_collect()
            TransformState.garbage_collect()
            player.tick()
        prepared, engine = display.gsg.prepared_objects, display.base.graphicsEngine
        tasks = len(display.base.taskMgr.getAllTasks())
        regions = display.surface.get_num_display_regions()
        return (
            sum(isinstance(each, Entity | Screen) for each in gc.get_objects()),
            tasks,
            prepared.get_num_prepared_textures(),
            engine.get_num_windows(),
            regions,
        )

    cycle()
    cycle()  # from the second on, the list of levels opens at a bookmark
    before = census()
    for _ in range(20):
        cycle()
    assert tuple(map(max, census(), before)) == before


def test_a_random_player_breaks_nothing(player):
    assert len(rampage(player, 2000, seed=1)) >= 7


def test_even_quick_work_is_announced_before_the_next_screen_opens(player):
    player.go(Loading(player.shell, "Landscape", lambda _: None, lambda _: Go.HOME))
    assert "Landscape" in player.words
    player.until(lambda: isinstance(player.screen, Home))
