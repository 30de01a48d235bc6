import gc
import itertools
import threading

import numpy as np
import pytest
from panda3d.core import RenderState, TransformState

from game.controls.actions import Action
from game.play.run import Run
from game.storage import runs
from game.storage.replays import read_replay
from game.storage.worlds import Document, saved_worlds
from game.world.blocks import Block
from game.world.grid import Grid
from game.world.maze import Recipe, make_maze
from game.world.world_file import read_world
from modes.dialogs import Choices, Loading, Pause
from modes.menu.home import Home
from modes.roam.aids import TIP, spread
from modes.roam.outing import Outing
from modes.roam.outings import GalleryOuting, LessonOuting, MazeOuting
from modes.roam.screen import Roam, set_out
from modes.roam.watch import Watch
from modes.screen import Choice, Go, Over
from tests.monkey import rampage
from tests.worlds import room, yard

SMALL = Recipe((2, 1, 2, 2), 1)


@pytest.fixture(autouse=True)
def small(player):
    player.app.display.resize((160, 90))


def arrive(player, kind=Roam):
    player.until(lambda: isinstance(player.screen, kind))
    player.tick()
    return player.screen


def enter(player, outing):
    player.go(set_out(player.shell, outing))
    return arrive(player)


def fly_by_hints(player, hint, forward):
    run = player.screen.run
    while isinstance(player.screen, Roam):
        assert run.seconds < 120
        player.press(hint)
        player.until(lambda: not run.turning)
        player.hold(forward, 0.9)


def test_a_maze_is_flown_to_its_goal_by_keys_and_the_best_run_is_watched(player):
    player.dt = 0.1
    run = enter(player, MazeOuting(player.shell, SMALL)).run
    assert "Find the golden block" in player.words and "kata/ana" in player.words
    fly_by_hints(player, "h", "w")
    player.tick()
    assert f"{len(run.journey.visited)} rooms visited" in player.words and "Next maze" in player.words
    assert runs.best_of(player.shell.progress, SMALL).seconds == run.seconds
    assert read_replay(runs.best_replay_path(SMALL)).path[-1][:4] == pytest.approx(run.pose.eye, abs=0.5)
    player.go(Go.ROAM)
    assert "Continue" not in player.ui.widgets
    player.click(f"Watch {SMALL}")
    watch = arrive(player, Watch)
    player.until(lambda: watch.finished)


def test_a_gamepad_alone_works_the_menus_and_plays_a_maze(player):
    player.dt = 0.1
    player.go(Go.HOME)
    player.press("pad_face_a", "pad_dpad_down", "pad_face_a")
    arrive(player)
    assert "L-stick" in player.words
    fly_by_hints(player, "pad_face_x", "pad_left_y+")
    player.tick()
    player.press("pad_dpad_up", "pad_face_a")
    assert isinstance(player.screen, Home)


@pytest.mark.parametrize("place", [Go.HOME, Go.ROAM, Go.SANDBOX, Go.SETTINGS, Go.KEYS])
def test_the_arrows_reach_every_widget(player, place):
    player.go(Go.HOME)
    player.go(place)
    reached, waiting = set(), [player.ui.focus]
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            for arrow in ("arrow_up", "arrow_down", "arrow_left", "arrow_right"):
                player.ui.focus = name
                player.tick(presses=(arrow,))
                waiting.append(player.ui.focus)
    assert reached == set(player.ui.widgets)


def test_a_removed_world_leaves_the_list_and_keeps_its_file(player):
    for _ in range(2):  # the second has the same name, and must not replace the first
        path = Document().save(make_maze(SMALL), "Old <fort>")
        data = path.read_bytes()
        player.go(Go.SANDBOX)
        player.click(f"Remove {path}")
        player.press("enter")
        assert "Old <fort>" in player.words and path.exists()
        player.click(f"Remove {path}")
        player.click("Remove it")
        assert "will be listed here" in player.words
    assert [kept.read_bytes() for kept in (path.parent / "removed").iterdir()] == [data, data]


def test_a_maze_of_ones_own_keeps_its_style_and_can_be_started_again(player):
    player.go(Go.ROAM)
    player.click("Style")
    player.click("Play")
    first = arrive(player).run
    player.hold("w", 0.3)
    player.press("escape")
    player.click("Start again")
    again = arrive(player).run
    assert np.array_equal(again.world.blocks, first.world.blocks) and again.seconds < first.seconds
    player.go(Go.ROAM)
    assert "Plain" not in player.words


