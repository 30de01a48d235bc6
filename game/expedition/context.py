"""What the parts of an expedition share, and how they speak to the player."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from game.creatures.companion import Companion
from game.creatures.creature import Creature
from game.creatures.ground import Ground
from game.creatures.points import Point, point_of
from game.creatures.species import Note, Species
from game.creatures.walking import Senses
from game.expedition.journey import Entry, Journey
from game.roam.building.builder import Builder
from game.roam.camera import Camera
from game.roam.events import Emit, EventKind
from game.roam.player import Player
from game.space.axes import Axis, Plane, Vector
from game.space.frames import ANA, FORWARD, RIGHT, UP
from game.world.entity import Entity
from game.world.trace import Mask, is_clear

COMPANION = "pip"  # her species
CALL_CELLS = 20.0  # how far a call carries
CALL_CELLS_PER_CELL = 4.0  # and how much farther for each cell of the caller's size
VIEW_WIDTH, VIEW_HEIGHT = 0.7, 0.45  # from the crosshair, one cell ahead: within these a thing is in view


@dataclass(eq=False)
class Voice(Entity):
    """Something that is heard."""

    at: Vector
    name: str
    notes: tuple[Note, ...]
    reach: float  # cells; infinite for a sound that is the player's own
    guides: bool = False  # whether it is meant to be followed


@dataclass(eq=False)
class Subject(Entity):
    """Something new in the journal, whose picture is wanted. With a `creature`, `at` is from its feet."""

    at: Vector
    radius: float
    key: str
    creature: Creature | None = None  # which may have moved by the time that it is drawn


@dataclass(eq=False)
class Topic(Entity):
    """What the companion is speaking of, if that has a name."""

    title: str


@dataclass
class ExpeditionContext:
    journey: Journey
    player: Player
    builder: Builder
    ground: Ground
    species: Mapping[str, Species]
    emit: Emit
    glide_to: Callable[[Vector], None]  # slides the player until a place is in their slice

    @property
    def tick(self) -> int:
        return self.journey.ticks

    @property
    def feet(self) -> Point:
        return point_of(self.player.mover.feet)

    @property
    def companion(self) -> Companion:
        assert self.journey.companion
        return self.journey.companion

    def senses(self) -> Senses:
        heading = self.player.rig.camera.upright().heading
        forward, ana = point_of(heading[:, FORWARD]), point_of(heading[:, ANA])
        mover = self.player.mover
        flight = point_of(mover.velocity) if mover.gliding or not mover.walking else None
        return Senses(self.tick, self.ground, self.feet, forward, ana, self._call, flight)

    def rejoice(self) -> None:
        self.companion.rejoice(self.species[COMPANION], self.senses())

    def offset(self, place: Point) -> float:
        """Cells toward ana from the player's slice."""
        return float(self.player.body_pose.to_view(np.array(place))[ANA])

    @property
    def has_turned(self) -> bool:
        """Whether w lies more in the player's slice than across it."""
        return bool(abs(self.player.body_pose.frame[Axis.W, ANA]) < 0.7)

    def every(self, ticks: int, phase: int = 0) -> bool:
        return self.journey.ticks % ticks == phase

    def tell(self, text: str, title: str = "", urgent: bool = True) -> None:
        """The companion speaks. What is not `urgent` waits for her to finish."""
        self.emit(EventKind.TOLD if urgent else EventKind.REMARKED, Topic(title), text)

    def tell_once(self, key: str, text: str, urgent: bool = True) -> None:
        if key not in self.journey.told:
            self.journey.told.append(key)
            self.tell(text, urgent=urgent)

    def face_squarely(self, sight: Point, through: Point) -> None:
        """Turn to something, and slide, into the slice for which it was laid out: the one with w hidden."""
        camera = Camera(np.eye(4)).facing(np.subtract(sight, self.feet) * (1, 1, 1, 0))
        self.player.rig.turn_to(replace(camera, pitch=min(max(camera.pitch, -0.2), 0.42)))
        self.glide_to(np.array(through))

    def face_in_the_slice(self, place: Point) -> None:
        """Turn left or right toward something, or toward where it would be if it were in the slice."""
        rig = self.player.rig
        seen = np.subtract(place, self.feet) @ rig.target.heading
        if math.hypot(seen[RIGHT], seen[FORWARD]) > 0.5:
            rig.turn_to(rig.target.turned({Plane.XZ: -math.atan2(seen[RIGHT], seen[FORWARD])}))

    def sound(self, voice: Voice) -> None:
        if np.linalg.norm(voice.at - self.player.mover.eye) < voice.reach:
            self.emit(EventKind.HEARD, voice)

    def note(self, subject: Subject, entry: Entry) -> None:
        """Write an entry in the journal, or rewrite it."""
        if subject.key not in self.journey.journal:
            self.emit(EventKind.NOTED, subject)
        self.journey.journal[subject.key] = entry

    def sees(self, at: Vector, radius: float) -> bool:
        """Whether the slice cuts a ball well, near the middle of the view, with nothing in the way."""
        pose = self.player.pose
        seen = pose.to_view(at)
        framed = abs(seen[RIGHT]) < VIEW_WIDTH * seen[FORWARD] and abs(seen[UP]) < VIEW_HEIGHT * seen[FORWARD]
        if not framed or abs(seen[ANA]) > radius / 4:
            return False
        return is_clear(self.player.scene, pose.eye, at - seen[ANA] * pose.frame[:, ANA], Mask.OPAQUE, radius)

    def _call(self, creature: Creature, species: Species) -> None:
        if species.call:
            reach = CALL_CELLS + CALL_CELLS_PER_CELL * species.extent
            self.sound(
                Voice(np.add(creature.end, (0, species.height, 0, 0)), species.name, species.call, reach)
            )


class ExpeditionEntity(Entity):
    def __init__(self, expedition: ExpeditionContext) -> None:
        self.expedition = expedition
        self.at = np.zeros(4)
        self.shown_tick = float(expedition.tick)  # the moment at which it is to be drawn

    def between_ticks(self, amount: float) -> Self:
        self.shown_tick = self.expedition.tick - 1 + amount
        return self
