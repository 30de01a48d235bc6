"""Which things the player has yet to find. Those leave no ghost, and have no mark on the gauge."""

import numpy as np

from game.roam.bodies import LiveBody
from game.roam.entities.gyro import Gyro
from game.roam.entities.lock import Lock
from game.roam.entities.outline import Outline
from game.roam.entities.plate import Plate
from game.roam.entities.prize import Prize
from game.roam.entities.target import Target
from game.roam.ghosts import in_slice
from game.roam.lifting import reach_along
from game.space.axes import Vector
from game.space.frames import ANA, Pose
from game.world.entity import Entity, EntityList, of_type

MARGIN_CELLS = 0.2  # from the slice, at which a thing is found, so that it never appears half cut
GLOBE_RADIUS_CELLS = 0.65  # of a gem or a gyro
PART_REACH_CELLS = 0.5
LONG_RADIUS_CELLS = 2.0  # beyond which the parts of a body are found one by one


def _can_hide(entity: Entity) -> bool:
    """The gold gem is the goal, so it always shows."""
    if isinstance(entity, Prize):
        return entity.extra
    return isinstance(entity, Gyro | LiveBody | Lock | Outline | Plate | Target)


def _reach(entity: Entity, direction: Vector) -> float:
    """How far it reaches from its centre along a unit vector."""
    match entity:
        case LiveBody():
            return reach_along(entity.body, entity.frame, direction)
        case Lock():
            return reach_along(entity.key, entity.key.frame, direction)
        case Plate():  # as it is drawn, which is flat
            return float(np.abs(direction @ entity.turn) @ (entity.size * (1, 0, 1, 1))) / 2
        case Outline():
            return float(np.abs(direction @ entity.turn) @ entity.size) / 2
        case Target():
            return entity.size / 2
    return GLOBE_RADIUS_CELLS


class Discovery:
    def __init__(self, entities: EntityList, hides: bool) -> None:
        self.unfound = set(filter(_can_hide, entities)) if hides else set()
        self._gyros = of_type(Gyro, entities)
        long = (
            each
            for each in self.unfound
            if isinstance(each, LiveBody) and each.body.radius > LONG_RADIUS_CELLS
        )
        self._unfound_parts = {live: set(live.body.parts) for live in long if len(live.body.parts) > 1}

    def look(self, pose: Pose) -> None:
        """A thing is found once the slice has cut it. A gyro that is the only way on is no secret."""
        onward = [gyro for gyro in self._gyros if gyro.next_floor is not None and not gyro.on]
        if len(onward) == 1:
            self.unfound.discard(onward[0])
        ana = pose.frame[:, ANA]
        for entity in list(self.unfound):
            offset = float((entity.at - pose.eye) @ ana)
            if isinstance(entity, LiveBody) and abs(offset) > entity.body.radius + MARGIN_CELLS:
                continue
            if abs(offset) <= _reach(entity, ana if offset < 0 else -ana) + MARGIN_CELLS:
                self.unfound.remove(entity)
        for live, parts in list(self._unfound_parts.items()):
            offsets = {part: abs((live.at + live.frame @ part.at - pose.eye) @ ana) for part in parts}
            parts -= {part for part in parts if offsets[part] < PART_REACH_CELLS}
            live.hides_ghost = bool(parts) and in_slice(live, pose)
            if not parts:
                del self._unfound_parts[live]

    def reveal_all(self) -> None:
        self.unfound.clear()
        for parts in self._unfound_parts.values():
            parts.clear()
