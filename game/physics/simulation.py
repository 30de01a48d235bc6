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
from game.physics.block_window import BlockWindow
from game.physics.broad_phase import SPECULATIVE_DISTANCE
from game.physics.collision import deepest_overlap
from game.physics.kinematic import Harm
from game.physics.records import FIRST_BODY, PLAYER
from game.physics.stepper import Stepper
from game.physics.store import BodyStore, shape_as_upright_box
from game.physics.warmup import mark_compiled
from game.physics.water import Water
from game.space.axes import Matrix, Vector
from game.world.entity import TICKS_PER_SECOND
from game.world.grid import DenseGrid
from game.world.rigid import GRAVITY, MAX_SPEED, MAX_SPIN, RigidBody
from game.world.scene import Scene

TICK = 1 / TICKS_PER_SECOND  # seconds
LOST_DISTANCE = 1000.0  # cells outside the world, unless the game says otherwise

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
    lost: NDArray[np.bool_]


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
        scene: Scene,
        bodies: Iterable[RigidBody] = (),
        gravity: float = GRAVITY,
        drag: float = 1.0,
        lost_distance: float = LOST_DISTANCE,
    ) -> None:
        self.scene = scene
        self.window = BlockWindow(scene.blocks)
        self._water = Water(scene.blocks)
        self.carried: int | None = None
        self._target = np.zeros(4), np.eye(4)
        self._moves: dict[int, Vector] = {}  # where fixed bodies are to be after the next tick, by number
        self._slipping: set[int] = set()  # those of them that are to have no friction meanwhile
        self._moving: set[int] = set()  # the fixed bodies that moved in the last tick
        self._store = BodyStore(scene.shapes)
        self._added: dict[int, RigidBody] = {}
        self._numbers = count()
        self._probe: Array = self._store.parts[[PLAYER]]
        self._stepper = Stepper()
        self._settings = self._stepper.settings[0]
        low, high = scene.extent()
        self._settings["low"], self._settings["high"] = low - lost_distance, high + lost_distance
        self._settings["max_speed"], self._settings["max_spin"] = MAX_SPEED, MAX_SPIN
        self._settings["gravity"] = gravity
        self._settings["drag"] = drag
        self._settings["seconds"] = TICK
        self._put_player(None, TICK)
        for body in bodies:
            self.add(body)

    def add(self, body: RigidBody) -> int:
        number = next(self._numbers)
        self._added[number] = body
        self._store.append(body)
        self._wake_around(number)
        return number

    def remove(self, number: int) -> None:
        if number == self.carried:
            self.release()
        self._wake_around(number)
        self._store.delete(self._row(number))
        self._stepper.forget_contacts()
        self._moves.pop(number, None)
        self._moving.discard(number)
        del self._added[number]

    def place(self, number: int, at: Vector, frame: Matrix) -> None:
        """Put a body there at once, at rest. It may be fixed or lost."""
        self._wake_around(number)
        self._moves.pop(number, None)
        self._store.pose(self._row(number), at, frame)
        self.throw(number, np.zeros(4), np.zeros(6))

    def move(self, number: int, at: Vector) -> bool:
        """Slide a fixed body to `at` during the next tick. It pushes loose bodies, and carries those on it.

        If that would crush or fling one, it stays where it is and the answer is False. Blocks, fixed bodies
        and the player do not stop it, but it crushes nothing against them.
        """
        self._moves[number] = np.array(at, float)
        self._slipping.discard(number)
        harm = self._trial(self._row(number), at)
        if harm is Harm.BY_FRICTION:
            self._slipping.add(number)
            harm = self._trial(self._row(number), at)
        if harm:
            del self._moves[number]
        return number in self._moves

    def throw(self, number: int, velocity: Vector, spin: Vector | None = None) -> None:
        """Set a body's velocity, and let go of it. With no `spin` it keeps its own."""
        if number == self.carried:
            self.release()
        row = self._row(number)
        self._store.set_motion(row, velocity, self._store.bodies["spin"][row] if spin is None else spin)
        self._wake_around(number)

    def carry(self, number: int, at: Vector, frame: Matrix, steady: bool = False) -> None:
        """From now on, draw one body toward this pose. It passes through the player, but nothing else.

        What it meets may stop a turn toward `frame`, but never turns it any other way. One that is `steady`
        slips along whatever it meets, and nothing stops its turn.
        """
        if number != self.carried:
            self.release()
            self._wake_around(number)
        self.carried = number
        self._target = at, frame
        self._settings["carry_steady"] = steady
        self._store.bodies["carried"][self._row(number)] = True

    def release(self) -> None:
        if self.carried is not None:
            self._store.bodies["carried"] = False
            self._store.refresh(self._row(self.carried))
            self.carried = None

    def wake(self, low: Corner, high: Corner) -> None:
        """Wake what touches this box, and what rests on that. Call it when blocks there have changed."""
        bodies = self._store.bodies
        away = np.linalg.norm(bodies["position"] - bodies["position"].clip(low, high), axis=1)
        free = (bodies["inverse_mass"] > 0) & ~bodies["lost"]
        near = free & (away <= bodies["radius"] + SPECULATIVE_DISTANCE)
        islands = bodies["island"][near & ~bodies["awake"]]
        woken = near | (free & np.isin(bodies["island"], islands))
        bodies["awake"][woken] = True
        bodies["rest_seconds"][woken] = 0

    def tick(self, seconds: float = TICK, player: PlayerBox | None = None) -> TickEvents:
        """`seconds` is above 0 and at most TICK; less gives slow motion."""
        bodies, parts = self._store.bodies, self._store.parts
        self._settings["seconds"] = seconds
        self._put_player(player, seconds)
        if not (self._moves or bodies["awake"].any()):
            return TickEvents()
        self._drive_movers(bodies)
        contacts, lost = self._step(bodies, parts)
        self._stepper.keep(parts, contacts)
        for number, at in self._moves.items():  # exactly there, whatever the rounding on the way
            bodies["position"][self._row(number)] = at
            self._store.refresh(self._row(number))
        self._moving = set(self._moves)
        self._moves = {}
        self._slipping.clear()
        hit = contacts["impact_speed"] > 0
        impacts = map(Impact, contacts["impact_position"][hit], contacts["impact_speed"][hit].tolist())
        return TickEvents(tuple(impacts), lost)

    def poses(self) -> Poses:
        return self._poses(self._store.bodies)

    def poses_after(self, seconds: float) -> Poses:
        """What `tick(seconds)` would lead to, with no player and no door moving. It is tried on copies."""
        bodies, parts = self._store.bodies.copy(), self._store.parts.copy()
        if bodies["awake"].any():
            self._settings["seconds"] = seconds
            self._step(bodies, parts)
            self._settings["seconds"] = TICK
        return self._poses(bodies)

    def _poses(self, bodies: Array) -> Poses:
        rows = bodies[FIRST_BODY:]
        arrays = (
            rows["position"].copy(),
            (self._store.principal[FIRST_BODY:] @ rows["axes"]).mT,
            rows["velocity"].copy(),
            rows["spin"].copy(),
            ~rows["awake"],
            rows["lost"].copy(),
        )
        for array in arrays:
            array.flags.writeable = False
        return Poses(tuple(self._added), tuple(self._added.values()), *arrays)

    def body(self, number: int) -> RigidBody:
        """A body as it is now: adding this to another simulation carries on from here."""
        index = self._row(number)
        row = self._store.bodies[index].copy()
        body = replace(self._added[number], at=np.array(row["position"]), frame=self._store.frames(index))
        if body.fixed:
            return body
        return replace(body, velocity=np.array(row["velocity"]), spin=np.array(row["spin"]))

    def overlap(self, low: Corner, high: Corner) -> Overlap | None:
        """The body that an upright box is deepest in, other than the carried one."""
        store = self._store
        shape_as_upright_box(self._probe[0], np.asarray(low, float), np.asarray(high, float))
        row, depth, way_out = deepest_overlap(
            store.bodies, store.parts, self._probe, store.hulls, self._stepper.scratch
        )
        if row < 0:
            return None
        return Overlap(self._number(row), depth, np.array(way_out), store.bodies["velocity"][row].copy())

    def pressed_at(self, number: int, direction: Vector) -> Matrix:
        """The places, one to a row, at which things that a body touched in the last tick bar this way."""
        row, contacts = self._row(number), self._stepper.last_contacts
        own = contacts[(contacts["a"] == row) | (contacts["b"] == row)]
        facing = np.where(own["a"] == row, 1, -1) * (own["normal"] @ direction) > 0
        barring = own[facing & (own["points"]["separation"][:, 0] < carrying.BLOCKING_DISTANCE)]
        points = [each["points"]["anchor_a"][: each["count"]].mean(axis=0) for each in barring]
        return np.array(self._store.bodies["position"][barring["a"]] + np.reshape(points, (-1, 4)))

    def _row(self, number: int) -> int:
        return FIRST_BODY + list(self._added).index(number)

    def _number(self, row: int) -> int:
        return list(self._added)[row - FIRST_BODY]

    def _wake_around(self, number: int) -> None:
        row = self._store.bodies[self._row(number)]
        self.wake(row["position"] - row["radius"], row["position"] + row["radius"])

    def _put_player(self, player: PlayerBox | None, seconds: float) -> None:
        row, part = self._store.bodies[PLAYER], self._store.parts[PLAYER]
        row["lost"] = player is None
        row["awake"] = False
        if player:
            shape_as_upright_box(part, np.asarray(player.low, float), np.asarray(player.high, float))
            speed = math.hypot(*player.velocity)
            row["awake"] = speed > 0 or (row["position"] != part["position"]).any()  # standing wakes nothing
            row["position"], row["radius"] = part["position"], part["radius"]
            row["travel"] = speed * seconds
            self._settings["player_velocity"] = player.velocity

    def _feel_water(self, bodies: Array) -> None:
        rows = np.flatnonzero(bodies["awake"] & (bodies["inverse_mass"] > 0) & ~bodies["carried"])
        if len(rows):
            added = list(self._added.values())
            densities = np.array([added[row - FIRST_BODY].density for row in rows.tolist()])
            self._water.act(bodies, rows, densities, self._settings["gravity"], self._settings["seconds"])

    def _step(self, bodies: Array, parts: Array) -> tuple[Array, tuple[int, ...]]:
        """Advance these rows, which may be copies, by a tick. Gives the contacts and the bodies lost."""
        if self.carried is not None:
            row, contacts = self._row(self.carried), self._stepper.last_contacts
            mass = self._added[self.carried].mass
            carrying.steer(self._settings, self._store, row, mass, self._target, contacts)
        were_lost = bodies["lost"].copy()
        waiting = self.window.waiting(bodies)
        if len(waiting):  # the kernels pass over lost bodies
            bodies["awake"][waiting], bodies["lost"][waiting] = False, True
        if self._water.is_present():
            self._feel_water(bodies)
        contacts, lost = self._stepper.step(bodies, parts, self._store.hulls, *self.window.around(bodies))
        if len(waiting):
            bodies["awake"][waiting], bodies["lost"][waiting] = True, False
        if not lost:
            return contacts, ()
        return contacts, tuple(map(self._number, np.flatnonzero(bodies["lost"] & ~were_lost).tolist()))

    def _trial(self, mover: int, at: Vector) -> Harm | None:
        """Try the coming tick on copies of the rows, and see whether this mover crushes or flings a body."""
        store = self._store
        motion = at - store.bodies["position"][mover]
        step = math.hypot(*motion)
        if not kinematic.has_neighbours(store.bodies, store.parts, mover, step, self._settings["seconds"]):
            return None
        bodies, parts = store.bodies.copy(), store.parts.copy()
        self._drive_movers(bodies)
        contacts, _ = self._step(bodies, parts)
        harm = Harm.BY_PUSHING if kinematic.pushes(contacts, mover, motion) else Harm.BY_FRICTION
        if kinematic.flings(store.bodies, bodies, contacts, mover):
            return harm
        depth = kinematic.squeeze_depth(bodies, contacts, mover, step)
        if depth < kinematic.CRUSH_DEPTH:
            return None
        if depth == math.inf:
            return harm
        # A hard push overlaps bodies too, for a moment. Only a crush is deeper still after one more tick.
        contacts, _ = self._step(bodies, parts)
        return harm if kinematic.squeeze_depth(bodies, contacts, mover, step) > depth else None

    def _drive_movers(self, bodies: Array) -> None:
        """Give each fixed body that moves, or has just stopped, its velocity for this tick."""
        for number in sorted({*self._moves, *self._moving}):
            row = self._row(number)
            here = bodies["position"][row]
            velocity = (self._moves.get(number, here) - here) / self._settings["seconds"]
            kinematic.brake_with(bodies, self._stepper.last_contacts, row, velocity)
            bodies["velocity"][row] = velocity
            bodies["awake"][row] = number in self._moves
            slips = number in self._moves and number in self._slipping
            bodies["friction"][row] = 0 if slips else self.body(number).friction


@cache
def load_kernels() -> None:
    """Compile every kernel, or read it from the cache, so that no later call has to."""
    simulation = Simulation(Scene(DenseGrid(np.zeros((1, 1, 1, 1), np.uint8))))
    simulation.tick(player=PlayerBox(np.zeros(4), np.ones(4), np.ones(4)))
    simulation.overlap(np.zeros(4), np.ones(4))
    mark_compiled()
