"""What a chamber's replay holds besides the camera's path: where its bodies were, and what its parts showed.

It is a record of what happened and not of what was pressed, so it needs no physics to be shown, and looks
the same in a release whose rules differ. A thing has a state only for the samples at which it changed.
"""

from collections.abc import Container
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.roam.bodies import LiveBody
from game.roam.context import TickContext
from game.roam.entities.beam import MAX_STRETCHES, Beam
from game.roam.entities.door import Door
from game.roam.entities.lock import Lock
from game.roam.entities.prize import Prize
from game.roam.entities.tally import Tally
from game.roam.ghosts import leaves_a_ghost
from game.world.entity import Entity, Part, PlacedEntity, of_type
from game.world.rigid import MAX_BODIES

MAX_STATES = 400_000  # more than a replay's file can hold
PART_FLAGS = ("on", "held", "ready", "armed", "awake")  # those that a kind of part has are its fields

Number = Annotated[float, msgspec.Meta(ge=-1e6, le=1e6)]
Point = tuple[Number, Number, Number, Number]
Sample = Annotated[list[Number], msgspec.Meta(min_length=20, max_length=20)]  # a place, and a frame by rows
Index = Annotated[int, msgspec.Meta(ge=0, le=2**31)]  # into the path


class BodyState(msgspec.Struct, frozen=True, array_like=True):
    sample: Index
    pose: Sample | None = None  # None while it is not to be seen
    flags: list[str] = []  # "carried", "aimed" and "ghost"


class BodyTrack(msgspec.Struct, frozen=True):
    shape: str  # "body 0" or "door 0", as the world counts them
    states: list[BodyState]


class PartState(msgspec.Struct, frozen=True, omit_defaults=True):
    sample: Index
    flags: list[str] = []  # of `PART_FLAGS`, and "hidden" and "refused"
    points: Annotated[list[Point], msgspec.Meta(max_length=MAX_STRETCHES + 1)] = []  # of a prize or a beam
    count: Annotated[int, msgspec.Meta(ge=0, le=MAX_BODIES)] = 0  # of a tally


class Turn(msgspec.Struct, frozen=True):
    """A gyro's turn. From `end` on, places are in the turned chamber."""

    start: Index
    end: Index
    matrix: tuple[Point, Point, Point, Point]  # from the world's own axes


class Timeline(msgspec.Struct, frozen=True):
    bodies: list[BodyTrack] = []
    parts: dict[str, list[PartState]] = {}  # by a name such as "plate 0"
    turns: list[Turn] = []


State = TypeVar("State", BodyState, PartState)


def named_parts(entities: list[PlacedEntity]) -> dict[str, PlacedEntity]:
    named: dict[str, PlacedEntity] = {}
    for table in dict.fromkeys(entity.TABLE for entity in entities):
        alike = (entity for entity in entities if table == entity.TABLE)
        named |= {f"{table} {number}": entity for number, entity in enumerate(alike)}
    return named


def rounded(numbers: NDArray[np.float64]) -> list[Any]:
    listed: list[Any] = (numbers.round(4) + 0.0).tolist()
    return listed


class TimelineRecorder:
    def __init__(self, context: TickContext, unfound: Container[Entity]) -> None:
        """Make it as the chamber begins. `unfound` is kept up to date by its owner."""
        self.recorded = Timeline()
        self._context, self._unfound = context, unfound
        self._parts = named_parts(of_type(PlacedEntity, context.entities))
        self._shapes: dict[object, str] = {
            door: name for name, door in self._parts.items() if isinstance(door, Door)
        }
        for number, body in enumerate(context.scene.bodies):
            self._shapes[body.parts, body.colour] = f"body {number}"
        self._tracks: dict[LiveBody, list[BodyState]] = {}  # of the bodies that are still there
        self._orientation = context.orientation
        self._turning_since: int | None = None
        self._states = 0

    @property
    def is_full(self) -> bool:
        return self._states > MAX_STATES

    def sample(self, index: int) -> None:
        """Note how things stand at that sample of the path. The latest may be taken again."""
        if self.is_full:
            return
        self._sample_bodies(index)
        for name, part in self._parts.items():
            if isinstance(part, Part):
                self._note(self.recorded.parts.setdefault(name, []), self._part_state(index, part))
        context = self._context
        if context.orientation is not self._orientation:
            self._orientation = context.orientation
            start = index if self._turning_since is None else self._turning_since
            self.recorded.turns.append(Turn(start, index, context.orientation.matrix.tolist()))
            self._turning_since = None
        if context.turning and self._turning_since is None:
            self._turning_since = index

    def _sample_bodies(self, index: int) -> None:
        entities = self._context.entities
        for gone in [live for live in self._tracks if live not in entities]:
            self._note(self._tracks.pop(gone), BodyState(index))
        for live in self._context.bodies.live.values():
            if live not in self._tracks:
                shape = self._shapes.get(live.owner) or self._shapes.get((live.body.parts, live.body.colour))
                if shape is None:  # the unseen leaf of a gate in halls
                    continue
                self._tracks[live] = []
                self.recorded.bodies.append(BodyTrack(shape, self._tracks[live]))
            self._note(self._tracks[live], self._body_state(index, live))

    def _body_state(self, index: int, live: LiveBody) -> BodyState:
        if live in self._unfound or not live.visible:
            return BodyState(index)
        flags = {
            "carried": live.carried,
            "aimed": live.aimed_at,
            "ghost": leaves_a_ghost(live.body) and not (live.owner or live.hides_ghost),
        }
        pose = rounded(np.append(live.at, live.frame))
        return BodyState(index, pose, [flag for flag, raised in flags.items() if raised])

    def _part_state(self, index: int, part: Part) -> PartState:
        flags = [flag for flag in PART_FLAGS if getattr(part, flag, False)]
        if part in self._unfound:
            flags.append("hidden")
        match part:
            case Lock() if part.refusal:
                flags.append("refused")
            case Prize():
                return PartState(index, flags, [rounded(part.at)])  # type: ignore[list-item]
            case Beam():
                return PartState(index, flags, rounded(part.points))
            case Tally():
                return PartState(index, flags, count=len(part.down))
        return PartState(index, flags)

    def _note(self, states: list[State], state: State) -> None:
        if states and states[-1].sample == state.sample:
            states.pop()
        if not states or msgspec.structs.replace(states[-1], sample=state.sample) != state:
            states.append(state)
            self._states += 1
