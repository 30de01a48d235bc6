"""Drawables as the rows of numbers that the shaders read. Each shader's first lines name its columns."""

from collections.abc import Hashable, Sequence

import numpy as np

from game.render.palette import Colour, Palette
from game.render.things.drawables import Beam, GhostBoxes
from game.render.things.facets import Placed, cell_colours, sections_of, shadow_of
from game.render.things.pieces import Pieces, distances
from game.render.things.surroundings import DROP, floors_under
from game.space.axes import Matrix, Vector
from game.space.frames import ANA, Pose
from game.space.polytopes import Indices
from game.space.regular import UNIT_BOX
from game.world.scene import Scene

OPACITY, GHOST, MIRROR = 3, 6, 8  # columns of a facet's or a ball's row
SHADOW_SPREAD = 2.0  # a shadow reaches this many times as far as its piece does


class Slicer:
    """Makes the rows of facets. It keeps each polytope's triangles while it and the slice stay put."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[Matrix, Indices]] = {}
        self._used: dict[Hashable, tuple[Matrix, Indices]] = {}

    def forget_unused(self) -> None:
        self._kept, self._used = self._used, {}

    def rows(self, pieces: Pieces, ghosts: Vector, pose: Pose, palette: Palette) -> list[Matrix]:
        ana, rows = pose.frame[:, ANA], []
        hyperplane = (np.append(ana, ana @ pose.eye).round(7) + 0.0).tobytes()
        near = np.abs((pieces.at - pose.eye) @ ana) <= pieces.radii
        matrices = pieces.frames * pieces.sizes[:, None]
        for shadow, wanted in ((False, near), (True, ghosts != 0)):
            heads = _heads(pieces, ghosts * shadow)
            numbers = np.flatnonzero(wanted & ~pieces.balls).tolist()
            placed = [
                (polytope, pieces.at[n], matrices[n]) for n in numbers if (polytope := pieces.polytopes[n])
            ]
            found = self._triangles(placed, pose, hyperplane, shadow)
            for number, (polytope, _, _), (triangles, cells) in zip(numbers, placed, found, strict=True):
                block = np.empty((len(cells), 32))
                block[:, :12], block[:, 12:] = heads[number], triangles
                block[:, :3] = cell_colours(polytope, pieces.colours[number], palette).take(cells, axis=0)
                if shadow:
                    block[:, :3] = _linear(pieces.colours[number])
                rows.append(block)
        return rows

    def _triangles(
        self, placed: Sequence[Placed], pose: Pose, hyperplane: bytes, shadow: bool
    ) -> list[tuple[Matrix, Indices]]:
        keys = [
            (polytope, at.tobytes(), matrix.tobytes(), hyperplane, shadow) for polytope, at, matrix in placed
        ]
        if new := {key: each for key, each in zip(keys, placed, strict=True) if key not in self._kept}:
            made = (_shadows_of if shadow else sections_of)([*new.values()], pose)
            self._kept.update(zip(new, made, strict=True))
        self._used |= {key: self._kept[key] for key in keys}
        return [self._used[key] for key in keys]


def facing(facets: Matrix, eye: Vector) -> tuple[Matrix, Matrix]:
    """Of a slicer's rows, those that are turned to the eye; and of these, those on a silhouette."""
    front = facets[np.vecdot(facets[:, 16:20] - eye, facets[:, 24:28]) < 0]
    return front[:, :28], front[np.vecdot(front[:, 16:20] - eye, front[:, 28:]) >= 0, :28]


def _shadows_of(placed: Sequence[Placed], pose: Pose) -> list[tuple[Matrix, Indices]]:
    shadows = (shadow_of(*each, pose) for each in placed)
    return [(triangles, np.zeros(len(triangles), np.intp)) for triangles in shadows]


def _linear(colour: Colour | None) -> tuple[float, float, float]:
    return colour.linear if colour else (-1, -1, -1)


def _heads(pieces: Pieces, ghosts: Vector) -> Matrix:
    """The three texels with which the row of a facet or a ball begins, but for the colour."""
    heads = np.zeros((len(ghosts), 12))
    heads[:, OPACITY:GHOST], heads[:, GHOST], heads[:, 7] = pieces.looks, ghosts, pieces.radii
    if pieces.mirror:
        heads[:, MIRROR : MIRROR + 2] = pieces.mirror.axis + 1, pieces.mirror.level
    return heads


