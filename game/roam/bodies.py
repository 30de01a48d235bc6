"""The rigid bodies of a run. numba is imported only when the first one arrives."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Self

import numpy as np

from game.roam.command import TICK, Event
from game.roam.movement import UPWARD, Mover
from game.space.axes import Axis, Matrix, Vector, cell_at
from game.space.frames import Pose
from game.world.blocks import SOLID, Block
from game.world.body import Intrusion
from game.world.picking import in_sight
from game.world.rigid import RigidBody
from game.world.stamps import KEEP, CellBox, Stamp, cut_out
from game.world.world import World

if TYPE_CHECKING:
    from game.physics.simulation import Impact, Simulation

STRAY = 16.0  # cells outside the world at which a body is put back
RESTING = 0.03  # cells by which a body may sink into what it rests on
STILL, LEAP = 1e-4, 1.0  # cells in a tick: less is a tremor, and more is no motion but a jump
SLOW = 0.2  # of the usual pace
HALF_AS_LOUD = 12.0  # cells away
# The least speed, as it is heard, that makes each sound; in cells a second.
LOUDNESS = ((4.5, Event.CRASH), (1.8, Event.KNOCK), (0.5, Event.TAP))


@dataclass(frozen=True, eq=False)
class LiveBody:
    number: int  # its own for as long as it is in the world
    body: RigidBody  # as it was described; the same object at every tick
    at: Vector
    frame: Matrix
    asleep: bool = False
    carried: bool = False
    aimed_at: bool = False  # whether the player could take it now

    def stepped(self, world: World, player: Mover) -> Self:
        """Bodies move one another, so `Bodies` steps them all together."""
        return self

    def toward(self, later: Self, amount: float) -> Self:
        """Part of the way to where it is a tick later."""
        if later.asleep or math.dist(self.at, later.at) > LEAP:
            return later
        at, frame = Pose(self.at, self.frame).toward(Pose(later.at, later.frame), amount)
        return replace(later, at=at, frame=frame)


def as_they_begin(world: World) -> list[LiveBody]:
    return [LiveBody(number, body, body.at, body.frame) for number, body in enumerate(world.bodies)]


class Bodies:
    def __init__(self, world: World) -> None:
        self.live: dict[int, LiveBody] = {}  # by number; the world's own are 0, 1, 2 and so on
        self.slow = False
        self.version = 0  # grows with whatever the player does to them, and when they come to rest after it
        self._world = world
        self._disturbed = False
        if world.bodies:
            self.refresh()

    @cached_property
    def simulation(self) -> "Simulation":
        from game.physics.simulation import Simulation, load_kernels

        load_kernels()
        world = self._world
        return Simulation(world, world.bodies, world.gravity, world.drag, STRAY)

    def add(self, body: RigidBody, pose: Pose | None = None) -> int:
        number = self.simulation.add(body)
        if pose:
            self.simulation.place(number, *pose)
        self.touched()
        self.refresh()
        return number

    def remove(self, number: int) -> None:
        self.simulation.remove(number)
        self.touched()
        self.refresh()

    def touched(self) -> None:
        self.version += 1
        self._disturbed = True

    def as_they_are(self) -> tuple[RigidBody, ...]:
        """One that is falling away below the world counts as back where it began."""
        floor = self._world.extent()[0][Axis.Y] if self._world.gravity > 0 else -math.inf
        return tuple(
            live.body if live.at[Axis.Y] < floor else self.simulation.body(number)
            for number, live in self.live.items()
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
        low, high = player.body.bounds(player.eye - RESTING * UPWARD)
        high[Axis.Y] = low[Axis.Y] + 2 * RESTING
        found = self.simulation.overlap(low, high)
        return self.live.get(found.body) if found else None

    def drift(self, before: LiveBody, point: Vector) -> Vector:
        """How far a body has taken a point of its own since `before`. One that is put back takes nothing."""
        now = self.live[before.number]
        motion = now.at + now.frame @ ((point - before.at) @ before.frame) - point
        return motion if STILL < np.linalg.norm(motion) < LEAP else np.zeros(4)

    def any_within(self, low: Vector, high: Vector) -> bool:
        """Whether a body reaches into a box, by more than one that rests against it does."""
        held = (live for live in self.live.values() if live.carried)
        inside = self.intrusion((low + RESTING).tolist(), (high - RESTING).tolist())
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
            while SOLID[cut_out(self._world.blocks, _cells_round(at, live.body.radius))].any():
                at[Axis.Y] += 0.25
            self.simulation.place(live.number, at, live.frame)
            self.touched()
            self.refresh()

    def _is_buried(self, live: LiveBody, before: Stamp) -> bool:
        box = _cells_round(live.at, live.body.radius)
        old, new = before.over(box), cut_out(self._world.blocks, box)
        for cell in np.argwhere((old != KEEP) & (old != new) & SOLID[new]):
            properties, low = Block(new[tuple(cell)]).properties, cell + box.low
            if self.any_within(low + properties.bottom * UPWARD, low + 1 - (1 - properties.top) * UPWARD):
                return True
        return False

    def pick(self, eye: Vector, direction: Vector, reach: float) -> int | None:
        """The loose body along the unit vector `direction`, unless something hides it."""
        if not self.live or (found := self.simulation.pick(eye, direction, reach)) is None:
            return None
        number, distance = found
        loose = not self.live[number].body.fixed
        return number if loose and in_sight(self._world, eye, direction, distance) else None

    def step(self, player: Mover) -> list[Event]:
        """One tick, after the player has moved. `refresh` then shows the result."""
        from game.physics.simulation import PlayerBox

        box = None if player.noclip else PlayerBox(*player.body.bounds(player.eye), player.pushing)
        impacts, lost = self.simulation.tick(TICK * (SLOW if self.slow else 1), box)
        for number in lost:
            home = self.live[number].body
            self.simulation.place(number, home.at, home.frame)
        if player.against_body:
            self.touched()
        heard = max((_heard(impact, player.eye) for impact in impacts), default=0.0)
        sounds = [event for least, event in LOUDNESS if heard >= least][:1]
        return sounds + [Event.PUT_BACK] * bool(lost)

    def refresh(self, aimed_at: int | None = None) -> None:
        poses, carried, before = self.simulation.poses(), self.simulation.carried, self.live
        self.live = {}
        for row, (number, asleep) in enumerate(zip(poses.numbers, poses.asleep.tolist(), strict=True)):
            old, aimed = before.get(number), number == aimed_at
            if old and asleep and old.asleep and old.aimed_at == aimed and not old.body.fixed:
                self.live[number] = old
            else:
                pose = poses.at[row], poses.frames[row]
                self.live[number] = LiveBody(
                    number, poses.bodies[row], *pose, asleep, number == carried, aimed
                )
        if self._disturbed and poses.asleep.all():
            self.version += 1
            self._disturbed = False


def _cells_round(at: Vector, radius: float) -> CellBox:
    return CellBox.between(cell_at(at - radius + RESTING), cell_at(at + radius - RESTING))


def _heard(impact: "Impact", ear: Vector) -> float:
    return impact.speed / (1 + float(np.linalg.norm(impact.at - ear)) / HALF_AS_LOUD)
