"""Whether a chamber's prizes can be reached on foot alone, in strides of one cell."""

import math
from dataclasses import replace

import numpy as np

from game.roam.chamber import fallen
from game.roam.entities.pit import Pit
from game.roam.entities.prize import Prize
from game.roam.lifting import reach_along
from game.roam.movement import JUMP_HEIGHT, LEVEL, STEP_HEIGHT, UPWARD, Mover, inside
from game.roam.run import Run
from game.space.axes import Axis, Cell, Matrix, Vector, cell_at
from game.space.frames import ANA
from game.world.blocks import HALF, LIQUID, SOLID
from game.world.collider import WALKER
from game.world.entity import of_type
from game.world.scene import Abilities, Ability, Scene

LONGEST_JUMP = 3  # cells
INTO_W = {Ability.SLIDE, Ability.TURN, Ability.TILT}
HEADROOM_CELLS = 2


def walkable(scene: Scene, abilities: Abilities) -> bool | None:
    """Whether strides and jumps alone reach every main prize, with doors shut and bodies where they begin.

    None means that it was not checked: a walk cannot settle a prize that waits for a signal or a body, or
    a chamber that has a gyro.
    """
    run = Run(scene, abilities=abilities)
    wanted = [prize for prize in of_type(Prize, run.entities) if not prize.extra]
    if any(prize.needs or prize.body for prize in wanted) or scene.turns:
        return None
    heading = run.player.rig.camera.heading
    # A grid along the world's axes, since the start may face anywhere within its slice.
    axes = [axis for axis in (Axis.X, Axis.Z, Axis.W) if abilities & INTO_W or abs(heading[axis, ANA]) < 0.01]
    ground = _Ground(run, jumps=Ability.JUMP in abilities)
    eyes, seen = [run.player.mover.eye], {_spot(run.player.mover.eye)}
    for eye in eyes:
        run.player.mover.eye = eye
        wanted = [
            prize
            for prize in wanted
            if math.dist(prize.at, eye) > prize.reach + HEADROOM_CELLS or not prize.touched(run.context)
        ]
        if not wanted:
            return True
        here = _spot(eye)
        for axis, sign in ((axis, sign) for axis in axes for sign in (1, -1)):
            if (*here[:axis], here[axis] + sign, *here[axis + 1 :]) in seen:
                continue  # whatever a jump reaches from here, one from there reaches too
            for landed in ground.landings(eye, axis, sign):
                if (spot := _spot(landed)) not in seen:
                    seen.add(spot)
                    eyes.append(landed)
    return False


def _spot(eye: Vector) -> Cell:
    return cell_at(eye * (1, 2, 1, 1))


class _Ground:
    """Where a stride or a jump lands. Level ground and sheer walls are read off the grid, which is quick."""

    def __init__(self, run: Run, jumps: bool) -> None:
        self._scene, self._jumps = run.scene, jumps
        self._pits = [pit for pit in of_type(Pit, run.entities) if not pit.body]
        self._clear = replace(run.player.mover, obstacles=None)
        self._among_bodies = replace(self._clear, obstacles=run.bodies.intrusion)
        self._bodies = _body_bounds(run)
        blocks = run.scene.blocks.read(run.scene.blocks.bounds)
        self._size = blocks.shape
        padded = np.pad(blocks, ((0, 0), (1, HEADROOM_CELLS), (0, 0), (0, 0)))
        below, feet, head = (padded[:, rise : rise + blocks.shape[Axis.Y]] for rise in range(3))
        whole = SOLID & ~HALF
        self._level = (whole & ~LIQUID)[below] & (feet == 0) & (head == 0)
        self._wall = whole[feet] & whole[head]
        pits = [(pit.at, pit.size / 2) for pit in self._pits]
        for centre, reach in (
            *zip(*run.scene.shape_bounds, strict=True),
            *zip(*self._bodies, strict=True),
            *pits,
        ):
            low = np.floor(centre - reach - (HEADROOM_CELLS - 0.01) * UPWARD).astype(int).clip(0)
            self._level[tuple(map(slice, low, np.ceil(centre + reach).astype(int).clip(0)))] = False

    def landings(self, eye: Vector, axis: Axis, sign: int) -> list[Vector]:
        direction = sign * np.eye(4)[axis]
        ahead = eye + direction
        if not 0 <= ahead[axis] < self._size[axis]:
            return []
        if self._clear.walking and (here := self._cells_under(eye)) and (there := self._cells_under(ahead)):
            if self._level[here].all() and self._level[there].all():
                return [ahead]
            if self._level[here].all() and self._wall[cell_at(ahead - (WALKER.below - 0.1) * UPWARD)]:
                return []
        centres, reaches = self._bodies
        swept = 1 + np.abs(direction) * (LONGEST_JUMP if self._jumps else 1)
        near = (np.abs(centres - eye) * LEVEL < reaches + swept).all(axis=1).any()
        mover = self._among_bodies if near else self._clear
        landings = [self._stride(mover, eye, direction)]
        if self._jumps and (landings[0] is None or math.dist(landings[0], ahead) > 0.05):
            top = mover.slide(self._scene, eye, JUMP_HEIGHT * UPWARD).eye
            for _ in range(LONGEST_JUMP):
                before, top = top, inside(self._scene, mover.slide(self._scene, top, direction).eye)
                landings.append(self._drop(mover, top))
                if math.dist(before, top) < 0.95:
                    break
        return [landed for landed in landings if landed is not None]

    def _cells_under(self, eye: Vector) -> tuple[slice | int, ...] | None:
        """The cells that the feet are in, if they stand on a boundary between cells, within the grid."""
        x, y, z, w = eye.tolist()
        feet = y - WALKER.below
        if abs(feet - round(feet)) > 0.02 or not 0 <= round(feet) < self._size[Axis.Y]:
            return None
        if (
            min(x, z, w) < WALKER.radius
            or max(x - self._size[0], z - self._size[2], w - self._size[3]) > -0.49
        ):
            return None
        across, along, deep = (
            slice(int(at - WALKER.radius), int(at + WALKER.radius) + 1) for at in (x, z, w)
        )
        return across, round(feet), along, deep

    def _stride(self, mover: Mover, eye: Vector, motion: Vector) -> Vector | None:
        eye = mover.slide(self._scene, eye, STEP_HEIGHT * UPWARD).eye
        return self._drop(mover, inside(self._scene, mover.slide(self._scene, eye, motion).eye))

    def _drop(self, mover: Mover, eye: Vector) -> Vector | None:
        scene = self._scene
        while eye[Axis.Y] - WALKER.below >= -1:
            above, (eye, stopped, *_) = eye, mover.slide(scene, eye, -UPWARD)
            if any(pit.holds(eye) for pit in self._pits):
                return None
            if stopped or (above - eye) @ UPWARD < 0.01:  # on the edge of a shape, no face may be named
                return None if fallen(scene, replace(mover, eye=eye)) else eye
        return None


def _body_bounds(run: Run) -> tuple[Matrix, Matrix]:
    """The centre of each body, and half the size of an upright box round it."""
    bodies = run.bodies.live.values()
    reaches = [
        [max(reach_along(live.body, live.frame, sign * axis) for sign in (1, -1)) for axis in np.eye(4)]
        for live in bodies
    ]
    return np.reshape([live.at for live in bodies], (-1, 4)), np.reshape(reaches, (-1, 4))
