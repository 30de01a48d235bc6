"""The puzzle's picture is a stack of cards: flat shapes, sorted far to near and drawn in batches.

Without perspective, each face of a block is a parallelogram and sorting blocks by their centres is exact.
So there is no depth buffer, anything may be translucent, and every edge is smoothed in the shader.
"""

from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray
from panda3d.core import GeomNode, NodePath, Texture, TransparencyAttrib

from game.engine import gpu
from game.engine.display import Display
from game.render.palette import Colour
from game.render.stage.lens import Lens

BATCH = 16384  # cards to a draw call: at four texels each, the least buffer texture that OpenGL promises
LAYER = 100.0  # more than the depth of any stage: subtract it to draw over all of one


class Shape(IntEnum):
    """What is painted on a card, and what its `detail` means."""

    PANEL = 0  # the rim's share of the half-width
    SHADE = 1  # fades out toward the side at -v
    FACET = 2  # the triangle at the corner -u-v
    DISC = 3  # the rim's share of the radius
    DIAL = 4
    BALL = 5  # lit in its fill colour and shaded in its rim's
    GLOW = 6  # from 0 for a tight glow to 1 for a broad one


class Cards:
    """Every argument is one value or an array of them, and they broadcast together."""

    def __init__(self, lens: Lens) -> None:
        self.lens = lens
        self.rows: list[NDArray[np.float32]] = []

    def flat(
        self,
        shape: Shape,
        centre: ArrayLike,
        u: ArrayLike,
        v: ArrayLike,
        fill: ArrayLike,
        depth: ArrayLike,
        rim: ArrayLike | None = None,
        detail: ArrayLike = 0.0,
    ) -> None:
        """Cards in layout units, that reach from `centre` by plus and minus `u` and `v`."""
        rows = np.empty((np.size(centre) // 2, 17), np.float32)
        rows[:, 0:2], rows[:, 2], rows[:, 3] = centre, shape, detail
        rows[:, 4:6], rows[:, 6:8] = u, v
        rows[:, 8:12], rows[:, 12:16], rows[:, 16] = fill, fill if rim is None else rim, depth
        self.rows.append(rows)

    def solid(
        self,
        shape: Shape,
        centre: ArrayLike,
        u: ArrayLike,
        v: ArrayLike,
        fill: ArrayLike,
        depth: ArrayLike,
        rim: ArrayLike | None = None,
        detail: ArrayLike = 0.0,
    ) -> None:
        """Cards that lie in the scene."""
        lens = self.lens
        self.flat(shape, lens.place(centre), lens.span(u), lens.span(v), fill, depth, rim, detail)

    def facing(
        self,
        shape: Shape,
        centre: ArrayLike,
        radius: ArrayLike,
        fill: ArrayLike,
        depth: ArrayLike,
        rim: ArrayLike | None = None,
        detail: ArrayLike = 0.0,
    ) -> None:
        """Round cards in the scene that face the eye."""
        reach = np.asarray(radius)[..., None] * self.lens.scale
        self.flat(shape, self.lens.place(centre), reach * (1, 0), reach * (0, -1), fill, depth, rim, detail)

    def strokes(self, a: ArrayLike, b: ArrayLike, colour: ArrayLike, depth: ArrayLike, width: float) -> None:
        """Lines between points in layout units."""
        along = np.subtract(b, a) / 2
        across = along[..., ::-1] * (1, -1) / np.maximum(np.linalg.norm(along, axis=-1, keepdims=True), 1e-6)
        self.flat(Shape.PANEL, np.add(a, b) / 2, along, across * width / 2, colour, depth)

    def lines(
        self, a: ArrayLike, b: ArrayLike, colour: ArrayLike, depth: ArrayLike, width: float = 1
    ) -> None:
        """Lines between points in the scene."""
        self.strokes(self.lens.place(a), self.lens.place(b), colour, depth, width)

    def sorted(self) -> NDArray[np.float32]:
        """The cards that show, far to near. Those at one depth stay in the order that they were added."""
        rows = np.concatenate([np.empty((0, 17), np.float32), *self.rows])
        rows = rows[rows[:, 11] + rows[:, 15] > 0.004]
        return rows[np.argsort(-rows[:, 16], kind="stable"), :16]


def faded(colour: ArrayLike, opacity: ArrayLike) -> NDArray[np.float64]:
    """Colours, each with its opacity scaled."""
    opacities = np.asarray(opacity, float)[..., None]
    return np.asarray(colour) * np.where(np.arange(4) == 3, opacities, 1.0)


class CardTable:
    """A sky, and the cards in front of it."""

    def __init__(self, display: Display) -> None:
        self._display = display
        self._viewport = display.viewport(10)
        self._sky = self._triangles("sky", 1, order=0)
        self._batches: list[tuple[NodePath[GeomNode], Texture]] = []
        self.show([], 1.0, (Colour(0, 0, 0), Colour(0, 0, 0)))

    def show(self, stacks: list[Cards], scale: float, sky: tuple[Colour, Colour]) -> None:
        """Draw the stacks one over another, at `scale` pixels to a layout unit."""
        numbers = np.concatenate([np.zeros((1, 16), np.float32), *(cards.sorted() for cards in stacks)])
        while len(self._batches) * BATCH < len(numbers):
            self._add_batch()
        for index, (node, table) in enumerate(self._batches):
            batch = numbers[index * BATCH :][:BATCH]
            gpu.texels(table, np.float32)[: batch.size] = batch.ravel()
            gpu.draw_first(node, 2 * len(batch))
            node.set_shader_input("screen", (*self._display.size, scale))
        self._sky.set_shader_inputs(zenith=sky[0][:3], horizon=sky[1][:3])

    def close(self) -> None:
        self._viewport.close()

    def _add_batch(self) -> None:
        node = self._triangles("cards", 2 * BATCH, order=1 + len(self._batches))
        table = gpu.float_table(4 * BATCH)
        node.set_shader_input("cards", table)
        node.set_transparency(TransparencyAttrib.M_alpha)
        self._batches.append((node, table))

    def _triangles(self, shader: str, count: int, order: int) -> "NodePath[GeomNode]":
        node, shapes = gpu.triangles(count), {shape.name: int(shape) for shape in Shape}
        node.reparent_to(self._viewport.scene)
        node.set_bin("fixed", order)
        node.set_shader(gpu.compile_shader(self._display, [f"{shader}.vert"], [f"{shader}.frag"], shapes))
        return node
