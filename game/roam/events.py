"""What the rules have to tell the player."""

from enum import Enum, auto
from typing import NamedTuple, Protocol

from game.world.entity import Entity


class EventKind(Enum):
    STEP = auto()
    LANDED = auto()
    BUMP = auto()
    TURN = auto()
    NEW_ROOM = auto()
    MARKED = auto()
    FREED = auto()
    UPRIGHT = auto()
    WALKING = auto()
    FLYING = auto()
    NOCLIP = auto()
    SOLID = auto()
    TORCH_OFF = auto()
    HINTED = auto()
    FELL = auto()
    WENT_HOME = auto()
    WENT_BACK = auto()
    BLOCKED = auto()
    NO_ROUTE = auto()
    PILOT_STUCK = auto()
    NO_WAY = auto()
    KEY = auto()
    GEM = auto()
    UNLOCKED = auto()
    BARRED = auto()
    TAKEN = auto()
    PUT_DOWN = auto()
    THROWN = auto()
    DROPPED = auto()
    NO_ROOM_TO_TURN = auto()
    SNAGGED = auto()
    CAUGHT_ANA = auto()
    CAUGHT_KATA = auto()
    OUT_OF_REACH = auto()
    TOO_FAR = auto()
    ONLY_A_GHOST = auto()
    NO_GHOST = auto()
    PUT_BACK = auto()
    TAP = auto()
    KNOCK = auto()
    CRASH = auto()
    PRIZE = auto()
    SIGNAL = auto()
    DOOR = auto()
    GYRO = auto()
    REORIENTED = auto()
    SLIPPED = auto()
    SOAKED = auto()
    # In an expedition:
    TOLD = auto()
    REMARKED = auto()
    HEARD = auto()
    NOTED = auto()
    ARRIVED = auto()
    WON = auto()
    FOUND = auto()


class Event(NamedTuple):
    kind: EventKind
    entity: Entity | None = None  # what it is about, such as the key that was taken
    text: str = ""  # a scene's own words for it


class Emit(Protocol):
    def __call__(self, kind: EventKind, entity: Entity | None = None, text: str = "") -> None: ...
