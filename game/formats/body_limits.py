"""What a body may be. Scene files and world files share these checks, so whatever one holds the other can."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np

from game.errors import BadInputError
from game.space.polytopes import Polytope
from game.space.regular import UNIT_BOX
from game.world.rigid import MAX_ALL_PARTS, BodyPart, RigidBody
from game.world.scene_keys import LARGEST_SIZE, SMALLEST_SIZE

MAX_PARTS = 64  # in one body
MAX_NESTED = 20_000  # pairs of parts that begin inside each other; each pair is a contact to solve
MAX_ALL_VERTICES = 60_000  # in the .off files of one scene
LARGEST_LOOSE = 32.0  # cells across a part that moves
MAX_FRICTION = 100.0

ShapeLoader = Callable[[str], Polytope]  # gives the convex, centred polytope in a file


def shape_loader(read_polytope: Callable[[str], Polytope]) -> ShapeLoader:
    vertices = 0

    @cache
    def load(path: str) -> Polytope:
        nonlocal vertices
        polytope = read_polytope(path)
        vertices += len(polytope.vertices)
        if vertices > MAX_ALL_VERTICES:
            raise BadInputError(
                f"the bodies' files have more than the limit of {MAX_ALL_VERTICES:,} vertices."
            )
        if not polytope.convex:
            raise BadInputError(
                f"{path} is not convex, as a star or a compound is not, so it cannot be a body. "
                "Build it from convex [[body.part]] tables."
            )
        return polytope.centred(1)

    return load


def check_part(part: BodyPart) -> BodyPart:
    if not SMALLEST_SIZE <= part.size.min() <= part.size.max() <= LARGEST_SIZE:
        raise BadInputError(f"size: it must be from {SMALLEST_SIZE:g} to {LARGEST_SIZE:g}.")
    if part.polytope is not UNIT_BOX and np.ptp(part.size):
        raise BadInputError("size: only a box has four edges. Give one number, the diameter.")
    return part


def check_body(body: RigidBody) -> RigidBody:
    if not body.fixed and (size := max(part.size.max() for part in body.parts)) > LARGEST_LOOSE:
        raise BadInputError(
            f"size: {size:g} is over the limit of {LARGEST_LOOSE:g} for a body that is not fixed."
        )
    if not 0 <= body.friction <= MAX_FRICTION:
        raise BadInputError(f"friction: it must be from 0 to {MAX_FRICTION:g}.")
    if not 0 <= body.bounce <= 1:
        raise BadInputError("bounce: it must be from 0 to 1.")
    return body


def check_crowding(bodies: Sequence[RigidBody]) -> None:
    if sum(len(body.parts) for body in bodies) > MAX_ALL_PARTS:
        raise BadInputError(f"the bodies have more than the limit of {MAX_ALL_PARTS:,} parts in all.")
    moving = [body for body in bodies if not body.fixed]
    centres, reaches, nested = np.zeros((0, 4)), np.zeros(0), 0
    for body in moving:
        own_centres = np.array([body.at + body.frame @ part.at for part in body.parts])
        own_reaches = np.array([part.size.min() / 4 for part in body.parts])
        apart = np.linalg.norm(own_centres[:, None] - centres, axis=2)
        nested += int((apart < own_reaches[:, None] + reaches).sum())
        centres, reaches = np.vstack([centres, own_centres]), np.append(reaches, own_reaches)
    if nested > MAX_NESTED:
        raise BadInputError(f"over {MAX_NESTED:,} pairs of parts begin inside each other. Spread them out.")
