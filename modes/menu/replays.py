"""The list of saved replays, of mazes and of puzzles."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from game.puzzle.level import parse_level
from game.puzzle.moves import Score, counted, parse_moves
from game.storage.files import read_or_error
from game.storage.replays import MazeReplay, PuzzleReplay, read_replay, replays_folder, saved_replays
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.wording import aids_text, format_time
from modes.dialogs import Loading
from modes.screen import Go, Next, Over, Screen, Shell

ROW_HEIGHT = 56


class ReplaySummary(NamedTuple):
    title: str
    detail: str


def summary(path: Path) -> ReplaySummary:
    return read_or_error(_read_summary, path)[0] or ReplaySummary("Cannot be played", "choose it to see why")


def _read_summary(path: Path) -> ReplaySummary:
    replay = read_replay(path)
    if isinstance(replay, MazeReplay):
        aids = f", with {aids_text(replay.aids)}" if replay.aids else ""
        title = "Best run in a maze" if path.name.startswith("best-") else "Maze run"
        return ReplaySummary(title, format_time(len(replay.path) / replay.rate) + aids)
    score = Score.of(parse_moves(replay.moves))
    hints = "" if replay.hints is None else f", {counted(replay.hints, 'hint')}"
    return ReplaySummary(parse_level(replay.level, path).name or "Puzzle", f"{score}{hints}")


class ReplayList(Screen):
    """The app hands it the two ways to watch, since they belong to other modes."""

    scenery = True

    def __init__(
        self,
        shell: Shell,
        watch_puzzle: Callable[[PuzzleReplay], Next],
        watch_maze: Callable[[MazeReplay, str], Next],
    ) -> None:
        self._shell = shell
        self._watch_puzzle = watch_puzzle
        self._watch_maze = watch_maze
        self._saved = saved_replays()
        self._summaries: dict[Path, Future[ReplaySummary]] = {}  # a long run's file is slow to read
        self._page = 0

    def frame(self, ui: Ui) -> Next:
        bottom, body = widgets.dialog(ui, 720, 560, "Replays").split_bottom(36)
        if not self._saved:
            words = (
                f"Save a replay from the pause menu, or put a friend's in this folder:\n{replays_folder()}"
            )
            ui.canvas.paragraph(words, body, theme.BODY - 1, theme.MUTED)
        count = max(1, int((body.height + 6) // (ROW_HEIGHT + 6)))
        chosen = None
        for (path, modified), row in zip(
            self._saved[self._page * count :], body.rows(count, ROW_HEIGHT, 6), strict=False
        ):
            title, detail = self._summary(path)
            when = time.strftime("%d %b %Y, %H:%M", time.localtime(modified))
            if widgets.button(ui, row, title, f"{detail}  ·  {when}  ·  {path.stem}", name=path.name):
                chosen = self._open(path)
        self._page = widgets.pager(ui, bottom.place(200, 36, 1), self._page, len(self._saved), count)
        return Go.BACK if widgets.button(ui, bottom.place(120, 36, 0), "Back") else chosen

    def _summary(self, path: Path) -> ReplaySummary:
        if path not in self._summaries:
            self._summaries[path] = self._shell.jobs.submit(summary, path)
        job = self._summaries[path]
        return job.result() if job.done() else ReplaySummary("…", "reading")

    def _open(self, path: Path) -> Next:
        def watch(replay: MazeReplay | PuzzleReplay) -> Next:
            if isinstance(replay, MazeReplay):
                return self._watch_maze(replay, str(path))
            return self._watch_puzzle(replay)

        return Over(Loading(self._shell, "Reading the replay", lambda _: read_replay(path), watch))
