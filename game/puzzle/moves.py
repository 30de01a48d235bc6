"""Steps and quarter turns, and how they are written: `x+`, `z-`, `xw+`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from game.errors import BadInputError
from game.space.axes import Axis, Plane

SIGNS = {1: "+", -1: "-"}


@dataclass(frozen=True)
class Step:
    axis: Axis
    sign: int

    def __str__(self) -> str:
        return f"{self.axis}{SIGNS[self.sign]}"


@dataclass(frozen=True)
class Turn:
    plane: Plane
    sign: int

    def __str__(self) -> str:
        return f"{self.plane}{SIGNS[self.sign]}"

    @property
    def counts(self) -> bool:
        """An xz turn only spins the slice on the spot, so it is free."""
        return self.plane is not Plane.XZ

    @property
    def tips(self) -> bool:
        """Whether it changes which way is down."""
        return Axis.Y in self.plane.value


Move: TypeAlias = Step | Turn

STEPS = tuple(Step(axis, sign) for axis in (Axis.X, Axis.Z) for sign in SIGNS)
# Dial turns come before tips, so that of two equally good solutions the solver gives the gentler.
TURNS = tuple(Turn(plane, sign) for plane in sorted(Plane, key=lambda p: Axis.Y in p.value) for sign in SIGNS)
MOVES: dict[str, Move] = {str(step): step for step in STEPS} | {str(turn): turn for turn in TURNS}


class Score(NamedTuple):
    """Lower is better, and turns matter before steps."""

    turns: int
    steps: int

    @classmethod
    def of(cls, moves: Iterable[Move]) -> "Score":
        made = list(moves)
        turns = sum(isinstance(move, Turn) and move.counts for move in made)
        return cls(turns, sum(isinstance(move, Step) for move in made))

    def __str__(self) -> str:
        return f"{counted(self.turns, 'turn')}, {counted(self.steps, 'step')}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def parse_moves(text: str) -> tuple[Move, ...]:
    words = text.lower().replace("−", "-").replace(",", " ").split()
    for number, word in enumerate(words, 1):
        if word not in MOVES:
            raise BadInputError(
                f"Move {number}, {word[:20]!r}, is not a move. Put spaces between any of: {' '.join(MOVES)}"
            )
    return tuple(MOVES[word] for word in words)


def write_moves(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))
