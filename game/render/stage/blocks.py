"""Blocks as cards. Stone is a plain cube, a dial has a round plate on each face, a gyro is a caged ball."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.puzzle.stage import StageBlock
from game.render.palette import Colour, Palette
from game.render.stage.cards import Cards, Shape, faded
from game.render.stage.lens import CORNERS
from game.space.axes import Axis, Matrix, Vector

STONE = Colour.of("f7e3c6")
SHADOW = Colour.of("241c47")
DUSK = Colour.of("35206e")  # what a face turns to as it loses the light
DIAL_BODY = Colour.of("a79de6")
EDGES = np.array([pair for pair in combinations(CORNERS, 2) if np.abs(pair[0] - pair[1]).sum() == 1])


@dataclass(frozen=True)
class Blocks:
    centres: Matrix
    kinds: NDArray[np.uint8]
    sizes: Vector
    opacities: Vector
    depths: Vector
    dimming: Vector  # how far each is tinted toward DUSK
    attitude: Matrix = field(default_factory=lambda: np.eye(3))  # the columns are every block's own axes

    def where(self, chosen: NDArray[np.bool_]) -> "Blocks":
        columns = {name: value[chosen] for name, value in vars(self).items() if name != "attitude"}
        return Blocks(**columns, attitude=self.attitude)


def _kind_colour(kind: StageBlock, palette: Palette) -> Colour:
    """A dial turns into w and a gyro turns y, so they wear those axes' colours."""
    return {StageBlock.DIAL: palette.axis(Axis.W), StageBlock.GYRO: palette.axis(Axis.Y)}.get(kind, STONE)


def draw_blocks(cards: Cards, blocks: Blocks, palette: Palette) -> None:
    for kind, draw in ((StageBlock.STONE, _cubes), (StageBlock.DIAL, _dials), (StageBlock.GYRO, _gyros)):
        chosen = blocks.where((blocks.kinds == kind) & (blocks.sizes > 0))
        if len(chosen.kinds):
            draw(cards, chosen, _kind_colour(kind, palette))


def draw_tokens(cards: Cards, blocks: Blocks, palette: Palette) -> None:
    """Plainer shapes for a small map: a cube, a cube with a spot, and a ball."""
    stones, dials, gyros = (blocks.where(blocks.kinds == kind) for kind in list(StageBlock)[1:4])
    _cubes(cards, stones, STONE)
    _cubes(cards, dials, _kind_colour(StageBlock.DIAL, palette))
    *_, top = _faces(cards, dials)
    top.paint(Shape.DISC, 0.5, 0.25, DUSK, DUSK)
    colour = _kind_colour(StageBlock.GYRO, palette)
    cards.facing(
        Shape.BALL, gyros.centres, 0.66 * gyros.sizes, colour, gyros.depths, colour.toward(DUSK, 0.6)
    )


def _cubes(cards: Cards, blocks: Blocks, colour: Colour, size: float = 1.0) -> None:
    for face in _faces(cards, blocks):
        face.paint(Shape.PANEL, size / 2, size / 2, colour, colour.toward(SHADOW, 0.3), 0.02)


def _dials(cards: Cards, blocks: Blocks, colour: Colour) -> None:
    plate, side = colour.toward(STONE, 0.25), DIAL_BODY.toward(SHADOW, 0.5)
    _cubes(cards, blocks, DIAL_BODY, 0.9)
    for face in _faces(cards, blocks):
        face.paint(Shape.DISC, 0.455, 0.37, side, side)
        face.paint(Shape.DIAL, 0.5, 0.36, plate, plate.toward(SHADOW, 0.4))


def _gyros(cards: Cards, blocks: Blocks, colour: Colour) -> None:
    inner = colour.toward(SHADOW, 0.6)
    for face in _faces(cards, blocks, far=True):
        face.paint(Shape.PANEL, 0.48, 0.48, inner, inner.toward(colour, 0.3), 0.16)
    lit, shaded = (
        faded(tone, blocks.opacities) for tone in (Colour(0.9, 1, 0.95).toward(colour, 0.4), inner)
    )
    cards.facing(Shape.BALL, blocks.centres, 0.33 * blocks.sizes, lit, blocks.depths, shaded)
    for face in _faces(cards, blocks):
        face.paint(Shape.PANEL, 0.48, 0.48, colour.faded(0.24 + 0.22 * abs(face.normal[1])), colour, 0.16)


def draw_outlines(cards: Cards, centres: Matrix, colours: ArrayLike, attitude: Matrix, width: float) -> None:
    """The nine edges of each cell that face the eye."""
    edges = EDGES @ attitude.T
    depths = cards.lens.depth(edges)
    near = edges[depths.max(axis=1) < depths.max() - 1e-6] if cards.lens.pitch else edges
    a, b = ((centres[:, None] + near[:, end]).reshape(-1, 3) for end in (0, 1))
    tones = np.repeat(np.broadcast_to(colours, (len(centres), 4)), len(near), axis=0)
    cards.lines(a, b, tones, np.repeat(cards.lens.depth(centres), len(near)) - 0.02, width)


@dataclass(frozen=True)
class _Face:
    """The same face of many blocks."""

    cards: Cards
    blocks: Blocks
    normal: Vector
    u: Vector
    v: Vector

    def paint(
        self, shape: Shape, out: float, reach: float, fill: Colour, rim: Colour, detail: float = 0
    ) -> None:
        """A card on each, `out` from the block's centre and `reach` from its own centre to its edge."""
        blocks, lens = self.blocks, self.cards.lens
        sizes = blocks.sizes[:, None]
        # Light comes from above and from the viewer's left. A flat picture is lit full on.
        light = 0.5 + 0.5 * self.normal[1] - 0.25 * self.normal @ lens.axes[0] if lens.pitch else 1.0
        dark = 1 - (1 - blocks.dimming[:, None]) * (0.27 + 0.73 * min(max(light, 0), 1))
        tones = [
            faded(np.add(tone, dark * np.subtract(DUSK._replace(alpha=tone.alpha), tone)), blocks.opacities)
            for tone in (fill, rim)
        ]
        centres = blocks.centres + out * sizes * self.normal
        u, v = reach * sizes * self.u, reach * sizes * self.v
        self.cards.solid(shape, centres, u, v, tones[0], blocks.depths, tones[1], detail)


def _faces(cards: Cards, blocks: Blocks, far: bool = False) -> Iterator[_Face]:
    """The three faces that are turned toward the eye, or away from it."""
    x, y, z = blocks.attitude.T
    for normal, u, v in ((x, z, y), (z, x, y), (y, x, z)):
        away = float(cards.lens.depth(normal))
        if abs(away) > 1e-3:
            yield _Face(cards, blocks, normal if (away > 0) == far else -normal, u, v)
