"""The sky and its light at an hour of the day, as the rows that common/daylight.glsl reads."""

import math

import numpy as np
from numpy.typing import NDArray

from game.space.axes import GROUND_AXES, Axis, Vector
from game.world.sunlight import TO_SUN

ROWS = 7
MORNING = 10.0  # the hour of pictures that name none
# Shadows always fall along one diagonal of the grid, which keeps them crisp and cheap. The disc passes it.
SHADOW_STEP = np.sign(TO_SUN) * [1, 1, 1, 0]
DISC_SWING, DISC_HEIGHT = math.radians(38), math.radians(40)
CLOUD_CELLS = 150.0  # across one cell of the clouds' noise
CLOUD_PERIOD = 256  # of those, after which it repeats
CLOUD_HEIGHT = 260.0
WIND = np.array([1.6, 0.5, 0.9])  # cells a second along x, z and w
RIPPLE_SECONDS = 256.0  # after which the water's motion repeats

_NIGHT = (0.003, 0.007, 0.03, 0.018, 0.032, 0.085, 0.06, 0.095, 0.18, 0.04, 0.06, 0.125, 0.04, 0.06, 0.12, 1)
_TWILIGHT = (0.02, 0.035, 0.17, 0.3, 0.17, 0.24, 0, 0, 0, 0.15, 0.14, 0.27, 0.9, 0.22, 0.06, 0.35)
_LOW_SUN = (0.06, 0.13, 0.42, 0.8, 0.47, 0.33, 0.95, 0.46, 0.16, 0.3, 0.27, 0.38, 1.1, 0.42, 0.08, 0)
_DAY = (0.035, 0.17, 0.62, 0.42, 0.6, 0.85, 0.92, 0.75, 0.53, 0.29, 0.35, 0.5, 0.35, 0.28, 0.16, 0)
_MOONRISE = (*_NIGHT[:6], 0, 0, 0, *_NIGHT[9:])
# For the sine of the sun's way through the day: the zenith, the horizon, the light of the sun or the moon,
# the skylight, the glow round the disc, and the stars. Colours are in linear light.
STAGES = {-0.45: _NIGHT, -0.2: _MOONRISE, -0.03: _TWILIGHT, 0.13: _LOW_SUN, 0.45: _DAY}
_STAGE_ROWS = np.array([*STAGES.values()])


def daylight_rows(hour: float, seconds: float, eye: Vector, cloud_cover: float = 0.5) -> NDArray[np.float32]:
    """The sun rises at 6 and sets at 18. `seconds` moves the clouds and the water."""
    phase = (hour - 6) / 12 * math.pi
    numbers = np.arange(len(STAGES))
    between = np.interp(math.sin(phase), list(STAGES), numbers)
    stage = np.maximum(1 - np.abs(between - numbers), 0) @ _STAGE_ROWS
    zenith, horizon, direct, skylight, glow = stage[:15].reshape(5, 3)
    moon = math.sin(phase) < -0.2
    height = DISC_HEIGHT * ((-math.sin(phase) - 0.3) / 0.7 if moon else math.sin(phase))
    bearing = math.atan2(SHADOW_STEP[Axis.X], SHADOW_STEP[Axis.Z]) + DISC_SWING * math.cos(phase)
    disc = (math.sin(bearing) * math.cos(height), math.sin(height), math.cos(bearing) * math.cos(height), 0)
    clouds = (eye[GROUND_AXES] + WIND * seconds) / CLOUD_CELLS % CLOUD_PERIOD
    rows = [
        (*zenith, stage[15]),
        (*horizon, cloud_cover),
        (*direct, seconds % RIPPLE_SECONDS),
        (*skylight, moon),
        (*glow, 0),
        disc,
        (*clouds, max(CLOUD_HEIGHT - eye[Axis.Y], 60) / CLOUD_CELLS),
    ]
    return np.array(rows, np.float32)
