"""The country round a scene: a long lake among hills, painted as a panorama of one slice.

The ground is a height for each x, z and w. A slice sees a level plane of it, so when the slice turns, the
hills change shape. Each column of the panorama is one bearing, on which near ground hides far.
"""

from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from game.render.palette import Colour
from game.render.section.uniforms import sky_rows
from game.space.axes import Matrix
from game.world.blocks import Block
from game.world.sky import Sky

Floats = NDArray[np.float32]

TOP_SLOPE = 0.6  # of the panorama's top row, over the horizon
NEAREST_CELLS, FARTHEST_CELLS = 110.0, 1600.0
JOURNEY_CELLS = 2600.0  # along z, from the first garden to the head of the lake
HAZE_CELLS = 1150.0  # over which the ground loses half of its colour
NOISE_SIDE = 64
BEARINGS_PER_RELIEF = 6
SUNWARD_STEP = np.array([5, -5, 0], np.float32)  # in x, z and w, over which a slope is measured
TREE_PITCH_CELLS = 12.0
SNOW_LINE_CELLS = 215.0
BEACON_BEARING = 0.56  # radians to the right of +z at the start, and a little less by the end
BEACON_LIGHT = (1.7, 1.15, 0.4)


class Detail(NamedTuple):
    bearings: int
    rows: int
    distances: int


FULL, DRAFT = Detail(3600, 400, 300), Detail(600, 90, 50)
# The turf, the rock and three trees of each stretch of the shore, in the order of the journey.
SEASONS = (
    (Block.MEADOW_GRASS, Block.STONE, Block.LEAVES, Block.BLOSSOM, Block.BIRCH_LEAVES),
    (Block.DRY_GRASS, Block.RED_ROCK, Block.HEDGE, Block.JACARANDA, Block.LEAVES),
    (Block.GRASS, Block.GRANITE, Block.AUTUMN_LEAVES, Block.RED_LEAVES, Block.PINE_NEEDLES),
    (Block.FOREST_FLOOR, Block.STONE, Block.PINE_NEEDLES, Block.PINE_NEEDLES, Block.HEDGE),
    (Block.MEADOW_GRASS, Block.OCHRE_ROCK, Block.LEAVES, Block.AUTUMN_LEAVES, Block.PINE_NEEDLES),
    (Block.MOSS, Block.GRANITE, Block.PINE_NEEDLES, Block.LEAVES, Block.BLOSSOM),
)
TURF, ROCK, FIRST_TREE, SAND, SNOW = 0, 1, 2, 5, 6


@cache
def _noise_table() -> Floats:
    """Smooth noise that repeats along all three axes, with a spread of 1. Its first layers also come last."""
    waves = np.meshgrid(*[np.fft.fftfreq(NOISE_SIDE)] * 2, np.fft.rfftfreq(NOISE_SIDE), sparse=True)
    white = np.fft.rfftn(np.random.RandomState(11).standard_normal((NOISE_SIDE,) * 3))
    field = np.fft.irfftn(white * np.exp(-sum(each * each for each in waves) * 90))
    return np.pad(field / field.std(), (0, 1), "wrap").astype(np.float32)


def _noise(ground: Floats, cells: float) -> Floats:
    from scipy.ndimage import map_coordinates

    return np.array(map_coordinates(_noise_table(), ground / cells % NOISE_SIDE, order=1, mode="nearest"))


def _hash(cells: Floats) -> Floats:
    """A number from 0 to 1 for each cell."""
    x, z, w = cells.astype(np.int32)
    mixed = (x * 7919 + z * 6133 + w * 4801) & 0x7FFF
    return np.array(mixed * mixed % 1021 / 1021, np.float32)


def _heights(ground: Floats, along: float) -> Floats:
    """Low shores, foothills, and ridges beyond. The lake runs along z, and opens out round the viewer."""
    x, z, w = ground
    broad, fine = _noise(ground, 42), _noise(ground + 300, 11)
    aside = np.sqrt(x * x + w * w + 0.16 * (z - along * JOURNEY_CELLS) ** 2)
    inland = aside - 210 + 42 * broad
    ridges = np.clip((inland - 130) / 520, 0, 1) * (290 - 125 * np.abs(broad) + 22 * fine)
    return np.array(np.minimum(0.24 * inland, 30 + 0.03 * inland) + 6 * fine + ridges)


