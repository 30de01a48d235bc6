"""One file of each format version. They are never rewritten: every later release must open them whole."""

import shutil
from pathlib import Path

import pytest

from game.controls.actions import Action
from game.formats.world_file import read_world
from game.puzzle.solver import solve
from game.roam.bodies import LiveBody
from game.roam.entities.plate import Plate
from game.roam.timeline_player import TimelinePlayer
from game.storage import runs
from game.storage.bookmarks import Bookmark
from game.storage.progress import Progress
from game.storage.puzzles import Results, read_level
from game.storage.replays import read_replay, replay_scene
from game.storage.settings import Settings, SettingsFile
from game.world.entity import of_type
from game.world.maze import MazeRecipe

FORMATS = Path(__file__).parent / "formats"


def test_world_1():
    world = read_world(FORMATS / "world-1.npz")
    assert (world.name, world.room, world.walk, world.dark) == ("Sample", 3, True, True)
    assert (world.blocks.array.shape, world.start.tolist(), world.facing[3, 0]) == (
        (5, 5, 5, 5),
        [2.5] * 4,
        1,
    )
    assert [shape.material for shape in world.shapes] == [4, 5] and len(world.spotlights) == 1


def test_level_1():
    assert len(solve(read_level(FORMATS / "level-1.toml").stage)) == 6


def test_settings_1():
    loaded = SettingsFile(FORMATS / "settings-1.toml", pytest.fail)
    stored = Settings(fov=100, compass=True, side_views=True)
    assert (loaded.values, loaded.bindings.buttons[Action.MAP]) == (stored, ("control+m",))


def test_progress_1(tmp_path):
    progress = Progress(Path(shutil.copy(FORMATS / "progress-1.sqlite", tmp_path)), pytest.fail)
    in_hand = progress.get(runs.SAVED_RUN_PREFIX, runs.SavedRun)
    assert (in_hand.recipe, in_hand.log().ticks, len(in_hand.log().samples())) == (
        MazeRecipe((2, 1, 1, 1), 3),
        12,
        3,
    )
    assert runs.best_time(progress, MazeRecipe()) == runs.BestTime(61.5, 20)


def test_puzzle_progress_1(tmp_path):
    results = Results(Progress(Path(shutil.copy(FORMATS / "progress-1.sqlite", tmp_path)), pytest.fail))
    level = read_level(FORMATS / "level-1.toml")
    history, helped = results.attempt(level)
    assert (results.record(level).stars, results.record(level).score) == (2, (1, 5))
    assert (len(history.moves), len(history.future), helped) == (1, 1, True)
    assert results.bookmark() == Bookmark(2, 1)


def test_replay_1():
    assert len(read_replay(FORMATS / "maze-replay-1.json").path) == 3
    assert read_replay(FORMATS / "puzzle-replay-1.json").moves == "x+ xw+ x- z+ z+ x+"


def test_replay_1_with_its_player_and_recipe():
    replay = read_replay(FORMATS / "maze-replay-1-named.json")
    assert (replay.player, replay.recipe, replay.length) == ("Sample", MazeRecipe((2, 1, 1, 1), 3), 0.15)


def test_replay_2():
    replay = read_replay(FORMATS / "chamber-replay-2.json")
    assert (replay.player, replay.place, replay.hints, len(replay.path)) == ("Sample", "The orchard", 1, 169)
    player = TimelinePlayer(replay_scene(replay, "sample"), replay.path, replay.timeline)
    for sample, turned, at in ((0, 0, [10.6, 1.5, 7.3, 5.45]), (168, 1, [3.99, 3.55, 10.51, 1.5])):
        entities = player.moment(sample).entities
        assert of_type(LiveBody, entities)[0].at == pytest.approx(at, abs=0.01)
        assert player.turned_at(sample) == turned == of_type(Plate, entities)[0].on
