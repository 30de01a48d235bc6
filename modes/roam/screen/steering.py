"""From the player's actions to one command for each tick of the rules."""

import math

from game.controls.actions import Action
from game.roam.command import QUARTER_TURNS, TICK, Command, OneShot
from game.space.axes import Plane
from game.ui.frame import Ui

KEY_RADIANS_PER_SECOND = math.radians(100)
RADIANS_PER_PIXEL = math.radians(0.14)
RADIANS_PER_NOTCH = math.radians(7.5)  # of the wheel: twelve to the quarter turn
NUDGE_FRACTION = 0.25  # of what is left of a nudge, in each tick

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
ONE_SHOTS = {Action[one_shot.name]: one_shot for one_shot in OneShot if one_shot.name in Action.__members__}
# While a body is being turned, the keys that would move the player turn it by quarters.
QUARTERS = {
    Plane.XZ: (Action.LEFT, Action.RIGHT),
    Plane.YZ: (Action.BACKWARD, Action.FORWARD),
    Plane.XY: (Action.ANA, Action.KATA),
    Plane.YW: (Action.DOWN, Action.UP),
    Plane.XW: (Action.SWAP_KATA, Action.SWAP_ANA),
    Plane.ZW: (Action.FACE_KATA, Action.FACE_ANA),
}
WHILE_TURNING = {
    **{action: shot for action, shot in ONE_SHOTS.items() if shot not in QUARTER_TURNS},
    Action.ALIGN: OneShot.SQUARE_UP,
}


class Steering:
    """Keeps the time, and the mouse motion and presses, that no tick has used yet."""

    def __init__(self) -> None:
        self._accumulated_seconds = 0.0
        self._look = [0.0, 0.0]  # rightward and upward
        self._nudge = 0.0
        self._one_shots: list[OneShot] = []
        self._into_w = False
        self._twist = dict.fromkeys(Plane, 0.0)
        self.turning_body = False

    @property
    def between_ticks(self) -> float:
        return self._accumulated_seconds / TICK

    def commands(self, ui: Ui, w_speed: float, carrying: bool = False) -> list[Command]:
        controls, settings = ui.controls, ui.settings
        self.turning_body = carrying and self.turning_body != ui.pressed(Action.TURN_BODY)
        if settings.toggle_instead_of_hold:
            self._into_w ^= ui.pressed(Action.LOOK_INTO_W)
        else:
            self._into_w = Action.LOOK_INTO_W in controls.held
        across, down = controls.raw.motion
        keys = KEY_RADIANS_PER_SECOND * ui.dt
        upward = controls.axis(Action.LOOK_DOWN, Action.LOOK_UP) * keys - down * RADIANS_PER_PIXEL
        rightward = controls.axis(Action.LOOK_LEFT, Action.LOOK_RIGHT) * keys + across * RADIANS_PER_PIXEL
        self._look[0] += rightward * settings.sensitivity
        self._look[1] += upward * settings.sensitivity * (-1 if settings.invert else 1)
        self._nudge += RADIANS_PER_NOTCH * (
            controls.pressed.count(Action.NUDGE_ANA) - controls.pressed.count(Action.NUDGE_KATA)
        )
        one_shots = WHILE_TURNING if self.turning_body else ONE_SHOTS
        self._one_shots += [one_shots[action] for action in controls.pressed if action in one_shots]
        if self.turning_body:
            self._note_quarters(ui)

        ticks = int((self._accumulated_seconds + ui.dt) / TICK + 1e-6)
        self._accumulated_seconds = max(0.0, self._accumulated_seconds + ui.dt - ticks * TICK)
        *seen, hidden = (controls.axis(*pair) for pair in MOVES)
        move = (*seen, hidden * w_speed)
        return [self._command(ui, move, left) for left in range(ticks, 0, -1)]

    def _note_quarters(self, ui: Ui) -> None:
        """While looking into w they turn it smoothly, so that a gamepad reaches all six planes."""
        controls = ui.controls
        for plane, (minus, plus) in QUARTERS.items():
            quarters = controls.pressed.count(plus) - controls.pressed.count(minus)
            smoothly = controls.axis(minus, plus) * KEY_RADIANS_PER_SECOND * ui.dt
            self._twist[plane] += smoothly if self._into_w else quarters * math.pi / 2

    def _command(self, ui: Ui, move: tuple[float, ...], ticks_left: int) -> Command:
        rightward, upward = (angle / ticks_left for angle in self._look)
        self._look = [self._look[0] - rightward, self._look[1] - upward]
        nudge = self._nudge * (NUDGE_FRACTION if abs(self._nudge) > 1e-3 else 1)
        self._nudge -= nudge
        turn = {
            plane: ui.controls.axis(*pair) * KEY_RADIANS_PER_SECOND * TICK for plane, pair in TURNS.items()
        }
        turn[Plane.ZW] += nudge
        if self._into_w:
            turn[Plane.XW] += rightward
            turn[Plane.ZW] += upward
        else:
            turn |= {Plane.XZ: -rightward, Plane.YZ: -upward}
        one_shots = tuple(self._one_shots)
        self._one_shots = []
        twist = self._twist
        self._twist = dict.fromkeys(Plane, 0.0)
        if self.turning_body:
            # The near side of the body follows the mouse, which is the other way round from the view.
            drag = {
                plane: -angle if plane in (Plane.XZ, Plane.YZ) else angle for plane, angle in turn.items()
            }
            twist = {plane: angle + drag.get(plane, 0.0) for plane, angle in twist.items()}
            move = (0, 0, 0, 0)
            turn = {}
        turn, twist = ({plane: angle for plane, angle in each.items() if angle} for each in (turn, twist))
        return Command(move, turn, one_shots, ui.settings.speed, ui.settings.reduced_motion, twist)
