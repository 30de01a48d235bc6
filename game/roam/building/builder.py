"""Changing the world of a run, with undo and redo."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import TypeAlias

import numpy as np

from game.errors import BadInputError
from game.roam.building.fittings import Fitting, standing
from game.roam.run import Run
from game.roam.things import without
from game.space.axes import Cell, Matrix, Vector
from game.space.frames import Pose
from game.world.blocks import Block
from game.world.body import overlaps
from game.world.rigid import RigidBody
from game.world.scene import Sign
from game.world.scene_keys import Values
from game.world.stamps import KEEP, CellBox, Stamp, filled

PAST_THE_EDGE = "That is past the edge of this world."


class RefusedEditError(BadInputError):
    pass


@dataclass(frozen=True)
class Start:
    eye: Vector | None
    facing: Matrix
    walk: bool


@dataclass(frozen=True)
class Refit:
    fittings: Values


@dataclass(frozen=True)
class Reselect:
    box: CellBox | None


@dataclass(frozen=True)
class BodyEdit:
    body: RigidBody
    pose: Pose | None  # None takes it away


WorldEdit: TypeAlias = Stamp | Start | Refit | Reselect | BodyEdit
# The edits that take one step back, and the version that they lead to.
History: TypeAlias = list[tuple[list[WorldEdit], int]]


class Builder:
    """Applying an edit yields the edit that takes it back, which is all that undo and redo need."""

    def __init__(self, run: Run, changed: Callable[[Cell, Cell], None] = lambda _low, _high: None) -> None:
        self.run = run
        self.selection: CellBox | None = None
        self.version = 0  # names the world as it now is: undoing brings back the number that it had
        self._versions = count(1)
        self._world, self._changed = run.world, changed
        self._undo: History = []
        self._redo: History = []

    @property
    def fittings(self) -> list[Fitting]:
        return list(standing(self._world))

    def fill(self, first: Cell, last: Cell, block: Block) -> None:
        if (box := CellBox.between(first, last).within(self._world.blocks.shape)) is None:
            raise RefusedEditError(PAST_THE_EDGE)
        self.stamp(Stamp(box.low, filled(box.size, block)))

    def stamp(self, stamp: Stamp, select: CellBox | None = None, joined: bool = False) -> None:
        """Write what lies within the world. A `joined` stamp is undone together with the step before."""
        if (box := stamp.box.within(self._world.blocks.shape)) is None:
            raise RefusedEditError(PAST_THE_EDGE)
        back = self._write(Stamp(box.low, stamp.over(box)))
        mover = self.run.player.mover
        if not mover.noclip and overlaps(self._world, mover.body, mover.eye):
            self._write(back)
            raise RefusedEditError("You are standing there. Step back to build.")
        if self.run.bodies.buried(back):
            self._write(back)
            raise RefusedEditError("A body is in the way. Move it to build there.")
        self._record([back, *([self._swap(Reselect(select))] if select else [])], joined)

    def set_start(self) -> None:
        player = self.run.player
        self.apply(Start(*player.stance, player.mover.walking))

    def apply(self, edit: Start | Refit | BodyEdit) -> None:
        self._record([self._swap(edit)])

    def undo(self) -> None:
        self._step(self._undo, self._redo, "undo")

    def redo(self) -> None:
        self._step(self._redo, self._undo, "redo")

    def _step(self, source: History, target: History, verb: str) -> None:
        if not source:
            raise RefusedEditError(f"There is nothing to {verb}.")
        edits, version = source.pop()
        backs = [self._swap(edit) for edit in reversed(edits)]
        target.append((backs, self.version))
        self._follow(backs, version)

    def _record(self, backs: list[WorldEdit], joined: bool = False) -> None:
        if joined and self._undo:
            self._undo[-1][0].extend(backs)
        else:
            self._undo.append((backs, self.version))
        self._redo.clear()
        self._follow(backs, next(self._versions))

    def _follow(self, backs: list[WorldEdit], version: int) -> None:
        self.version = version
        self.run.world_changed()
        for back in backs:
            if isinstance(back, Stamp):
                self.run.bodies.lift_clear(back)
                self.run.bodies.wake(np.array(back.low), np.array(back.box.high))
                self._changed(back.low, back.box.high)

    def _write(self, stamp: Stamp) -> Stamp:
        window = self._world.blocks[stamp.box.window]
        back = Stamp(stamp.low, window.copy())
        np.copyto(window, stamp.blocks, where=stamp.blocks != KEEP)
        return back

    def _swap(self, edit: WorldEdit) -> WorldEdit:
        world, back = self._world, edit
        match edit:
            case Stamp():
                back = self._write(edit)
            case Start():
                back = Start(world.start, world.facing, world.walk)
                world.start, world.facing, world.walk = edit.eye, edit.facing, edit.walk
            case Reselect():
                back, self.selection = Reselect(self.selection), edit.box
            case Refit():
                back, old = Refit(world.fittings), {Sign, *(type(each.thing) for each in self.fittings)}
                world.fittings = edit.fittings
                kept = without(self.run.things, (thing for thing in self.run.things if type(thing) in old))
                self.run.things = (*kept, *(each.thing for each in self.fittings))
            case BodyEdit():
                back = self._move_body(edit)
        return back

    def _move_body(self, edit: BodyEdit) -> BodyEdit:
        bodies, hand = self.run.bodies, self.run.hand
        live = next((live for live in bodies.live.values() if live.body is edit.body), None)
        if live and live.carried:
            hand.put_away()
        elif live:
            bodies.remove(live.number)
        if edit.pose:
            bodies.add(edit.body, edit.pose)
        return BodyEdit(edit.body, Pose(live.at, live.frame) if live else None)
