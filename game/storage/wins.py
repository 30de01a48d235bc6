"""The best win of a chamber or a maze, with the moves that prove it."""

from datetime import date

import msgspec

from game.roam.run import Run
from game.storage.progress import Progress

PREFIX = "wins/"  # apart from the results that lists read, since moves are large


class Win(msgspec.Struct, frozen=True):
    seconds: float
    day: date
    hints: int = 0
    aids: tuple[str, ...] = ()
    moves: bytes = b""  # empty if they could not be recorded

    @classmethod
    def of(cls, run: Run) -> "Win":
        moves = run.recorder.encoded() if run.recorder else b""
        return cls(run.seconds, date.today(), run.log.hints, tuple(sorted(run.log.aids)), moves)

    @property
    def rank(self) -> tuple[bool, bool, int, float]:
        """The better of two wins has the lower."""
        return bool(self.aids), not self.moves, self.hints, self.seconds


def read_win(progress: Progress, key: str) -> Win | None:
    return progress.get(PREFIX + key, Win)


def save_win(progress: Progress, key: str, win: Win) -> Win:
    """Keep the better of this and the stored one, and return it."""
    progress.update(PREFIX + key, Win, lambda old: old if old and old.rank <= win.rank else win)
    return read_win(progress, key) or win