def test_a_message_keeps_off_the_buttons_of_a_low_card(player):
    player.go(Choices("Low", "", [Choice(label, lambda: None) for label in "abcd"], down=1))
    before = np.array(player.screenshot())
    player.shell.tell("Saved.")
    player.tick()
    changed = np.flatnonzero((np.array(player.screenshot()) != before).any(axis=(1, 2)))
    assert 0 < changed.max() < player.ui.widgets["a"].y * player.ui.canvas.scale


def test_no_label_of_the_compass_hides_another():
    tips = spread([0j, 0j, 5 + 3j, -4j, 40j, -40j])
    assert min(abs(a - b) for a, b in itertools.combinations(tips, 2)) > 1.5 * TIP
    assert spread([43, -43, 43j]) == [43, -43, 43j]


def test_a_maze_left_half_way_is_continued(player):
    run = enter(player, MazeOuting(player.shell, SMALL)).run
    player.hold("w j", 1.5)
    player.press("n", "escape")
    player.click("Main menu")
    player.click("Free roam")
    player.click("Continue")
    again = arrive(player).run
    assert again.journey.trail == run.journey.trail and len(again.journey.markers) == 1
    assert again.mover.eye == pytest.approx(run.mover.eye) and again.pose.frame == pytest.approx(
        run.pose.frame
    )
    assert 0 <= again.seconds - run.seconds < 0.2


def test_the_same_path_at_10_60_and_240_frames_a_second(player):
    paths = []
    for rate in (10, 60, 240):
        world = yard()
        world.blocks[:, 3, 5:] = Block.UPPER_HALF
        player.app.go(Roam(player.shell, Outing("Yard", yard), Grid(world), Run(world)))
        player.dt = 1 / rate
        player.hold("w space arrow_left", 0.5)
        player.hold("w space e", 1)
        paths.append(np.array(player.screen.run.journey.samples()))
    assert np.ptp(paths[0][:, 1]) > 1
    assert paths[0] == pytest.approx(paths[1], abs=1e-3) and paths[0] == pytest.approx(paths[2], abs=1e-3)


@pytest.mark.parametrize("toggle", [False, True])
def test_the_mouse_turns_into_w_only_with_the_button(player, toggle):
    player.shell.settings.change("toggle_instead_of_hold", toggle)
    run = enter(player, Outing("Room", room)).run
    player.tick(motion=(100, 0))
    assert run.pose.frame[0, 2] > 0.1 and run.pose.frame[3, 3] == 1
    player.press("mouse3")
    player.tick(motion=(0, -100), held={} if toggle else {"mouse3": 1})
    assert run.pose.frame[3, 2] > 0.1


@pytest.mark.parametrize(("answer", "forward", "ana"), [("Swap them", "e", "w"), ("Cancel", "w", "e")])
def test_a_key_in_use_can_be_swapped(player, answer, forward, ana):
    player.go(Go.HOME)
    player.press("f1")
    player.click("FORWARD")
    player.press("e")
    player.click(answer)
    player.tick()
    buttons = player.ui.bindings.buttons
    assert (buttons[Action.FORWARD], buttons[Action.ANA]) == (
        (forward, "pad_left_y+"),
        (ana, "pad_rshoulder"),
    )
    assert "Restore this tab" in player.words


def test_a_rebound_key_works_shows_in_hints_and_reports_its_conflict(player):
    screen = enter(player, MazeOuting(player.shell, SMALL))
    player.press("f1")
    player.click("ANA")
    player.press("m")
    player.click("Use it for both")
    player.tick()
    assert "Conflict: the same button also does “Map”" in player.words
    player.click("ANA")
    player.press("f7", "escape")
    before = screen.run.pose
    player.hold("f7", 0.2)
    assert "F7" in player.words and before.sees(screen.run.pose.eye)[3] > 0.2
    assert player.ui.bindings.buttons[Action.ANA] == ("f7", "pad_rshoulder")


