"""The rules of a chamber: the moves are limited, prizes win it, and whatever falls is put back at once."""

import math
from collections import deque
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.roam.bodies import LiveBody
from game.roam.command import Command
from game.roam.context import TickContext
from game.roam.discovery import Discovery
from game.roam.entities.flight import Aim, Flight
from game.roam.entities.pit import Pit
from game.roam.entities.plate import Plate
from game.roam.entities.prize import Prize
from game.roam.events import Event, EventKind
from game.roam.limits import limited
from game.roam.movement import UPWARD, Mover, inside
from game.space.axes import Axis, cell_at
from game.space.frames import ANA, Pose
from game.world.blocks import LIQUID, Block
from game.world.collider import overlaps_a_shape
from game.world.entity import of_type
from game.world.reorientation import Reorientation
from game.world.scene import Abilities, Ability, Scene
from game.world.stamps import CellBox
from game.world.trace import Mask, trace

TRAIL_SPACING = 0.4  # cells between the places that are remembered
SUNK = "It did not rest on the banks, so it sank."
BACK_AT_START, BACK_ON_THE_WAY = "It is back where it began.", "It is a few steps back along your way."
SAFE_DROP_CELLS = 3.0  # below a carried body, within which there must be ground for it to come back there
FOOTING_CELLS = 0.01  # below the feet, within which a thing holds them
STEPS_BACK = 4  # of those, after a fall
TURNING = frozenset({Ability.TWIST, Ability.TURN, Ability.TILT})  # each can turn what is carried


def on_water(scene: Scene, mover: Mover) -> bool:
    """Standing on it, with no other block under any corner of the feet, and no solid, door or body."""
    lowered = mover.eye - FOOTING_CELLS * UPWARD
    low, high = mover.collider.bounds(lowered)
    high[Axis.Y] = low[Axis.Y]
    under = scene.blocks.read(CellBox.between(cell_at(np.array(low)), cell_at(np.array(high))))
    if not (mover.walking and LIQUID[under].any() and LIQUID[under[under != Block.AIR]].all()):
        return False
    high[Axis.Y] += FOOTING_CELLS
    on_a_body = mover.obstacles is not None and mover.obstacles(low, high) is not None
    return not (on_a_body or overlaps_a_shape(scene, mover.collider, lowered))


def fallen(scene: Scene, mover: Mover) -> bool:
    return bool(mover.feet[Axis.Y] < -1) or on_water(scene, mover)


class TrailPoint(NamedTuple):
    pose: Pose  # in the scene as it then was
    orientation: Reorientation  # which took the file's axes to that scene's


