"""The rules of a maze of halls: taking keys and gems, and the gates that stay shut until their time."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from game.roam.command import TICK, Event
from game.roam.player import Player
from game.space.axes import Cell, Face, Matrix, Vector
from game.space.frames import FORWARD
from game.world.body import Intrusion
from game.world.halls.plan import TURN, DoorLock, HallPlan
from game.world.pushing import Obstacles
from game.world.rooms import Rooms
from game.world.world import World

KEY_REACH = 1.5
GEM_REACH = 1.0  # less than from anywhere outside its case
GATE_REACH = 2.4  # cells before it
FACING = math.cos(math.radians(40))
THICKNESS = 0.3
OPENING_SECONDS = 0.6
REMINDER_TICKS = 240

Finds = Mapping[str, int]  # "key 0", "gem 2" or "gate 1", and the tick at which it was taken or opened


class Treasure(NamedTuple):
    name: str
    at: Vector
    key: int | None  # None for a gem


class Gate(NamedTuple):
    name: str
    lock: DoorLock
    at: Vector
    reach: Vector  # half its size

    def openness(self, finds: Finds, ticks: float) -> float:
        return min(max((ticks - finds.get(self.name, ticks)) * TICK / OPENING_SECONDS, 0), 1)


@dataclass(frozen=True, eq=False)
class HallContents:
    """The treasures and gates of each room."""

    plan: HallPlan
    rooms: Rooms
    treasures: Mapping[Cell, list[Treasure]]
    gates: Mapping[Cell, Mapping[Face, Gate]]

    @classmethod
    def of(cls, plan: HallPlan, rooms: Rooms) -> "HallContents":
        treasures: dict[Cell, list[Treasure]] = {}
        for each in (
            *(Treasure(f"key {number}", at, number) for number, at in enumerate(plan.keys)),
            *(Treasure(f"gem {number}", at, None) for number, at in enumerate(plan.gems)),
        ):
            treasures.setdefault(rooms.at(each.at) or (), []).append(each)
        gates: dict[Cell, dict[Face, Gate]] = {}
        for number, lock in enumerate(plan.locks):
            reach = np.where(lock.face.normal, THICKNESS / 2, rooms.door_reach(lock.face))
            gate = Gate(f"gate {number}", lock, rooms.doorway(lock.room, lock.face), reach)
            for room, sign in zip(lock.rooms, (1, -1), strict=True):
                gates.setdefault(room, {})[Face.of(lock.face.axis, sign)] = gate
        return cls(plan, rooms, treasures, gates)

    def held(self, finds: Finds) -> tuple[int, ...]:
        return tuple(key for key in range(len(self.plan.keys)) if f"key {key}" in finds)

    def gems_taken(self, finds: Finds) -> int:
        return sum(f"gem {gem}" in finds for gem in range(len(self.plan.gems)))

    def left_in(self, room: Cell, finds: Finds) -> list[Treasure]:
        return [each for each in self.treasures.get(room, ()) if each.name not in finds]

    def shut_in(self, room: Cell, finds: Finds) -> dict[Face, Gate]:
        return {face: gate for face, gate in self.gates.get(room, {}).items() if gate.name not in finds}


@dataclass(frozen=True, eq=False)
class HallsNow:
    """The halls at one moment, to be drawn. A replay's finds run on past it."""

    at: Vector  # the eye
    contents: HallContents
    finds: Finds
    ticks: float
    goals: Matrix

    def stepped(self, world: World, player: object) -> Self:
        return self


class Halls:
    """Writes what the player takes and opens into `finds`."""

    def __init__(self, contents: HallContents, finds: dict[str, int]) -> None:
        self.contents, self.finds = contents, finds
        self.barred_by: Gate | None = None  # the latest
        self._reminded = -REMINDER_TICKS
        self._shut: list[Gate] = []

    def obstacles(self, others: Obstacles | None) -> Obstacles | None:
        """The shut gates of this room, with whatever else is in the player's way."""
        if not self._shut or not others:
            return self._intrusion if self._shut else others
        return lambda low, high: self._intrusion(low, high) or others(low, high)

    def step(self, player: Player, room: Cell | None, tick: int) -> Iterator[Event]:
        eye, finds = player.mover.eye, self.finds
        for each in self.contents.left_in(room or (), finds):
            if math.dist(each.at, eye) <= (GEM_REACH if each.key is None else KEY_REACH):
                finds[each.name] = tick
                yield Event.GEM if each.key is None else Event.KEY
        self._shut = list(self.contents.shut_in(room or (), finds).values())
        for gate in self._shut:
            gap = float((np.abs(eye - gate.at) - gate.reach).max())
            if gap <= GATE_REACH and self._yields(gate, player):
                finds[gate.name] = tick
                yield Event.UNLOCKED
            elif gap < 0.6 and tick >= self._reminded + REMINDER_TICKS:
                self.barred_by, self._reminded = gate, tick
                yield Event.BARRED

    def _intrusion(self, low: list[float], high: list[float]) -> Intrusion | None:
        for gate in self._shut:
            depths = np.minimum(np.subtract(high, gate.at - gate.reach), gate.at + gate.reach - low)
            if depths.min() > 0:
                axis = gate.lock.face.axis
                side = Face.of(axis, low[axis] + high[axis] - 2 * gate.at[axis])
                return Intrusion(float(depths[axis]), side.normal)
        return None

    def _yields(self, gate: Gate, player: Player) -> bool:
        if gate.lock.key != TURN:
            return f"key {gate.lock.key}" in self.finds
        axis = gate.lock.face.axis
        toward = math.copysign(1, gate.at[axis] - player.mover.eye[axis])
        return bool(toward * player.rig.camera.heading[axis, FORWARD] >= FACING)
