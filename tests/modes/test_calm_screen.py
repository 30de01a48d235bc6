"""What stays on the screen in ordinary play, the prompts, and the ground view."""

import numpy as np
import pytest

from game.roam.mazes.ladder import LADDER
from game.space.frames import ANA, parse_turns
from game.storage.chambers import game_chambers
from game.storage.scenes import toy_box
from game.ui import theme
from game.ui.canvas import MARK, MarkKind
from game.ui.messages import Slot
from game.ui.rect import Rect
from modes.roam.activity import Activity
from modes.roam.ground_view.orbit import Orbit
from modes.roam.hud.pointers import screen_place
from modes.roam.hud.prompts import PROMPTS, STORAGE_KEY, UsedHints, hint_name
from modes.roam.land.activity import LandActivity
from modes.roam.mazes.activity import MazeActivity
from modes.roam.scene_activity import SceneActivity
from tests.modes.roaming import enter
from tests.worlds import yard

MODES = {
    "maze": lambda shell: MazeActivity(shell, LADDER[1]),
    "chamber that turns": lambda shell: SceneActivity(shell, game_chambers().files[5].path),
    "chamber with bodies": lambda shell: SceneActivity(shell, game_chambers().files[10].path),
    "toys": lambda shell: SceneActivity(shell, toy_box()[0]),
    "building": lambda shell: Activity("Yard", yard, building=True),
    "land": lambda shell: LandActivity(shell, 1, building=True),
}


def panels(canvas):
    """The dark boxes of the latest frame, in pixels, less those that lie on another."""
    boxes = []
    for left, top, right, bottom, *_, red, green, blue, alpha, kind, _, stroke in MARK.iter_unpack(
        canvas._shown
    ):
        dark = (red, green, blue) == pytest.approx(theme.PANEL[:3])
        if kind == MarkKind.BOX and dark and alpha > 0.5 and not stroke:
            box = Rect(left, top, right - left, bottom - top)
            if not any(other.contains(box.centre) for other in boxes):
                boxes.append(box)
    return boxes


@pytest.mark.usefixtures("small", "cheap_land")
@pytest.mark.parametrize("mode", MODES)
def test_two_small_panels_at_most_stay_up(player, mode):
    used = frozenset(hint_name(row, hint) for row in PROMPTS for hint in row.hints)
    player.shell.progress.put(STORAGE_KEY, UsedHints(used))
    enter(player, MODES[mode](player.shell))
    for size in ((1280, 720), (800, 600)):
        player.app.display.resize(size)
        for slot in Slot:
            player.shell.messages.clear(slot)
        player.tick()
        boxes = panels(player.ui.canvas)
        assert 1 <= len(boxes) <= 2
        assert sum(box.width * box.height for box in boxes) < 0.08 * size[0] * size[1]


@pytest.mark.usefixtures("small")
def test_the_other_panels_are_one_key_away_or_stay_up_by_their_settings(player):
    enter(player, MazeActivity(player.shell, LADDER[0]))
    assert "Toward ana" not in player.words
    player.press("tab")
    assert all(words in player.words for words in ("Toward ana", "aligned", "not tried", "all keys"))
    player.press("tab")
    player.shell.settings.change("side_views", True)
    player.tick()
    assert "Toward ana" in player.words and "aligned" not in player.words


@pytest.mark.usefixtures("small")
def test_a_prompt_goes_for_good_once_it_is_used(player):
    enter(player, MazeActivity(player.shell, LADDER[0]))
    assert "slide along" in player.words and "turn into" not in player.words
    player.press("w", "e")
    assert "slide along" not in player.words and "turn into" in player.words
    enter(player, MazeActivity(player.shell, LADDER[0]))
    assert "slide along" not in player.words and "turn into" in player.words


def test_the_ground_view_is_drawn_and_can_be_walked_in(player):
    run = enter(player, MazeActivity(player.shell, LADDER[0])).run
    first_person = np.array(player.screenshot(), float)
    player.press("g")
    outside = np.array(player.screenshot(), float)
    start = run.pose.eye
    player.hold("w", 0.4)
    walked = np.array(player.screenshot(), float)
    assert outside[200:, :60].mean() < 0.5 * first_person[200:, :60].mean()  # the night round the model
    assert outside[120:240, 260:380].mean() > 2 * outside[200:, :60].mean()
    assert np.linalg.norm(run.pose.eye - start) > 0.5 and np.abs(walked - outside).mean() > 1


def test_looking_round_orbits_and_turning_into_w_turns_only_the_sheet():
    orbit = Orbit(np.eye(4), 0)
    first = orbit.follow(np.eye(4), 0, 0.1)
    for degrees in range(0, 91, 10):
        camera = orbit.follow(heading := parse_turns(f"zw={degrees}"), 0, 0.1)
    assert camera.axes == pytest.approx(first.axes) and heading[3, ANA] == pytest.approx(0)
    camera = Orbit(np.eye(4), 0).follow(parse_turns("xz=-40"), -0.2, 0.1)
    assert (camera.yaw - first.yaw, camera.pitch - first.pitch) == pytest.approx((np.radians(40), 0.2))


def test_a_sign_stands_where_its_door_will_appear_or_points_to_it_from_an_edge():
    area = Rect(0, 0, 1280, 720)
    assert screen_place(area, np.array([1.0, 0.5, 4, 3]), 1) == ((800, 280), None)
    (x, y), outward = screen_place(area, np.array([-1.0, 0, -4, 3]), 1)
    assert x < 200 and y == 360 and outward == (-1, 0)