class ChamberRules:
    def __init__(self, context: TickContext, abilities: Abilities) -> None:
        self.abilities = abilities
        self.trail = [TrailPoint(context.player.body_pose, context.orientation)]  # less what led to falls
        self.errands: set[int] = set()  # the places in it where something was taken, left or set off
        self._context = context
        self._empty_handed = True
        self._carried_over: dict[LiveBody, deque[Pose]] = {}  # the latest safe places of each
        self.discovery = Discovery(context.entities, context.scene.walkthrough.discover)
        self.discovery.look(context.player.pose)
        # A gyro turns what is not carried, so nothing may set that upright again.
        context.hand.steady = not (abilities & TURNING or context.scene.turns)
        context.hand.squares = not abilities & {Ability.TWIST, Ability.TILT}

    @property
    def won(self) -> bool:
        return self._has(extra=False)

    @property
    def has_extra(self) -> bool:
        return self._has(extra=True)

    @property
    def floors_stood_on(self) -> int:
        orientations = {self._context.orientation, *(point.orientation for point in self.trail)}
        return len({tuple(each.matrix[Axis.Y].tolist()) for each in orientations})

    def limit(self, command: Command) -> Command:
        context, mover = self._context, self._context.player.mover
        context.dropping &= not (mover.grounded or mover.climbing or mover.swimming)
        if context.dropping:  # straight down, so that where one lands never depends on steering
            command = replace(command, move=(0, 0, 0, 0))
        return limited(command, self.abilities, mover.climbing)

    def keep_inside(self) -> None:
        player = self._context.player
        eye = inside(self._context.scene, player.mover.eye)
        if (beyond := player.mover.eye - eye).any():
            if abs(hidden := float(beyond @ player.pose.frame[:, ANA])) > 0.7 * np.linalg.norm(beyond):
                player.bump, player.at_edge = math.copysign(1, hidden), True
            player.mover.eye = eye
            player.pose = Pose(player.pose.eye - beyond, player.pose.frame)

    def judge(self, events: list[Event]) -> None:
        """The end of a tick, in which these things have happened."""
        context, mover = self._context, self._context.player.mover
        for event in events:
            self._follow(event)
        self._note_carrying()
        self._return_bodies()
        self.discovery.look(context.player.pose)
        if pit := next((pit for pit in of_type(Pit, context.entities) if pit.on), None):
            self._put_back(pit.says)
        elif fallen(context.scene, mover):
            self._put_back()
        elif mover.grounded or not mover.walking:
            last = self.trail[-1]
            if (
                last.orientation is not context.orientation
                or math.dist(mover.eye, last.pose.eye) > TRAIL_SPACING
            ):
                self.trail.append(TrailPoint(context.player.body_pose, context.orientation))
        if self._empty_handed != (context.hand.grip is None):
            self._empty_handed = context.hand.grip is None
            self.errands.add(len(self.trail) - 1)

    def _has(self, extra: bool) -> bool:
        prizes = [prize.on for prize in of_type(Prize, self._context.entities) if prize.extra == extra]
        return bool(prizes) and all(prizes)

    def _follow(self, event: Event) -> None:
        match event:
            case Event(EventKind.SIGNAL) | Event(EventKind.PRIZE, Prize(held=True)):
                self.errands.add(len(self.trail) - 1)
            case Event(EventKind.GYRO):
                self._carried_over.clear()
            case Event(EventKind.THROWN, LiveBody() as thrown):
                self._chart(thrown)

    def _chart(self, thrown: LiveBody) -> None:
        context, player = self._context, self._context.player
        aims = [Aim(each.at) for each in context.loose() if each.body.name != thrown.body.name]
        aims += [Aim(plate.at, plate.size) for plate in of_type(Plate, context.entities) if not plate.on]
        context.entities.remove(*of_type(Flight, context.entities))
        thrower = Pose(player.mover.eye, player.rig.camera.heading)
        context.spawn(Flight(thrown, thrower, thrown.at[None], tuple(aims)))

    def _note_carrying(self) -> None:
        if (grip := self._context.hand.grip) is None or self._context.turning:
            return
        live = grip.live
        places = self._carried_over.setdefault(live, deque(maxlen=STEPS_BACK))
        if not places or math.dist(places[-1].eye, live.at) > 2 * TRAIL_SPACING:
            ground = trace(self._context.scene, live.at, -UPWARD, Mask.SOLID, SAFE_DROP_CELLS)
            if ground and ground.material is not None and not LIQUID[ground.material]:
                places.append(Pose(live.at, live.frame))

    def _return_bodies(self) -> None:
        blocks = self._context.scene.blocks
        for live in self._context.loose():
            sunk = live.asleep and LIQUID[blocks.get(cell_at(live.at - live.body.radius * UPWARD - 0.01))]
            if (live.at[Axis.Y] < -1 or sunk) and not live.carried:
                # If it is lost from there too, it goes back to where it began.
                pose = next(iter(self._carried_over.pop(live, ())), None)
                words = f"{SUNK if sunk else 'It fell.'} {BACK_ON_THE_WAY if pose else BACK_AT_START}"
                self._context.bodies.put_back(live, words if sunk or pose else "", pose)

    def _put_back(self, why: str = "") -> None:
        """A few steps back. If the ground there has gone too, the next fall goes farther.

        A gyro's turn is taken back only if the player has had no footing since.
        """
        context = self._context
        soaked = on_water(context.scene, context.player.mover)
        since_turn = next(
            (n for n, each in enumerate(self.trail) if each.orientation is context.orientation), 0
        )
        del self.trail[max(since_turn + 1, len(self.trail) - STEPS_BACK + 1) :]
        pose, orientation = self.trail[-1]
        if orientation is not context.orientation:
            back = Reorientation.of(orientation.matrix @ context.orientation.matrix.T, context.scene)
            context.reorient(back, back.scene(context.scene))
        self.errands = {min(errand, len(self.trail) - 1) for errand in self.errands}
        context.player.stand(pose)
        context.emit(EventKind.SOAKED if soaked else EventKind.SLIPPED, text=why)