def ball_rows(pieces: Pieces, ghosts: Vector, pose: Pose) -> list[Matrix]:
    """Sections and then ghosts, each from far to near, as their soft edges blend with what is behind."""
    seen, balls = pose.to_view(pieces.at), pieces.balls
    rows = np.hstack([_heads(pieces, 0 * ghosts), pieces.at, pieces.frames.mT.reshape(-1, 16)])
    rows[:, :3] = [_linear(colour) for colour in pieces.colours]
    order = np.argsort(-np.vecdot(seen[:, :3], seen[:, :3]))
    cut = order[(balls & (np.abs(seen[:, ANA]) < pieces.radii))[order]]
    gone = order[(balls & (ghosts != 0))[order]]
    shadows = rows[gone]
    shadows[:, GHOST] = ghosts[gone]
    return [rows[cut], shadows]


def shadow_rows(pieces: Pieces, pose: Pose, world: Scene) -> Matrix:
    """A shadow is cast by a box with rounded corners: a ball is all corner, and so is a rounder polytope."""
    opacity, glow, _ = pieces.looks.T
    darkness = opacity * (1 - glow)
    near = np.abs((pieces.at - pose.eye) @ pose.frame[:, ANA]) < SHADOW_SPREAD * pieces.radii
    chosen = np.flatnonzero(near & (darkness > 0))
    if not len(chosen):
        return np.empty((0, 32))
    drops, normals, on_blocks = floors_under(world, pieces.at[chosen])
    boxes = np.array([pieces.polytopes[number] is UNIT_BOX for number in chosen])
    rounding = np.where(boxes, 0, (0.35 * pieces.radii + 0.65 * pieces.inradii)[chosen])
    # Under a pile they share one shadow between them, or it would be black.
    feet = pieces.at[chosen] * (1, 0, 1, 1)
    crowds = np.exp(-((distances(feet, feet) / (1.5 * pieces.radii[chosen])) ** 2)).sum(axis=1)
    numbers = np.transpose([drops, rounding, darkness[chosen] / crowds**0.7, on_blocks])
    halves = pieces.sizes[chosen] / 2 * boxes[:, None]
    rows = np.hstack([numbers, pieces.at[chosen], normals, halves, pieces.frames[chosen].mT.reshape(-1, 16)])
    return rows[drops < DROP]


def box_rows(batches: Sequence[GhostBoxes]) -> list[Matrix]:
    rows = []
    for boxes in batches:
        block = np.empty((len(boxes.centres), 32))
        block[:, :4], block[:, 4:8] = boxes.colour, boxes.centres
        block[:, OPACITY] *= -1 if boxes.keeps_colour else 1
        block[:, 8:24] = (boxes.frame.T * boxes.size[..., None] / 2).reshape(-1, 16)
        block[:, 24:] = _joined(boxes)
        rows.append(block)
    return rows


def _joined(boxes: GhostBoxes) -> Matrix:
    """For each box, whether another lies against each of its four minus sides, and its four plus sides."""
    steps = np.vstack([np.zeros(4), -np.eye(4), np.eye(4)])
    places = (boxes.centres @ boxes.frame)[:, None] + steps * boxes.size[..., None, :]
    names = np.rint(places * 1024).astype(np.int64) @ 40503 ** np.arange(4)
    return np.isin(names[:, 1:], names[:, 0]).astype(float)


def beam_rows(beams: Sequence[Beam]) -> list[Matrix]:
    rows = []
    for beam in beams:
        points = beam.points
        if len(points) > 1:
            lengths = np.linalg.norm(np.diff(points, axis=0), axis=1)
            block = np.zeros((len(lengths), 24))
            block[:, :4], block[:, 4], block[:, 5] = beam.colour, beam.radius, lengths.cumsum() - lengths
            block[:, 8:12], block[:, 12:16] = np.vstack([points[:1], points[:-2]]), points[:-1]
            block[:, 16:20], block[:, 20:] = points[1:], np.vstack([points[2:], points[-1:]])
            rows.append(block[lengths > 0])
    return rows
