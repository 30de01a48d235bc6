"""Placing and removing what is not blocks: signs, bodies and a chamber's parts."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.roam.building.builder import PAST_THE_EDGE, BodyEdit, Refit, RefusedEditError
from game.roam.building.fittings import Fitting, ShutDoor, with_fitting, without_fitting
from game.roam.building.toolkit import REACH, BuildAim, BuildTool, Toolkit
from game.roam.movement import UPWARD
from game.roam.shelf import SHELF, check_room
from game.space.axes import Face, Vector
from game.space.frames import FORWARD, Pose, nearest_aligned
from game.world.picking import in_sight
from game.world.scene_keys import Values
from game.world.stamps import CellBox

WIRES = {"red": "#e5584f", "green": "#58b368", "blue": "#4f8fe5", "gold": "#e0b341", "violet": "#a679e0"}
WIRED = (BuildTool.PLATE, BuildTool.DOOR, BuildTool.TARGET)
NEAR_THE_RAY = 0.8  # cells, within which a fitting counts as aimed at


class Spot(NamedTuple):
    box: CellBox
    middle: Vector


class Outfitter:
    def __init__(self, tools: Toolkit) -> None:
        self.text = "Look toward ana"  # of the next sign
        self.wire = next(iter(WIRES))
        self.stays = True  # whether the next door stays open
        self.toy = next(iter(SHELF))
        self._tools, self._builder, self._run = tools, tools.builder, tools.builder.run

    def spot(self, aim: BuildAim) -> Spot:
        box = self._tools.box_at(aim, self._tools.sizes[self._tools.tool])
        return Spot(box, np.add(box.low, box.high) / 2)

    def place(self) -> None:
        aim, world = self._tools.aimed(), self._run.world
        spot = self.spot(aim)
        if not world.holds(aim.outside):
            raise RefusedEditError(PAST_THE_EDGE)
        if self._tools.tool is not BuildTool.BODY:
            kind = self._tools.tool.label.lower()
            self._builder.apply(Refit(with_fitting(world, kind, self._table(spot, aim))))
            return
        check_room(self._run.bodies, toy := SHELF[self.toy]())
        clear = max(toy.radius - 0.5, 0) * (UPWARD if aim.face is None else aim.face.normal)
        toy = replace(toy, at=spot.middle + clear)
        self._builder.apply(BodyEdit(toy, Pose(toy.at, toy.frame)))

    def remove(self) -> None:
        """The body that is aimed at, or else the nearest sign or part."""
        pose, bodies = self._run.pose, self._run.bodies
        if (number := bodies.pick(pose.eye, pose.frame[:, FORWARD], REACH)) is not None:
            self._builder.apply(BodyEdit(bodies.live[number].body, None))
            return
        distance, fitting = min(
            ((self._distance(each), each) for each in self._builder.fittings),
            key=lambda pair: pair[0],
            default=(np.inf, None),
        )
        if fitting is None or distance > REACH:
            raise RefusedEditError("Aim at a sign, a part or a body. A brush removes blocks.")
        self._builder.apply(Refit(without_fitting(self._run.world, fitting)))

    def _distance(self, fitting: Fitting) -> float:
        """Along the line of sight; infinite if that misses it."""
        thing, eye, forward = fitting.thing, self._run.pose.eye, self._run.pose.frame[:, FORWARD]
        if isinstance(thing, ShutDoor):
            frame = thing.leaf.frame
            far = thing.leaf.parts[0].entry((eye - thing.at) @ frame, forward @ frame)
        else:
            far = float((thing.at - eye) @ forward)
            far = far if far > 0 and np.linalg.norm(eye + far * forward - thing.at) < NEAR_THE_RAY else np.inf
        # A plate lies on the ground, which the ray may meet a little sooner.
        return far if far <= REACH and in_sight(self._run.world, eye, forward, far - 1.5) else np.inf

    def _table(self, spot: Spot, aim: BuildAim) -> Values:
        at, size = spot.middle.tolist(), list(spot.box.size)
        match self._tools.tool:
            case BuildTool.SIGN:
                if not self.text.strip():
                    raise RefusedEditError("Type the sign's words first, among the tools.")
                return {"at": (spot.middle + (aim.face is Face.PLUS_Y) * UPWARD).tolist(), "text": self.text}
            case BuildTool.PLATE:
                return {"at": (spot.middle - UPWARD / 2).tolist(), "name": self.wire}
            case BuildTool.DOOR:
                return {
                    "at": at,
                    "size": size,
                    "needs": self.wire,
                    "colour": WIRES[self.wire],
                    "stays": self.stays,
                }
            case BuildTool.TARGET:
                return {"at": at, "name": self.wire}
            case BuildTool.BEAM:
                ahead = nearest_aligned(self._run.player.rig.level_view)[:, FORWARD]
                return {"at": at, "toward": (ahead + 0.0).tolist()}
            case BuildTool.PIT:
                return {"at": at, "size": size}
        return {"at": at}
