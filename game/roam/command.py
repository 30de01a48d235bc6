"""What the player asks for in one tick of the rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from game.space.axes import Plane
from game.world.entity import TICKS_PER_SECOND

TICK = 1 / TICKS_PER_SECOND  # seconds


class OneShot(Enum):
    ALIGN = auto()
    FACE_ANA = auto()
    FACE_KATA = auto()
    SWAP_ANA = auto()
    SWAP_KATA = auto()
    FREE_CAMERA = auto()
    HINT = auto()
    AUTOPILOT = auto()
    MARKER = auto()
    TORCH = auto()
    FLARE = auto()
    WALK = auto()
    STEP_ANA = auto()
    STEP_KATA = auto()
    GO_HOME = auto()
    NOCLIP = auto()
    TAKE = auto()  # or put down
    THROW = auto()
    AIM_KATA = auto()
    AIM_ANA = auto()
    SQUARE_UP = auto()
    HOLD_NEARER = auto()
    HOLD_FARTHER = auto()
    TO_GHOST = auto()
    SLOW_MOTION = auto()
    GO_BACK = auto()  # to where the player was before going home


HAND_ONE_SHOTS = (
    OneShot.TAKE,
    OneShot.THROW,
    OneShot.AIM_KATA,
    OneShot.AIM_ANA,
    OneShot.SQUARE_UP,
    OneShot.HOLD_NEARER,
    OneShot.HOLD_FARTHER,
)
QUARTER_TURNS = {
    OneShot.FACE_ANA: (Plane.ZW, 1),
    OneShot.FACE_KATA: (Plane.ZW, -1),
    OneShot.SWAP_ANA: (Plane.XW, 1),
    OneShot.SWAP_KATA: (Plane.XW, -1),
}


class CursorVerb(Enum):
    GRAB = auto()
    PUT_DOWN = auto()
    RELEASE = auto()  # which flings it if the cursor is moving fast
    PUSH = auto()  # or throw what is held


@dataclass(frozen=True)
class CursorCommand:
    aim: tuple[float, float]  # cells rightward and upward of the line of sight, at one cell ahead
    verbs: tuple[CursorVerb, ...] = ()
    notches_ana: int = 0  # they move the held body, or else the player
    swivel: Mapping[Plane, float] = field(default_factory=dict)  # radians, in the level frame


class Drag(NamedTuple):
    """Radians of the held gesture that turns into w."""

    rightward: float = 0.0
    upward: float = 0.0
    wheel: float = 0.0


@dataclass(frozen=True)
class Command:
    move: tuple[float, ...] = (0, 0, 0, 0)  # right, up, forward and ana, each from -1 to 1
    turn: Mapping[Plane, float] = field(default_factory=dict)  # radians, in the camera's own planes
    one_shots: tuple[OneShot, ...] = ()
    speed: float = 1.0  # a factor on the usual
    snap: bool = False  # whether eased turns happen at once
    twist: Mapping[Plane, float] = field(default_factory=dict)  # of the carried body, in the level frame
    cursor: CursorCommand | None = None  # while the free cursor is on
    drag: Drag | None = None  # None unless that gesture is held
    sprint: bool = False
