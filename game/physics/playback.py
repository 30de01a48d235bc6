"""Running a scene with no player, as `anakata simulate` does. numba is imported once the input is checked."""

import math
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from game.errors import BadInputError
from game.space.axes import Plane
from game.world.scene import Scene

if TYPE_CHECKING:
    from game.physics.simulation import Poses

MAX_SECONDS = 3600.0
ROUNDING_TICKS = 1e-6  # a time that is this near to a whole tick counts as that tick


def check_seconds(seconds: float) -> None:
    if not 0 <= seconds <= MAX_SECONDS:
        raise BadInputError(
            f"--seconds {seconds:g} cannot be simulated. The limits are 0 and {MAX_SECONDS:,g}."
        )


def sample_times(seconds: float, every: float) -> list[float]:
    """0, `every`, twice that and so on up to `seconds`, free of the rounding in 3 * 0.1 and 0.3 / 0.1."""
    return [min(float(f"{number * every:.15g}"), seconds) for number in range(sample_count(seconds, every))]


def sample_count(seconds: float, every: float) -> int:
    return math.floor(seconds / every + 1e-9) + 1


class Playback:
    """A scene's bodies at any time, asked for in order. Looking at one time never changes a later one."""

    def __init__(self, scene: Scene, on_tick: Callable[[float], None] = lambda _: None) -> None:
        """`on_tick` is told how many seconds have passed."""
        from game.physics.simulation import Simulation, load_kernels

        load_kernels()
        self._simulation = Simulation(scene, scene.all_bodies, scene.gravity, scene.drag)
        self._on_tick = on_tick
        self._ticks = 0
        self._seconds_spent = 0.0  # on those ticks

    def poses_at(self, seconds: float) -> "Poses":
        from game.physics.simulation import TICK

        while self._ticks + 1 <= seconds / TICK + ROUNDING_TICKS:
            began = time.perf_counter()
            self._simulation.tick()
            self._seconds_spent += time.perf_counter() - began
            self._ticks += 1
            self._on_tick(self._ticks * TICK)
        rest = seconds - self._ticks * TICK
        if rest > ROUNDING_TICKS * TICK:
            return self._simulation.poses_after(rest)
        return self._simulation.poses()

    def result_at(self, seconds: float) -> dict[str, Any]:
        """The object that `--json` prints."""
        check_seconds(seconds)
        poses = self.poses_at(seconds)
        bodies = [
            {
                "at": poses.at[row].tolist(),
                "frame": poses.frames[row].tolist(),
                "velocity": poses.velocities[row].tolist(),
                "spin": dict(zip(map(str, Plane), np.degrees(poses.spins[row]).tolist(), strict=True)),
                "asleep": bool(poses.asleep[row]),
                "lost": bool(poses.lost[row]),
            }
            for row in range(len(poses.bodies))
        ]
        return {"tick_ms": 1000 * self._seconds_spent / max(self._ticks, 1), "bodies": bodies}
