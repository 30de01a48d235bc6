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
    from game.physics.simulation import Simulation

MAX_SECONDS = 3600.0


def check_seconds(seconds: float) -> None:
    if not 0 <= seconds <= MAX_SECONDS:
        raise BadInputError(
            f"--seconds {seconds:g} cannot be simulated. The limits are 0 and {MAX_SECONDS:,g}."
        )


def simulate(
    scene: Scene, seconds: float, after_tick: Callable[["Simulation", float], None] | None = None
) -> dict[str, Any]:
    """The object that `--json` prints. `after_tick` is also told the share of the time that has passed."""
    check_seconds(seconds)
    from game.physics.simulation import TICK, Simulation, load_kernels

    load_kernels()
    simulation = Simulation(scene, scene.all_bodies, scene.gravity, scene.drag)
    ticks = math.ceil(seconds / TICK - 1e-6)
    spent = 0.0
    for tick in range(ticks):
        began = time.perf_counter()
        simulation.tick(min(TICK, seconds - tick * TICK))
        spent += time.perf_counter() - began
        if after_tick:
            after_tick(simulation, (tick + 1) / ticks)
    poses = simulation.poses()
    bodies = [
        {
            "at": poses.at[row].tolist(),
            "frame": poses.frames[row].tolist(),
            "velocity": poses.velocities[row].tolist(),
            "spin": dict(zip(map(str, Plane), np.degrees(poses.spins[row]).tolist(), strict=True)),
            "asleep": bool(poses.asleep[row]),
            "lost": bool(poses.lost[row]),
        }
        for row in range(len(scene.all_bodies))
    ]
    return {"tick_ms": 1000 * spent / max(ticks, 1), "bodies": bodies}
