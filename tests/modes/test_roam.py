"""Free roam, played offscreen through raw input."""

import itertools

import numpy as np
import pytest

from game.render.section.packed import PackedWorld
from game.roam.entities.hinted_route import HintedRoute
from game.roam.entities.marker import Marker
from game.roam.log import Aid
from game.roam.run import Run
from game.storage import runs
from game.storage.replays import read_replay
from game.world.blocks import Block
from game.world.entity import of_type
from modes.menu.home import Home
from modes.roam.activity import Activity
from modes.roam.hud.aids import TIP_RADIUS, separate_tips
from modes.roam.mazes.activity import MazeActivity
from modes.roam.replays.watch import Watch
from modes.roam.screen import Roam
from modes.screen import Go
from tests.hands import ByGamepad
from tests.modes.roaming import SMALL, arrive, enter
from tests.worlds import room, yard

pytestmark = pytest.mark.usefixtures("small")


KEYS = ("a d", "lshift space", "s w", "q e")
PAD = (
    "pad_left_x- pad_left_x+",
    "pad_face_b pad_face_a",
    "pad_left_y- pad_left_y+",
    "pad_lshoulder pad_rshoulder",
)


def fly_by_hints(player, hint, moves):
    """`moves` has the two buttons for each of right, up, forward and ana."""
    run = player.screen.run
    while isinstance(player.screen, Roam):
        assert run.seconds < 200
        if routes := of_type(HintedRoute, run.entities):
            offset = (routes[0].target - run.pose.eye) @ run.player.rig.level_view
            far = [axis for axis in range(4) if abs(offset[axis]) > 0.5 * abs(offset).max()]
            player.hold(" ".join(moves[axis].split()[int(offset[axis] > 0)] for axis in far), player.dt)
        else:
            player.press(hint)
            run.log.aids.discard(Aid.HINTS)  # the hints only stand in for a player who knows the way


def test_a_maze_is_flown_to_its_goal_by_keys_and_the_best_run_is_watched(player):
    player.dt = 0.1
    run = enter(player, MazeActivity(player.shell, SMALL)).run
    assert "Find the golden block" in player.words and "slide along" in player.words
    fly_by_hints(player, "h", KEYS)
    player.tick()
    assert f"{len(run.log.visited)} rooms visited" in player.words and "Next maze" in player.words
    assert runs.best_time(player.shell.progress, SMALL).seconds == run.seconds
    assert read_replay(runs.best_replay_path(player.shell.progress, SMALL)).path[-1][:4] == pytest.approx(
        run.pose.eye, abs=0.5
    )
    player.go(Go.ROAM)
    assert "Continue" not in player.ui.widgets
    player.click(f"Watch {SMALL}")
    watch = arrive(player, Watch)
    player.until(lambda: watch.finished)


def test_a_gamepad_alone_works_the_menus_and_plays_a_maze(player):
    player.dt = 0.1
    player.go(Go.HOME)
    ByGamepad(player).choose("Free roam", "Mazes", "2×1×2×2")
    arrive(player)
    assert "L-stick" in player.words
    fly_by_hints(player, "pad_face_x", PAD)
    player.tick()
    player.press("pad_dpad_left", "pad_face_a")
    assert isinstance(player.screen, Home)


def test_a_maze_of_ones_own_keeps_its_style_and_can_be_started_again(player):
    player.go(Go.ROAM)
    player.click("Style")
    player.click("Play")
    first = arrive(player).run
    player.hold("w", 0.3)
    player.press("escape")
    player.click("Start again")
    again = arrive(player).run
    assert (
        np.array_equal(again.scene.blocks.array, first.scene.blocks.array) and again.seconds < first.seconds
    )
    player.go(Go.ROAM)
    assert "Style Storeys" in player.words


def test_no_label_of_the_compass_hides_another():
    tips = separate_tips([0j, 0j, 5 + 3j, -4j, 40j, -40j])
    assert min(abs(a - b) for a, b in itertools.combinations(tips, 2)) > 1.5 * TIP_RADIUS
    assert separate_tips([43, -43, 43j]) == [43, -43, 43j]


