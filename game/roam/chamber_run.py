"""A run in a chamber: the moves are limited, the parts act, and whatever falls is put back at once."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from game.roam.chamber import Chamber
from game.roam.command import Command, Event
from game.roam.flight import Flight, Target
from game.roam.limits import Abilities, Ability, limited
from game.roam.log import RunLog
from game.roam.movement import LEVEL, UPWARD, Mover
from game.roam.parts.door import Door
from game.roam.parts.part import Part, Situation
from game.roam.parts.pit import Pit
from game.roam.parts.plate import Plate
from game.roam.parts.prize import Prize
from game.roam.player import Player
from game.roam.run import Run
from game.roam.things import those, without
from game.space.axes import Axis, Vector, cell_at
from game.space.frames import ANA, Pose
from game.world.blocks import Block
from game.world.body import overlaps
from game.world.world import World

MARGIN = 0.5  # cells between the eye and the world's edge
FOOTHOLD = 0.4  # cells between the places that are remembered
STEPS_BACK = 4  # of those, after a fall
FEELER = 0.1  # cells
TURNING = frozenset({Ability.TWIST, Ability.TURN, Ability.TILT})  # each can turn what is carried


@dataclass(frozen=True, eq=False)
class Extent:
    """The world's box and the moves that are allowed in it, for the aids."""

    at: Vector  # the far corner
    world: World
    abilities: Abilities

    def stepped(self, world: World, player: Mover) -> Self:
        return self


def inside(world: World, eye: Vector) -> Vector:
    """The eye, kept within the world's edges in x, z and w."""
    return np.where(LEVEL, eye.clip(MARGIN, np.array(world.blocks.shape) - MARGIN), eye)


def on_water(world: World, mover: Mover) -> bool:
    """Standing on it, with no other ground under any corner of the feet."""
    low, high = mover.body.bounds(mover.eye - 0.05 * UPWARD)
    high[Axis.Y] = low[Axis.Y]
    under = world.blocks[
        tuple(slice(max(0, math.floor(a)), max(0, math.floor(b) + 1)) for a, b in zip(low, high, strict=True))
    ]
    return mover.walking and set(under.ravel().tolist()) - {Block.AIR} == {Block.WATER}


def fallen(world: World, mover: Mover) -> bool:
    return bool(mover.feet[Axis.Y] < -1) or on_water(world, mover)


def caught_toward(world: World, mover: Mover, ana: Vector) -> int:
    """1 or -1 if all that stops the player lies ana or kata of the slice, where it is not drawn; else 0."""
    for face in (face for face in mover.stopped if face.axis != Axis.Y and abs(face.normal @ ana) < 0.1):
        for side in (1, -1):
            # From here the player's edge just touches the slice.
            eye = mover.eye - side * mover.body.radius * ana
            if (
                not overlaps(world, mover.body, eye)
                and not mover.slide(world, eye, FEELER * face.normal).stopped
            ):
                return side
    return 0


