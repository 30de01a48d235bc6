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
SEEDS = (1, 40, 25, 62, 61, 16, 20, 8, 41, 10)  # chosen for the forks on the way to the goal
FIRST_SEEDS = tuple(range(1, len(SIZES) + 1))  # of releases 1.0 and 1.1, whose best times are still shown


def ladder(style: MazeStyle, seeds: tuple[int, ...] = SEEDS) -> tuple[MazeRecipe, ...]:
    return tuple(MazeRecipe(size, seed, style) for size, seed in zip(SIZES, seeds, strict=True))


LADDER = ladder(MazeStyle.HALLS)


def following(recipe: MazeRecipe) -> MazeRecipe:
    """The next rung; off the ladder, the same kind of maze from the next seed."""
    for rungs in (ladder(recipe.style), ladder(recipe.style, FIRST_SEEDS)):
        if recipe in rungs[:-1]:
            return rungs[rungs.index(recipe) + 1]
    return replace(recipe, seed=recipe.seed + 1)


def daily(day: date) -> MazeRecipe:
    """The same for everyone. It grows from Monday to Sunday."""
    return MazeRecipe(SIZES[day.weekday()], int(day.strftime("%Y%m%d")), MazeStyle.HALLS)
