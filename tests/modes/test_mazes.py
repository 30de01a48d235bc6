"""Mazes of halls on the screen: the menu, the maps, the ending, files and replays."""

from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest

from game.render.section.packed import PackedWorld
from game.render.section.state import ViewState
from game.render.section.volume import Volume
from game.roam.command import Command, OneShot
from game.roam.entities.gate import Gate
from game.roam.events import Event, EventKind
from game.roam.mazes.ladder import FIRST_SEEDS, LADDER, daily, ladder
from game.roam.run import Run
from game.space.axes import Axis
from game.space.frames import Pose, parse_turns
from game.storage import runs
from game.storage.replays import read_replay, replay_of, saved_replays
from game.ui import messages
from game.ui.rect import Rect
from game.world.entity import of_type
from game.world.halls.plan import TURN
from game.world.maze import MazeStyle, make_maze
from modes.dialogs import Choices
from modes.menu.replays import summary
from modes.roam.activity import Activity
from modes.roam.hud import announcer, layout
from modes.roam.looks.scene_view import SceneView
from modes.roam.mazes.activity import MazeActivity
from modes.roam.pages.mazes import MazePage
from modes.roam.replays.watch import Watch, load_replay
from modes.screen import Go
from tests.modes.roaming import SMALL, arrive, enter
from tests.worlds import yard

pytestmark = pytest.mark.usefixtures("small")


def test_the_menu_offers_halls_the_plain_ladder_and_the_daily_maze(player):
    runs.save_result(player.shell.progress, ladder(MazeStyle.PLAIN)[0], runs.BestTime(83, 8))
    for clicks, recipe in (
        (["2×1×2×2"], LADDER[0]),
        (["Ladder of", "2×1×2×2"], ladder(MazeStyle.PLAIN)[0]),
        (["Daily maze"], daily(datetime.now(UTC).date())),
    ):
        player.go(Go.ROAM)
        assert "Plain 1:23" in player.words
        for name in clicks:
            player.click(name)
        assert (arrive(player).run.scene.blocks.array == make_maze(recipe).blocks.array).all()


def test_the_minimap_has_a_setting_and_the_map_and_ground_view_take_turns(player):
    enter(player, MazeActivity(player.shell, LADDER[0]))
    assert "w 2" not in player.words
    player.shell.settings.change("minimap", True)
    player.tick()
    assert "w 2" in player.words and "not tried" not in player.words
    player.press("tab")
    assert "w 2" in player.words and "not tried" in player.words
    player.press("g")
    assert "The sheet" in player.words and "not tried" not in player.words
    enter(player, Activity("Yard", yard, building=True))
    player.press("g")
    assert "The sheet" in player.words


@pytest.mark.parametrize("area", [Rect(0, 0, 900, 576), Rect(0, 0, 1280, 720)])
def test_the_maps_leave_the_other_aids_clear_and_the_minimap_the_middle_of_the_view(area):
    others = [layout.gauge(area), layout.key_hints(area), *(layout.side_view(area, sign) for sign in (-1, 1))]
    minimap = layout.minimap(area, 3, has_inventory=True)
    for card in (layout.maze_map(area, layout.key_hints(area)), minimap):
        assert not any(card.overlaps(other) for other in others)
    assert not minimap.overlaps(area.place(200, 120))


def test_a_time_on_a_replaced_rung_stays_on_view(player):
    earlier = ladder(MazeStyle.HALLS, FIRST_SEEDS)[1]
    runs.save_result(player.shell.progress, earlier, runs.BestTime(83, 8))
    player.go(MazePage(player.shell))
    assert "Earlier 1:23" in player.words
    runs.save_result(player.shell.progress, LADDER[1], runs.BestTime(61, 8))
    player.go(MazePage(player.shell))
    assert "Best 1:01" in player.words
    player.click("Ladder of")
    assert "Best 1:23" in player.words


