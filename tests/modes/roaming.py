"""Ways into free roam for an offscreen player."""

from game.world.maze import MazeRecipe
from modes.roam.screen import Roam, load_activity

SMALL = MazeRecipe((2, 1, 2, 2), 1)


def arrive(player, kind=Roam):
    player.until(lambda: isinstance(player.screen, kind))
    player.tick()
    return player.screen


def enter(player, activity):
    player.go(load_activity(player.shell, activity))
    return arrive(player)
