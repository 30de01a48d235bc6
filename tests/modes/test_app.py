"""What the app does for every screen: loading, resting, screenshots and cleaning up."""

import gc
import threading

import pytest
from panda3d.core import RenderState, TransformState

from modes.dialogs import Loading, Pause
from modes.menu.home import Home
from modes.roam.activity import Activity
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
    player.wait(1)
    assert not player.app.resting
    player.tick(focused=False)
    player.wait(1)
    assert isinstance(player.screen, Pause) and player.app.resting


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
    before = census()
    for _ in range(20):
        cycle()
    assert all(now <= then for now, then in zip(census(), before, strict=True))


def test_a_random_player_breaks_nothing(player):
    assert len(rampage(player, 2000, seed=1)) >= 7


def test_even_quick_work_is_announced_before_the_next_screen_opens(player):
    player.go(Loading(player.shell, "Landscape", lambda _: None, lambda _: Go.HOME))
    assert "Landscape" in player.words
    player.until(lambda: isinstance(player.screen, Home))
