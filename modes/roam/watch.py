"""Watching a recorded run."""

import io

from game.controls.actions import Action
from game.render.section.packed import PackedWorld, Report
from game.render.section.state import ViewState
from game.roam.command import TICK
from game.roam.log import pose_along
from game.roam.routes.guide import Guide
from game.storage.replays import MazeReplay
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, draw_hint
from game.world.world_file import decode_world
from modes.backdrop import Backdrop
from modes.roam.aids import clock
from modes.roam.things import ThingsPicture
from modes.screen import Go, Next, Screen, Shell

SKIP = 5  # seconds


def load_replay(replay: MazeReplay, source: str, report: Report = lambda _: None) -> PackedWorld:
    return PackedWorld(decode_world(io.BytesIO(replay.world), source), report)


class Watch(Screen):
    def __init__(self, shell: Shell, replay: MazeReplay, grid: PackedWorld) -> None:
        self._shell, self._replay, self._grid = shell, replay, grid
        self._length = len(replay.path) / replay.rate
        self._torch = grid.world.needs_torch
        self._guide = Guide(grid.world, replay.finds)
        self._seconds = 0.0

    def open(self) -> None:
        self._backdrop = Backdrop(self._shell.display, self._grid, depth=bool(self._guide.halls))
        self._things = ThingsPicture(self._shell.display, self._backdrop)

    def frame(self, ui: Ui) -> Next:
        skipped = SKIP * (ui.pressed(Action.MENU_RIGHT) - ui.pressed(Action.MENU_LEFT))
        self._seconds = min(max(self._seconds + ui.dt + skipped, 0), self._length)
        self.still = self.finished = self._seconds == self._length
        self.beneath(ui, moving=not self.finished)
        if not self._shell.display.windowed:  # a film shows the view alone
            return None
        card = ui.area.inset(theme.MARGIN).place(520, 66, 0.5, 1)
        widgets.panel(ui, card)
        widgets.progress_bar(
            ui, card.inset(18, 14).place(card.width - 36, 6, 0, 0), self._seconds / self._length
        )
        y = card.bottom - 22
        ui.canvas.text(
            f"Replay  {clock(self._seconds)} of {clock(self._length)}", (card.x + 18, y), theme.SMALL
        )
        draw_hint(ui, KeyHint((Action.MENU_LEFT, Action.MENU_RIGHT), "skip"), (card.centre[0] + 10, y))
        draw_hint(ui, KeyHint((Action.PAUSE,), "leave"), (card.right - 18, y), align=1)
        return None

    def beneath(self, ui: Ui, moving: bool = False) -> None:
        pose = pose_along(self._replay.path, self._seconds * self._replay.rate)
        state = self._backdrop.draw(ui, ViewState(pose, torch=self._torch, buried=True), moving)
        self._things.draw(state, self._guide.halls_at(pose.eye, self._seconds / TICK))

    def back(self) -> Next:
        return Go.ROAM

    def close(self) -> None:
        self._things.close()
        self._backdrop.close()
