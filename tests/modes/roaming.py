"""Ways into free roam for an offscreen player."""

from game.world.maze import Recipe
from modes.roam.screen import Roam, set_out

SMALL = Recipe((2, 1, 2, 2), 1)


def arrive(player, kind=Roam):
    player.until(lambda: isinstance(player.screen, kind))
    player.tick()
    return player.screen


def enter(player, outing):
    player.go(set_out(player.shell, outing))
    return arrive(player)