class ChamberRun(Run):
    _empty_handed: bool

    def __init__(self, chamber: Chamber, abilities: Abilities | None = None) -> None:
        self.chamber = chamber
        self.abilities = chamber.moves if abilities is None else abilities
        self.script: Iterator[Command] | None = None  # steers in the player's place
        self.why_back = ""  # the words of the pit that last sent the player back, if it has any
        world = chamber.scene.world
        self._extent = Extent(np.array(world.blocks.shape, float), world, self.abilities)
        super().__init__(world)
        self._begin()

    @property
    def parts(self) -> list[Part]:
        return those(Part, self.things)

    @property
    def won(self) -> bool:
        return self._has(extra=False)

    @property
    def has_extra(self) -> bool:
        return self._has(extra=True)

    @property
    def situation(self) -> Situation:
        view = self.player.pose.frame
        return Situation(self.world, self.player.mover, view, self.hand, self.bodies, tuple(self.parts))

    def restart(self) -> None:
        self.player, self.log, self.script = Player(self.world, None, self._events.append), RunLog(), None
        self.reset_bodies()
        self._survey()
        self._begin()

    def step(self, command: Command) -> None:
        if self.script:
            scripted = next(self.script, None)
            command, self.script = scripted or Command(), self.script if scripted else None
        mover, held, told = self.player.mover, self.hand.grip, len(self._events)
        self.hand.steady = not self.abilities & TURNING
        super().step(limited(command, self.abilities, mover.climbing))
        news = self._events[told:]
        if Event.BUMP in news and Ability.SLIDE in self.abilities:
            side = caught_toward(self.world, mover, self.pose.frame[:, ANA])
            self._events += [Event.CAUGHT_ANA if side > 0 else Event.CAUGHT_KATA] * abs(side)
        self._keep_inside()
        self._step_parts()
        self._trace(held.number if held and Event.THROWN in news else None)
        self._return_bodies()
        pits = [pit for pit in those(Pit, self.things) if pit.on]
        if pits or fallen(self.world, mover):
            self.why_back = pits[0].says if pits else ""
            self._put_back(Event.SOAKED if on_water(self.world, mover) else Event.SLIPPED)
        elif math.dist(mover.eye, self.trail[-1].eye) > FOOTHOLD and (mover.grounded or not mover.walking):
            self.trail.append(self.player.stance)
        if self._empty_handed != (self.hand.grip is None):
            self._empty_handed = self.hand.grip is None
            self.errands.add(len(self.trail) - 1)

    def _begin(self) -> None:
        self.things = (
            *self.chamber.scene.signs,
            *self.chamber.parts,
            self._extent,
            *self.bodies.live.values(),
        )
        self.trail: list[Pose] = [self.player.stance]  # the way taken, less what led to falls
        self.errands: set[int] = set()  # the places in it where something was taken, left or set off
        self._empty_handed = True

    def _has(self, extra: bool) -> bool:
        prizes = [prize.on for prize in those(Prize, self.things) if prize.extra == extra]
        return bool(prizes) and all(prizes)

    def _trace(self, thrown: int | None) -> None:
        before, live = those(Flight, self.things), self.bodies.live
        if thrown is None:
            flights = [flight.following(live, those(Plate, self.things)) for flight in before]
        else:
            aims = [
                Target(each.at) for each in self.situation.loose() if each.body.name != live[thrown].body.name
            ]
            aims += [Target(plate.at, plate.size) for plate in those(Plate, self.things) if not plate.on]
            thrower = Pose(self.player.mover.eye, self.player.rig.camera.heading)
            flights = [Flight(thrown, thrower, live[thrown].at[None], tuple(aims))]
        self.things = (*without(self.things, before), *flights)

    def _keep_inside(self) -> None:
        player = self.player
        eye = inside(self.world, player.mover.eye)
        if (beyond := player.mover.eye - eye).any():
            if abs(hidden := float(beyond @ player.pose.frame[:, ANA])) > 0.7 * np.linalg.norm(beyond):
                player.bump, player.at_edge = math.copysign(1, hidden), True
            player.mover.eye, player.pose = eye, Pose(player.pose.eye - beyond, player.pose.frame)

    def _step_parts(self) -> None:
        now = self.situation
        parts = [part.after(now) for part in now.parts]
        for before, after in zip(now.parts, parts, strict=True):
            if isinstance(before, Prize) and isinstance(after, Prize):
                self._events += [Event.PRIZE] * ((after.on, after.held) > (before.on, before.held))
                if after.held > before.held:
                    self.errands.add(len(self.trail) - 1)
            elif isinstance(before, Door) and isinstance(after, Door):
                self._events += [Event.DOOR] * (
                    before.openness in (0, 1) and after.openness != before.openness
                )
            elif after.name and after.on and not before.on:
                self._events.append(Event.SIGNAL)
                self.errands.add(len(self.trail) - 1)
        self.things = (*(thing for thing in self.things if not isinstance(thing, Part)), *parts)
        self._list_bodies()

    def _return_bodies(self) -> None:
        for live in self.situation.loose():
            sunk = (
                live.asleep
                and self.world.block(cell_at(live.at - live.body.radius * UPWARD - 0.01)) is Block.WATER
            )
            if (live.at[Axis.Y] < -1 or sunk) and not live.carried:
                self.bodies.simulation.place(live.number, live.body.at, live.body.frame)

    def _put_back(self, cause: Event) -> None:
        """A few steps back. If the ground there has gone too, the next fall goes farther."""
        del self.trail[max(1, len(self.trail) - STEPS_BACK + 1) :]
        self.errands = {min(errand, len(self.trail) - 1) for errand in self.errands}
        self.player.stand(self.trail[-1])
        self._events.append(cause)