class Ground(NamedTuple):
    """A row for each bearing, with a sample at each of the distances along it."""

    heights: Floats  # of the top block, or of the tree on it
    kinds: NDArray[np.int64]
    sunlight: Floats  # about 1 on a slope that faces the sun
    grain: Floats  # from 0 to 1, different for each block


def _survey(along: float, rays: Floats, distances: Floats) -> Ground:
    """`rays` has a column of x, z and w for each bearing."""
    viewer = np.array([0.5, along * JOURNEY_CELLS, 0.5], np.float32)[:, None, None]
    bearings = rays.shape[1]
    # The relief is smooth, so it is found for fewer bearings than the blocks and the trees are.
    coarse = viewer + rays[:, ::BEARINGS_PER_RELIEF, None] * distances
    relief = _heights(coarse, along)
    sunward = relief - _heights(coarse + SUNWARD_STEP[:, None, None], along)
    steepness = np.abs(sunward) / np.linalg.norm(SUNWARD_STEP) + np.abs(
        np.gradient(relief, distances, axis=1)
    )
    relief, sunward, steepness = (_widened(each, bearings) for each in (relief, sunward, steepness))

    # Far blocks are larger, so that none is much under a pixel.
    places = viewer + rays[:, :, None] * distances
    block = (2.0 ** np.floor(np.log2(distances / 90))).clip(2, 8).astype(np.float32)
    grain = _hash(np.floor(places / block))
    heights = np.floor(relief / block + 0.6 * grain) * block
    kinds = np.where((steepness > 0.85 + 0.4 * grain) | (heights > 130 + 30 * grain), ROCK, TURF)
    kinds[heights <= 2] = SAND
    kinds[heights > SNOW_LINE_CELLS - 50 * along + 30 * grain + 22 * steepness] = SNOW

    # Each plot has a number, which decides whether a tree stands in its middle, and of what kind and height.
    plots = places / TREE_PITCH_CELLS
    lots, (across, onward) = _hash(np.floor(plots)), plots[:2] % 1
    from_trunk = np.abs(np.floor(5 * across) - 2) + np.abs(np.floor(5 * onward) - 2)
    fertile = (heights > 2) & (heights < 70 + 70 * lots) & (steepness < 0.9)
    wooded = fertile & (lots < 0.2 + 0.004 * heights) & (from_trunk < 3)
    return Ground(
        heights + wooded * (6 + 9 * lots - 1.8 * from_trunk),
        np.where(wooded, FIRST_TREE + (lots * 1000).astype(np.int64) % 7 // 3, kinds),
        np.where(wooded, 0.75 + 0.5 * (across - onward), np.clip(0.55 + 0.13 * sunward, 0, 1.1)),
        grain,
    )


def panorama(along: float, sky: Sky, axes: Matrix, detail: Detail) -> NDArray[np.uint8]:
    """Rows from the horizon up: the roots of red, green and blue, times the cover; and the cover.

    `axes` are two level directions of the slice, in x, z and w. A bearing is measured round a diamond from
    the second of them to the first, as `withCountry` in sky.glsl reads it.
    """
    quarters = (np.arange(detail.bearings) + 0.5) * 4 / detail.bearings
    first, second = np.abs((quarters + 3) % 4 - 2) - 1, np.abs(quarters - 2) - 1
    rays = (axes.T @ (np.array([first, second]) / np.hypot(first, second))).astype(np.float32)
    distances = np.geomspace(NEAREST_CELLS, FARTHEST_CELLS, detail.distances, dtype=np.float32)
    ground = _survey(along, rays, distances)

    # Each sample shows in as many rows as it raises the skyline by, and the sky shows in the rest.
    rows = np.ceil(ground.heights / distances * detail.rows / TOP_SLOPE).clip(0, detail.rows).astype(np.int64)
    shown = np.diff(np.maximum.accumulate(rows, axis=1), axis=1, prepend=0, append=detail.rows)
    seen = np.nonzero(shown[:, :-1])
    colours = np.zeros((*shown.shape, 4), np.uint8)
    visible = Ground._make(table[seen] for table in ground)
    colours[seen] = _encoded(_lit(along, sky, visible, distances[seen[1]]))
    columns = np.repeat(colours.view(np.uint32).ravel(), shown.ravel()).reshape(detail.bearings, detail.rows)
    pixels = np.ascontiguousarray(columns.T).view(np.uint8).reshape(detail.rows, detail.bearings, 4)
    _add_beacon(pixels, along, axes)
    return pixels


def _widened(table: Floats, bearings: int) -> Floats:
    return np.asarray(
        Image.fromarray(table.astype(np.float32)).resize(
            (table.shape[1], bearings), Image.Resampling.BILINEAR
        )
    )


def _lit(along: float, sky: Sky, ground: Ground, far: Floats) -> Floats:
    blocks = (*SEASONS[min(int(along * len(SEASONS)), len(SEASONS) - 1)], Block.SAND, Block.SNOW)
    albedos = np.array([Colour.of(block.look.albedo).linear for block in blocks], np.float32)
    zenith, horizon, direct, skylight = sky_rows(sky)[:4, :3]
    light = (0.75 * skylight + 0.85 * ground.sunlight[:, None] * direct) * (
        0.82 + 0.3 * ground.grain[:, None]
    )
    haze = (far**1.5 / (far**1.5 + HAZE_CELLS**1.5))[:, None]
    return np.array(albedos[ground.kinds] * light * (1 - haze) + (0.55 * horizon + 0.45 * zenith) * haze)


def _encoded(light: Floats) -> NDArray[np.uint8]:
    roots = 255 * np.sqrt(np.clip(light / max(BEACON_LIGHT), 0, 1))
    return np.column_stack([roots, np.full(len(roots), 255)]).astype(np.uint8)


def _add_beacon(pixels: NDArray[np.uint8], along: float, axes: Matrix) -> None:
    """The tesseract that hangs over the head of the lake. At the journey's end, one is in it."""
    bearing = BEACON_BEARING * (1 - 0.25 * along)
    first, second = axes @ (np.sin(bearing), np.cos(bearing), 0)
    if along >= 1 or (in_slice := float(np.hypot(first, second))) < 0.8:
        return
    rows, bearings = pixels.shape[:2]
    radius = 0.05 + 0.1 * along**1.5  # radians
    quarter = first / (abs(first) + abs(second))
    centre_column = bearings / 4 * (quarter if second > 0 else 2 - quarter)
    columns_per_radian = bearings / 4 * (in_slice / (abs(first) + abs(second))) ** 2
    width, height = (max(2, round(2.8 * radius * each)) for each in (columns_per_radian, rows / TOP_SLOPE))
    cover = np.asarray(_beacon_picture().resize((width, height), Image.Resampling.LANCZOS))[..., None] / 255
    bottom = rows - 2 - height - round(0.2 * rows)
    columns = (np.arange(width) + round(centre_column - width / 2)) % bearings
    patch = pixels[bottom : bottom + height]
    gold = _encoded(np.array([BEACON_LIGHT], np.float32))[0]
    patch[:, columns] = patch[:, columns] + (gold - patch[:, columns].astype(float)) * cover * in_slice**8


@cache
def _beacon_picture() -> Image.Image:
    """The beacon's edges in perspective, with a halo."""
    side = 400
    corners = np.array([*product((-1, 1), repeat=4)], float)
    x, y, z = (corners[:, :3] / (1.45 - 0.45 * corners[:, 3:])).T
    across, deep = 0.9 * x + 0.44 * z, 0.9 * z - 0.44 * x
    flat = side / 2 + 0.25 * side * np.array([across, 0.95 * y - 0.3 * deep]).T / (1 + 0.1 * deep[:, None])
    lines = Image.new("L", (side, side))
    for a, b in zip(*np.nonzero(np.abs(corners[:, None] - corners).sum(axis=2) == 2), strict=True):
        ImageDraw.Draw(lines).line([*flat[a], *flat[b]], 255, 6)
    halo = np.asarray(lines.filter(ImageFilter.GaussianBlur(14)))
    return Image.fromarray(np.maximum(np.asarray(lines), (1.3 * halo).astype(np.uint8)))
