"""What the 4D eye looks at, as the arrays that its kernels read: blocks, things, and their colours."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from game.land.dimensions import HEIGHT
from game.land.streaming import Streamer
from game.render.eye.kernels.blocks import Columns
from game.render.eye.kernels.layer import SIDES
from game.render.eye.kernels.things import Things
from game.render.ground.solids import UNPAINTED
from game.render.land.uniforms import HOME_PERIOD, home_of
from game.render.palette import Colour, Palette
from game.render.textures.atlas import texture_atlas
from game.render.things.drawables import Beam, Capsules, Drawable, Solid
from game.render.things.facets import cell_colours
from game.space.axes import GROUND_AXES, Axis, Matrix, Vector
from game.space.frames import Pose
from game.world.blocks import BLOCK_NUMBERS, BOTTOMS, SWIMMABLE, TOPS, Block, Blocks, Recipe
from game.world.rigid import part_of
from game.world.shapes import Shape, Sphere

MAX_REACH_CELLS = 400.0  # in a finite world
SIDE_BRIGHTNESS = np.array([0.8, 1.0, 0.6, 1.15, 0.75, 0.9, 0.85, 0.95])  # indexed by Face
PLAIN_OPACITY, LEAF_OPACITY, WATER_OPACITY, LAMP_OPACITY, THING_OPACITY = 0.012, 0.035, 0.09, 0.7, 0.98
MAX_STRONG_RADIUS_CELLS = 1.5  # a larger polytope, such as a gate, is as faint as water
VIVIDNESS = 1.35
STARS, STAR_CELLS, STAR_OPACITY, STAR_COLOUR = 1200, 600.0, 0.8, Colour.of("ffe9a8")
BLOCK_TONES = BLOCK_NUMBERS * SIDES


class Ground(NamedTuple):
    columns: Columns
    origin: Vector  # the cell from which its places count

    def seen_from(self, eye: Vector, block: int) -> "Ground":
        """The ground as seen from inside that block. Water stops a ray, unless the eye is in it."""
        tops = TOPS if SWIMMABLE[block] else TOPS + SWIMMABLE
        columns = self.columns._replace(block_tops=tops)
        if columns.tops.size:
            corners = np.array([np.zeros(3), columns.tops.shape]) - (eye - self.origin)[GROUND_AXES]
            farthest = np.linalg.norm(np.abs(corners).max(axis=0))
            columns = columns._replace(reach=np.array([min(farthest, MAX_REACH_CELLS)]))
        return self._replace(columns=columns)


def land_ground(streamer: Streamer, eye: Vector) -> Ground:
    store, home, no_tops = streamer.store, home_of(eye), np.zeros((0, 0, 0), np.int32)
    stored = store.pool.ravel(), store.pages, store.words, home[GROUND_AXES] % HOME_PERIOD
    columns = Columns(*stored, no_tops, HEIGHT, np.array(streamer.reach(eye)), BOTTOMS, TOPS)
    return Ground(columns, home.astype(float))


def finite_ground(blocks: Blocks, origin: ArrayLike) -> Ground:
    """A finite world's ground. It reads `blocks` where they lie, but must be made again after an edit."""
    tops = np.full(np.delete(blocks.shape, Axis.Y), -1, np.int32)
    for y in range(blocks.shape[Axis.Y]):
        tops[blocks[:, y] != 0] = y
    no_store = np.zeros((0, 0, 0, 0), np.uint32), np.zeros((0, 0), np.uint32), np.zeros(3, np.int64)
    columns = Columns(blocks.ravel(), *no_store, tops, blocks.shape[Axis.Y], np.zeros(1), BOTTOMS, TOPS)
    return Ground(columns, np.array(origin, float))


@cache
def block_colours(palette: Palette) -> Matrix:
    """A row for each side of each block: sRGB, and the opacity of a plain face."""
    _, means, layers = texture_atlas()
    rows = np.zeros((BLOCK_NUMBERS, SIDES, 4))
    rows[..., :3] = means[layers] ** (1 / 2.2) * SIDE_BRIGHTNESS[:, None]
    for block in Block:
        kind = block.properties
        if block.look.recipe is Recipe.DIRECTIONS and not block.look.albedo:
            rows[block, :, :3] = np.array(palette.faces)[np.arange(SIDES) ^ 1, :3]
        elif block.look.recipe in (Recipe.TURF, Recipe.LITTER):  # the steps of a hill should read as a slope
            rows[block, :, :3] = means[layers[block, 3]] ** (1 / 2.2) * SIDE_BRIGHTNESS[:, None]
        faint = WATER_OPACITY if kind.liquid else LEAF_OPACITY if kind.foliage else PLAIN_OPACITY
        rows[block, :, 3] = LAMP_OPACITY if kind.lamp else faint
    # Many layers blend toward grey, so each is more vivid than the land is.
    greys = rows[..., :3].mean(axis=-1, keepdims=True)
    rows[..., :3] = np.clip(1.08 * greys + VIVIDNESS * (rows[..., :3] - greys), 0, 1)
    return rows.reshape(BLOCK_TONES, 4)


