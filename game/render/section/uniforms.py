"""A view's state as the shader's defines and inputs."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import LVecBase4f

from game.render.section.bake import Lighting
from game.render.section.boxes import OCCUPIED
from game.render.section.packed import PackedWorld
from game.render.section.projection import NEAR
from game.render.section.state import MAX_ORBS, Quality, ViewState
from game.render.section.volume import CONSTANTS, Volume, vec4s
from game.space.axes import Vector, cell_at, strides
from game.space.frames import ANA, FORWARD, Pose
from game.world.light import SPECTRA
from game.world.world import Spotlight

MAX_BOUNCES = 6
HALOES, MAX_SPOTS = 2, 6
TORCH = 3.2
HALO_RADIUS = 1.5  # from a lamp's centre to the far side of the wall behind it
SPOT_REACH = 18.0
LAMP_SHADOW_REACH = 7.0
LIMITS = {
    "NEAR": NEAR,
    "MAX_STEPS": 4096,
    "MAX_BOUNCES": MAX_BOUNCES,
    "MAX_ORBS": MAX_ORBS,
    "HALOES": HALOES,
    "HALO_RADIUS": HALO_RADIUS,
    "VIEW_ROWS": 11 + 2 * HALOES,
    "MAX_SPOTS": MAX_SPOTS,
    "SPOT_REACH": SPOT_REACH,
}


Light = tuple[Vector, Sequence[float]]  # where it is, and four numbers that say how it looks


def defines(volume: Volume, state: ViewState, hits: bool = False, depth: bool = False) -> dict[str, Any]:
    """The parts of the shader that this picture needs. Each new combination takes a moment to compile."""
    packed, eye = volume.packed, state.pose.eye
    world, sunny = packed.world, packed.lighting.sunny or state.building
    features = volume.every_feature if state.building else volume.features
    home = home_cell(packed, eye)
    inside = all(0 < part < 1 for part in (eye - home).tolist())
    in_air = inside and int(packed.words[tuple(home - packed.origin)]) < OCCUPIED
    # Where the eye often passes through occupied cells, always start generally, so as not to recompile.
    roomy = any(features[name] for name in ("LADDERS", "HALVES", "BINNED"))
    at_home = in_air and not (roomy or state.buried)
    return features | {
        "QUALITY": state.quality.value,
        "PALETTE": state.palette,
        "AT_HOME": at_home,
        "SUN": sunny,
        "OPEN": sunny or not at_home,
        "SPOTS": bool(state.quality is Quality.HIGH or state.spotlights or world.spotlights),
        "ORBS": bool(state.orbs),
        "FRIEZES": world.room >= 3 and state.friezes,
        "ROOM_PITCH": world.room + 1.0,
        "BURIED": state.buried,
        "AIMING": state.building,
        "SKIPPING": state.skipping,
        "HITS": hits,
        "DEPTH": depth,
    }


def as_glsl(chosen: dict[str, Any]) -> dict[str, object]:
    written = {name: int(value) if isinstance(value, bool) else value for name, value in chosen.items()}
    faces = chosen["PALETTE"].faces
    del written["PALETTE"]
    for name, colours in (("MINUS_COLOURS", faces[::2]), ("PLUS_COLOURS", faces[1::2])):
        written[name] = f"mat4x3{tuple(round(part, 4) for colour in colours for part in colour.linear)}"
    return CONSTANTS | LIMITS | {quality.name: quality.value for quality in Quality} | written


def inputs(volume: Volume, state: ViewState, size: tuple[int, int], scale: float) -> dict[str, Any]:
    packed, (eye, frame) = volume.packed, state.pose
    home = home_cell(packed, eye)
    index = int(np.ravel_multi_index(tuple(home - packed.origin), packed.words.shape))
    pixel = 2 * math.tan(math.radians(state.fov) / 2) / size[0]
    orbs = state.orbs[:MAX_ORBS]
    spots = [*packed.world.spotlights, *state.spotlights, *_nearest_lamp(packed.lighting, state)][:MAX_SPOTS]
    aim = state.aim or ((1,) * 4, (-1e9,) * 4)
    view = [  # in the order of view.glsl
        *(frame.T[:3] * [[pixel], [pixel], [1]]).tolist(),
        # As a 32-bit float, a position just short of the next cell would round up into it.
        [min(part, 1 - 1e-7) if part < 1 else part for part in (eye - home).tolist()],
        home.tolist(),
        strides(packed.words.shape),
        (size[0] / 2, size[1] / 2, TORCH * state.torch, scale**0.6 * max(1, size[1] / 900)),
        (*divmod(index, 1 << 16), *divmod(int(packed.words.flat[index]), 1 << 16)),
        (packed.origin + 1 - home).tolist(),
        (packed.origin - 1 - home + packed.words.shape).tolist(),
        (*_air(packed, eye), 0, 0),
    ]
    return {
        "view": vec4s(view) + _pairs(_haloes(packed.lighting, state.pose), home, HALOES),
        "aimLow": _vec4(aim[0] - home),
        "aimHigh": _vec4(aim[1] - home),
        "orbCount": len(orbs),
        "orbs": _pairs([(orb.at, (*orb.colour, orb.radius**-2)) for orb in orbs], home, MAX_ORBS),
        "spotCount": len(spots),
        "spots": _pairs([(spot.at, (*spot.power, 0)) for spot in spots], home, MAX_SPOTS),
        "reportCells": False,
    }


def _air(packed: PackedWorld, eye: Vector) -> tuple[float, float]:
    """The light that is everywhere, more in a world with nothing else to light it; and whether it is day."""
    world, lighting = packed.world, packed.lighting
    if world.dark:
        return 0.006, 0
    lit = len(lighting.lamps) > 1 or world.spotlights or lighting.sunny
    return 0.11 if lit else 0.4, lighting.sunny or not world.holds(cell_at(eye))


def home_cell(packed: PackedWorld, eye: Vector) -> NDArray[np.int64]:
    """The cell of the grid, as the world counts it, that is nearest to the eye."""
    return np.minimum(
        np.maximum(np.floor(eye).astype(np.int64), packed.origin + 1), packed.origin - 2 + packed.words.shape
    )


def _vec4(vector: NDArray[Any]) -> LVecBase4f:
    return LVecBase4f(*vector.tolist())


def _pairs(lights: list[Light], home: NDArray[np.int64], count: int) -> list[LVecBase4f]:
    rows = vec4s(row for at, look in lights for row in ((at - home).tolist(), look))
    return rows + [LVecBase4f()] * (2 * count - len(rows))


def _haloes(lighting: Lighting, pose: Pose) -> list[Light]:
    """For the nearest lamps ahead that touch the section. The next one's distance fades them in and out."""
    seen = pose.sees(lighting.lamps)
    ahead = np.flatnonzero((np.abs(seen[:, ANA]) < HALO_RADIUS) & (seen[:, FORWARD] > -HALO_RADIUS))
    distances = np.linalg.norm(seen[ahead], axis=1).tolist()
    nearest = sorted(zip(distances, ahead.tolist(), strict=True))[: HALOES + 1]
    beyond = nearest.pop()[0] if len(nearest) > HALOES else math.inf
    return [
        (lighting.lamps[lamp], (*SPECTRA[lighting.hues[lamp]] * min(1, beyond - distance), 0))
        for distance, lamp in nearest
    ]


def _nearest_lamp(lighting: Lighting, state: ViewState) -> list[Spotlight]:
    """At the high quality its shadows are sharp. It fades out before another lamp takes over."""
    if state.quality is not Quality.HIGH or not len(lighting.lamps):
        return []
    distances = np.append(np.linalg.norm(lighting.lamps - state.pose.eye, axis=1), LAMP_SHADOW_REACH)
    first, second = np.argpartition(distances, 1)[:2]
    if first == len(lighting.lamps):
        return []
    power = 0.8 * min(1, (distances[second] - distances[first]) / 2) * SPECTRA[lighting.hues[first]]
    return [Spotlight(lighting.lamps[first], tuple(power.tolist()))]
