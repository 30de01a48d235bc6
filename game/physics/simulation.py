"""The bodies of one world, and all that the game may do to them."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.jit import Array
from game.physics import carrying, kinematic
from game.physics.collision import NEAR, collide, deepest_overlap
from game.physics.records import CONTACT, FIRST_BODY, PLAYER, SCRATCH, SETTINGS
from game.physics.sleep import list_contacts, settle
from game.physics.solver import solve
from game.physics.store import BodyStore, shape_as_upright_box
from game.physics.terrain import Terrain
from game.physics.warmup import mark_compiled
from game.space.axes import Matrix, Vector
from game.world.blocks import FILLS
from game.world.grid import DenseGrid
from game.world.rigid import GRAVITY, MAX_SPEED, MAX_SPIN, RigidBody
from game.world.scene import Scene

TICK = 1 / 60  # seconds
STRAY = 1000.0  # cells outside the world at which a body is lost, unless the game says otherwise
MAX_BOXES = 1024  # of blocks round one part
STEADY = 2.0**14  # times its own inertia, for a body that is held steady

Corner = Sequence[float] | Vector


class Poses(NamedTuple):
    """A row for each body, in the order of adding. Nothing here changes afterward."""

    numbers: tuple[int, ...]
    bodies: tuple[RigidBody, ...]  # as they were added
    at: Matrix
    frames: NDArray[np.float64]
    velocities: Matrix
    spins: Matrix  # radians a second in each Plane
    asleep: NDArray[np.bool_]  # true of lost bodies too, and of fixed ones that did not just move


class PlayerBox(NamedTuple):
    low: Corner
    high: Corner
    velocity: Vector  # what the player is trying for, even while a body is in the way


class Impact(NamedTuple):
    at: Vector
    speed: float  # cells a second


class TickEvents(NamedTuple):
    impacts: tuple[Impact, ...] = ()
    lost: tuple[int, ...] = ()  # these have stopped, far outside the world, until they are placed again


class Overlap(NamedTuple):
    body: int
    depth: float
    way_out: Vector  # a unit vector
    velocity: Vector  # of that body


class Simulation:
    """Each body is known by the number that `add` gave it. Those given at first are 0, 1, 2 and so on."""

    def __init__(
        self,
        world: Scene,
        bodies: Iterable[RigidBody] = (),
        gravity: float = GRAVITY,
        drag: float = 1.0,
        stray: float = STRAY,
    ) -> None:
        self.world = world
        self.carried: int | None = None
        self._steady = False
        self._target = np.zeros(4), np.eye(4)
        self._moves: dict[int, Vector] = {}  # where fixed bodies are to be after the next tick, by number
        self._moving: set[int] = set()  # the fixed bodies that moved in the last tick
        self._store = BodyStore(world.shapes)
        self._added: dict[int, RigidBody] = {}
        self._numbers = count()
        self._contacts: Array = np.zeros(64, CONTACT)
        self._old: Array = np.zeros(64, CONTACT)
        self._old_count = 0
        self._scratch = np.zeros(1, SCRATCH)
        self._boxes = np.zeros((MAX_BOXES, 2, 4), np.int64)
        self._probe: Array = self._store.parts[[PLAYER]]
        self._probe["axes"] = self._store.parts["axes"][:FIRST_BODY] = np.eye(4)
        self._settings: Array = np.zeros(1, SETTINGS)
        settings, (low, high) = self._settings[0], world.extent()
        settings["gravity"], settings["drag"], settings["seconds"] = gravity, drag, TICK
        self._put_player(None, TICK)
        settings["low"], settings["high"] = low - stray, high + stray
        settings["max_speed"], settings["max_spin"] = MAX_SPEED, MAX_SPIN
        for body in bodies:
            self.add(body)

    def add(self, body: RigidBody) -> int:
        number = next(self._numbers)
        self._added[number] = body
        self._store.append(body)
        self._wake_round(number)
        return number

    def remove(self, number: int) -> None:
        if number == self.carried:
            self.release()
        self._wake_round(number)
        self._store.delete(self._row(number))
        self._old_count = 0
        self._moves.pop(number, None)
        self._moving.discard(number)
        del self._added[number]

    def place(self, number: int, at: Vector, frame: Matrix) -> None:
        """Put a body there at once, at rest. It may be fixed or lost."""
        self._wake_round(number)
        self._moves.pop(number, None)
        self._store.pose(self._row(number), at, frame)
        self.throw(number, np.zeros(4), np.zeros(6))

    def move(self, number: int, at: Vector) -> bool:
        """Slide a fixed body to `at` during the next tick. It pushes loose bodies, and carries those on it.

        If that would crush or fling one, it stays where it is and the answer is False. Blocks, fixed bodies
        and the player do not stop it, but it crushes nothing against them.
        """
        store, row = self._store, self._row(number)
        self._moves[number] = np.array(at, float)
        margin, seconds = math.dist(at, store.bodies["at"][row]) + NEAR, self._settings["seconds"][0]
        if kinematic.has_neighbours(store.bodies, store.parts, row, margin, seconds):
            bodies, parts = store.bodies.copy(), store.parts.copy()
            contacts, _ = self._step(bodies, parts)
            if kinematic.does_harm(store.bodies, bodies, contacts, row):
                del self._moves[number]
        return number in self._moves

    def throw(self, number: int, velocity: Vector, spin: Vector | None = None) -> None:
        """Set a body's velocity, and let go of it. With no `spin` it keeps its own."""
        if number == self.carried:
            self.release()
        row = self._row(number)
        self._store.set_motion(row, velocity, self._store.bodies["spin"][row] if spin is None else spin)
        self._wake_round(number)

    def carry(self, number: int, at: Vector, frame: Matrix, steady: bool = False) -> None:
        """From now on, draw one body toward this pose. It passes through the player, but nothing else.

        One that is `steady` slips along whatever it meets, and is not turned by it.
        """
        if (number, steady) != (self.carried, self._steady):
            self.release()
            self._wake_round(number)
            if steady:
                self._store.stiffen(self._row(number), STEADY, 0.0)
            self._steady = steady
        self.carried, self._target = number, (at, frame)
        self._store.bodies["carried"][self._row(number)] = True

    def release(self) -> None:
        if self._steady and self.carried is not None:
            self._store.stiffen(self._row(self.carried), 1 / STEADY, self._added[self.carried].friction)
        self.carried, self._steady = None, False
        self._store.bodies["carried"] = False

    def wake(self, low: Corner, high: Corner) -> None:
        """Wake what touches this box, and what rests on that. Call it when blocks there have changed."""
        bodies = self._store.bodies
        away = np.linalg.norm(bodies["at"] - bodies["at"].clip(low, high), axis=1)
        free = (bodies["inverse_mass"] > 0) & ~bodies["lost"]
        near = free & (away <= bodies["radius"] + NEAR)
        islands = bodies["island"][near & ~bodies["awake"]]
        woken = near | (free & np.isin(bodies["island"], islands))
        bodies["awake"][woken], bodies["still"][woken] = True, 0

    def tick(self, seconds: float = TICK, player: PlayerBox | None = None) -> TickEvents:
        """`seconds` is above 0 and at most TICK; less gives slow motion."""
        bodies, parts = self._store.bodies, self._store.parts
        self._settings["seconds"] = seconds
        self._put_player(player, seconds)
        if not (self._moves or bodies["awake"].any()):
            return TickEvents()
        contacts, lost = self._step(bodies, parts)
        for number, at in self._moves.items():  # exactly there, whatever the rounding on the way
            self._store.pose(self._row(number), at, self._store.frames(self._row(number)))
        self._moving, self._moves = set(self._moves), {}
        list_contacts(parts, self._old[: self._old_count], contacts)
        self._old, self._contacts, self._old_count = self._contacts, self._old, len(contacts)
        hits = contacts[contacts["impact"] > 0]
        return TickEvents(tuple(map(Impact, hits["impact_at"], hits["impact"].tolist())), lost)

    def poses(self) -> Poses:
        rows = self._store.bodies[FIRST_BODY:]
        frames = self._store.frames(slice(FIRST_BODY, None))
        arrays = rows["at"].copy(), frames, rows["velocity"].copy(), rows["spin"].copy(), ~rows["awake"]
        for array in arrays:
            array.flags.writeable = False
        return Poses(tuple(self._added), tuple(self._added.values()), *arrays)

    def body(self, number: int) -> RigidBody:
        """As it is now: adding this to another simulation carries on from here."""
        index = self._row(number)
        row = self._store.bodies[index].copy()
        keys = ("at",) if self._added[number].fixed else ("at", "velocity", "spin")
        motion = {key: np.array(row[key]) for key in keys}
        return replace(self._added[number], frame=self._store.frames(index), **motion)  # type: ignore[arg-type]

    def overlap(self, low: Corner, high: Corner) -> Overlap | None:
        """The body that an upright box is deepest in, other than the carried one."""
        store = self._store
        shape_as_upright_box(self._probe[0], np.asarray(low, float), np.asarray(high, float))
        row, depth, way_out = deepest_overlap(
            store.bodies, store.parts, self._probe, store.hulls, self._scratch
        )
        if row < 0:
            return None
        return Overlap(self._number(row), depth, np.array(way_out), store.bodies["velocity"][row].copy())

    def _row(self, number: int) -> int:
        return FIRST_BODY + list(self._added).index(number)

    def _number(self, row: int) -> int:
        return list(self._added)[row - FIRST_BODY]

    def _wake_round(self, number: int) -> None:
        row = self._store.bodies[self._row(number)]
        self.wake(row["at"] - row["radius"], row["at"] + row["radius"])

    def _put_player(self, player: PlayerBox | None, seconds: float) -> None:
        row, part = self._store.bodies[PLAYER], self._store.parts[PLAYER]
        row["lost"], row["awake"] = player is None, False
        if player:
            before = part["at"].copy()
            shape_as_upright_box(part, np.asarray(player.low, float), np.asarray(player.high, float))
            speed = math.hypot(*player.velocity)
            row["at"], row["radius"], row["travel"] = part["at"], part["radius"], speed * seconds
            row["awake"] = speed > 0 or (before != part["at"]).any()  # standing still wakes nothing
            self._settings["player_velocity"] = player.velocity

    def _step(self, bodies: Array, parts: Array) -> tuple[Array, tuple[int, ...]]:
        """Advance these rows, which may be copies, by a tick. Gives the contacts and the bodies lost."""
        self._drive(bodies)
        self._steer()
        contacts = self._collide(bodies, parts)
        solve(bodies, contacts, self._scratch, self._settings)
        were_lost = bodies["lost"].copy()
        if not settle(bodies, parts, contacts, self._settings):
            return contacts, ()
        return contacts, tuple(map(self._number, np.flatnonzero(bodies["lost"] & ~were_lost).tolist()))

    def _drive(self, bodies: Array) -> None:
        """Give each fixed body that moves, or has just stopped, its velocity for this tick."""
        for number in sorted({*self._moves, *self._moving}):
            row = self._row(number)
            here = bodies["at"][row]
            velocity = (self._moves.get(number, here) - here) / self._settings["seconds"]
            kinematic.brake_with(bodies, self._old[: self._old_count], row, velocity)
            bodies["velocity"][row] = velocity
            bodies["awake"][row] = number in self._moves

    def _steer(self) -> None:
        if self.carried is not None:
            index, mass, settings = self._row(self.carried), self._added[self.carried].mass, self._settings[0]
            at, frame = self._target
            settings["carry_velocity"] = carrying.velocity_toward(at - self._store.bodies["at"][index], mass)
            settings["carry_spin"] = carrying.spin_toward(self._store.frames(index), frame)
            settings["carry_acceleration"] = carrying.acceleration(mass)

    def _collide(self, bodies: Array, parts: Array) -> Array:
        store = self._store
        blocks = np.ascontiguousarray(self.world.blocks.read(self.world.blocks.bounds)).view()
        blocks.flags.writeable = False  # numba would compile afresh for each kind of array
        terrain = Terrain(blocks, FILLS, self._boxes)
        while True:
            old, new = self._old, self._contacts
            found = collide(bodies, parts, old, new, store.hulls, terrain, self._scratch, self._settings)
            if found < len(new):
                return new[:found]
            self._contacts = np.zeros(2 * found, CONTACT)


@cache
def load_kernels() -> None:
    """Compile every kernel, or read it from the cache, so that no later call has to."""
    simulation = Simulation(Scene(DenseGrid(np.zeros((1, 1, 1, 1), np.uint8))))
    simulation.tick(player=PlayerBox(np.zeros(4), np.ones(4), np.ones(4)))
    simulation.overlap(np.zeros(4), np.ones(4))
    mark_compiled()
