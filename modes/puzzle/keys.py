"""Which action makes which move."""

from game.controls.actions import Action
from game.puzzle.moves import TURNS, Turn

# As rightward and away on the screen.
DIRECTIONS = {
    Action.STEP_LEFT: (-1, 0),
    Action.STEP_RIGHT: (1, 0),
    Action.STEP_UP: (0, 1),
    Action.STEP_DOWN: (0, -1),
}
TURN_ACTIONS = {
    turn: Action[f"TURN_{turn.plane.name}_{'PLUS' if turn.sign > 0 else 'MINUS'}"] for turn in TURNS
}
ACTION_TURNS: dict[Action, Turn] = {action: turn for turn, action in TURN_ACTIONS.items()}


def turn_label(turn: Turn) -> str:
    return str(turn).replace("-", "−")
