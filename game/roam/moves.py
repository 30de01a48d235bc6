"""A run's moves as compact bytes, from which it can be played again exactly.

Each tick's `Command` is a row of 16-bit whole numbers. The screen rounds what the player sends to those
numbers before the rules see it, so that nothing is lost in storing it. A minute of rows is one `Segment`,
which is compressed by itself: saving a long run then costs no more than saving a short one.
"""

import math
import zlib
from collections.abc import Callable, Container, Iterator
from dataclasses import replace
from enum import Enum, IntFlag, auto
from typing import Annotated, NamedTuple, TypeAlias

import msgspec
import numpy as np

from game.errors import BadInputError
from game.roam.building.edits import Edit, Help
from game.roam.command import TICK, Command, CursorCommand, Drag, OneShot
from game.space.axes import Plane, Vector

FORMAT = 1
MAX_BYTES = 4 * 1024 * 1024
MAX_TICKS = round(3600 / TICK)
MAX_SEGMENTS = 1000
MAX_SEGMENT_BYTES = 1024 * 1024  # once it is decompressed
SEGMENT_TICKS = round(60 / TICK)
MAX_ONE_SHOTS = 8  # in a tick
MAX_NOTCHES = 16  # of the wheel, in a tick

MOVE_STEPS = 100  # to full speed
ANGLE_STEP = math.radians(1 / 24)  # less than a pixel, and a divisor of every turn that a key makes
HALF_TURN_STEPS = round(math.pi / ANGLE_STEP)
CHECKPOINT_TICKS = round(1 / TICK)
CHECKPOINT_STEP_CELLS = 1 / 1024
CHECKPOINT_NUMBERS = 8  # as `Run.checkpoint` gives them

# The columns of a row. The planes are listed here because their order is part of the format.
PLANES = (Plane.XW, Plane.ZW, Plane.XY, Plane.YW, Plane.XZ, Plane.YZ)
MOVE = slice(0, 4)
TURN = slice(4, 10)
TWIST = slice(10, 16)
DRAG = slice(16, 19)
ANGLES = slice(TURN.start, DRAG.stop)
SPEED, NOTCHES, FLAGS = 19, 20, 21
COLUMNS = 22


class Flag(IntFlag):
    SNAP = 1
    SPRINT = 2
    DRAG = 4
    CURSOR = 8


