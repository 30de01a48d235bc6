"""What one of a puzzle's scenes holds in a frame: a row of numbers for each block, patch and stroke."""

from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.puzzle.stage import StageBlock
from game.render.stage.framing import Framing
from game.space.axes import Matrix, Vector

Rows: TypeAlias = NDArray[np.float32]

# A `depth_bias` brings a thing toward the eye, unseen but for what it then hides.
ON_SURFACE = 0.06
IN_FRONT = 40.0  # more than the depth of any stage
STEEPNESS = 0.6  # how far a curve lingers at its ends, from 0 for a parabola
X, Y, Z = np.eye(3)


class Shape(IntEnum):
    """What is painted on a patch, and what its `detail` means."""

    PANEL = 0  # the rim's share of the half-width
    FACET = 1  # the triangle at the corner -u-v
    DISC = 2  # the rim's share of the radius
    BALL = 3  # lit in its fill colour and shaded in its rim's
    GLOW = 4  # from 0 for a tight glow to 1 for a broad one


class Drawing:
    """One frame's instance rows. Each argument is a value or an array, and they broadcast together."""

    def __init__(self, framing: Framing, kinds: ArrayLike) -> None:
        """`kinds` holds every kind of block that it may come to show."""
        self.framing = framing
        self.highest_kind = StageBlock(np.asarray(kinds).max(initial=0))
        self.right, self.up, self.away = framing.axes
        self.block_rotation: Matrix = np.eye(3)  # the columns are every block's own axes
        self.shadow_casters: NDArray[np.bool_] | None = None  # the cells that cast shadows
        self.corner: Vector = np.zeros(3)  # where the first of those cells is
        self.settled = 0.0  # how strongly shadows and carvings show
        self.rows: dict[str, list[Rows]] = {
            name: [] for name in ("floors", "blocks", "distant", "piers", "lines", "curves", "patches")
        }

    def blocks(
        self,
        centres: ArrayLike,
        kinds: ArrayLike,
        sizes: ArrayLike = 1.0,
        opacities: ArrayLike = 1.0,
        haze: ArrayLike = 0.0,
        tints: ArrayLike = 0.0,
        variation: ArrayLike = 0.5,
        distant: bool = False,
    ) -> None:
        """Add cubes. A tint's opacity is its strength, and `variation` (0 to 1) tells stones apart.

        `distant` ones show the sky through them, but not one another.
        """
        rows = self._add("distant" if distant else "blocks", centres, 12)
        rows[:, 3], rows[:, 4:8] = sizes, tints
        rows[:, 8], rows[:, 9], rows[:, 10], rows[:, 11] = kinds, opacities, haze, variation

    def piers(self, tops: Matrix, width: float, depths: Vector, tapers: ArrayLike, opacity: float) -> None:
        """Add piers, `depths` widths long. One that tapers ends in a point, and the others in the mist."""
        rows = self._add("piers", tops, 8)
        rows[:, 3], rows[:, 4], rows[:, 5], rows[:, 6] = width, depths, tapers, opacity

    def clearance(self, points: Matrix, things: Matrix, radius: float) -> Vector:
        """For each point: 0 if it is within `radius` of one of `things` on the screen, rising soon to 1."""
        gaps = np.linalg.norm((points[:, None] - things) @ self.framing.axes[:2].T, axis=2)
        clear: Vector = np.clip(5 * (gaps.min(axis=1, initial=np.inf) / radius - 1), 0, 1)
        return clear

    def floors(
        self, centres: ArrayLike, cells: Vector, fill: ArrayLike, lines: ArrayLike, fade: bool
    ) -> None:
        """Level grids of so many `cells` along x and z, behind all else. They may `fade` toward the edge."""
        rows = self._add("floors", centres, 20)
        rows[:, 4] = cells[0] / 2
        rows[:, 10] = cells[2] / 2
        rows[:, 11] = fade
        rows[:, 12:16], rows[:, 16:] = fill, lines

    def patches(
        self,
        shape: ArrayLike,
        centres: ArrayLike,
        u: ArrayLike,
        v: ArrayLike,
        fill: ArrayLike,
        rim: ArrayLike | None = None,
        detail: ArrayLike = 0.0,
        depth_bias: ArrayLike = ON_SURFACE,
    ) -> None:
        """Flat shapes that reach from their centres by plus and minus `u` and `v`."""
        rows = self._add("patches", centres, 20)
        rows[:, 3], rows[:, 4:7], rows[:, 7], rows[:, 8:11], rows[:, 11] = depth_bias, u, shape, v, detail
        rows[:, 12:16] = fill
        rows[:, 16:] = fill if rim is None else rim

    def sprites(
        self,
        shape: Shape,
        centres: ArrayLike,
        radius: ArrayLike,
        fill: ArrayLike,
        rim: ArrayLike | None = None,
        detail: float = 0.0,
        depth_bias: ArrayLike = ON_SURFACE,
    ) -> None:
        """Patches that face the eye."""
        reach = np.asarray(radius)[..., None]
        self.patches(shape, centres, reach * self.right, reach * self.up, fill, rim, detail, depth_bias)

    def arrowheads(
        self, tips: Matrix, headings: Matrix, size: float, fill: ArrayLike, depth_bias: float
    ) -> None:
        """Triangles that face the eye, `size` layout units long."""
        along = headings - np.outer(headings @ self.away, self.away)
        along *= size / self.framing.scale / np.maximum(np.linalg.norm(along, axis=1, keepdims=True), 1e-6)
        across = 0.55 * (np.outer(along @ self.up, self.right) - np.outer(along @ self.right, self.up))
        self.patches(
            Shape.FACET,
            tips - along,
            (across - along) / 2,
            (-across - along) / 2,
            fill,
            depth_bias=depth_bias,
        )

    def strokes(
        self,
        starts: ArrayLike,
        ends: ArrayLike,
        colours: ArrayLike,
        width: ArrayLike = 1.0,
        bends: ArrayLike | None = None,
        outline: float = 0.0,
        depth_bias: float = ON_SURFACE,
    ) -> None:
        """Add lines, or curves toward `bends`. `width` and the dark `outline` are in layout units."""
        rows = self._add("lines" if bends is None else "curves", starts, 16)
        rows[:, 3], rows[:, 7], rows[:, 8:11], rows[:, 11], rows[:, 12:] = (
            depth_bias,
            width,
            ends,
            outline,
            colours,
        )
        rows[:, 4:7] = (rows[:, :3] + rows[:, 8:11]) / 2 if bends is None else bends

    def _add(self, name: str, places: ArrayLike, numbers: int) -> Rows:
        places = np.asarray(places).reshape(-1, 3)
        rows = np.zeros((len(places), numbers), np.float32)
        rows[:, :3] = places
        self.rows[name].append(rows)
        return rows


def along_curves(starts: Matrix, bends: Matrix, ends: Matrix, t: float) -> Matrix:
    """The points of curved strokes, as strokes.vert places them."""
    progress = t + STEEPNESS * (t * t * (3 - 2 * t) - t)
    return starts + progress * (ends - starts) + t * (1 - t) * (2 * bends - starts - ends)


def faded(colours: ArrayLike, opacity: ArrayLike) -> Matrix:
    """Colours, each with its opacity scaled."""
    opacities = np.asarray(opacity, float)[..., None]
    return np.asarray(colours) * (opacities * _ALPHA + _NOT_ALPHA)


_ALPHA, _NOT_ALPHA = np.array([0, 0, 0, 1.0]), np.array([1, 1, 1, 0.0])
