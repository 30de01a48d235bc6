"""Saving and watching a chamber's replay, what a replay says of itself, and racing a ghost."""

from dataclasses import replace
from pathlib import Path

import msgspec
import numpy as np
import pytest

from game.errors import BadInputError
from game.roam.checking import Checked, Outcome, check_moves
from game.roam.command import Command
from game.roam.entities.rival import Rival
from game.roam.mazes.race import Race
from game.roam.run import Run
from game.storage import runs
from game.storage.chambers import game_chambers
from game.storage.replay_mazes import recipe_of
from game.storage.replays import read_replay, replay_of, replays_folder, saved_replays, write_replay
from game.ui.replay_captions import caption_of
from game.world.entity import of_type
from game.world.maze import MazeRecipe, MazeStyle, make_maze
from modes.roam.mazes.activity import MazeActivity, race_against
from modes.roam.pages.chambers import chamber_activity
from modes.roam.replays.watch import Watch, watch_file
from modes.screen import Go
from tests.modes.roaming import arrive, enter
from tests.winning import fly_to_the_goal, maze_run

pytestmark = pytest.mark.usefixtures("small")
TESTS = Path(__file__).parents[1]
MAZE = MazeRecipe((2, 1, 1, 2), 1)


def friends_replay(name="friend.json", rate=15, **fields):
    replay = msgspec.structs.replace(replay_of(maze_run(MAZE), "Ada", recipe=MAZE), rate=rate, seconds=None)
    write_replay(path := replays_folder() / name, msgspec.structs.replace(replay, **fields))
    return path


def test_a_chamber_is_saved_from_the_pause_menu_listed_and_watched(player):
    player.shell.settings.change("player", " Ada\n{HINT} ")
    enter(player, chamber_activity(player.shell, game_chambers().files[0]))
    player.press("h")
    player.hold("w", 1.1)
    player.press("escape")
    player.click("Save as a replay")
    player.go(Go.REPLAYS)
    player.until(lambda: "Chamber: The wall Ada {HINT}  ·  0:01, 1 hint" in player.words)
    assert "Race" not in player.words
    player.click(saved_replays()[0][0].name)
    watch = arrive(player, Watch)
    assert "Chamber: The wall Ada {HINT}" in player.words
    player.press("arrow_right")
    assert watch.finished
    player.click("Hold")
    assert not watch.finished
    player.click("Hide")
    assert player.ui.panels_hidden


def test_a_gyros_turn_is_watched_forward_and_back(player):
    player.go(watch_file(player.shell, TESTS / "storage/formats/chamber-replay-2.json"))
    watch = arrive(player, Watch)
    player.click("Hold")
    player.point(0, 0)
    player.ui.focus_on("Time")
    pictures = []
    for key, turned in (("arrow_left", 0), ("arrow_right", 1), ("arrow_left", 0)):
        player.press(*[key] * 4)
        assert watch._view._turned == turned
        pictures.append(player.screenshot())
    assert pictures[0] == pictures[2] != pictures[1]


@pytest.mark.parametrize(
    ("name", "place"),
    [
        ("released/home/replays/best-maze-2x1x2x2-1-plain-7.json", "Maze 2×1×2×2, seed 1"),
        ("released/1.1/home/replays/maze-20261231-220023.json", "Maze 2×1×2×2, seed 1, halls"),
    ],
)
def test_an_old_replay_says_which_maze_it_was_and_can_be_raced(player, name, place):
    assert caption_of(read_replay(TESTS / name), TESTS / name)[:2] == (place, "")
    assert of_type(Rival, enter(player, race_against(player.shell, TESTS / name)).run.entities)
    assert "The ghost" in player.words and place in player.words


def test_a_recipe_is_believed_only_if_it_gives_the_replays_maze():
    recipe = MazeRecipe((2, 1, 2, 2), 5, MazeStyle.MIRRORS)
    scene = make_maze(recipe)
    old = replay_of(Run(scene))
    assert recipe_of(old, Path("best-maze-2x1x2x2-5-mirrors-7-2.json"), scene) == recipe
    for name in ("best-maze-2x1x2x2-5-plain-7", "best-maze-2x1x2x2-6-mirrors-7", "maze-99999999-0", "a"):
        assert recipe_of(old, Path(f"{name}.json"), scene) is None
    assert recipe_of(replay_of(Run(scene), recipe=replace(recipe, seed=6)), Path("a.json"), scene) is None


def test_a_race_waits_for_its_countdown_names_the_winner_and_counts_as_a_run(player):
    path = friends_replay(rate=5)
    player.go(Go.REPLAYS)
    player.until(lambda: "Race friend.json" in player.ui.widgets)
    player.click("Race friend.json")
    run = arrive(player).run
    player.dt = 0.25
    player.hold("w", 2.5)
    assert run.seconds == 0 and "Get ready" in player.words
    player.until(lambda: run.seconds)
    fly_to_the_goal(player, run, "You beat Ada")
    assert f"You beat Ada by {read_replay(path).length - run.seconds:.1f} s" in player.words
    win = runs.best_win(player.shell.progress, MAZE)
    assert runs.best_time(player.shell.progress, MAZE).seconds == win.seconds == run.seconds
    assert check_moves(make_maze(MAZE), win.moves) == Checked(Outcome.WON, win.seconds)

    enter(player, MazeActivity(player.shell, MAZE))
    player.press("escape")
    player.click("Race your best")
    player.until(lambda: "Your best" in player.words)
    run = player.screen.run
    player.dt = 0.25
    player.until(lambda: run.seconds > 2)
    fly_to_the_goal(player, run, "Your best won by")
    assert "Race again" in player.ui.widgets and "Race your best" not in player.ui.widgets


def test_a_race_in_an_unknown_maze_stores_nothing(player):
    run = enter(player, race_against(player.shell, friends_replay(recipe=None, player=""))).run
    player.dt = 0.25
    player.until(lambda: run.seconds > 1)
    fly_to_the_goal(player, run, "The ghost won by")
    assert not runs.won_mazes(player.shell.progress)


def test_the_ghost_keeps_to_its_path_and_one_that_stopped_short_cannot_win():
    replay = replay_of(maze_run(MAZE))
    run = Run(make_maze(MAZE))
    race = Race(run, "Ada", replay.path, replay.rate, replay.length)
    race.advance(3)
    run.play_back([Command()] * 120)
    assert race.rival.at == pytest.approx(replay.path[30][:4])
    assert race.margin == pytest.approx(replay.length - 2)
    assert Race(run, "Ada", replay.path[:5], replay.rate, 1).margin == np.inf


@pytest.mark.parametrize("size", ["[]", "[0,1,1,1]", "[1,1,1,1,1]"])
def test_a_replay_with_an_impossible_recipe_is_refused(tmp_path, size):
    (path := tmp_path / "a.json").write_text(
        f'{{"format":1,"kind":"maze","world":"","rate":15,"path":[{[0] * 20}],"recipe":{{"size":{size}}}}}'
    )
    with pytest.raises(BadInputError, match="four room counts"):
        read_replay(path)