def test_a_win_counts_the_gems_and_its_replay_has_the_gates(player):
    run = enter(player, MazeActivity(player.shell, LADDER[2])).run
    run.step(Command(one_shots=(OneShot.AUTOPILOT,)))
    while run.navigator.pilot:
        run.step(Command())
    player.tick(3)
    assert "1 of 3 gems" in player.words and "Your way from outside" in player.words
    replay = replay_of(run)
    pictures = []
    for finds in (replay.finds, dict.fromkeys(replay.finds, 0)):
        shown = type(replay)(replay.world, replay.rate, replay.path, finds=finds)
        player.go(Watch(player.shell, load_replay(shown, Path("replay"))))
        player.dt = (replay.finds["gate 3"] - 5) / 60 - player.dt
        player.tick()
        player.dt = 1 / 30
        pictures.append(player.screenshot())
    assert pictures[0] != pictures[1]


def test_the_news_leaves_the_open_map_clear(player, monkeypatch):
    enter(player, MazeActivity(player.shell, LADDER[0]))
    cards, draw = [], messages.draw_message
    monkeypatch.setattr(messages, "draw_message", lambda *a, **k: cards.append(draw(*a, **k)) or cards[-1])
    player.shell.tell("News")
    area = player.ui.area
    for covered in (True, False):
        player.tick()
        assert cards[-1].overlaps(layout.maze_map(area, layout.key_hints(area))) == covered
        player.press("tab")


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


@pytest.mark.parametrize("size", [(640, 360), (1280, 720), (500, 700)])
@pytest.mark.parametrize("style", [MazeStyle.HALLS, MazeStyle.PLAIN])
def test_the_ladder_shows_its_best_times_whole(player, monkeypatch, size, style):
    for recipe, seconds in zip(ladder(style), (35, 754, 14399), strict=False):
        runs.save_result(player.shell.progress, recipe, runs.BestTime(seconds, 8))
    player.shell.display.resize(size)
    drawn, shorten = [], player.ui.canvas._shortened
    monkeypatch.setattr(player.ui.canvas, "_shortened", lambda *a: drawn.append(shorten(*a)) or drawn[-1])
    player.go(Go.ROAM)
    word = "Best" if style is MazeStyle.HALLS else "Plain"
    assert {f"{word} 0:35", f"{word} 12:34", f"{word} 239:59", "1.  2×1×2×2"} <= set(drawn)


@pytest.mark.parametrize(
    ("command", "aids", "words"),
    [
        (Command((0, 0, 1, 0), speed=0.5), [], "That is your best time"),
        (Command((0, 0, 1, 0), speed=2), ["speed"], "With extra speed, it does not count"),
        (Command(one_shots=(OneShot.HINT,)), ["hints"], "With hints, it"),
        (Command(one_shots=(OneShot.NOCLIP,)), ["noclip"], "With flight through walls, it"),
        (Command(one_shots=(OneShot.HINT, OneShot.AUTOPILOT)), ["autopilot", "hints"], "autopilot and hints"),
    ],
)
def test_an_aid_outlasts_a_break_costs_the_best_time_and_shows_in_the_replay(player, command, aids, words):
    run = Run(make_maze(SMALL))
    run.step(command)
    player.shell.progress.put(key := runs.new_saved_run_key(), runs.SavedRun.of(SMALL, run))
    run = enter(player, MazeActivity(player.shell, SMALL, key)).run
    run.player.stand(run.pose._replace(eye=run.guide.goals[0]))
    player.until(lambda: "You found it" in player.words)
    assert words in player.words and bool(runs.best_time(player.shell.progress, SMALL)) == (not aids)
    player.click("Save the replay")
    path = saved_replays()[0][0]
    replay = read_replay(path)
    assert replay.aids == aids and (", with " in summary(path).detail) == bool(aids)
    player.go(Watch(player.shell, load_replay(replay, path), film=True))
    assert ("Played with" in player.words) == bool(aids)


@pytest.mark.parametrize(("turn", "words"), [("", "look up"), ("xw=180", "look down"), ("zw=90", "faces it")])
def test_a_turning_gate_says_which_way_to_look(turn, words):
    run = Run(make_maze(LADDER[0]))
    gates = of_type(Gate, run.entities)
    gate = next(each for each in gates if each.lock.key == TURN and each.lock.face.axis == Axis.W)
    run.player.stand(Pose(gate.at - (0, 0, 0, 1), parse_turns(turn)))
    assert words in announcer._text(run, Event(EventKind.BARRED, gate))