LEAST = np.array([*[-MOVE_STEPS] * 4, *[-HALF_TURN_STEPS] * 15, MOVE_STEPS // 2, -MAX_NOTCHES, 0])
MOST = np.array([*[MOVE_STEPS] * 4, *[HALF_TURN_STEPS] * 15, 2 * MOVE_STEPS, MAX_NOTCHES, sum(Flag)])

# What a menu may do between two ticks, by its stored name.
BETWEEN_TICKS: dict[str, OneShot | Help] = {
    "go back": OneShot.GO_BACK,
    "hint": Help(),
    "solution": Help(solution=True),
}


class Segment(msgspec.Struct, array_like=True):
    ticks: Annotated[int, msgspec.Meta(ge=0, le=SEGMENT_TICKS)]
    resumed: bool  # whether the game was left just before it
    columns: bytes
    checkpoints: bytes  # before every `CHECKPOINT_TICKS`, and at its end
    one_shots: list[tuple[int, str]]  # each with its tick
    between_ticks: list[tuple[int, str]]  # each with the tick that it came before


class Segments(msgspec.Struct, array_like=True):
    format: int
    ticks: int
    compressed: Annotated[list[bytes], msgspec.Meta(max_length=MAX_SEGMENTS)]


class Checkpoint(NamedTuple):
    """Where things stood when the moves were recorded."""

    eye: Vector
    bodies: Vector  # the sum of the loose bodies' places


class Break(Enum):
    RESUMED = auto()


Move: TypeAlias = Command | OneShot | Help | Checkpoint | Break


class NewerMovesError(BadInputError):
    pass


class MoveRecorder:
    def __init__(self, checkpoint: Callable[[], Checkpoint], earlier: bytes = b"") -> None:
        """`earlier` is the moves of a run that was left, and now goes on."""
        before = _segments(earlier) if earlier else Segments(FORMAT, 0, [])
        self._checkpoint = checkpoint
        self._ticks = before.ticks
        self._compressed = before.compressed
        self.lost = False  # whether something has happened that moves cannot hold
        self._unsent_angles = np.zeros(ANGLES.stop - ANGLES.start)
        self._begin_segment(resumed=bool(earlier))

    def rounded(self, command: Command) -> Command:
        """The nearest command that is stored exactly. What that takes from a turn is added to the next."""
        row = _row(command)
        row[ANGLES] += self._unsent_angles
        self._unsent_angles = row[ANGLES] - row[ANGLES].round()
        return _command(_whole(row), command.one_shots[:MAX_ONE_SHOTS], command.cursor)

    def add(self, command: Command | OneShot | Edit) -> None:
        """A tick's command must be added before it is carried out."""
        if self.lost:
            return
        if isinstance(command, Command):
            self._add_tick(command)
        elif name := next((name for name, known in BETWEEN_TICKS.items() if known == command), None):
            self._between_ticks.append((len(self._rows), name))
        else:
            self.lost = True

    def encoded(self) -> bytes:
        """All the moves so far. It is empty if they are `lost`, or too large."""
        if self.lost or len(self._compressed) >= MAX_SEGMENTS:
            return b""
        moves = msgspec.msgpack.encode(Segments(FORMAT, self._ticks, [*self._compressed, self._segment()]))
        return moves if len(moves) <= MAX_BYTES else b""

    def _add_tick(self, command: Command) -> None:
        if len(self._rows) == SEGMENT_TICKS:
            self._compressed.append(self._segment())
            self._begin_segment(resumed=False)
        tick = len(self._rows)
        if tick % CHECKPOINT_TICKS == 0:
            self._checkpoints.append(self._checkpoint())
        self._one_shots += [(tick, one_shot.name) for one_shot in command.one_shots]
        self._rows.append(_whole(_row(command)))
        self._ticks += 1
        self.lost = self._ticks > MAX_TICKS

    def _begin_segment(self, resumed: bool) -> None:
        self._resumed = resumed
        self._rows: list[list[int]] = []
        self._checkpoints: list[Checkpoint] = []
        self._one_shots: list[tuple[int, str]] = []
        self._between_ticks: list[tuple[int, str]] = []

    def _segment(self) -> bytes:
        """Most columns hardly change, so they compress far better than rows. So do differences of places."""
        columns = np.array(self._rows, "<i2").reshape(-1, COLUMNS).view(np.uint8).T.tobytes()
        places = np.reshape([*self._checkpoints, self._checkpoint()], (-1, CHECKPOINT_NUMBERS))
        steps = np.diff((places / CHECKPOINT_STEP_CELLS).round(), axis=0, prepend=0).astype("<i4")
        segment = Segment(
            len(self._rows), self._resumed, columns, steps.T.tobytes(), self._one_shots, self._between_ticks
        )
        return zlib.compress(msgspec.msgpack.encode(segment))


def decode_moves(moves: bytes) -> Iterator[Move]:
    """In the order in which they happened. The bytes may be anyone's: bad ones raise `BadInputError`."""
    segments = _segments(moves)
    ticks_left = segments.ticks
    for compressed in segments.compressed:
        segment = _decompressed(compressed)
        ticks_left -= segment.ticks
        if ticks_left < 0:
            break
        yield from _moves_in(segment)
    if ticks_left:
        raise BadInputError("the moves are not as long as they say")


def _segments(moves: bytes) -> Segments:
    if len(moves) > MAX_BYTES:
        raise BadInputError(f"the moves are larger than the limit of {MAX_BYTES:,} bytes")
    try:
        segments = msgspec.msgpack.decode(moves, type=Segments)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInputError(f"the moves are damaged ({error})") from error
    if segments.format > FORMAT:
        raise NewerMovesError("the moves were recorded by a newer release")
    if not 0 <= segments.ticks <= MAX_TICKS:
        raise BadInputError("the moves are longer than the limit of an hour")
    return segments


def _decompressed(compressed: bytes) -> Segment:
    stream = zlib.decompressobj()
    try:
        segment = msgspec.msgpack.decode(stream.decompress(compressed, MAX_SEGMENT_BYTES), type=Segment)
    except (zlib.error, msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadInputError(f"the moves are damaged ({error})") from error
    checkpoints = math.ceil(segment.ticks / CHECKPOINT_TICKS) + 1
    sizes = (2 * COLUMNS * segment.ticks, 4 * CHECKPOINT_NUMBERS * checkpoints)
    if not stream.eof or (len(segment.columns), len(segment.checkpoints)) != sizes:
        raise BadInputError("the moves are damaged (a part is missing)")
    return segment


def _moves_in(segment: Segment) -> Iterator[Move]:
    ticks = segment.ticks
    rows = np.frombuffer(segment.columns, np.uint8).reshape(2 * COLUMNS, ticks).T.copy().view("<i2")
    if (rows < LEAST).any() or (rows > MOST).any():
        raise BadInputError("the moves go faster than a player can")
    steps = np.frombuffer(segment.checkpoints, "<i4").reshape(CHECKPOINT_NUMBERS, -1).T
    places = steps.cumsum(axis=0, dtype=float) * CHECKPOINT_STEP_CELLS
    checkpoints = (Checkpoint(*np.split(row, 2)) for row in places)
    one_shots = _by_tick(segment.one_shots, OneShot.__members__.keys(), ticks, MAX_ONE_SHOTS)
    between_ticks = _by_tick(segment.between_ticks, BETWEEN_TICKS.keys(), ticks + 1, 2 * Help.MOST)
    if segment.resumed:
        yield Break.RESUMED
    for tick, row in enumerate([*rows.tolist(), None]):
        yield from (BETWEEN_TICKS[name] for name in between_ticks.get(tick, ()))
        if row is None or tick % CHECKPOINT_TICKS == 0:
            yield next(checkpoints)
        if row is not None:
            yield _command(row, tuple(OneShot[name] for name in one_shots.get(tick, ())))


def _by_tick(
    events: list[tuple[int, str]], known: Container[str], ticks: int, most: int
) -> dict[int, list[str]]:
    names: dict[int, list[str]] = {}
    for tick, name in events:
        names.setdefault(tick, []).append(name)
        if name not in known or not 0 <= tick < ticks or len(names[tick]) > most:
            raise BadInputError("the moves hold presses that a player cannot make")
    return names


def _row(command: Command) -> Vector:
    flags = {
        Flag.SNAP: command.snap,
        Flag.SPRINT: command.sprint,
        Flag.DRAG: command.drag is not None,
        Flag.CURSOR: command.cursor is not None,
    }
    angles = (
        *(command.turn.get(plane, 0.0) for plane in PLANES),
        *(command.twist.get(plane, 0.0) for plane in PLANES),
        *(command.drag or Drag()),
    )
    return np.array(
        [
            *(part * MOVE_STEPS for part in command.move),
            *(angle / ANGLE_STEP for angle in angles),
            command.speed * MOVE_STEPS,
            command.cursor.notches_ana if command.cursor else 0,
            sum(flag for flag, raised in flags.items() if raised),
        ],
        float,
    )


def _whole(row: Vector) -> list[int]:
    whole: list[int] = row.round().clip(LEAST, MOST).astype(int).tolist()
    return whole


def _command(row: list[int], one_shots: tuple[OneShot, ...], cursor: CursorCommand | None = None) -> Command:
    """Of the free cursor a row keeps only the notches, which are all that matter away from bodies."""

    def by_plane(steps: list[int]) -> dict[Plane, float]:
        return {plane: step * ANGLE_STEP for plane, step in zip(PLANES, steps, strict=True) if step}

    flags = row[FLAGS]
    if flags & Flag.CURSOR:
        cursor = replace(cursor or CursorCommand((0, 0)), notches_ana=row[NOTCHES])
    return Command(
        move=tuple(step / MOVE_STEPS for step in row[MOVE]),
        turn=by_plane(row[TURN]),
        one_shots=one_shots,
        speed=row[SPEED] / MOVE_STEPS,
        snap=bool(flags & Flag.SNAP),
        twist=by_plane(row[TWIST]),
        cursor=cursor,
        drag=Drag(*(step * ANGLE_STEP for step in row[DRAG])) if flags & Flag.DRAG else None,
        sprint=bool(flags & Flag.SPRINT),
    )