def test_a_maze_left_half_way_is_continued(player):
    run = enter(player, MazeActivity(player.shell, SMALL)).run
    player.hold("w f arrow_left", 1.5)
    player.press("n", "escape")
    player.click("Main menu")
    player.click("Free roam")
    player.click("Mazes")
    player.click("Continue")
    again = arrive(player).run
    assert again.log.trail == run.log.trail and len(of_type(Marker, again.entities)) == 1
    assert again.player.mover.eye == pytest.approx(
        run.player.mover.eye
    ) and again.pose.frame == pytest.approx(run.pose.frame)
    assert 0 <= again.seconds - run.seconds < 0.2


def test_the_same_path_at_10_60_and_240_frames_a_second(player):
    paths = []
    for rate in (10, 60, 240):
        world = yard()
        world.blocks.array[:, 3, 5:] = Block.UPPER_HALF
        player.app.go(Roam(player.shell, Activity("Yard", yard), PackedWorld(world), Run(world)))
        player.dt = 1 / rate
        player.hold("w space arrow_left", 0.5)
        player.hold("w space e", 1)
        paths.append(np.array(player.screen.run.log.samples()))
    assert np.ptp(paths[0][:, 1]) > 1
    assert paths[0] == pytest.approx(paths[1], abs=1e-3) and paths[0] == pytest.approx(paths[2], abs=1e-3)


@pytest.mark.parametrize("toggle", [False, True])
def test_the_mouse_turns_into_w_only_with_the_button(player, toggle):
    player.shell.settings.change("toggle_instead_of_hold", toggle)
    run = enter(player, Activity("Room", room)).run
    player.tick(motion=(100, 0))
    assert run.pose.frame[0, 2] > 0.1 and run.pose.frame[3, 3] == 1
    player.press("f")
    player.tick(motion=(0, -100), held={} if toggle else {"f": 1})
    assert run.pose.frame[3, 2] > 0.1


def test_several_mazes_stay_in_hand_and_the_menu_offers_the_latest(player):
    player.go(Go.HOME)
    assert "Start Round the corner" in player.words
    places = []
    for keys in ("w", "s", "a"):  # the same maze, begun again
        run = enter(player, MazeActivity(player.shell, SMALL)).run
        player.hold(keys, 1.2)
        places.append(run.pose.eye)
    player.go(Go.HOME)
    player.press("enter")
    assert arrive(player).run.pose.eye == pytest.approx(places[-1])
    player.go(Go.ROAM)
    player.click("Mazes in hand")
    *_, middle, oldest = runs.saved_runs(player.shell.progress)
    player.tick()
    player.click(f"Give up {middle}")
    player.click("Give it up")
    player.click(oldest)
    assert arrive(player).run.pose.eye == pytest.approx(places[0])
    assert len(runs.saved_runs(player.shell.progress)) == 2


def test_a_return_to_the_start_can_be_taken_back_even_after_wandering_and_leaving(player):
    run = enter(player, MazeActivity(player.shell, SMALL)).run
    start = run.pose.eye
    player.hold("w arrow_left", 1.2)
    player.wait(0.5)
    deep = run.player.body_pose
    player.press("0")
    assert run.pose.eye == pytest.approx(start) and "takes you back" in player.words
    player.press("home")
    assert run.pose.eye == pytest.approx(deep.eye, abs=0.01) and run.pose.frame == pytest.approx(deep.frame)
    player.press("home")
    player.hold("space", 1)
    player.go(Go.ROAM)
    player.click("Continue")
    run = arrive(player).run
    player.press("escape")
    player.click("Back to where you were")
    assert run.pose.eye == pytest.approx(deep.eye, abs=0.01)


def test_a_maze_whose_edit_is_undone_goes_on_being_kept(player):
    screen = enter(player, MazeActivity(player.shell, SMALL))
    player.hold("arrow_down", 0.5)
    player.press("f4", "mouse1")
    assert screen.run.builder.version
    player.press("control+z", "f4")
    player.wait(2)
    player.press("escape")
    player.click("Main menu")
    (kept,) = runs.saved_runs(player.shell.progress).values()
    assert isinstance(player.screen, Home) and kept.ticks == screen.run.log.ticks


@pytest.mark.parametrize("button", ["mouse1", "enter"])
def test_a_double_click_on_resume_builds_nothing(player, button):
    screen = enter(player, Activity("Room", room, building=True))
    player.press("escape")
    player.point(*(value * player.ui.canvas.scale for value in player.ui.widgets["Resume"].centre))
    player.press(button, button)
    assert player.screen is screen and not screen.run.builder.version
    player.wait(0.5)
    player.press(button)
    assert screen.run.builder.version
