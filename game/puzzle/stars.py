"""What a win is worth, and which of two wins is kept."""

from datetime import date

import msgspec

from game.puzzle.moves import Score

STARS = 3
FOR_SOLVING = 1


class Record(msgspec.Struct, frozen=True):
    """A win; or of several wins in one level, the most stars and the best attempt."""

    stars: int
    score: Score
    moves: str
    hints: int | None = None  # release 1.0 kept neither these nor the day
    day: date | None = None

    @property
    def hints_used(self) -> int | None:
        """The count of hints. Where none was stored, the stars of a win at par tell whether one was used."""
        if self.hints is None and self.stars > FOR_SOLVING:
            return STARS - self.stars
        return self.hints


def stars_for(score: Score, par: int | None, hints: int) -> int:
    """One star for solving, two at par, three at par without hints. An unknown par counts as met."""
    if par is not None and score.turns > par:
        return FOR_SOLVING
    return STARS - 1 if hints else STARS


def better(old: Record | None, new: Record) -> Record:
    if old is None:
        return new
    best = min(old, new, key=lambda win: (win.score, win.hints_used or 0))
    return msgspec.structs.replace(best, stars=max(old.stars, new.stars), hints=best.hints_used)
