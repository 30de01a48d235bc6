"""A view's state as the rows of numbers that the shaders read."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.render.daylight import daylight_rows
from game.render.palette import Palette
from game.render.section.bake import Lighting
from game.render.section.packed import PackedWorld
from game.render.section.state import MAX_ORBS, Quality, ViewState
from game.space.axes import Matrix, Vector, cell_at, strides
from game.space.frames import ANA, FORWARD, Pose
from game.world import light
from game.world.light import SPECTRA
from game.world.scene import Spotlight
from game.world.sky import Sky
from game.world.sunlight import TO_SUN as SUN_STEP

HALOES, MAX_SPOTS = 2, 7
ROWS = {
    "view": 11 + 2 * HALOES,
    "settings": 3,
    "ana": 1,
    "skyTurn": 4,
    "aimed": 2,
    "orbs": 2 * MAX_ORBS,
    "spots": 2 * MAX_SPOTS,
}
TORCH_POWER = 3.2
HALO_RADIUS = 1.5  # from a lamp's centre to the far side of the wall behind it
SPOT_REACH = 18.0
LAMP_SHADOW_REACH = 7.0
TO_SUN = SUN_STEP / np.linalg.norm(SUN_STEP)
CLOUD_SECONDS = 300.0  # how long the clouds have drifted
EDGE_OFFSET = 1e-3  # cells
NOTHING_AIMED = ((1e9,) * 4, (-1e9,) * 4)

Light = tuple[Vector, Sequence[float]]  # where it is, and four numbers that say how it looks
Rows = NDArray[np.float32]


def shader_rows(
    packed: PackedWorld, state: ViewState, size: tuple[int, int], scale: float
) -> dict[str, Rows]:
    """The values of ROWS.

    Places count from the corner of the home cell, so that 32-bit floats keep them exact.
    """
    eye = off_the_edges(state.pose)
    home = home_cell(packed, eye)
    orbs = [(orb.at, (*orb.colour, orb.radius**-2)) for orb in state.orbs[:MAX_ORBS]]
    spots = spotlights(packed, state)
    haloes = [] if state.quality is Quality.LOW else _haloes(packed.lighting, state.pose)

    # As a 32-bit float, a position just short of the next cell would round up into it.
    eye_in_home = np.where(eye - home < 1, np.minimum(eye - home, 1 - 1e-7), eye - home)
    home_index = int(np.ravel_multi_index(tuple(home - packed.origin), packed.words.shape))
    line_weight = scale**0.6 * max(1, size[1] / 900)
    grid_low = packed.origin + 1 - home  # within the border
    grid_high = grid_low + packed.words.shape - 2
    ambient, daylight = ambient_light(packed, eye)
    view = [  # in the order of view.glsl
        *camera_rows(state, size, eye_in_home),
        home,
        strides(packed.words.shape),
        (size[0] / 2, size[1] / 2, TORCH_POWER * state.torch, line_weight),
        (*divmod(home_index, 1 << 16), state.quality.value, 0),
        grid_low,
        grid_high,
        (ambient, daylight, len(orbs), len(spots)),
        *_light_rows(haloes, home, HALOES),
    ]
    return {
        "view": np.array(view, np.float32),
        "settings": np.array(
            [*wall_codes(state.palette), (state.friezes, state.grid_lines, 0, 0)], np.float32
        ),
        "ana": np.array([snapped(state.pose.frame)[:, ANA]], np.float32),
        "skyTurn": np.array(np.eye(4) if state.sky_turn is None else state.sky_turn.T, np.float32),
        "aimed": np.subtract(state.aim or NOTHING_AIMED, home).astype(np.float32),
        "orbs": _light_rows(orbs, home, MAX_ORBS),
        "spots": _light_rows(spots, home, MAX_SPOTS),
    }


def camera_rows(state: ViewState, size: tuple[int, int], eye: Vector) -> Matrix:
    """What common/camera.glsl reads. `eye` counts from a cell near it."""
    right, up, forward, _ = snapped(state.pose.frame).T
    pixel = pixel_span(state, size)
    return np.array([right * pixel, up * pixel, forward, eye])


def pixel_span(state: ViewState, size: tuple[int, int]) -> float:
    """The width of a pixel, one unit ahead."""
    return 2 * math.tan(math.radians(state.fov) / 2) / size[0]


def snapped(frame: Matrix) -> Matrix:
    """Rounding must not tilt an aligned section."""
    return np.where(np.abs(frame) < 1e-7, 0, frame)


def wall_codes(palette: Palette) -> tuple[list[int], list[int]]:
    """The colour codes for the minus normals and the plus ones.

    A wall has the colour of the way that one goes to meet it.
    """
    codes = face_codes(palette)
    return codes[1::2], codes[::2]


def spotlights(packed: PackedWorld, state: ViewState) -> list[Light]:
    """The lights whose shadows are traced."""
    lights = [*packed.scene.spotlights, *state.spotlights, *_nearest_lamp(packed.lighting, state)]
    return [(spot.at, (*spot.power, 0)) for spot in lights[:MAX_SPOTS]]


@cache
def face_codes(palette: Palette) -> list[int]:
    """Each face's colour as one number that a float holds: a byte for the root of each channel."""
    return [int.from_bytes(round(255 * part**0.5) for part in colour.linear) for colour in palette.faces]


