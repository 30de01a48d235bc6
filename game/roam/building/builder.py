"""Carrying out edits to the scene of a run, with undo and redo."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple, TypeAlias

import numpy as np

from game.errors import BadInputError
from game.roam.building.edits import Fill, PlaceBody, Redo, SceneEdit, SetEntities, SetStart, Undo
from game.roam.context import TickContext
from game.space.axes import Cell
from game.space.frames import Pose
from game.world.collider import overlaps
from game.world.stamps import UPRIGHT, CellBox, Lean, Stamp

PAST_THE_EDGE = "That is past the edge of this world."


class RefusedEditError(BadInputError):
    pass


class Reselect(NamedTuple):
    box: CellBox | None
    lean: Lean


Change: TypeAlias = Stamp | Reselect | SetStart | SetEntities | PlaceBody
# The changes that take one step back, and the version that they lead to.
History: TypeAlias = list[tuple[list[Change], int]]


class Builder:
    """Making a change yields its inverse, which is all that undo and redo need."""

    def __init__(self, context: TickContext) -> None:
        self.selection: CellBox | None = None
        self.lean = UPRIGHT  # of the selection
        self.version = 0  # names the scene as it now is: undoing brings back the number that it had
        self.on_blocks_changed: Callable[[Cell, Cell], None] = lambda _low, _high: None
        self._versions = count(1)
        self._context, self._scene = context, context.scene
        self._undo: History = []
        self._redo: History = []

    def select(self, box: CellBox | None) -> None:
        if box != self.selection:
            self.selection, self.lean = box, UPRIGHT

    def apply(self, edit: SceneEdit) -> None:
        match edit:
            case Undo():
                self._step(self._undo, self._redo, "undo")
            case Redo():
                self._step(self._redo, self._undo, "redo")
            case Fill():
                self._fill(edit)
            case _:
                self._record([self._make(edit)])

    def _fill(self, fill: Fill) -> None:
        if (box := fill.stamp.box.within(self._scene.blocks.bounds)) is None:
            raise RefusedEditError(PAST_THE_EDGE)
        self._scene.blocks.check_box(fill.select or box)
        inverse = self._write(Stamp(box.low, fill.stamp.over(box)))
        mover = self._context.player.mover
        if not mover.noclip and overlaps(self._scene, mover.collider, mover.eye):
            self._write(inverse)
            raise RefusedEditError("You are standing there. Step back to build.")
        if self._context.bodies.buried(inverse):
            self._write(inverse)
            raise RefusedEditError("A body is in the way. Move it to build there.")
        if fill.select:
            self._record([inverse, self._make(Reselect(fill.select, fill.lean))], fill.joined)
        else:
            self.lean = UPRIGHT
            self._record([inverse], fill.joined)

    def _step(self, source: History, target: History, verb: str) -> None:
        if not source:
            raise RefusedEditError(f"There is nothing to {verb}.")
        changes, version = source.pop()
        inverses = [self._make(change) for change in reversed(changes)]
        target.append((inverses, self.version))
        self._follow(inverses, version)

    def _record(self, inverses: list[Change], joined: bool = False) -> None:
        if joined and self._undo:
            self._undo[-1][0].extend(inverses)
        else:
            self._undo.append((inverses, self.version))
        self._redo.clear()
        self._follow(inverses, next(self._versions))

    def _follow(self, inverses: list[Change], version: int) -> None:
        self.version = version
        for inverse in inverses:
            if isinstance(inverse, Stamp):
                self._context.bodies.lift_clear(inverse)
                self._context.bodies.wake(np.array(inverse.low), np.array(inverse.box.high))
                self.on_blocks_changed(inverse.low, inverse.box.high)

    def _write(self, stamp: Stamp) -> Stamp:
        inverse = Stamp(stamp.low, self._scene.blocks.read(stamp.box).copy())
        self._scene.blocks.write(stamp)
        return inverse

    def _make(self, change: Change) -> Change:
        scene, inverse = self._scene, change
        match change:
            case Stamp():
                inverse = self._write(change)
            case SetStart():
                inverse = SetStart(scene.start, scene.facing, scene.walk)
                scene.start, scene.facing, scene.walk = change.eye, change.facing, change.walk
            case Reselect():
                inverse = Reselect(self.selection, self.lean)
                self.selection, self.lean = change
            case SetEntities():
                inverse = SetEntities(scene.entities)
                scene.entities = change.entities
                self._context.respawn_placed()
            case PlaceBody():
                inverse = self._place_body(change)
        return inverse

    def _place_body(self, change: PlaceBody) -> PlaceBody:
        bodies, hand = self._context.bodies, self._context.hand
        live = next((live for live in bodies.live.values() if live.body is change.body), None)
        if live and live.carried:
            hand.put_away()
        elif live:
            bodies.remove(live)
        if change.pose:
            bodies.add(change.body, change.pose)
        bodies.touched()
        return PlaceBody(change.body, Pose(live.at, live.frame) if live else None)
