"""An attempt at a level, with unlimited undo and redo. A restart is one more entry, so it can be undone."""

from dataclasses import dataclass

from game.errors import BadInputError
from game.puzzle.moves import MOVES, Move, Score
from game.puzzle.rules import Refusal, play
from game.puzzle.stage import Stage
from game.puzzle.timeline import Timeline

RESTART = "restart"
PRESENT = "|"


@dataclass(frozen=True)
class Entry:
    """A stage and the move that led to it; no move means the start, or a restart."""

    stage: Stage
    move: Move | None = None


@dataclass(frozen=True)
class History(Timeline[Entry]):
    @classmethod
    def begin(cls, stage: Stage) -> "History":
        return cls((Entry(stage),))

    @property
    def stage(self) -> Stage:
        return self.past[-1].stage

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves made since the last restart."""
        moves = []
        for entry in reversed(self.past):
            if entry.move is None:
                break
            moves.append(entry.move)
        return tuple(reversed(moves))

    @property
    def score(self) -> Score:
        return Score.of(self.moves)

    def play(self, move: Move) -> "History | Refusal":
        outcome = play(self.stage, move)
        return outcome if isinstance(outcome, Refusal) else self.then(Entry(outcome, move))

    def restart(self) -> "History":
        return self.then(self.past[0]) if self.past[-1].move else self


def write_history(history: History) -> str:
    """The history as text, such as `x+ restart z+ | xw+`. What follows the bar can be redone."""
    words = [str(entry.move or RESTART) for entry in history.past[1:] + history.future]
    words.insert(len(history.past) - 1, PRESENT)
    return " ".join(words)


def parse_history(stage: Stage, text: str) -> History:
    done, _, undone = (part.split() for part in text.partition(PRESENT))
    entries = [Entry(stage)]
    for word in done + undone:
        if word == RESTART:
            entries.append(entries[0])
            continue
        move = MOVES.get(word)
        outcome = play(entries[-1].stage, move) if move else None
        if not isinstance(outcome, Stage):
            raise BadInputError(f"Move {len(entries)}, {word}, cannot be made in this level.")
        entries.append(Entry(outcome, move))
    return History(tuple(entries[: len(done) + 1]), tuple(entries[len(done) + 1 :]))
