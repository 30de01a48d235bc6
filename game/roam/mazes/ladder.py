"""The ladder of mazes that follows the chambers."""

from dataclasses import replace
from datetime import date

from game.world.maze import MazeRecipe, MazeStyle

SIZES = (
    (2, 1, 2, 2),
    (3, 1, 2, 2),
    (2, 2, 2, 2),
    (3, 1, 3, 3),
    (3, 2, 3, 2),
    (3, 2, 3, 3),
    (3, 3, 3, 3),
    (4, 2, 4, 4),
    (4, 4, 4, 4),
    (5, 5, 5, 5),
)


def ladder(style: MazeStyle) -> tuple[MazeRecipe, ...]:
    return tuple(MazeRecipe(size, rung, style) for rung, size in enumerate(SIZES, 1))


LADDER = ladder(MazeStyle.HALLS)


def following(recipe: MazeRecipe) -> MazeRecipe:
    """The next rung; off the ladder, the same kind of maze from the next seed."""
    rungs = ladder(recipe.style)
    if recipe in rungs[:-1]:
        return rungs[rungs.index(recipe) + 1]
    return replace(recipe, seed=recipe.seed + 1)


def daily(day: date) -> MazeRecipe:
    """The same for everyone. It grows from Monday to Sunday."""
    return MazeRecipe(SIZES[day.weekday()], int(day.strftime("%Y%m%d")), MazeStyle.HALLS)
