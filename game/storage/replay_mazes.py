"""Which maze a replay was played in. Releases up to 1.1 stored only its world."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from pathlib import Path

import numpy as np

from game.errors import BadInputError
from game.roam.mazes.ladder import FIRST_SEEDS, daily, ladder
from game.storage.replays import MazeReplay
from game.storage.runs import named_recipe
from game.world.blocks import Block
from game.world.maze import MazeRecipe, MazeStyle, make_maze
from game.world.rooms import Rooms
from game.world.scene import Scene


def recipe_of(replay: MazeReplay, path: Path, scene: Scene) -> MazeRecipe | None:
    """A recipe that gives the rooms and doors of `scene`, which is the replay's world."""
    for recipe in [replay.recipe] if replay.recipe else _guesses(path, scene):
        if recipe.room == scene.room and recipe.cells == scene.blocks.bounds.size:
            with suppress(BadInputError):
                if _is_alike(make_maze(recipe), scene):
                    return recipe
    return None


def _guesses(path: Path, scene: Scene) -> Iterator[MazeRecipe]:
    """A best run's file is named for its maze. Any other may be of a rung, or of its date's daily maze."""
    with suppress(ValueError, BadInputError):
        if named := re.search(r"best-maze-([\dx]+-\d+-[a-z]+-\d+)", path.stem):
            yield named_recipe(named[1])
    style = MazeStyle.HALLS if scene.halls else MazeStyle.PLAIN
    yield from dict.fromkeys((*ladder(style), *ladder(style, FIRST_SEEDS)))
    with suppress(ValueError, OverflowError):
        if dated := re.search(r"maze-(\d{8})-", path.stem):
            # The name has the local date, and the daily maze goes by UTC.
            yield from [daily(date.fromisoformat(dated[1]) + timedelta(days)) for days in (0, -1, 1)]


def _is_alike(made: Scene, stored: Scene) -> bool:
    """Furniture may have changed since the replay was saved, but the way through has not."""

    def style(scene: Scene) -> tuple[bool, ...]:
        walls = [len(scene.blocks.find(block)) > 0 for block in (Block.MIRROR, Block.GLASS)]
        return (True,) if scene.halls else (scene.walk, scene.dark, *walls)

    return style(made) == style(stored) and np.array_equal(Rooms.of(made).doors, Rooms.of(stored).doors)
