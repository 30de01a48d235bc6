"""From the player's actions to one command for each tick of the rules."""

import math

from game.controls.actions import Action
from game.roam.command import TICK, Command, OneShot
from game.space.axes import Plane
from game.ui.frame import Ui

KEY_TURN = math.radians(100)  # a second
MOUSE_TURN = math.radians(0.14)  # a pixel
NUDGE = math.radians(7.5)  # a notch of the wheel, twelve to the quarter turn
NUDGE_SHARE = 0.25  # of what is left of a nudge, in each tick

MOVES = (
    (Action.LEFT, Action.RIGHT),
    (Action.DOWN, Action.UP),
    (Action.BACKWARD, Action.FORWARD),
    (Action.KATA, Action.ANA),
)
TURNS = {
    Plane.XW: (Action.XW_MINUS, Action.XW_PLUS),
    Plane.ZW: (Action.ZW_MINUS, Action.ZW_PLUS),
    Plane.XY: (Action.XY_MINUS, Action.XY_PLUS),
    Plane.YW: (Action.YW_MINUS, Action.YW_PLUS),
}
ONE_SHOTS = {Action[one_shot.name]: one_shot for one_shot in OneShot}


class Steering:
    """Keeps the time, and the mouse motion and presses, that no tick has used yet."""

    def __init__(self) -> None:
        self._spare = 0.0
        self._look = [0.0, 0.0]  # rightward and upward
        self._nudge = 0.0
        self._one_shots: list[OneShot] = []
        self._into_w = False

    @property
    def between_ticks(self) -> float:
        return self._spare / TICK

    def commands(self, ui: Ui, w_speed: float) -> list[Command]:
        controls, settings = ui.controls, ui.settings
        if settings.toggle_instead_of_hold:
            self._into_w ^= ui.pressed(Action.LOOK_INTO_W)
        else:
            self._into_w = Action.LOOK_INTO_W in controls.held
        (across, down), keys = controls.raw.motion, KEY_TURN * ui.dt
        upward = controls.axis(Action.LOOK_DOWN, Action.LOOK_UP) * keys - down * MOUSE_TURN
        rightward = controls.axis(Action.LOOK_LEFT, Action.LOOK_RIGHT) * keys + across * MOUSE_TURN
        self._look[0] += rightward * settings.sensitivity
        self._look[1] += upward * settings.sensitivity * (-1 if settings.invert else 1)
        self._nudge += NUDGE * (
            controls.pressed.count(Action.NUDGE_ANA) - controls.pressed.count(Action.NUDGE_KATA)
        )
        self._one_shots += [ONE_SHOTS[action] for action in controls.pressed if action in ONE_SHOTS]

        ticks = int((self._spare + ui.dt) / TICK + 1e-6)
        self._spare = max(0.0, self._spare + ui.dt - ticks * TICK)
        *seen, hidden = (controls.axis(*pair) for pair in MOVES)
        move = (*seen, hidden * w_speed)
        return [self._command(ui, move, left) for left in range(ticks, 0, -1)]

    def _command(self, ui: Ui, move: tuple[float, ...], ticks_left: int) -> Command:
        rightward, upward = (angle / ticks_left for angle in self._look)
        self._look = [self._look[0] - rightward, self._look[1] - upward]
        nudge = self._nudge * (NUDGE_SHARE if abs(self._nudge) > 1e-3 else 1)
        self._nudge -= nudge
        turn = {plane: ui.controls.axis(*pair) * KEY_TURN * TICK for plane, pair in TURNS.items()}
        turn[Plane.ZW] += nudge
        if self._into_w:
            turn[Plane.XW] += rightward
            turn[Plane.ZW] += upward
        else:
            turn |= {Plane.XZ: -rightward, Plane.YZ: -upward}
        one_shots, self._one_shots = tuple(self._one_shots), []
        turn = {plane: angle for plane, angle in turn.items() if angle}
        return Command(move, turn, one_shots, ui.settings.speed, ui.settings.reduced_motion)
