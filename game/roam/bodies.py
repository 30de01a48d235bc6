"""The rigid bodies of a run. numba is imported only when the first one arrives."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from game.roam.command import TICK
from game.roam.events import Emit, EventKind
from game.roam.movement import UPWARD, Mover
from game.space.axes import Axis, Matrix, Vector, cell_at
from game.space.frames import Pose
from game.world.blocks import BOTTOMS, SOLID, TOPS
from game.world.entity import Entity, EntityList, Intrusion
from game.world.reorientation import Reorientation
from game.world.rigid import RigidBody
from game.world.scene import Scene
from game.world.stamps import KEEP, CellBox, Stamp

if TYPE_CHECKING:
    from game.physics.simulation import Impact, Simulation

LOST_DISTANCE = 16.0  # cells outside the world at which a body is put back
RESTING_DEPTH = 0.03  # cells by which a body may sink into what it rests on
RESTING_SPEED = 0.15  # cells a second
JITTER, TELEPORT = 1e-4, 1.0  # cells in a tick: neither less nor more counts as motion
SLOW_MOTION = 0.2  # of the usual pace
HALF_VOLUME_DISTANCE = 12.0  # cells
# The least speed, as it is heard, that makes each sound; in cells a second.
IMPACT_SOUNDS = ((4.5, EventKind.CRASH), (1.8, EventKind.KNOCK), (0.5, EventKind.TAP))


@dataclass(eq=False)
class LiveBody(Entity):
    """Bodies move one another, so `Bodies` steps them all together."""

    number: int  # in the simulation
    body: RigidBody  # as it was described
    at: Vector
    frame: Matrix
    asleep: bool = False
    carried: bool = False
    aimed_at: bool = False  # whether the player could take it now
    owner: Entity | None = None  # such as the door whose leaf it is
    visible: bool = True
    hides_ghost: bool = False  # in a film, or while one would show parts that the player has yet to find
    previous: Pose | None = None  # a tick ago, if it has moved since

    def __post_init__(self) -> None:
        self.trace_radius = self.body.radius

    def raycast(self, start: Vector, direction: Vector) -> tuple[float, Vector] | None:
        local, along = (start - self.at) @ self.frame, direction @ self.frame
        hits = filter(None, (part.raycast(local, along) for part in self.body.parts))
        nearest = min(hits, key=lambda hit: hit[0], default=None)
        return (nearest[0], self.frame @ nearest[1]) if nearest else None

    def holds(self, point: Vector) -> bool:
        if math.dist(point, self.at) > self.body.radius:
            return False
        return any(part.depth((point - self.at) @ self.frame) >= 0 for part in self.body.parts)

    def between_ticks(self, amount: float) -> Self:
        if self.previous is None or amount == 1 or math.dist(self.at, self.previous.eye) > TELEPORT:
            return self
        at, frame = self.previous.toward(Pose(self.at, self.frame), amount)
        return replace(self, at=at, frame=frame)


def as_they_begin(scene: Scene) -> list[LiveBody]:
    return [LiveBody(number, body, body.at, body.frame) for number, body in enumerate(scene.all_bodies)]


class Bodies:
    """The simulation, and an entity for each of its bodies."""

    def __init__(self, scene: Scene, entities: EntityList, emit: Emit) -> None:
        self.live: dict[int, LiveBody] = {}  # by number; the scene's own are 0, 1, 2 and so on
        self.slow = False
        self.version = 0  # grows with whatever the player does to them, and when they come to rest after it
        self._scene, self._entities, self._emit = scene, entities, emit
        self._disturbed = False
        for body in scene.bodies:
            self.add(body)

    @cached_property
    def simulation(self) -> "Simulation":
        from game.physics.simulation import Simulation, load_kernels

        load_kernels()
        scene = self._scene
        return Simulation(scene, (), scene.gravity, scene.drag, LOST_DISTANCE)

    def add(self, body: RigidBody, pose: Pose | None = None, owner: Entity | None = None) -> LiveBody:
        number = self.simulation.add(body)
        if pose:
            self.simulation.place(number, *pose)
        live = LiveBody(number, body, *(pose or (body.at, body.frame)), asleep=body.fixed, owner=owner)
        self.live[number] = live
        self._entities.add(live)
        return live

    def remove(self, live: LiveBody) -> None:
        self.simulation.remove(live.number)
        self._entities.remove(self.live.pop(live.number))

    def remove_owned(self, owner: Entity) -> None:
        for live in [live for live in self.live.values() if live.owner is owner]:
            self.remove(live)

    def put_back(self, live: LiveBody, text: str = "", pose: Pose | None = None) -> None:
        """Put a body at `pose`, or else where it began. `text` tells the player why."""
        self.simulation.place(live.number, *(pose or (live.body.at, live.body.frame)))
        self._emit(EventKind.PUT_BACK, live, text)

    def reorient(self, turn: Reorientation, scene: Scene) -> None:
        """Go on in a turned scene, with every body at rest where the turn has taken it."""
        self._scene = scene
        bodies, self.live = self.live.values(), {}
        if bodies:
            del self.simulation
        for live in bodies:
            live.body = turn.body(live.body)
            live.at, live.frame = turn.pose(Pose(live.at, live.frame))
            live.previous = None
            live.asleep = live.body.fixed
            live.number = self.simulation.add(live.body)
            self.simulation.place(live.number, live.at, live.frame)
            self.live[live.number] = live

    def touched(self) -> None:
        self.version += 1
        self._disturbed = True

    def at_rest(self, live: LiveBody) -> bool:
        return live.asleep or math.hypot(*self.simulation.body(live.number).velocity) < RESTING_SPEED

    def as_they_are(self) -> tuple[RigidBody, ...]:
        """The scene's own, to be saved. One that is falling away below the world is back where it began."""
        floor = self._scene.extent()[0][Axis.Y] if self._scene.gravity > 0 else -math.inf
        return tuple(
            live.body if live.at[Axis.Y] < floor else self.simulation.body(number)
            for number, live in self.live.items()
            if live.owner is None
        )

    def wake(self, low: Vector, high: Vector) -> None:
        if self.live:
            self.simulation.wake(low, high)

    def intrusion(self, low: list[float], high: list[float]) -> Intrusion | None:
        """How deep an upright box is in the bodies, other than a carried one."""
        found = self.simulation.overlap(low, high) if self.live else None
        return Intrusion(found.depth, found.way_out) if found else None

    def underfoot(self, player: Mover) -> LiveBody | None:
        if not (player.grounded and self.live):
            return None
        low, high = player.collider.bounds(player.eye - RESTING_DEPTH * UPWARD)
        high[Axis.Y] = low[Axis.Y] + 2 * RESTING_DEPTH
        found = self.simulation.overlap(low, high)
        return self.live.get(found.body) if found else None

    def drift(self, live: LiveBody, point: Vector) -> Vector:
        """How far a body has taken a point of its own in this tick. One that is put back takes nothing."""
        if live.previous is None:
            return np.zeros(4)
        motion = live.at + live.frame @ live.previous.to_view(point) - point
        return motion if JITTER < np.linalg.norm(motion) < TELEPORT else np.zeros(4)

    def any_within(self, low: Vector, high: Vector) -> bool:
        """Whether a body reaches into a box, by more than one that rests against it does."""
        held = (live for live in self.live.values() if live.carried)
        inside = self.intrusion((low + RESTING_DEPTH).tolist(), (high - RESTING_DEPTH).tolist())
        return bool(inside) or any(
            math.dist(live.at, live.at.clip(low, high)) < live.body.radius / 2 for live in held
        )

    def buried(self, before: Stamp) -> list[LiveBody]:
        """The loose bodies that reach into blocks which were not there `before`."""
        return [live for live in self.live.values() if not live.body.fixed and self._is_buried(live, before)]

    def lift_clear(self, before: Stamp) -> None:
        """Raise those bodies to the first open space above them."""
        for live in self.buried(before):
            at = live.at.copy()
            while SOLID[self._scene.blocks.read(_cells_around(at, live.body.radius))].any():
                at[Axis.Y] += 0.25
            self.simulation.place(live.number, at, live.frame)
            self.touched()
            self._read_poses()

    def _is_buried(self, live: LiveBody, before: Stamp) -> bool:
        box = _cells_around(live.at, live.body.radius)
        old, new = before.over(box), self._scene.blocks.read(box)
        for cell in np.argwhere((old != KEEP) & (old != new) & SOLID[new]):
            kind, low = new[tuple(cell)], cell + box.low
            if self.any_within(low + BOTTOMS[kind] * UPWARD, low + 1 - (1 - TOPS[kind]) * UPWARD):
                return True
        return False

    def step(self, player: Mover) -> None:
        """Run a tick of the physics, after the player has moved."""
        from game.physics.simulation import PlayerBox

        box = None if player.noclip else PlayerBox(*player.collider.bounds(player.eye), player.pushing)
        self.simulation.window.centre = player.eye
        impacts, lost = self.simulation.tick(TICK * (SLOW_MOTION if self.slow else 1), box)
        for number in lost:
            self.put_back(self.live[number])
        if player.against_body:
            self.touched()
        heard = max((_heard(impact, player.eye) for impact in impacts), default=0.0)
        if sound := next((kind for least, kind in IMPACT_SOUNDS if heard >= least), None):
            self._emit(sound)
        self._read_poses()

    def _read_poses(self) -> None:
        poses, carried = self.simulation.poses(), self.simulation.carried
        for row, (number, asleep) in enumerate(zip(poses.numbers, poses.asleep.tolist(), strict=True)):
            live = self.live[number]
            if asleep and live.asleep and (not live.body.fixed or (live.at == poses.at[row]).all()):
                live.previous = None
            else:
                live.previous = Pose(live.at, live.frame)
                live.at, live.frame = poses.at[row], poses.frames[row]
            live.asleep = asleep
            live.carried = number == carried
        if self._disturbed and poses.asleep.all():
            self.version += 1
            self._disturbed = False


def _cells_around(at: Vector, radius: float) -> CellBox:
    return CellBox.between(cell_at(at - radius + RESTING_DEPTH), cell_at(at + radius - RESTING_DEPTH))


def _heard(impact: "Impact", ear: Vector) -> float:
    return impact.speed / (1 + float(np.linalg.norm(impact.at - ear)) / HALF_VOLUME_DISTANCE)
