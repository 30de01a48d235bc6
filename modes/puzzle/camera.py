"""The camera on the slice: the player orbits it, and it keeps the stage framed by itself."""

import math
from dataclasses import replace

import numpy as np

from game.controls.actions import Action
from game.puzzle.moves import STEPS, Step
from game.render.stage.drawing import Y
from game.render.stage.framing import YAW, Framing
from game.render.stage.rings import QUARTER
from game.render.stage.row import MapSpace
from game.space.axes import Matrix, Vector
from game.ui.frame import Ui
from game.ui.rect import Rect

MAX_CELL_SIZE = 112
PITCH_RANGE = (math.radians(12), math.radians(70))
FLAT_YAW = math.radians(28)
FLAT_YAW_RANGE = (-1.0, 1.0)  # radians; any further, and the sheet would be seen edge-on
FOLLOW_RATE = 6.0  # how quickly it closes on where it should be, per second
SWING_RATE = 2.5  # the same, for the swing after a win
ORBIT_SPEED = 1.8  # radians a second
ORBIT_PER_UNIT = 0.007  # radians for each layout unit dragged
GLOBE_YAW = math.radians(38)
MAP_TILT = math.radians(10)  # the map is seen from higher than the slice, so that blocks hide fewer paths


class StageCamera:
    """A flat creature's own picture never moves, so there the orbit turns the whole stage beside it."""

    def __init__(self, flat: bool) -> None:
        self.framing = Framing(0, 0) if flat else Framing()
        self.globe_yaw = FLAT_YAW if flat else GLOBE_YAW
        self._flat = flat

    def orbit(self, ui: Ui) -> None:
        controls = ui.controls
        key_step = ORBIT_SPEED * ui.dt
        across, down = ui.motion if Action.ORBIT_DRAG in controls.held else (0, 0)
        drag_step = ORBIT_PER_UNIT * ui.settings.sensitivity
        yaw_change = key_step * controls.axis(Action.ORBIT_LEFT, Action.ORBIT_RIGHT) - drag_step * across
        pitch_change = key_step * controls.axis(Action.ORBIT_DOWN, Action.ORBIT_UP) + drag_step * down
        if self._flat:
            self.globe_yaw = _clamp(self.globe_yaw + yaw_change, FLAT_YAW_RANGE)
            return
        pitch = _clamp(self.framing.pitch + pitch_change, PITCH_RANGE)
        self.framing = replace(self.framing, yaw=self.framing.yaw + yaw_change, pitch=pitch)
        # The globe turns with the slice, but only to the four angles from which both rings are open.
        wanted = GLOBE_YAW + QUARTER * round(self.framing.yaw / QUARTER)
        self.globe_yaw = wanted + (self.globe_yaw - wanted) * math.exp(-FOLLOW_RATE * ui.dt)

    def follow(self, cells: Matrix, room: Rect, seconds: float) -> None:
        """Ease toward a view of `cells` for this long; for ever means at once."""
        amount = 1 - math.exp(-FOLLOW_RATE * seconds)
        self.framing = self.framing.toward(self.framing.fitting(cells, room, MAX_CELL_SIZE), amount)

    def swing_to_see(self, point: Vector, blocks: Matrix, seconds: float) -> None:
        """Ease round toward the nearest of the four usual corners from which no block hides `point`."""
        yaw = self.framing.yaw
        nearest = YAW + QUARTER * round((yaw - YAW) / QUARTER)
        corners = sorted((nearest + QUARTER * n for n in (0, -1, 1, 2)), key=lambda corner: abs(corner - yaw))
        body = point + np.outer([-0.3, 0, 0.3], Y)
        clear = (
            corner for corner in corners if not replace(self.framing, yaw=corner).hidden(body, blocks).any()
        )
        wanted = next(clear, yaw)
        self.framing = replace(self.framing, yaw=wanted + (yaw - wanted) * math.exp(-SWING_RATE * seconds))

    def map_space(self, room: Rect, all_slices_shown: bool = False, whole: bool = False) -> MapSpace:
        """The map faces the same way as the slice, so that a key means the same on both."""
        return MapSpace(self.framing.yaw, self.framing.pitch + MAP_TILT, room, all_slices_shown, whole)

    def step_toward(self, right: int, away: int) -> Step:
        """The step that goes most nearly this way on the screen."""
        direction = right * self.framing.axes[0] + away * self.framing.axes[2]
        return max(STEPS, key=lambda step: step.sign * direction[step.axis])


def _clamp(value: float, bounds: tuple[float, float]) -> float:
    return min(max(value, bounds[0]), bounds[1])
