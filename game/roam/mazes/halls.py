"""A maze of halls in play. Only the rooms in sight have their keys, gems and gates as entities."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from game.roam.context import TickContext
from game.roam.entities.gate import Gate
from game.roam.entities.pickup import Pickup
from game.space.axes import Cell, Face, Matrix, Vector
from game.world.entity import Entity
from game.world.halls.plan import HallPlan
from game.world.rooms import Rooms

GATE_THICKNESS = 0.3  # cells
ROOMS_IN_SIGHT = 3  # through doors, in a straight line


class Halls:
    """The pickups and gates of each room, and which of them are left."""

    def __init__(self, plan: HallPlan, rooms: Rooms, finds: Mapping[str, int]) -> None:
        """`finds` has "key 0", "gem 2" or "gate 1", with the tick at which it was taken or opened."""
        self.plan, self.rooms, self.finds = plan, rooms, finds
        self._pickups: dict[Cell, list[Pickup]] = {}
        self._gates: dict[Cell, dict[Face, Gate]] = {}
        for number, at in enumerate(plan.keys):
            self._lay(f"key {number}", at, number)
        for number, at in enumerate(plan.gems):
            self._lay(f"gem {number}", at, None)
        for number, lock in enumerate(plan.locks):
            reach = np.where(lock.face.normal, GATE_THICKNESS / 2, rooms.door_reach(lock.face))
            gate = Gate(f"gate {number}", lock, rooms.doorway(lock.room, lock.face), reach)
            for room, sign in zip(lock.rooms, (1, -1), strict=True):
                self._gates.setdefault(room, {})[Face.of(lock.face.axis, sign)] = gate

    @property
    def held(self) -> tuple[int, ...]:
        """The keys that have been taken."""
        return tuple(key for key in range(len(self.plan.keys)) if f"key {key}" in self.finds)

    @property
    def gems_taken(self) -> int:
        return sum(f"gem {gem}" in self.finds for gem in range(len(self.plan.gems)))

    def left_in(self, room: Cell, ticks: float = math.inf) -> list[Pickup]:
        """The pickups that lie in a room now, or at an earlier tick."""
        pickups = self._pickups.get(room, ())
        return [each for each in pickups if each.name not in self.finds or self.finds[each.name] > ticks]

    def shut_in(self, room: Cell) -> dict[Face, Gate]:
        return {face: gate for face, gate in self._gates.get(room, {}).items() if gate.name not in self.finds}

    def in_sight(self, here: Cell) -> tuple[Cell, ...]:
        """The rooms that can be seen from one. Past the next room, sight runs straight."""
        seen = [here]
        for face in self.rooms.exits(here):
            seen.append(room := face.beyond(here))
            while face in self.rooms.exits(room) and abs(room[face.axis] - here[face.axis]) < ROOMS_IN_SIGHT:
                seen.append(room := face.beyond(room))
        return tuple(seen)

    def entities_around(self, here: Cell, ticks: float, goals: Matrix) -> list[Entity]:
        """New entities for the rooms in sight, as they stand at that tick.

        A replay's finds run on past it.
        """
        seen = self.in_sight(here)
        entities: list[Entity] = [HallDecor(self.rooms.centre(here), self, here, seen, goals, ticks)]
        for gate in dict.fromkeys(gate for room in seen for gate in self._gates.get(room, {}).values()):
            entities.append(fresh := replace(gate))
            fresh.open_as_of(self.finds.get(gate.name, ticks), ticks)
        for room in seen:
            entities += [replace(each, here=room == here, ticks=ticks) for each in self.left_in(room, ticks)]
        return entities

    def _lay(self, name: str, at: Vector, key: int | None) -> None:
        room = self.rooms.at(at) or ()
        self._pickups.setdefault(room, []).append(Pickup(name, at, room, key))


@dataclass(eq=False)
class HallDecor(Entity):
    """The ornaments of the rooms in sight, and the outlines of what lies in the player's own."""

    at: Vector
    halls: Halls
    room: Cell
    in_sight: tuple[Cell, ...]
    goals: Matrix
    ticks: float

    def tick(self, context: TickContext) -> None:
        self.ticks = context.log.ticks


@dataclass(eq=False)
class HallSpawner(Entity):
    """Replaces the halls' entities whenever the player changes rooms."""

    at: Vector
    halls: Halls
    goals: Matrix
    _room: Cell | None = None
    _spawned: list[Entity] = field(default_factory=list)

    def start(self, context: TickContext) -> None:
        self.tick(context)

    def tick(self, context: TickContext) -> None:
        if context.room != self._room:
            self.stop(context)
            self._room = room = context.room
            self._spawned = self.halls.entities_around(room, context.log.ticks, self.goals) if room else []
            for entity in self._spawned:
                context.spawn(entity)

    def stop(self, context: TickContext) -> None:
        for entity in self._spawned:
            if entity in context.entities:
                context.despawn(entity)
