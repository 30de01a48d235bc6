"""Watching the replay of a maze or a chamber."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.controls.actions import Action
from game.errors import BadInputError
from game.render.section.packed import PackedWorld, Report
from game.roam.timeline_player import TimelinePlayer
from game.storage.replays import ChamberReplay, MazeReplay, PuzzleReplay, read_replay, replay_scene
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, draw_hint
from game.ui.messages import Message, draw_message
from game.ui.rect import Rect
from game.ui.replay_captions import Caption, caption_of
from game.ui.wording import aids_text, format_time
from game.world.scene_keys import within
from modes.dialogs import Loading
from modes.roam.mazes.activity import race_against
from modes.roam.replays.views import ChamberView, MazeView
from modes.roam.screen import load_activity
from modes.screen import Go, Next, Over, Screen, Shell

SKIP_SECONDS = 5


class LoadedReplay(NamedTuple):
    replay: MazeReplay | ChamberReplay
    path: Path
    caption: Caption
    make_view: Callable[[Shell], MazeView | ChamberView]


def load_replay(
    replay: MazeReplay | ChamberReplay, path: Path, report: Report = lambda _: None
) -> LoadedReplay:
    """It may be called off the main thread."""
    scene = replay_scene(replay, str(path))
    caption = caption_of(replay, path)
    if isinstance(replay, MazeReplay):
        view = partial(MazeView, replay=replay, world=PackedWorld(scene, report))
        return LoadedReplay(replay, path, caption, view)
    with within(path):
        player = TimelinePlayer(scene, replay.path, replay.timeline)
    world = PackedWorld(scene, report)
    return LoadedReplay(
        replay, path, caption, partial(ChamberView, player=player, rate=replay.rate, world=world)
    )


def watch_file(shell: Shell, path: Path, then: Go = Go.ROAM) -> Screen:
    def load(report: Report) -> LoadedReplay:
        replay = read_replay(path)
        if isinstance(replay, PuzzleReplay):
            raise BadInputError(f"{path} is the replay of a puzzle.")
        return load_replay(replay, path, report)

    return Loading(shell, "Replay", load, lambda loaded: Watch(shell, loaded, then))


def race_file(shell: Shell, path: Path) -> Screen:
    return load_activity(shell, race_against(shell, path))


class Watch(Screen):
    can_hide_panels = True

    def __init__(self, shell: Shell, loaded: LoadedReplay, then: Go = Go.ROAM, film: bool = False) -> None:
        """A `film` has no controls or caption."""
        self._shell, self._loaded = shell, loaded
        self._then, self._film = then, film
        self._length = len(loaded.replay.path) / loaded.replay.rate
        self._seconds = 0.0
        self._held = False

    def open(self) -> None:
        self._view = self._loaded.make_view(self._shell)

    def frame(self, ui: Ui) -> Next:
        played = 0 if self._held else ui.dt
        self._seconds = min(self._seconds + played, self._length)
        self.finished = self._seconds == self._length
        self.still = self.finished or self._held
        pose = self._view.draw(ui, self._seconds, moving=not self.still)
        room = ui.area.inset(theme.MARGIN)
        if self._film:
            if aids := self._loaded.replay.aids:
                draw_message(ui, Message("", f"Played with {aids_text(aids)}"), room)
            return None
        caption = self._loaded.caption
        heading = draw_message(ui, Message(caption.place, caption.detail, literal=True), room)
        card = room.place(700, 84, 0.5, 1)
        self._view.things.label(ui, pose, [heading, card])
        return self._controls(ui, card)

    def beneath(self, ui: Ui) -> None:
        self._view.draw(ui, self._seconds, moving=False)

    def back(self) -> Next:
        return self._then

    def close(self) -> None:
        self._view.close()

    def _controls(self, ui: Ui, card: Rect) -> Next:
        widgets.panel(ui, card)
        bar, row = card.inset(18, 10).split_top(24, 6)
        time = ui.interact("Time", bar, adjustable=True)
        if time.dragged and ui.pointer:
            self._seconds = (ui.pointer[0] - bar.x) / bar.width * self._length
        self._seconds = min(max(self._seconds + SKIP_SECONDS * time.nudge, 0), self._length)
        share = self._seconds / self._length
        y = row.centre[1]
        widgets.progress_bar(ui, bar.place(bar.width, 6), share)
        ui.canvas.circle((bar.x + share * bar.width, bar.centre[1]), 7, theme.TEXT)
        ui.canvas.text(
            f"{format_time(self._seconds)} of {format_time(self._length)}", (row.x, y), theme.SMALL
        )
        if time.lit:
            draw_hint(ui, KeyHint((Action.MENU_LEFT, Action.MENU_RIGHT), "skip"), (row.x + 120, y))
        race, hide, hold, back = row.place(420, 32, 1).columns(4)
        if widgets.button(ui, hide, "Hide"):
            ui.panels_hidden = True
        if widgets.button(
            ui, hold, "Again" if self.finished else "Go on" if self._held else "Hold", name="Hold"
        ):
            self._held = not (self._held or self.finished)
            self._seconds = 0.0 if self.finished else self._seconds
        if isinstance(self._loaded.replay, MazeReplay) and widgets.button(ui, race, "Race it"):
            return Over(race_file(self._shell, self._loaded.path))
        return self._then if widgets.button(ui, back, "Back") else None
