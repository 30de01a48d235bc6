"""The ladder of mazes that follows the chambers."""

from dataclasses import replace

from game.world.maze import MazeRecipe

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
LADDER = tuple(MazeRecipe(size, seed=rung) for rung, size in enumerate(SIZES, 1))


def following(recipe: MazeRecipe) -> MazeRecipe:
    """The next rung; off the ladder, the same kind of maze from the next seed."""
    if recipe in LADDER[:-1]:
        return LADDER[LADDER.index(recipe) + 1]
    return replace(recipe, seed=recipe.seed + 1)
