"""A run of a scene as a table to plot: a row for each body at each of some evenly spaced times."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from game.errors import BadInputError
from game.physics.playback import Playback, sample_count, sample_times
from game.space.axes import Axis, Matrix, Plane, Vector
from game.world.rigid import RigidBody
from game.world.scene import Scene

MAX_ROWS = 500_000
MIN_INTERVAL_SECONDS = 1e-6
COLUMNS = (
    *("seconds", "body", *map(str, Axis)),
    *(*(f"v{axis}" for axis in Axis), "speed"),
    *(f"spin_{plane}" for plane in Plane),
    *("mass", "kinetic_energy", "spin_energy", "potential_energy", "total_energy"),
    *("asleep", "lost", "number"),
)
FIRST_AXES, SECOND_AXES = np.transpose([plane.value for plane in Plane])


def check_series(scene: Scene, seconds: float, every: float) -> None:
    if not MIN_INTERVAL_SECONDS <= every < math.inf:
        raise BadInputError(
            f"--every {every:g} is not a time between rows. Give at least {MIN_INTERVAL_SECONDS:f} seconds."
        )
    rows = sample_count(seconds, every) * max(len(scene.all_bodies), 1)
    if rows > MAX_ROWS:
        raise BadInputError(
            f"--every {every:g} would make {rows:,} rows, and the limit is {MAX_ROWS:,}. "
            "Give a longer --every, or fewer --seconds."
        )


def series_rows(scene: Scene, playback: Playback, seconds: float, every: float) -> Iterator[list[object]]:
    """The values of `COLUMNS`. A fixed body has no mass and no energy."""
    labels = body_labels(scene.all_bodies)
    for time in sample_times(seconds, every):
        poses = playback.poses_at(time)
        for row, (label, body) in enumerate(zip(labels, poses.bodies, strict=True)):
            at, velocity, spin = poses.at[row], poses.velocities[row], poses.spins[row]
            speed = math.hypot(*velocity)
            motion = [*at.tolist(), *velocity.tolist(), speed, *np.degrees(spin).tolist()]
            energies = [
                body.mass * speed**2 / 2,
                spin_energy(body, poses.frames[row], spin),
                body.mass * scene.gravity * float(at[Axis.Y]),
            ]
            measures = [None] * 5 if body.fixed else [body.mass, *energies, sum(energies)]
            yield [time, label, *motion, *measures, int(poses.asleep[row]), int(poses.lost[row]), row + 1]


def body_labels(bodies: Sequence[RigidBody]) -> list[str]:
    """Each body's name, or else its number. Those that a spreadsheet would merge also get their numbers."""
    labels = [body.name or str(number) for number, body in enumerate(bodies, 1)]
    while len(counts := Counter(map(str.casefold, labels))) < len(labels):
        labels = [
            f"{label} ({number})" if counts[label.casefold()] > 1 else label
            for number, label in enumerate(labels, 1)
        ]
    return labels


def spin_energy(body: RigidBody, frame: Matrix, spin: Vector) -> float:
    """A point p of the body moves at W F p, where W is the spin as a skew matrix and F is the frame."""
    skew = np.zeros((4, 4))
    skew[SECOND_AXES, FIRST_AXES] = spin
    motion = (skew - skew.T) @ frame
    return body.mass * float(np.vdot(motion @ body.moments, motion)) / 2
