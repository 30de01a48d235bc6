"""Keeps an attempt as it is played, and decides its stars when it wins."""

from datetime import date

from game.puzzle.level import Level
from game.puzzle.moves import write_moves
from game.puzzle.run import PuzzleRun
from game.puzzle.stars import FOR_SOLVING, Record, stars_for
from game.storage.puzzles import Results


class Scoring:
    def __init__(self, results: Results, level: Level, run: PuzzleRun, day: date | None = None) -> None:
        """`day` is that of a daily puzzle."""
        self._day = day
        self.win: Record | None = None  # once its stars are decided
        self._results = results
        self._level = level
        self._run = run
        self._stored = (run.history, run.hints)
        self._first_star_stored = False

    @property
    def par(self) -> int | None:
        """The solver's; or the file's, where the level is past the search's bound."""
        return self._level.par if self._run.par is None else self._run.par

    def update_result(self) -> None:
        """Call it every frame. A win that comes before the par is known gets its first star at once.

        That attempt stays in hand until the par is found, so after a kill it opens won and is judged then.
        """
        run = self._run
        if self.win or not run.stage.won:
            return
        if not run.computing_par:
            self.win = self._record(stars_for(run.history.score, self.par, run.hints))
            self._results.add_win(self._level, self.win)
            if self._day:
                self._results.add_daily_win(self._day, self.win)
            self._results.delete_attempt(self._level)
        elif not self._first_star_stored:
            self._first_star_stored = True
            self._results.add_win(self._level, self._record(FOR_SOLVING))

    def save_attempt(self) -> None:
        run = self._run
        history, hints = self._stored
        if self.win is None and (run.history is not history or run.hints != hints):
            self._stored = (run.history, run.hints)
            self._results.save_attempt(self._level, run.history, run.hints)

    def _record(self, stars: int) -> Record:
        history = self._run.history
        return Record(stars, history.score, write_moves(history.moves), self._run.hints, date.today())
