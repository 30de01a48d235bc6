"""The one held gesture for the fourth direction. It turns the view, a carried body or the aim of a throw.

A drag turns one plane at a time, as an unsteady hand would otherwise leave nothing square.
"""

import math
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from game.roam.command import Command, Drag
from game.roam.hand import AIM_STEP, Hand
from game.roam.player import Player
from game.space.axes import Plane
from game.space.frames import ANA, nearest_aligned, straightened, tilt
from game.world.scene import Ability

QUARTER = math.pi / 2
SETTLE_ANGLE = math.radians(20)  # from a quarter, within which a turn that is let go settles on it
START_ANGLE = math.radians(2)  # of drag, before its plane is chosen
SWITCH_ANGLE = math.radians(15)  # of drag across the turn, which begins another


class Subject(Enum):
    VIEW = auto()
    BODY = auto()
    AIM = auto()


# For a drag rightward, upward and with the wheel.
PLANES = {
    Subject.VIEW: (Plane.XW, Plane.ZW, Plane.ZW),
    Subject.BODY: (Plane.XW, Plane.YW, Plane.ZW),
    Subject.AIM: (Plane.ZW, Plane.ZW, Plane.ZW),
}


@dataclass
class Turn:
    way: int  # which part of a `Drag` makes it
    plane: Plane
    angle: float  # radians from the square position that was nearest when it began
    from_square: bool


class TurnGesture:
    def __init__(self, player: Player) -> None:
        self.subject: Subject | None = None  # None unless the gesture is held
        self.turn: Turn | None = None  # None until the drag has chosen its plane
        self.only_toward = 0  # for a first lesson: 1 or -1 allows only the quarter turn to face ana or kata
        self._player = player
        self._unused = np.zeros(len(Drag._fields))

    @property
    def by_quarters(self) -> bool:
        """Whether the view may rest only on a quarter."""
        return self.subject is Subject.VIEW and bool(self.only_toward or not self._player.can(Ability.TILT))

    def subject_for(self, hand: Hand) -> Subject | None:
        """What the gesture would turn. A ball looks the same however it is turned, so there it aims."""
        can = self._player.can
        if hand.grip:
            parts = hand.grip.live.body.parts
            is_ball = len(parts) == 1 and parts[0].polytope is None
            if can(Ability.THROW) and is_ball:
                return Subject.AIM
            if can(Ability.TWIST):
                return Subject.BODY
        return Subject.VIEW if can(Ability.TURN) or can(Ability.TILT) else None

    def apply(self, command: Command, hand: Hand) -> Command:
        """The command, with its drag made into a turn or a twist."""
        subject = None if command.drag is None else self.subject_for(hand)
        if subject is not self.subject:
            self._settle(hand)
            self.subject = subject
        if command.drag is None or subject is None:
            return command
        angle = self._follow(self._guided(command.drag) if self.only_toward else command.drag, hand)
        if self.turn is None:
            return command
        turned = {self.turn.plane: angle} if angle else {}
        if subject is Subject.BODY:
            return replace(command, twist={**command.twist, **turned})
        if subject is Subject.AIM:
            self.turn.angle = min(max(self.turn.angle, -QUARTER), QUARTER)
            hand.aim = AIM_STEP * round(math.degrees(self.turn.angle) / AIM_STEP)
            return command
        if turned:
            self._player.rig.finish_turn()
        if self.by_quarters:  # the slices on the way may be seen, but nothing can be done in them
            return Command(turn=turned, snap=command.snap)
        return replace(command, turn={**command.turn, **turned})

    def settling_quarters(self) -> int | None:
        """On how many quarters the turn would settle if it were let go, or None if it would stay."""
        if self.turn is None or self.subject is Subject.AIM:
            return None
        angle = self.turn.angle
        quarters = round(angle / QUARTER)
        if self.by_quarters and not quarters and abs(angle) > SETTLE_ANGLE:
            return 1 if angle > 0 else -1  # a turn that was plainly begun is finished
        return quarters if self.by_quarters or abs(angle - quarters * QUARTER) <= SETTLE_ANGLE else None

    def _guided(self, drag: Drag) -> Drag:
        done = self.only_toward * self.turn.angle if self.turn else 0.0
        wanted = done + self.only_toward * (drag.upward + drag.wheel)
        return Drag(upward=self.only_toward * (min(max(wanted, 0), QUARTER) - done))

    def _follow(self, drag: Drag, hand: Hand) -> float:
        """The angle by which the turn goes on in this tick."""
        self._unused += drag
        if turn := self.turn:
            self._unused[turn.way] = 0
            # Going on with the turn wears away what has strayed across it.
            self._unused -= self._unused.clip(-abs(drag[turn.way]), abs(drag[turn.way]))
        way = int(np.abs(self._unused).argmax())
        angle = float(self._unused[way])
        if abs(angle) > (SWITCH_ANGLE if turn else START_ANGLE):
            self._settle(hand)
            self.turn = self._begin(way, hand)
        else:
            angle = drag[turn.way] if turn else 0.0
        if self.turn:
            self.turn.angle += angle
        return angle

    def _begin(self, way: int, hand: Hand) -> Turn:
        assert self.subject
        plane = PLANES[self.subject][way]
        first, second = plane.value
        if self.subject is Subject.AIM:
            return Turn(way, plane, math.radians(hand.aim), from_square=False)
        if self.subject is Subject.BODY and hand.grip:
            off = hand.grip.attitude @ nearest_aligned(hand.grip.attitude).T
            sine, cosine = off[second, first] - off[first, second], off[first, first] + off[second, second]
            return Turn(way, plane, math.atan2(sine, cosine), from_square=False)
        self._player.rig.finish_turn()
        camera = self._player.rig.camera
        hidden_axis = camera.heading[np.abs(camera.heading[:, ANA]).argmax()]
        return Turn(way, plane, math.atan(hidden_axis[first] / hidden_axis[ANA]), camera.is_aligned)

    def _settle(self, hand: Hand) -> None:
        turn, quarters = self.turn, self.settling_quarters()
        self.turn = None
        self._unused[:] = 0
        if turn and self.subject is Subject.BODY:
            hand.square_up(within=SETTLE_ANGLE)
        elif turn and self.subject is Subject.VIEW:
            camera = self._player.rig.target
            if quarters is not None:
                camera = camera.turned({turn.plane: quarters * QUARTER - turn.angle})
            if (turn.from_square and quarters is not None) or tilt(camera.heading) <= SETTLE_ANGLE:
                camera = replace(camera, heading=straightened(camera.heading))
            elif quarters is None:
                return
            self._player.turn_to(camera)
