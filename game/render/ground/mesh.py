"""The ground's blocks as triangles, cut open like a doll's house so that the player is in sight."""

from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.render.ground.camera import OrbitCamera
from game.render.ground.survey import Ground, Kind
from game.render.palette import Palette
from game.render.section.materials import PAINTS
from game.space.axes import GROUND_AXES, Cell, Face, Matrix, Vector, cell_at
from game.world.blocks import BLOCK_NUMBERS, GLOWS
from game.world.light import Mask

Vertices: TypeAlias = NDArray[np.float32]  # a row holds a place, a colour with its opacity, and u and v
VERTEX_FLOATS = 9
QUAD = np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])

SIGHT_RADIUS_CELLS = 2.2  # round the line from the camera to the player
CORNER_SHADE = 0.15  # for each block beside a corner
BASE_BRIGHTNESS = 0.62
CUT_WALL_BRIGHTNESS = 0.42
SLOPE_BRIGHTNESS = 0.09
RISE_BRIGHTNESS = 0.055  # for each cell by which a floor is higher
OPACITIES = {Kind.WATER: 0.6, Kind.GLASS: 0.3}
CANOPY_OPACITY = 0.4
BROAD_WALL_CELLS = 5
BRIDGE_WINDOW_CELLS = 5  # dry ground is a bridge where this much round it is mostly water

COLOURS = np.full((BLOCK_NUMBERS, 3), np.nan)  # NaN for a block that has the colours of the directions
COLOURS[list(PAINTS)] = [paint[:3] for paint in PAINTS.values()]


class BlockMesh(NamedTuple):
    opaque: Vertices
    behind_sheet: Vertices  # translucent, as is the next
    before_sheet: Vertices


def vertices(places: Matrix, colours: Matrix, uvs: Matrix) -> Vertices:
    """The arguments are broadcast to the shape of `places`, whose last axis is (x, z, w)."""
    rows = np.empty((*places.shape[:-1], VERTEX_FLOATS), np.float32)
    rows[..., :3] = places
    rows[..., 3:7] = colours
    rows[..., 7:] = uvs
    return rows.reshape(-1, VERTEX_FLOATS)


def sheet_texels(ground: Ground, palette: Palette) -> NDArray[np.float32]:
    """The colour that the sheet has where it crosses each cell, and the cell's kind."""
    colours = _colours(ground.blocks, palette, Face.MINUS_Y)
    walls = ground.kinds == Kind.WALL
    rises = np.where(ground.kinds == Kind.OPEN, ground.rises, np.nan)
    # The ground is lit from one corner, so that every step up or down shows.
    slopes = sum(np.nan_to_num(np.diff(rises, axis=axis, prepend=np.nan)) for axis in range(3))
    light = 1.05 + RISE_BRIGHTNESS * ground.rises.clip(-5, 3) + SLOPE_BRIGHTNESS * np.clip(slopes, -1.5, 1.5)
    shaded = (ground.canopies != 0) & ~walls
    colours[shaded] = 0.3 * colours[shaded] + 0.5 * COLOURS[ground.canopies[shaded]]
    colours *= np.where(walls, CUT_WALL_BRIGHTNESS, light)[..., None]
    return np.concatenate([colours, ground.kinds[..., None]], axis=-1, dtype=np.float32).reshape(-1, 4)


def block_mesh(
    ground: Ground, camera: OrbitCamera, player: Vector, ana: Vector, reach: int, palette: Palette
) -> BlockMesh:
    """`player` is counted from `ground.low`. Nothing more than `reach` cells from it is drawn."""
    toward = np.where(camera.axes[2] > 0, -1, 1)
    normal = camera.toward_camera(ana)
    base, blocks = _base(ground, tuple(camera.up.round().astype(int).tolist()))
    walls = _far_walls(ground, cell_at(player), tuple(toward.tolist()))
    solid = _cut_away(walls | base, camera, player, normal, reach)
    opaque = _faces(solid, blocks, toward, camera, palette, np.where(base, BASE_BRIGHTNESS, 1))
    clear = []
    for kind, opacity in OPACITIES.items():
        cells = _cut_away((ground.kinds == kind) & ~base, camera, player, normal, reach)
        clear.append(_faces(cells, blocks, toward, camera, palette, np.ones(cells.shape)))
        clear[-1][:, 6] = opacity
    leaves = _cut_away(ground.canopies != 0, camera, player, normal, reach)
    clear.append(_faces(leaves & ~solid, ground.canopies, toward, camera, palette, np.ones(leaves.shape)))
    clear[-1][:, 6] = CANOPY_OPACITY
    quads = np.concatenate(clear).reshape(-1, len(QUAD), VERTEX_FLOATS)
    before = (quads[..., :3].mean(axis=1) - player) @ normal > 0
    return BlockMesh(opaque, *(quads[side].reshape(-1, VERTEX_FLOATS) for side in (~before, before)))


def _colours(blocks: NDArray[np.uint8], palette: Palette, face: Face) -> Matrix:
    return np.where(np.isnan(COLOURS), palette.faces[face][:3], COLOURS)[blocks]


