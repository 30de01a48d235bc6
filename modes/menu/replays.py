"""The list of saved replays: of puzzles, chambers and mazes."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple

from game.storage.files import read_or_error
from game.storage.replays import MazeReplay, Replay, read_replay, replays_folder, saved_replays
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.replay_captions import SEPARATOR, caption_of
from modes.dialogs import Loading
from modes.screen import Go, Next, Over, Screen, Shell

ROW_HEIGHT = 56
RACE_WIDTH = 84


class ReplaySummary(NamedTuple):
    title: str
    detail: str
    can_race: bool = False


def summary(path: Path) -> ReplaySummary:
    return read_or_error(_read_summary, path)[0] or ReplaySummary("Cannot be played", "choose it to see why")


def _read_summary(path: Path) -> ReplaySummary:
    replay = read_replay(path)
    caption = caption_of(replay, path)
    is_maze = isinstance(replay, MazeReplay)
    best = f"{SEPARATOR}best run" if is_maze and path.name.startswith("best-") else ""
    return ReplaySummary(caption.place + best, caption.detail, is_maze)


class ReplayList(Screen):
    """The app hands it the ways to watch and to race, since they belong to other modes."""

    scenery = True

    def __init__(
        self, shell: Shell, watch: Callable[[Replay, Path], Next], race: Callable[[Path], Screen]
    ) -> None:
        self._shell, self._watch, self._race = shell, watch, race
        self._saved = saved_replays()
        self._summaries: dict[Path, Future[ReplaySummary]] = {}  # a long run's file is slow to read
        self._page = 0

    def frame(self, ui: Ui) -> Next:
        bottom, body = widgets.dialog(ui, 800, 560, "Replays").split_bottom(36)
        if not self._saved:
            words = (
                f"Save a replay from the pause menu, or put a friend's in this folder:\n{replays_folder()}"
            )
            ui.canvas.paragraph(words, body, theme.BODY - 1, theme.MUTED)
        count = max(1, int((body.height + 6) // (ROW_HEIGHT + 6)))
        chosen: Next = None
        for (path, modified), row in zip(
            self._saved[self._page * count :], body.rows(count, ROW_HEIGHT, 6), strict=False
        ):
            title, detail, can_race = self._summary(path)
            when = time.strftime("%d %b %Y, %H:%M", time.localtime(modified))
            main, aside = row.split_left(row.width - RACE_WIDTH - 6, 6) if can_race else (row, row)
            if widgets.button(ui, main, title, SEPARATOR.join((detail, when, path.stem)), name=path.name):
                chosen = self._open(path)
            if can_race and widgets.button(ui, aside, "Race", name=f"Race {path.name}"):
                chosen = Over(self._race(path))
        self._page = widgets.pager(ui, bottom.place(200, 36, 1), self._page, len(self._saved), count)
        return Go.BACK if widgets.button(ui, bottom.place(120, 36, 0), "Back") else chosen

    def _summary(self, path: Path) -> ReplaySummary:
        if path not in self._summaries:
            self._summaries[path] = self._shell.jobs.submit(summary, path)
        job = self._summaries[path]
        return job.result() if job.done() else ReplaySummary("…", "reading")

    def _open(self, path: Path) -> Next:
        def watch(replay: Replay) -> Next:
            return self._watch(replay, path)

        return Over(Loading(self._shell, "Reading the replay", lambda _: read_replay(path), watch))
