"""From the player's actions to one command for each tick of the rules."""

import math

import numpy as np

from game.controls.actions import Action
from game.roam.command import QUARTER_TURNS, TICK, Command, Drag, OneShot
from game.space.axes import Plane
from game.ui.frame import Ui

KEY_RADIANS_PER_SECOND = math.radians(100)
RADIANS_PER_PIXEL = math.radians(0.14)
RADIANS_PER_NOTCH = math.radians(7.5)  # of the wheel: twelve to the quarter turn
NUDGE_FRACTION = 0.25  # of what is left of a nudge, in each tick
DRAG_RADIANS_PER_PIXEL = math.radians(0.3)  # a quarter turn fits one stroke of a trackpad
DRAG_RADIANS_PER_NOTCH = math.radians(30)
DOUBLE_PRESS_SECONDS = 0.45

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
# While a body is being turned in the slice, the keys that would move the player turn it by quarters.
QUARTERS = {
    Plane.XZ: (Action.LEFT, Action.RIGHT),
    Plane.YZ: (Action.BACKWARD, Action.FORWARD),
    Plane.XY: (Action.ANA, Action.KATA),
    Plane.YW: (Action.DOWN, Action.UP),
    Plane.XW: (Action.SWAP_KATA, Action.SWAP_ANA),
    Plane.ZW: (Action.FACE_KATA, Action.FACE_ANA),
}
WHEEL = (Action.HOLD_NEARER, Action.HOLD_FARTHER)
WHILE_TURNING = {
    **{action: shot for action, shot in ONE_SHOTS.items() if shot not in QUARTER_TURNS},
    Action.ALIGN: OneShot.SQUARE_UP,
}


def _net_presses(ui: Ui, minus: Action, plus: Action) -> int:
    return ui.controls.pressed.count(plus) - ui.controls.pressed.count(minus)


class DoublePress:
    def __init__(self, action: Action) -> None:
        self._action = action
        self._seconds_since_press = math.inf

    def happened(self, ui: Ui) -> bool:
        """Call it once a frame. A third press is the first of another pair."""
        self._seconds_since_press += ui.dt
        happened = False
        for _ in range(ui.controls.pressed.count(self._action)):
            happened = self._seconds_since_press <= DOUBLE_PRESS_SECONDS
            self._seconds_since_press = math.inf if happened else 0.0
        return happened


class Steering:
    """Keeps the time, and the mouse motion and presses, that no tick has used yet."""

    def __init__(self) -> None:
        self._accumulated_seconds = 0.0
        self._look = [0.0, 0.0]  # rightward and upward
        self._drag = np.zeros(len(Drag._fields))
        self._nudge = 0.0
        self._one_shots: list[OneShot] = []
        self._into_w = False
        self._sprinting = False
        self._double_jump = DoublePress(Action.UP)
        self._double_forward = DoublePress(Action.FORWARD)
        self._twist = dict.fromkeys(Plane, 0.0)
        self.turning_body = False

    @property
    def between_ticks(self) -> float:
        return self._accumulated_seconds / TICK

    def commands(
        self, ui: Ui, w_speed: float, carrying: bool = False, double_jump_flies: bool = False
    ) -> list[Command]:
        controls = ui.controls
        self.turning_body = carrying and self.turning_body != ui.pressed(Action.TURN_BODY)
        if ui.settings.toggle_instead_of_hold:
            self._into_w ^= ui.pressed(Action.LOOK_INTO_W)
        else:
            self._into_w = Action.LOOK_INTO_W in controls.held
        self._note_looking(ui)
        self._nudge += RADIANS_PER_NOTCH * _net_presses(ui, Action.NUDGE_KATA, Action.NUDGE_ANA)
        one_shots = WHILE_TURNING if self.turning_body else ONE_SHOTS
        pressed = [action for action in controls.pressed if not (self._into_w and action in WHEEL)]
        self._one_shots += [one_shots[action] for action in pressed if action in one_shots]
        if self._double_jump.happened(ui) and double_jump_flies and not self.turning_body:
            self._one_shots.append(OneShot.WALK)
        if self.turning_body:
            for plane, pair in QUARTERS.items():
                self._twist[plane] += _net_presses(ui, *pair) * math.pi / 2
        # A sprint lasts for as long as the player goes on forward.
        going_on = self._sprinting and Action.FORWARD in controls.held
        self._sprinting = self._double_forward.happened(ui) or Action.SPRINT in controls.held or going_on

        ticks = int((self._accumulated_seconds + ui.dt) / TICK + 1e-6)
        self._accumulated_seconds = max(0.0, self._accumulated_seconds + ui.dt - ticks * TICK)
        *seen, hidden = (controls.axis(*pair) for pair in MOVES)
        move = (*seen, hidden * w_speed)
        return [self._command(ui, move, left) for left in range(ticks, 0, -1)]

    def _note_looking(self, ui: Ui) -> None:
        controls, settings = ui.controls, ui.settings
        across, down = controls.raw.motion
        keys = KEY_RADIANS_PER_SECOND * ui.dt
        pixels = DRAG_RADIANS_PER_PIXEL if self._into_w else RADIANS_PER_PIXEL
        upward = controls.axis(Action.LOOK_DOWN, Action.LOOK_UP) * keys - down * pixels
        rightward = controls.axis(Action.LOOK_LEFT, Action.LOOK_RIGHT) * keys + across * pixels
        rightward *= settings.sensitivity
        upward *= settings.sensitivity * (-1 if settings.invert else 1)
        if self._into_w:
            self._drag += (rightward, upward, DRAG_RADIANS_PER_NOTCH * _net_presses(ui, *WHEEL))
        else:
            self._look[0] += rightward
            self._look[1] += upward

    def _command(self, ui: Ui, move: tuple[float, ...], ticks_left: int) -> Command:
        rightward, upward = (angle / ticks_left for angle in self._look)
        self._look = [self._look[0] - rightward, self._look[1] - upward]
        nudge = self._nudge * (NUDGE_FRACTION if abs(self._nudge) > 1e-3 else 1)
        self._nudge -= nudge
        turn = {
            plane: ui.controls.axis(*pair) * KEY_RADIANS_PER_SECOND * TICK for plane, pair in TURNS.items()
        }
        turn[Plane.ZW] += nudge
        turn |= {Plane.XZ: -rightward, Plane.YZ: -upward}
        dragged = self._drag / ticks_left
        self._drag -= dragged
        drag = Drag(*dragged.tolist()) if self._into_w or dragged.any() else None
        one_shots = tuple(self._one_shots)
        self._one_shots = []
        twist = self._twist
        self._twist = dict.fromkeys(Plane, 0.0)
        if self.turning_body:
            # The near side of the body follows the mouse, which is the other way round from the view.
            looked = {
                plane: -angle if plane in (Plane.XZ, Plane.YZ) else angle for plane, angle in turn.items()
            }
            twist = {plane: angle + looked.get(plane, 0.0) for plane, angle in twist.items()}
            move = (0, 0, 0, 0)
            turn = {}
        turn, twist = ({plane: angle for plane, angle in each.items() if angle} for each in (turn, twist))
        return Command(
            move,
            turn,
            one_shots,
            ui.settings.speed,
            ui.settings.reduced_motion,
            twist,
            drag=drag,
            sprint=self._sprinting,
        )