def _neighbours(cells: Mask, axis: int, sign: int) -> Mask:
    """Each cell takes the value of the next one along `axis`."""
    shifted = np.roll(cells, -sign, axis)
    np.moveaxis(shifted, axis, 0)[-1 if sign > 0 else 0] = False
    return shifted


@lru_cache(1)
def _far_walls(ground: Ground, player: Cell, toward: Cell) -> Mask:
    """The walls that have the player's own space on the camera's side. The others would only hide it."""
    from scipy import ndimage  # slow to load, and the menu has no need of it

    seen = (ground.kinds >= Kind.OPEN) & (ground.kinds != Kind.WALL)
    spaces, _ = ndimage.label(seen)
    if own := spaces[tuple(np.clip(player, 0, np.subtract(spaces.shape, 1)))]:
        seen = spaces == own
    walls = ground.kinds == Kind.WALL
    walls &= ~_near_walls(walls, seen, player, toward)
    for axis, sign in enumerate(toward):
        seen = seen | _neighbours(seen, axis, sign)
    return np.asarray(seen & walls)


def _near_walls(walls: Mask, space: Mask, player: Cell, toward: Cell) -> Mask:
    """Broad walls between the player and the camera, which a doll's house lacks. A post is not one."""
    from scipy import ndimage  # slow to load, and the menu has no need of it

    near = np.zeros_like(walls)
    for axis, sign in enumerate(toward):
        lining = walls & _neighbours(space, axis, -sign)
        sides = np.arange(walls.shape[axis]) - player[axis]
        np.moveaxis(lining, axis, 0)[sides * sign <= 0] = False
        window = [1 if other == axis else BROAD_WALL_CELLS for other in range(3)]
        broad = ndimage.uniform_filter(lining.astype(np.float32), window, mode="constant") > 0.6
        lining = walls & ndimage.maximum_filter(broad, window)
        near |= lining | _neighbours(lining, axis, -sign)
    return near


@lru_cache(1)
def _base(ground: Ground, up: Cell) -> tuple[Mask, NDArray[np.uint8]]:
    """A block under the lowest cell of an island or a bridge stands for its floor. Returns all blocks too."""
    from scipy import ndimage  # slow to load, and the menu has no need of it

    axis = int(np.abs(up).argmax())
    sign = up[axis]
    base = (ground.kinds == Kind.VOID) & _neighbours(ground.kinds >= Kind.OPEN, axis, sign)
    if (water := ground.kinds == Kind.WATER).any():
        bridges = ndimage.uniform_filter(water.astype(np.float32), BRIDGE_WINDOW_CELLS) > 0.55
        base |= water & _neighbours(bridges & (ground.kinds == Kind.OPEN), axis, sign)
    return base, np.where(base, np.roll(ground.blocks, -sign, axis), ground.blocks)


def _cut_away(cells: Mask, camera: OrbitCamera, player: Vector, normal: Vector, reach: int) -> Mask:
    """The cells, less those before the sheet that are nearer than the player, or hide them."""
    places = np.argwhere(cells)
    offsets = places + 0.5 - player
    on_screen = offsets @ camera.axes.T
    hiding = (on_screen[:, 2] < -0.5) & (np.hypot(on_screen[:, 0], on_screen[:, 1]) < SIGHT_RADIUS_CELLS)
    past = offsets @ normal  # a cell's corner is up to 0.87 from its middle
    cut = ((past > -0.5) & (offsets @ camera.ahead < 0.3)) | ((past > -0.9) & hiding)
    cut |= np.abs(places - np.floor(player)).max(axis=1, initial=0) > reach
    kept = np.zeros_like(cells)
    kept[tuple(places[~cut].T)] = True
    return kept


def _faces(
    cells: Mask,
    blocks: NDArray[np.uint8],
    toward: NDArray[np.int64],
    camera: OrbitCamera,
    palette: Palette,
    brightness: NDArray[np.float64],
) -> Vertices:
    """The three sides of the cells that face the camera, darker in the corners."""
    padded = np.pad(cells, 1)
    meshes = []
    for axis, sign in enumerate(toward.tolist()):
        places = np.argwhere(cells & ~_neighbours(cells, axis, sign))
        index = tuple(places.T)
        outward = sign * np.eye(3, dtype=int)[axis]
        across = np.delete(np.eye(3, dtype=int), axis, 0)
        corners = places[:, None] + QUAD @ across
        crowding = np.zeros(corners.shape[:2])
        for step in product((-1, 0), repeat=2):
            crowding += padded[tuple(np.moveaxis(corners + outward + step @ across + 1, -1, 0))]
        light = camera.brightness(outward) * brightness[index][:, None] * (1 - CORNER_SHADE * crowding)
        light[GLOWS[blocks[index]]] = 1.15
        colours = np.ones((*light.shape, 4))
        paints = _colours(blocks[index], palette, Face.of(GROUND_AXES[axis], -sign))
        colours[..., :3] = paints[:, None] * light[..., None]
        meshes.append(vertices(corners + outward.clip(0), colours, QUAD))
    return np.concatenate(meshes)
