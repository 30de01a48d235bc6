"""Watching a recorded run."""

import io

from game.controls.actions import Action
from game.formats.world_file import decode_world
from game.render.section.packed import PackedWorld, Report
from game.render.section.state import ViewState
from game.roam.command import TICK
from game.roam.log import pose_along
from game.roam.routes.guide import Guide
from game.storage.replays import MazeReplay
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, draw_hint
from game.ui.messages import Message, draw_message
from game.ui.wording import aids_text, format_time
from modes.backdrop import Backdrop
from modes.roam.looks.picture import EntityPicture
from modes.screen import Go, Next, Screen, Shell

SKIP_SECONDS = 5


def load_replay(replay: MazeReplay, source: str, report: Report = lambda _: None) -> PackedWorld:
    return PackedWorld(decode_world(io.BytesIO(replay.world), source), report)


class Watch(Screen):
    def __init__(
        self, shell: Shell, replay: MazeReplay, grid: PackedWorld, then: Go = Go.ROAM, film: bool = False
    ) -> None:
        """A `film` has no controls."""
        self._then, self._film = then, film
        self._shell, self._replay, self._grid = shell, replay, grid
        self._length = len(replay.path) / replay.rate
        self._torch = grid.scene.needs_torch
        self._guide = Guide(grid.scene, replay.finds)
        self._seconds = 0.0

    def open(self) -> None:
        self._backdrop = Backdrop(self._shell.display, self._grid, depth=bool(self._guide.halls))
        self._things = EntityPicture(self._backdrop)

    def frame(self, ui: Ui) -> Next:
        skipped = SKIP_SECONDS * (ui.pressed(Action.MENU_RIGHT) - ui.pressed(Action.MENU_LEFT))
        self._seconds = min(max(self._seconds + ui.dt + skipped, 0), self._length)
        self.still = self.finished = self._seconds == self._length
        self.beneath(ui, moving=not self.finished)
        if aids := self._replay.aids:
            draw_message(ui, Message("", f"Played with {aids_text(aids)}"), ui.area.inset(theme.MARGIN))
        return None if self._film else self._card(ui)

    def _card(self, ui: Ui) -> Next:
        card = ui.area.inset(theme.MARGIN).place(520, 76, 0.5, 1)
        widgets.panel(ui, card)
        bar, row = card.inset(18, 8).split_top(24, 2)
        if ui.interact("Time", bar).dragged and ui.pointer:
            self._seconds = min(max((ui.pointer[0] - bar.x) / bar.width, 0), 1) * self._length
        share = self._seconds / self._length
        y = row.centre[1]
        widgets.progress_bar(ui, bar.place(bar.width, 6), share)
        ui.canvas.circle((bar.x + share * bar.width, bar.centre[1]), 7, theme.TEXT)
        ui.canvas.text(
            f"Replay  {format_time(self._seconds)} of {format_time(self._length)}", (row.x, y), theme.SMALL
        )
        draw_hint(ui, KeyHint((Action.MENU_LEFT, Action.MENU_RIGHT), "skip"), (card.centre[0] - 30, y))
        return self._then if widgets.button(ui, row.place(100, 32, 1), "Back") else None

    def beneath(self, ui: Ui, moving: bool = False) -> None:
        pose = pose_along(self._replay.path, self._seconds * self._replay.rate)
        state = self._backdrop.draw(ui, ViewState(pose, torch=self._torch, buried=True), moving)
        self._things.draw(state, self._guide.hall_entities(pose.eye, self._seconds / TICK))

    def back(self) -> Next:
        return self._then

    def close(self) -> None:
        self._things.close()
        self._backdrop.close()
