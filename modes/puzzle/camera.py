"""The camera on the slice: the player orbits it, and it keeps the stage framed by itself."""

import math
from dataclasses import replace

from game.controls.actions import Action
from game.puzzle.moves import STEPS, Step
from game.render.stage.lens import YAW, Lens
from game.render.stage.rings import QUARTER
from game.space.axes import Matrix
from game.ui.frame import Ui
from game.ui.rect import Rect

LARGEST_CELL = 92
PITCHES = (math.radians(12), math.radians(70))
FLAT_YAWS = (-1.0, 1.0)  # any further, and the sheet would be seen edge-on or from behind
FOLLOWING = 6.0  # how quickly it closes on where it should be, per second
ORBIT_SPEED, ORBIT_PER_UNIT = 1.8, 0.007  # radians a second, and for each layout unit dragged
MAP_YAW = math.radians(38)


class StageCamera:
    """A flat creature's own picture never moves, so there the orbit turns the whole stage beside it."""

    def __init__(self, flat: bool) -> None:
        self.lens = Lens(0, 0) if flat else Lens()
        self.map_yaw = YAW if flat else MAP_YAW
        self._flat = flat

    def orbit(self, ui: Ui) -> None:
        controls, keyed = ui.controls, ORBIT_SPEED * ui.dt
        across, down = ui.motion if Action.ORBIT_DRAG in controls.held else (0, 0)
        dragged = ORBIT_PER_UNIT * ui.settings.sensitivity
        round_by = keyed * controls.axis(Action.ORBIT_LEFT, Action.ORBIT_RIGHT) - dragged * across
        up_by = keyed * controls.axis(Action.ORBIT_DOWN, Action.ORBIT_UP) + dragged * down
        if self._flat:
            self.map_yaw = _within(self.map_yaw + round_by, FLAT_YAWS)
        else:
            pitch = _within(self.lens.pitch + up_by, PITCHES)
            self.lens = replace(self.lens, yaw=self.lens.yaw + round_by, pitch=pitch)

    def follow(self, cells: Matrix, room: Rect, seconds: float) -> None:
        """Ease toward a view of `cells` for this long; for ever means at once."""
        amount = 1 - math.exp(-FOLLOWING * seconds)
        self.lens = self.lens.toward(self.lens.framing(cells, room, LARGEST_CELL), amount)
        if not self._flat:
            # The map turns with the slice, but only to the four angles from which both rings are open.
            self.map_yaw += amount * (MAP_YAW + QUARTER * round(self.lens.yaw / QUARTER) - self.map_yaw)

    def step_toward(self, right: int, away: int) -> Step:
        """The step that goes most nearly this way on the screen."""
        direction = right * self.lens.axes[0] + away * self.lens.axes[2]
        return max(STEPS, key=lambda step: step.sign * direction[step.axis])


def _within(value: float, bounds: tuple[float, float]) -> float:
    return min(max(value, bounds[0]), bounds[1])
