"""Playing a solution's intents through the same commands as the keys give."""

import math
from collections.abc import Iterable, Iterator
from itertools import count

import numpy as np

from game.roam.command import TICK, Command, OneShot
from game.roam.entities.gyro import Gyro
from game.roam.hand import AIM_STEP
from game.roam.movement import LEVEL
from game.roam.run import Run
from game.space.axes import Axis, Plane, Vector
from game.space.frames import ANA, FORWARD, RIGHT, UP
from game.world.entity import of_type
from game.world.intents import Intent, Verb

INTENT_TICKS = round(20 / TICK)  # the most for each
WALKING_SPEED = 0.8  # of full speed
SLIDING_SPEED = 0.45
TURN_RATE = math.radians(150) * TICK
ARRIVED = 0.03  # cells
NEAR_ENOUGH = 0.3  # along a hidden direction in which the player does not move

Commands = Iterator[Command]


class Performer:
    def __init__(self, run: Run) -> None:
        self._run = run
        self.doing: Intent | None = None  # the latest that it has begun
        self.stuck: Intent | None = None

    def play(self, intents: Iterable[Intent], rest: float = 0) -> Commands:
        """The commands for these intents.

        They end early, and set `stuck`, at one that cannot be carried out.
        """
        yield from _pause(0.2)
        for intent in intents:
            self.doing = intent
            for tick, command in enumerate(self._do(intent)):
                if tick > INTENT_TICKS:
                    self.stuck = intent
                    return
                yield command
        yield from _pause(rest)

    def _do(self, intent: Intent) -> Commands:
        run, numbers = self._run, intent.numbers
        match intent.verb:
            case Verb.WALK | Verb.SLIDE | Verb.JUMP:
                yield from self._go(self._point(intent, run.player.mover.eye), intent.verb)
            case Verb.LOOK:
                yield from self._look(self._point(intent, run.player.mover.eye))
            case Verb.TURN | Verb.ALIGN:
                yield Command(one_shots=(OneShot[intent.word.upper().replace(" ", "_") or "ALIGN"],))
                while run.player.rig.turning:
                    yield Command()
            case Verb.TILT:
                yield from (Command(turn=turn) for turn in _gradually(numbers))
            case Verb.TWIST:
                yield from (Command(twist=twist) for twist in _gradually(numbers))
                yield from _pause(0.5)
            case Verb.TAKE:
                yield from self._take(intent.word)
            case Verb.PUT:
                yield from self._put(intent)
            case Verb.THROW:
                while abs(off := numbers.get("ana", 0) - run.hand.aim) > AIM_STEP / 2:
                    yield Command(one_shots=(OneShot.AIM_ANA if off > 0 else OneShot.AIM_KATA,))
                yield from _pause(0.5)
                yield Command(one_shots=(OneShot.THROW,))
            case Verb.RIDE:
                yield from self._ride(intent.word)
            case Verb.WAIT:
                yield from _pause(numbers.get("seconds", 0))
                while intent.word and not run.context.signalled((intent.word,)):
                    yield Command()

    def _point(self, intent: Intent, otherwise: Vector) -> Vector:
        """An intent's coordinates are the file's, however gyros have turned the scene."""
        orientation = self._run.context.orientation
        in_file = orientation.point_before(otherwise)
        return orientation.point(np.array([intent.numbers.get(str(axis), in_file[axis]) for axis in Axis]))

    def _offset(self, point: Vector) -> Vector:
        player = self._run.player
        return (point - player.mover.eye) @ player.rig.camera.heading

    def _facing(self, offset: Vector, pitch: float) -> dict[Plane, float]:
        """This tick's turn toward an offset in the level frame. It is empty once there."""
        yaw = (
            math.atan2(offset[RIGHT], offset[FORWARD])
            if math.hypot(offset[RIGHT], offset[FORWARD]) > 0.3
            else 0
        )
        wanted = {Plane.XZ: -yaw, Plane.YZ: self._run.player.rig.camera.pitch - pitch}
        return {
            plane: min(max(angle, -TURN_RATE), TURN_RATE)
            for plane, angle in wanted.items()
            if abs(angle) > 1e-6
        }

    def _look(self, point: Vector) -> Commands:
        offset = self._offset(point)
        pitch = min(max(math.atan2(offset[UP], math.hypot(offset[RIGHT], offset[FORWARD])), -1.5), 1.5)
        while turn := self._facing(self._offset(point), pitch):
            yield Command(turn=turn)

    def _go(self, point: Vector, verb: Verb) -> Commands:
        """Go in a straight line. `walk` and `jump` first turn to face along it, and `slide` does not."""
        while verb is not Verb.SLIDE and (turn := self._facing(self._offset(point), -0.15)):
            yield Command(turn=turn)
        for tick in count():
            mover = self._run.player.mover
            offset = self._offset(point) * (LEVEL if mover.walking and not mover.climbing else 1)
            sliding = tick == 0 or abs(mover.velocity @ self._run.pose.frame[:, ANA]) > 1e-3
            if np.linalg.norm(offset[:ANA]) < ARRIVED and abs(offset[ANA]) < (
                ARRIVED if sliding else NEAR_ENOUGH
            ):
                break
            move = _toward(offset, 1.0 if verb is Verb.JUMP else WALKING_SPEED)
            if verb is Verb.JUMP:
                move[UP] = tick == 3
            yield Command(tuple(move.tolist()))
        yield from _pause(0.15)

    def _ride(self, name: str) -> Commands:
        """Go straight to a gyro, jump if it is overhead, and wait to land."""
        context = self._run.context
        gyro = next(gyro for gyro in of_type(Gyro, context.entities) if gyro.name == name)
        while turn := self._facing(self._offset(gyro.at), 0):
            yield Command(turn=turn)
        while not context.turning:
            offset = self._offset(gyro.at) * LEVEL
            move = _toward(offset, WALKING_SPEED)
            move[UP] = np.linalg.norm(offset) < NEAR_ENOUGH
            yield Command(tuple(move.tolist()))
        while context.turning or context.dropping:
            yield Command()
        yield from _pause(0.3)

    def _take(self, name: str) -> Commands:
        run = self._run
        while not (run.hand.grip and run.hand.grip.live.body.name.lower() == name):
            centres = [
                live.at + live.frame @ part.at
                for live in run.context.loose((name,))
                for part in live.body.parts
            ]
            if centres:  # the nearest part that the slice cuts, since a ring has nothing at its centre
                yield from self._look(
                    min(centres, key=lambda at: float(np.abs(self._offset(at)) @ [1, 1, 1, 20]))
                )
            yield Command(one_shots=(OneShot.TAKE,))
        yield from _pause(0.4)

    def _put(self, intent: Intent) -> Commands:
        """Move and nod, without turning aside, until the carried body is at the place. Then let go."""
        run = self._run
        if run.hand.grip and intent.numbers:
            point = self._point(intent, run.hand.grip.live.at)
            while grip := run.hand.grip:
                live, camera = grip.live, run.player.rig.camera
                if math.dist(point, live.at) < 2 * ARRIVED:
                    break
                offset = (point - run.hand.held_at(live.body)) @ camera.heading
                nod = min(max(-0.08 * offset[UP], -TURN_RATE), TURN_RATE)
                yield Command(tuple(_toward(offset * LEVEL, SLIDING_SPEED).tolist()), {Plane.YZ: nod})
        yield from _pause(0.2)
        if run.hand.grip:  # a lock may have taken it
            yield Command(one_shots=(OneShot.TAKE,))
        yield from _pause(0.4)


def _toward(offset: Vector, top_speed: float) -> Vector:
    """Slowing in time to stop there."""
    distance = max(float(np.linalg.norm(offset)), 1e-9)
    speed = min(top_speed, 1.5 * distance, SLIDING_SPEED * distance / max(abs(offset[ANA]), 1e-9))
    return np.array(offset * speed / distance)


def _pause(seconds: float) -> Commands:
    return (Command() for _ in range(round(seconds / TICK)))


def _gradually(degrees: dict[str, float]) -> Iterator[dict[Plane, float]]:
    for name, angle in degrees.items():
        ticks = max(1, math.ceil(abs(math.radians(angle)) / TURN_RATE))
        yield from ({Plane[name.upper()]: math.radians(angle) / ticks} for _ in range(ticks))