@cache
def _star_offsets() -> Matrix:
    """The stars' places. They fill the empty top of the solid, and show its depth as it sways."""
    directions = np.random.default_rng(0).normal(size=(STARS, 4))
    directions[:, Axis.Y] = np.abs(directions[:, Axis.Y])
    offsets: Matrix = STAR_CELLS * directions / np.linalg.norm(directions, axis=1, keepdims=True)
    return offsets


def shape_solids(shapes: Iterable[Shape]) -> Iterator[Solid]:
    for shape in shapes:
        albedo = shape.material.look.albedo
        colour = Colour.of(albedo) if albedo else None
        if isinstance(shape, Sphere):
            yield Solid((part_of("ball", 2 * shape.radius),), shape.centre, colour=colour)
        else:
            yield Solid((part_of("box", 2 * shape.half),), shape.centre, shape.axes, colour)


def things_and_colours(
    drawables: Sequence[Drawable], pose: Pose, palette: Palette, starry: bool
) -> tuple[Things, Matrix]:
    """The colours are those of the blocks, then of each thing, and then of each polytope's cells."""
    # A row for each thing: both ends, the radius, sRGB and opacity, and how many cells it has.
    rows, planes, cell_tones = [np.empty((0, 14))], [np.empty((0, 5))], [np.empty((0, 4))]

    def add(
        starts: Matrix, ends: Matrix, radii: ArrayLike, colours: ArrayLike, opacity: float, cells: int = 0
    ) -> None:
        table = np.empty((len(starts), 14))
        table[:, :4], table[:, 4:8] = pose.to_view(starts), pose.to_view(ends)
        table[:, 8], table[:, 9:12], table[:, 12], table[:, 13] = radii, colours, opacity, cells
        rows.append(table)

    if starry:
        stars = pose.eye + _star_offsets()
        add(stars, stars, 0, STAR_COLOUR[:3], STAR_OPACITY)
    for each in drawables:
        if isinstance(each, Capsules):
            shown = each.radii > 0
            add(each.starts[shown], each.ends[shown], each.radii[shown], each.colours[shown], THING_OPACITY)
        elif isinstance(each, Beam):
            add(each.points[:-1], each.points[1:], each.radius, each.colour[:3], THING_OPACITY)
        elif isinstance(each, Solid):
            for part in each.parts:
                centre = np.array([each.at + each.frame @ part.at])
                colour = Colour(*part.colour) if part.colour else each.colour
                opacity = each.opacity * (
                    THING_OPACITY if part.radius <= MAX_STRONG_RADIUS_CELLS else WATER_OPACITY
                )
                cells = len(part.polytope.cells) if part.polytope else 0
                add(centre, centre, part.radius, (colour or UNPAINTED)[:3], opacity, cells)
                if part.polytope:
                    normals = part.polytope.normals / part.size @ (each.frame @ part.frame).T @ pose.frame
                    offsets = part.polytope.offsets + normals @ pose.to_view(centre[0])
                    planes.append(
                        np.column_stack([normals, offsets]) / np.linalg.norm(normals, axis=1)[:, None]
                    )
                    tints = cell_colours(part.polytope, colour, palette) ** (1 / 2.2)
                    cell_tones.append(np.insert(tints, 3, opacity, axis=1))
    table, all_planes = np.concatenate(rows), np.concatenate(planes)
    tones = BLOCK_TONES + np.arange(len(table) + len(all_planes))
    first_planes = np.append(0, table[:, 13].cumsum()).astype(np.int64)
    starts, ends, radii = table[:, :4].copy(), table[:, 4:8].copy(), table[:, 8].copy()
    things = Things(starts, ends, radii, first_planes, all_planes, tones[len(table) :], tones[: len(table)])
    return things, np.concatenate([block_colours(palette), table[:, 9:13], *cell_tones])
