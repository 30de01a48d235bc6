"""A chamber as it stood at any moment of its replay."""

import copy
import math
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from game.errors import BadInputError
from game.roam.bodies import LiveBody
from game.roam.context import placed_entities
from game.roam.entities.beam import Beam
from game.roam.entities.door import Door
from game.roam.entities.lock import Lock
from game.roam.entities.prize import Prize
from game.roam.entities.tally import Tally
from game.roam.log import pose_along
from game.roam.timeline import PART_FLAGS, PartState, State, Timeline, named_parts
from game.space.axes import Matrix
from game.space.frames import Pose, is_orthonormal, nearest_aligned
from game.world.entity import Entity, PlacedEntity
from game.world.reorientation import Reorientation
from game.world.scene import Scene

MAX_TRACKS_PER_BODY = 3  # it may be clamped, let go and then locked


class Moment(NamedTuple):
    pose: Pose
    entities: list[Entity]
    sky_turn: Matrix | None  # while a gyro turns the chamber


class TimelinePlayer:
    """A `position` is a fractional index into the path. The chamber is `turned` so many times by then."""

    def __init__(self, scene: Scene, path: list[list[float]], timeline: Timeline) -> None:
        self._scene, self._path, self._timeline = scene, path, timeline
        self._shapes = {f"body {number}": body for number, body in enumerate(scene.bodies)}
        for name, door in named_parts([*scene.entities]).items():
            if isinstance(door, Door):
                self._shapes[name] = door.solids()[0]
        self._check()
        self._turned = -1
        self._parts: dict[str, PlacedEntity] = {}

    @property
    def turns(self) -> int:
        return len(self._timeline.turns)

    def turned_at(self, position: float) -> int:
        return bisect_right(self._timeline.turns, position, key=lambda turn: turn.end)

    def scene(self, turned: int) -> Scene:
        if not turned:
            return self._scene
        matrix = nearest_aligned(np.array(self._timeline.turns[turned - 1].matrix))
        return Reorientation.of(matrix, self._scene).scene(self._scene)

    def moment(self, position: float) -> Moment:
        turned = self.turned_at(position)
        if self.turned_at(position + 1) != turned:  # the next sample is in other axes
            position = math.floor(position)
        if turned != self._turned:
            self._turned = turned
            self._parts = named_parts(placed_entities(self.scene(turned)))
        pose = pose_along(self._path, position)
        entities: list[Entity] = [*self._bodies(position)]
        for name, part in self._parts.items():
            state, following = _states_around(self._timeline.parts.get(name, []), position)
            if state is None:
                entities.append(part)
            elif "hidden" not in state.flags:
                entities.append(_shown(part, state, following or state, position % 1, pose))
        coming = self._timeline.turns[turned : turned + 1]
        if coming and coming[0].start <= position:
            return Moment(pose, entities, pose_along(self._path, coming[0].start).frame @ pose.frame.T)
        return Moment(pose, entities, None)

    def _bodies(self, position: float) -> Iterator[LiveBody]:
        for number, track in enumerate(self._timeline.bodies):
            state, following = _states_around(track.states, position)
            if state is None or state.pose is None:
                continue
            poses = [state.pose]
            if following and following.pose:
                poses.append(following.pose)
            live = LiveBody(number, self._shapes[track.shape], *pose_along(poses, position % 1))
            live.carried = "carried" in state.flags
            live.aimed_at = "aimed" in state.flags
            live.hides_ghost = "ghost" not in state.flags
            yield live

    def _check(self) -> None:
        tracks = self._timeline.bodies
        if unknown := {track.shape for track in tracks} - self._shapes.keys():
            raise BadInputError(f"it moves {min(unknown)!r:.40}, which its world does not have.")
        if len(tracks) > MAX_TRACKS_PER_BODY * len(self._shapes):
            raise BadInputError("it moves more bodies than its world has.")
        poses = [state.pose for track in tracks for state in track.states if state.pose]
        frames = np.array([*self._path, *poses])[:, 4:].reshape(-1, 4, 4)
        if not is_orthonormal(frames.swapaxes(1, 2), tolerance=0.01):
            raise BadInputError("it holds a frame that is not a rotation.")


def _states_around(states: list[State], position: float) -> tuple[State | None, State | None]:
    """The one that holds there; and the one for the very next sample, if it differs."""
    count = bisect_right(states, position, key=lambda state: state.sample)
    moves_on = count < len(states) and states[count].sample == int(position) + 1
    return states[count - 1] if count else None, states[count] if moves_on else None


def _shown(part: PlacedEntity, state: PartState, following: PartState, amount: float, pose: Pose) -> Entity:
    part = copy.copy(part)
    for flag in PART_FLAGS:
        if hasattr(part, flag):
            setattr(part, flag, flag in state.flags)
    points = np.reshape(state.points, (-1, 4))
    if len(following.points) == len(points):
        points = points + amount * (np.reshape(following.points, (-1, 4)) - points)
    match part:
        case Lock() if "refused" in state.flags:
            part.refusal = "refused"
        case Prize() if len(points):
            part.at = points[0]
            part.distance = math.dist(part.at, pose.eye)
        case Beam():
            part.points = points
        case Tally():
            part.down = dict.fromkeys(range(state.count), 0.0)
    return part
