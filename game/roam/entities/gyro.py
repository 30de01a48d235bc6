"""A gyro joins two sides of a chamber. Whoever walks into it on one of them is set down on the other."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from game.errors import BadInputError
from game.roam.chamber_turn import ChamberTurn
from game.roam.context import TickContext
from game.roam.events import EventKind
from game.space.axes import Face
from game.world import scene_keys as keys
from game.world.blocks import Block
from game.world.entity import PART_KEYS, Part
from game.world.reorientation import Reorientation
from game.world.scene import Scene
from game.world.scene_keys import NAMES, Keys, SceneKey
from game.world.trace import Mask, trace

REACH_CELLS = 0.7  # from the player's body, within which it takes them
LEAVE_CELLS = 1.1  # to which they must go before it takes them again
FACES = {f"{'+' if face.sign > 0 else '-'}{face.axis}": face for face in Face}


def _floors(value: object) -> tuple[str, ...]:
    sides = tuple(name.replace("−", "-").replace(" ", "") for name in keys.names(value))
    sides = tuple(side if len(side) > 1 else f"+{side}" for side in sides)
    if len(sides) != 2 or not set(sides) <= set(FACES) or sides[0][1] == sides[1][1]:
        raise BadInputError('give two sides that meet, as in ["-y", "+x"]. The first floor is "-y".')
    return sides


@dataclass(eq=False, kw_only=True)
class Gyro(Part):
    """A gyro's signal is on once it has been ridden."""

    TABLE = "gyro"
    KEYS: ClassVar[Keys] = PART_KEYS | {"floors": SceneKey(_floors), "needs": NAMES}

    floors: tuple[str, ...]
    needs: tuple[str, ...]
    ready: bool = False  # whether its needs are met
    armed: bool = True  # false until the player has stepped out of it
    next_floor_block: Block | None = None  # what it would set the player down on
    _looked_in: Scene | None = None

    @property
    def next_floor(self) -> Face | None:
        """The side that it would make the floor, or None if neither of its sides is the floor now."""
        others = [FACES[side] for side in self.floors if FACES[side] is not Face.MINUS_Y]
        return others[0] if len(others) == 1 else None

    def check(self, scene: Scene) -> None:
        if scene.blocks.endless or scene.room:
            raise BadInputError("a gyro cannot turn a maze or the land.")

    def prepare(self, scene: Scene) -> None:
        self.ready = not self.needs
        self._look(scene)

    def reorient(self, turn: Reorientation) -> None:
        super().reorient(turn)
        normals = (turn.matrix @ FACES[side].normal for side in self.floors)
        self.floors = tuple(
            next(name for name, face in FACES.items() if np.array_equal(face.normal, normal))
            for normal in normals
        )

    def tick(self, context: TickContext) -> None:
        self._look(context.scene)
        self.ready = context.signalled(self.needs)
        gap = context.gap(self.at)
        self.armed |= gap > LEAVE_CELLS
        if gap > REACH_CELLS or context.turning or (floor := self.next_floor) is None:
            return
        if self.armed and self.ready and context.reaches(context.player.mover.eye, self.at):
            self.armed = False
            context.turning = ChamberTurn(context, self.at, floor)
            context.switch(self, True)
            context.emit(EventKind.GYRO, self)

    def _look(self, scene: Scene) -> None:
        if scene is not self._looked_in:
            self._looked_in = scene
            floor = self.next_floor
            hit = None if floor is None else trace(scene, self.at, floor.normal, Mask.SOLID)
            self.next_floor_block = hit.material if hit else None
