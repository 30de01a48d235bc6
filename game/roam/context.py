"""What an entity can see and do in a tick."""

import copy
from dataclasses import dataclass, field

import numpy as np

from game.errors import BadInputError
from game.roam.bodies import Bodies, LiveBody
from game.roam.chamber_turn import ChamberTurn
from game.roam.entities.sign import Sign
from game.roam.events import Emit, EventKind
from game.roam.hand import Hand
from game.roam.log import RunLog
from game.roam.player import Player
from game.space.axes import Cell, Vector
from game.space.frames import Pose
from game.world.entity import Entity, EntityList, Part, PlacedEntity, of_type
from game.world.reorientation import Reorientation
from game.world.scene import Scene
from game.world.trace import Mask, is_clear


def placed_entities(scene: Scene) -> list[PlacedEntity]:
    """Fresh copies of the scene's own. A part that has lost its body stands as a sign that says so."""
    fresh: list[PlacedEntity] = []
    for entity in map(copy.copy, scene.entities):
        try:
            entity.check(scene)
        except BadInputError as error:
            fresh.append(Sign(at=entity.at, text=f"{entity.TABLE}: {error}"))
        else:
            entity.prepare(scene)
            fresh.append(entity)
    return fresh


@dataclass
class TickContext:
    scene: Scene
    player: Player
    hand: Hand
    bodies: Bodies
    entities: EntityList
    log: RunLog
    emit: Emit
    room: Cell | None = None  # the player's, in a maze
    orientation: Reorientation = field(default_factory=Reorientation)  # from the file's axes to the scene's
    turning: ChamberTurn | None = None
    dropping: bool = False  # after a gyro's turn, until the player has landed
    _silent: set[str] = field(default_factory=set)

    def spawn(self, entity: Entity) -> None:
        self.entities.add(entity)
        entity.start(self)

    def despawn(self, entity: Entity) -> None:
        """Take out an entity, with whatever belongs to it."""
        entity.stop(self)
        self.bodies.remove_owned(entity)
        self.entities.remove(entity)

    def respawn_placed(self) -> None:
        """Begin the scene's signs and parts anew."""
        for entity in of_type(PlacedEntity, self.entities):
            self.despawn(entity)
        for entity in placed_entities(self.scene):
            self.spawn(entity)
        self.read_signals()

    def reorient(self, turn: Reorientation, turned_scene: Scene) -> None:
        """Turn all but the way that the player faces."""
        player = self.player
        self.scene = player.scene = turned_scene
        self.orientation = self.orientation.then(turn)
        self.bodies.reorient(turn, turned_scene)
        for entity in of_type(PlacedEntity, self.entities):
            entity.reorient(turn)
        player.stand(Pose(turn.point(player.mover.eye), player.rig.view))
        self.dropping = player.mover.walking
        self.emit(EventKind.REORIENTED)

    def switch(self, part: Part, on: bool) -> None:
        if on and not part.on and part.name:
            self.emit(EventKind.SIGNAL, part)
        part.on = on

    def read_signals(self) -> None:
        """Parts hear the signals as they stood here, so the order in which they tick does not matter."""
        self._silent = {part.name for part in of_type(Part, self.entities) if not part.on}

    def signalled(self, needs: tuple[str, ...]) -> bool:
        """Where several parts share a name, all must be on."""
        return self._silent.isdisjoint(needs)

    def loose(self, named: tuple[str, ...] = ()) -> list[LiveBody]:
        """The bodies that can move: those of these names, or else all."""
        bodies = (live for live in self.bodies.live.values() if not live.body.fixed)
        return [live for live in bodies if not named or live.body.name.lower() in named]

    def gap(self, point: Vector) -> float:
        """The distance from the player's body to a point."""
        mover = self.player.mover
        return float(np.linalg.norm(point - point.clip(*mover.collider.bounds(mover.eye))))

    def reaches(self, start: Vector, end: Vector, target: Entity | None = None) -> bool:
        """Whether there is no barrier from one point to another, or to the `target` that lies there.

        Whatever holds `start`, such as the wall round a lock, is no barrier, nor is what is carried.
        """
        barriers = (
            entity
            for entity in self.entities
            if entity is not target
            and not (isinstance(entity, LiveBody) and (entity.carried or entity.holds(start)))
        )
        return is_clear(self.scene, start, end, Mask.SOLID, entities=barriers)