@cache
def sky_rows(sky: Sky) -> Rows:
    """What common/daylight.glsl reads. The clouds stand still, so a still view need not be cast again."""
    return daylight_rows(sky.hour, CLOUD_SECONDS, np.zeros(4), sky.cloud_cover)


def sky_colours(sky: Sky) -> tuple[list[float], list[float]]:
    """The sky's colours at the zenith and at the horizon, in linear light."""
    zenith, horizon = sky_rows(sky)[:2, :3].tolist()
    return zenith, horizon


def sunlight(sky: Sky) -> Vector:
    return np.array(light.SUNLIGHT) * sky.sun


class Ambient(NamedTuple):
    level: float  # of the light that is everywhere
    daylight: bool  # whether there is a sky


def ambient_light(packed: PackedWorld, eye: Vector) -> Ambient:
    """The ambient light, which is stronger in a world with nothing else to light it."""
    scene, lighting = packed.scene, packed.lighting
    if scene.dark:
        return Ambient(0.006, False)
    lit = len(lighting.lamps) > 1 or scene.spotlights or lighting.sunny
    dusk = min(1.0, scene.sky.ambient[2]) if lighting.sunny else 1.0
    return Ambient(0.11 * dusk if lit else 0.4, lighting.sunny or not scene.blocks.bounds.holds(cell_at(eye)))


def home_cell(packed: PackedWorld, eye: Vector) -> NDArray[np.int64]:
    """The cell of the grid, as the world counts it, that is nearest to the eye."""
    return np.minimum(
        np.maximum(np.floor(eye).astype(np.int64), packed.origin + 1), packed.origin - 2 + packed.words.shape
    )


def off_the_edges(pose: Pose) -> Vector:
    """The eye, moved very slightly if its slice runs diagonally through the cells' edges.

    There every ray would meet two faces at once, and rounding would speckle a wall with both.
    """
    ana = pose.frame[:, ANA]
    steps = ana / np.abs(ana).max()
    whole = np.append(steps, pose.eye @ steps)
    diagonal = steps @ steps > 1.5 and np.abs(whole - whole.round()).max() < EDGE_OFFSET / 4
    return pose.eye + EDGE_OFFSET * ana if diagonal else pose.eye


def _light_rows(lights: Sequence[Light], home: NDArray[np.int64], count: int) -> Rows:
    """Two rows for each light, and zeros up to `count` of them."""
    rows = np.zeros((2 * count, 4), np.float32)
    for number, (at, look) in enumerate(lights):
        rows[2 * number], rows[2 * number + 1] = at - home, look
    return rows


def _haloes(lighting: Lighting, pose: Pose) -> list[Light]:
    """The haloes of the nearest lamps ahead that touch the section.

    The next one's distance fades them in and out.
    """
    seen = pose.to_view(lighting.lamps)
    ahead = np.flatnonzero((np.abs(seen[:, ANA]) < HALO_RADIUS) & (seen[:, FORWARD] > -HALO_RADIUS))
    distances = np.linalg.norm(seen[ahead], axis=1).tolist()
    nearest = sorted(zip(distances, ahead.tolist(), strict=True))[: HALOES + 1]
    beyond = nearest.pop()[0] if len(nearest) > HALOES else math.inf
    return [
        (lighting.lamps[lamp], (*SPECTRA[lighting.hues[lamp]] * min(1, beyond - distance), 0))
        for distance, lamp in nearest
    ]


def _nearest_lamp(lighting: Lighting, state: ViewState) -> list[Spotlight]:
    """The lamp whose shadows are sharp at high quality. It fades out before another takes over."""
    if state.quality is not Quality.HIGH or not len(lighting.lamps):
        return []
    distances = np.append(np.linalg.norm(lighting.lamps - state.pose.eye, axis=1), LAMP_SHADOW_REACH)
    first, second = np.argpartition(distances, 1)[:2]
    if first == len(lighting.lamps):
        return []
    power = 0.8 * min(1, (distances[second] - distances[first]) / 2) * SPECTRA[lighting.hues[first]]
    return [Spotlight(lighting.lamps[first], tuple(power.tolist()))]