@pytest.mark.parametrize(
    ("label", "words"),
    [
        ("Compass", "aligned"),
        ("Door markers", "Door ana (+w)"),
        ("Side views", "Toward ana"),
        ("Room name and clock", "rooms"),
        ("Key hints", "kata/ana"),
    ],
)
def test_an_aid_is_switched_off_at_once(player, label, words):
    enter(player, LessonOuting(player.shell, 2))
    assert words in player.words
    player.go(Go.SETTINGS)
    player.click("tab Aids")
    player.click(label)
    player.press("escape")
    assert isinstance(player.screen, Roam) and words not in player.words


def test_leaving_with_unsaved_work_asks_and_closing_the_window_autosaves(player):
    screen = enter(player, Outing("Room", room, building=True))
    player.press("mouse1", "escape")
    player.click("Main menu")
    assert "Save what you built?" in player.words
    player.click("Stay")
    player.tick(closing=True)
    (saved,) = saved_worlds()
    assert saved.autosave and np.array_equal(read_world(saved.path).blocks, screen.run.world.blocks)
    assert saved.name == "Room"


def test_the_window_stays_open_while_its_work_cannot_be_stored(player, home):
    enter(player, Outing("Room", room, building=True))
    home.mkdir(exist_ok=True)
    (home / "worlds").write_text("a file where the folder should be")
    player.press("mouse1")
    player.tick(closing=True)
    player.tick()
    assert "not saved" in player.words
    (home / "worlds").unlink()
    player.tick(closing=True)
    assert not player.app.screens and len(saved_worlds()) == 1


def test_saving_under_a_taken_name_asks_first(player):
    for edits in (1, 2):
        enter(player, Outing("Room", room, building=True))
        player.press(*["mouse1"] * edits, "f5")
        player.tick(text="<a> ", presses=("space",))
        player.tick(text="界", presses=("enter",))  # a quick typist's last letter and Enter share a frame
        player.tick()
    assert "already a world called “<a> 界”" in player.words
    player.click("Replace it")
    (saved,) = saved_worlds()
    assert isinstance(player.screen, Roam) and (read_world(saved.path).blocks != room().blocks).sum() == 2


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
    enter(player, Outing("Room", room))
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
    from ursina import scene

    display = player.app.display

    def cycle():
        enter(player, Outing("Room", lambda: room(3)))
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
            len(scene.entities),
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


@pytest.mark.parametrize(
    ("size", "ui_scale"),
    [((800, 600), 1), ((800, 600), 1.25), ((1280, 720), 1.25), ((2520, 1080), 1), ((3840, 2160), 0.75)],
)
def test_no_text_is_cut_off_or_overlaps_other_text(player, monkeypatch, size, ui_scale):
    canvas, boxes = player.ui.canvas, []

    def text(words, at, size=17, colour=None, *, align=0, bold=False, fit=None):
        width = canvas.width(words, size, bold)
        assert fit is None or width <= fit, words
        if words and words[0] not in "+−":  # the compass's labels pass over each other as it turns
            boxes.append((words, at[0] - align * width, at[1] - 0.4 * size, width, 0.8 * size))

    def check():
        with monkeypatch.context() as patch:
            patch.setattr(canvas, "text", text)
            patch.setattr(canvas, "remember", lambda _, draw: draw())
            patch.setattr(player.app.display, "draw", lambda surface: None)
            patch.setattr(type(player.app.display), "size", size)
            boxes.clear()
            player.tick()
        for words, x, y, width, height in boxes:
            assert canvas.area.holds((x, y)) and canvas.area.holds((x + width, y + height)), words
        for (a, ax, ay, aw, ah), (b, bx, by, bw, bh) in itertools.combinations(boxes, 2):
            assert min(ax + aw, bx + bw) - max(ax, bx) < 0.5 or min(ay + ah, by + bh) < max(ay, by), (a, b)

    player.shell.settings.change("ui_scale", ui_scale)
    for place in (Go.HOME, Go.ROAM, Go.SANDBOX, Go.SETTINGS, Go.KEYS):
        player.go(place)
        check()
    for outing in (LessonOuting(player.shell, 1), GalleryOuting(1), MazeOuting(player.shell, Recipe(seed=4))):
        enter(player, outing)
        check()
    for key in ("m", "m", "tab", "escape"):
        player.press(key)
        check()
    assert isinstance(player.screen, Choices)
