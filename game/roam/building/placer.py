"""Placing and removing what is not blocks: signs, bodies and a chamber's parts."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.roam.bodies import LiveBody
from game.roam.building.builder import PAST_THE_EDGE, RefusedEditError
from game.roam.building.edits import PlaceBody, SetEntities
from game.roam.building.toolkit import REACH, BuildAim, BuildTool, Toolkit
from game.roam.entities.beam import Beam
from game.roam.entities.door import Door
from game.roam.entities.pit import Pit
from game.roam.entities.plate import Plate
from game.roam.entities.prize import Prize
from game.roam.entities.sign import Sign
from game.roam.entities.target import Target
from game.roam.movement import UPWARD
from game.roam.shelf import SHELF, check_room
from game.space.axes import Face, Vector
from game.space.frames import FORWARD, Pose, nearest_aligned
from game.world.entity import Part, PlacedEntity, of_type
from game.world.references import missing_signals
from game.world.scene_keys import Values, read_table
from game.world.stamps import CellBox
from game.world.trace import Mask, trace

WIRES = {"red": "#e5584f", "green": "#58b368", "blue": "#4f8fe5", "gold": "#e0b341", "violet": "#a679e0"}
WIRED = (BuildTool.PLATE, BuildTool.DOOR, BuildTool.TARGET)
AIM_RADIUS = 0.8  # cells from the line of sight, within which a sign or a part counts as aimed at
KINDS: dict[BuildTool, type[PlacedEntity]] = {
    BuildTool.SIGN: Sign,
    BuildTool.PRIZE: Prize,
    BuildTool.PLATE: Plate,
    BuildTool.DOOR: Door,
    BuildTool.BEAM: Beam,
    BuildTool.TARGET: Target,
    BuildTool.PIT: Pit,
}


class Spot(NamedTuple):
    box: CellBox
    middle: Vector


class EntityPlacer:
    def __init__(self, tools: Toolkit) -> None:
        self.text = "Look toward ana"  # of the next sign
        self.wire = next(iter(WIRES))
        self.stays = True  # whether the next door stays open
        self.toy = next(iter(SHELF))
        self._tools, self._run = tools, tools.run

    def spot(self, aim: BuildAim) -> Spot:
        box = self._tools.box_at(aim, self._tools.sizes[self._tools.tool])
        return Spot(box, np.add(box.low, box.high) / 2)

    def place(self) -> None:
        aim, scene = self._tools.aimed(), self._run.scene
        spot = self.spot(aim)
        if not scene.blocks.bounds.holds(aim.outside):
            raise RefusedEditError(PAST_THE_EDGE)
        if kind := KINDS.get(self._tools.tool):
            if len(of_type(kind, scene.entities)) >= kind.MOST:
                raise RefusedEditError(f"A world holds at most {kind.MOST} of these.")
            table = self._table(spot, aim)
            at = np.array(table["at"])  # in the land, farther out than a scene file may put it
            placed = kind.of(read_table(table | {"at": [0, 0, 0, 0]}, kind.KEYS) | {"at": at})
            self._set_entities((*scene.entities, placed))
            return
        check_room(self._run.bodies, toy := SHELF[self.toy]())
        clear = max(toy.radius - 0.5, 0) * (UPWARD if aim.face is None else aim.face.normal)
        toy = replace(toy, at=spot.middle + clear)
        self._run.do(PlaceBody(toy, Pose(toy.at, toy.frame)))

    def remove(self) -> None:
        """The body that is aimed at, or else the nearest sign or part."""
        run = self._run
        if live := run.hand.first_loose_body(run.pose.frame[:, FORWARD], REACH):
            run.do(PlaceBody(live.body, None))
            return
        distances = [self._distance(entity) for entity in run.scene.entities]
        if min(distances, default=np.inf) > REACH:
            raise RefusedEditError("Aim at a sign, a part or a body. A brush removes blocks.")
        index = int(np.argmin(distances))
        self._set_entities(run.scene.entities[:index] + run.scene.entities[index + 1 :])

    def _set_entities(self, entities: tuple[PlacedEntity, ...]) -> None:
        for _, signal in missing_signals(of_type(Part, entities)):
            raise RefusedEditError(
                f"A door on the {signal} wire needs a plate or a target on that wire. "
                "Place that first, and take it away last."
            )
        self._run.do(SetEntities(entities))

    def _distance(self, entity: PlacedEntity) -> float:
        """The distance to an entity along the line of sight; infinite if that misses it."""
        eye, forward = self._run.pose.eye, self._run.pose.frame[:, FORWARD]
        if solids := entity.solids():
            hit = LiveBody(-1, solids[0], solids[0].at, solids[0].frame).raycast(eye, forward)
            far = hit[0] if hit else np.inf
        else:
            far = float((entity.at - eye) @ forward)
            far = far if far > 0 and np.linalg.norm(eye + far * forward - entity.at) < AIM_RADIUS else np.inf
        # A plate lies on the ground, which the ray may meet a little sooner.
        return (
            far if far <= REACH and not trace(self._run.scene, eye, forward, Mask.AIM, far - 1.5) else np.inf
        )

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
