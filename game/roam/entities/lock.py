"""A lock takes a body that comes near in the right pose, or in any pose that looks the same."""

import math
from dataclasses import dataclass, replace
from typing import ClassVar

import numpy as np

from game.roam.context import TickContext
from game.space.axes import Matrix, Plane
from game.space.frames import nearest_aligned
from game.space.rotations import rotation
from game.world import scene_keys as keys
from game.world.entity import PART_KEYS, Part
from game.world.references import check_bodies
from game.world.reorientation import Reorientation
from game.world.rigid import RigidBody
from game.world.scene import Scene
from game.world.scene_keys import Keys, SceneKey

LEEWAY = math.radians(35)
REFINEMENTS = 8
RETRY_CHANGE = 0.04  # in any entry of a frame: about two degrees
# With w and one other axis reversed, what is in the slice is its own mirror image.
HALF_TURNS = [rotation(plane, math.pi) for plane in (Plane.XW, Plane.YW, Plane.ZW)]
EXACT = 0.02  # of the body's radius

ASKEW = "It is the right shape, but it faces the wrong way."
MIRRORED = "It does not fit: this is the mirror image of the shape that is wanted."
SIDEWAYS = "It does not fit: part of it is turned out of this slice."


@dataclass(eq=False, kw_only=True)
class Lock(Part):
    TABLE = "lock"
    KEYS: ClassVar[Keys] = PART_KEYS | {
        "body": SceneKey(keys.name),
        "turn": SceneKey(keys.turn, np.eye(4)),
        "reach": SceneKey(keys.number(0.05, 100), 0.9),
        "swivels": SceneKey(keys.flag, False),
    }

    body: str
    turn: Matrix
    reach: float
    swivels: bool  # whether it makes any turn within the slice by itself
    refusal: str = ""  # why a key that is near does not fit
    _key: RigidBody | None = None
    _refused: Matrix | None = None  # the frames that were last tried, since trying one is slow

    @property
    def key(self) -> RigidBody:
        """The body as it lies in the lock."""
        assert self._key
        return self._key

    def check(self, scene: Scene) -> None:
        check_bodies(scene, "body", [self.body])

    def prepare(self, scene: Scene) -> None:
        body = next(body for body in scene.bodies if body.name.lower() == self.body)
        self._key = replace(body, at=self.at, frame=self.turn, fixed=True)

    def reorient(self, turn: Reorientation) -> None:
        super().reorient(turn)
        self.turn = turn.matrix @ self.turn
        if self._key:
            self._key = turn.body(self._key)

    def tick(self, context: TickContext) -> None:
        if self.on:
            return
        near = [
            live
            for live in context.loose((self.body,))
            if math.dist(live.at, self.at) <= self.reach and context.reaches(self.at, live.at, live)
        ]
        frames = np.array([live.frame for live in near])
        tried = self._refused
        if tried is not None and len(tried) == len(near) and (np.abs(frames - tried) < RETRY_CHANGE).all():
            return
        self._refused = frames
        for live in near:
            if self._takes(live.frame):
                if live.carried:
                    context.hand.grip = None
                context.bodies.remove(live)
                context.bodies.add(self.key, owner=self)
                context.switch(self, True)
                self.refusal = ""
                return
        self.refusal = self._misfit(near[0].frame) if near else ""

    def _takes(self, frame: Matrix) -> bool:
        return self._misfit(frame) == ASKEW if self.swivels else fits(self.key, self.turn.T @ frame)

    def _misfit(self, frame: Matrix) -> str:
        """ASKEW if a turn within the slice is all that it needs."""
        if fits(self.key, self.turn.T @ _swivelled(frame, self.turn)):
            return ASKEW
        if not fits(self.key, self.turn.T @ _swivelled(HALF_TURNS[0] @ frame, self.turn)):
            return SIDEWAYS
        symmetric = any(fits(self.key, self.turn.T @ half_turn @ self.turn) for half_turn in HALF_TURNS)
        return ASKEW if symmetric else MIRRORED


def fits(body: RigidBody, turn: Matrix) -> bool:
    """Whether `turn` is within the leeway of a rotation that maps the body, with its colours, onto itself."""
    from scipy.spatial import KDTree

    marked = _corners(body)
    corners, tree = marked[:, :4], KDTree(marked)
    for guess in (nearest_aligned(turn), turn):
        for _ in range(REFINEMENTS):
            misses, nearest = tree.query(np.column_stack([corners @ guess.T, marked[:, 4]]))
            if np.max(misses) < EXACT * body.radius:
                if np.linalg.norm(guess - turn, 2) <= 2 * math.sin(LEEWAY / 2):
                    return True
                break
            # A trace of `turn` settles what a flat body leaves open.
            guess = _best_rotation(corners[nearest].T @ corners + 1e-6 * turn)
    return False


def _swivelled(frame: Matrix, wanted: Matrix) -> Matrix:
    """The frame, turned as near to `wanted` as a turn that leaves w alone can bring it."""
    return np.vstack([_best_rotation(wanted[:3] @ frame[:3].T) @ frame[:3], frame[3]])


def _best_rotation(covariance: Matrix) -> Matrix:
    """Kabsch's method, which never gives a reflection."""
    left, _, right = np.linalg.svd(covariance)
    left[:, -1] *= np.linalg.det(left @ right)
    return np.array(left @ right)


def _corners(body: RigidBody) -> Matrix:
    """Each corner, or a ball's centre; and then a number that sets unlike parts far apart."""
    kinds: dict[object, int] = {}
    rows = []
    for part in body.parts:
        corners = part.at + (part.polytope.vertices @ part.matrix.T if part.polytope else np.zeros((1, 4)))
        kind = kinds.setdefault((part.colour, 0 if part.polytope else part.radius), len(kinds))
        rows.append(np.insert(corners, 4, 1000 * kind, axis=1))
    return np.vstack(rows)
