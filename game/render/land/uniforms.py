"""A view of the land as the rows of numbers that the shaders read."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.land.columns import NUMBER_MASK, PAGES, ColumnStore
from game.land.dimensions import HEIGHT, SIDE
from game.render import daylight
from game.render.land.volume import LandVolume
from game.render.section.state import MAX_ORBS, Quality, ViewState
from game.render.section.uniforms import NOTHING_AIMED, camera_rows, off_the_edges, pixel_span, wall_codes
from game.render.textures.fields import TEXELS_PER_CELL
from game.space.axes import GROUND_AXES, Axis, Vector
from game.world.blocks import HALF, STOPS_LIGHT, SWIMMABLE, Blocks
from game.world.light import SPECTRA

MAX_FLARES = 3
ROWS = {
    "view": 7 + daylight.ROWS,
    "aimed": 2,
    "flares": MAX_FLARES + 2,
    "orbs": 2 * MAX_ORBS + 1,
    "wallCodes": 2,
}
HOME_GRID = 8  # cells: the home column begins a column of every level, and a repeat of the coarse textures
HOME_PERIOD = 1024  # cells, after which the page table of every level has wrapped
TORCH_POWER = 1.3
FLARE_POWER = 7.0  # the strongest channel of a flare at its brightest


class LandView(NamedTuple):
    home: NDArray[np.int64]  # the cell from which places count, so that 32-bit floats keep them exact
    rows: dict[str, NDArray[np.float32]]
    buried: bool
    under_water: bool
    reach: list[float]


def home_of(eye: Vector) -> NDArray[np.int64]:
    return (np.floor(eye / HOME_GRID) * HOME_GRID * [1, 0, 1, 1]).astype(np.int64)


def land_view(volume: LandVolume, state: ViewState, size: tuple[int, int]) -> LandView:
    eye = off_the_edges(state.pose)
    home = home_of(eye)
    column, y = _column_at(volume.store, eye), math.floor(eye[Axis.Y])
    block = column[y] if 0 <= y < HEIGHT else 0
    overhead = y + np.append(SWIMMABLE[column[y:]], False).argmin() - eye[Axis.Y] if SWIMMABLE[block] else 0.0
    reach = volume.streamer.reach(eye)

    # As a 32-bit float, a position just short of the next cell would round up into it.
    local = np.minimum(eye - home, np.floor(eye - home) + 1 - 1e-5)
    texture_reach = (
        1e-3 if state.quality is Quality.LOW else 0.6 / (TEXELS_PER_CELL * pixel_span(state, size))
    )
    view = [  # in the order of land/view.glsl
        *camera_rows(state, size, local),
        (size[0] / 2, size[1] / 2, TORCH_POWER * state.torch, state.grid_lines),
        (*home[GROUND_AXES] % HOME_PERIOD, overhead),
        (*reach, texture_reach),
        *daylight.daylight_rows(state.hour, state.seconds, eye),
    ]
    rows = {name: np.zeros((count, 4), np.float32) for name, count in ROWS.items()}
    rows["view"][:] = view
    rows["wallCodes"][:] = wall_codes(state.palette)
    rows["aimed"][:] = np.subtract(state.aim, home) if state.aim else NOTHING_AIMED
    for number, flare in enumerate(state.spotlights[:MAX_FLARES]):
        rows["flares"][number] = flare.at - home
        brightest = max(*flare.power, 1e-6)
        hue = np.linalg.norm(SPECTRA - np.divide(flare.power, brightest), axis=1).argmin()
        rows["flares"][MAX_FLARES:, number] = min(brightest / FLARE_POWER, 1), hue
    for number, orb in enumerate(state.orbs[:MAX_ORBS]):
        rows["orbs"][2 * number : 2 * number + 2] = orb.at - home, (*orb.colour, orb.radius**-2)
        rows["orbs"][-1, 0] += 1
    return LandView(home, rows, bool(STOPS_LIGHT[block] and not HALF[block]), overhead > 0, reach)


def _column_at(store: ColumnStore, point: Vector) -> Blocks:
    x, _, z, w = map(math.floor, point)
    slot = store.pages[0, x // SIDE % PAGES, z // SIDE % PAGES, w // SIDE % PAGES]
    return store.pool[store.words[slot, (x % SIDE * SIDE + z % SIDE) * SIDE + w % SIDE] & NUMBER_MASK]
