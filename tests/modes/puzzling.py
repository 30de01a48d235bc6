"""Ways to play a puzzle for an offscreen player."""

from game.puzzle.moves import write_moves
from game.puzzle.solver import solve
from modes.puzzle.entry import LevelEntry
from modes.puzzle.keys import TURN_ACTIONS
from modes.puzzle.play import Playing

KEYS = {"x+": "arrow_right", "x-": "arrow_left", "z+": "arrow_up", "z-": "arrow_down"} | {
    str(turn): action.defaults[0] for turn, action in TURN_ACTIONS.items()
}


def start(player, level):
    player.go(Playing(player.shell, LevelEntry(level, "Test")))
    return player.screen.puzzle


def arrive(player):
    player.until(lambda: isinstance(player.screen, Playing))
    player.tick()
    return player.screen


def type_moves(player, line):
    """All in one frame, so that every move but the first arrives in mid-animation."""
    player.tick(presses=tuple(KEYS[word] for word in line.split()))


def win(player):
    type_moves(player, write_moves(solve(player.screen.puzzle.stage)))
    player.until(lambda: "Play again" in player.words)


def point_at(player, place, **raw):
    player.point(*(place * player.ui.canvas.scale), **raw)
