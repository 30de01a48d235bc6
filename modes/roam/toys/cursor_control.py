"""From the mouse, the arrows or a stick to the free cursor's commands."""

import math
from collections import defaultdict
from dataclasses import replace

from game.controls.actions import Action
from game.roam.command import Command, CursorCommand, CursorVerb
from game.roam.run import Run
from game.space.axes import Plane
from game.ui import icons, theme
from game.ui.frame import Ui
from game.ui.rect import Point

START_SPEED, FULL_SPEED = 170.0, 760.0  # layout units a second, by keys or a stick
SPEED_UP_SECONDS = 0.6
CLICK_UNITS = 8  # a press that moves less than this is a click, and holds on until the next
EDGE_UNITS = 36  # within which the cursor turns the view
EDGE_RADIANS_PER_SECOND = 0.9
SWIVEL_RADIANS = math.radians(22.5)
LOOK_PLANES = frozenset({Plane.XZ, Plane.YZ})
SWIVELS = {Action.SWIVEL: Plane.XZ, Action.SWIVEL_INTO_W: Plane.XW}


class CursorControl:
    """Keeps the cursor's place on the screen, and the presses that no tick has used yet."""

    def __init__(self, on: bool) -> None:
        self.suspended = False  # while the view is not the player's own
        self._chosen = on
        self.at: Point | None = None
        self._pointer: Point | None = None  # the mouse's, when the cursor last followed it
        self._pressed_at: Point | None = None  # while the button that grabs is down
        self._dragging_view = False
        self._moving_seconds = 0.0
        self._aim = (0.0, 0.0)
        self._verbs: list[CursorVerb] = []
        self._notches = 0
        self._swivel: dict[Plane, float] = defaultdict(float)
        self._look = [0.0, 0.0]  # rightward and upward

    @property
    def on(self) -> bool:
        return self._chosen and not self.suspended

    def steer(
        self, ui: Ui, run: Run, lens: float, commands: list[Command], over_panel: bool
    ) -> list[Command]:
        """The commands of this frame, with the cursor in place of looking round."""
        self._chosen ^= ui.pressed(Action.FREE_CURSOR) and not run.chamber
        if not self.on:
            return commands
        zoom = ui.area.width / 2 * lens
        # By the end of a slow frame, a drag has left the body on which it began.
        began_drag = ui.clicked and ui.mouse_down and run.cursor.pointed_at and not self._verbs
        at = self.at if began_drag and self.at else self._move(ui, bool(run.cursor.held), zoom)
        self._note_buttons(ui, run, at, over_panel)
        aim = ((at[0] - ui.area.centre[0]) / zoom, (ui.area.centre[1] - at[1]) / zoom)
        return [self._command(command, aim, len(commands) - n) for n, command in enumerate(commands)]

    def draw(self, ui: Ui, run: Run) -> None:
        if not (self.on and self.at):
            return
        canvas, cursor = ui.canvas, run.cursor
        colour = theme.ACCENT if cursor.held or cursor.pointed_at else theme.TEXT
        radius = 6 if cursor.held else 11
        canvas.circle(self.at, radius + 1.5, theme.NIGHT.faded(0.6), stroke=5)
        canvas.circle(self.at, radius, colour, stroke=0 if cursor.held else 2)
        if cursor.held and cursor.drag and abs(ana := cursor.drag.ana) >= 0.05:
            x, y = self.at[0] + 22, self.at[1] + 22
            text = f"{abs(ana):.2f} {'ana' if ana > 0 else 'kata'}"
            tag = ui.area._replace(x=x - 12, y=y - 12, width=canvas.width(text, theme.SMALL) + 32, height=24)
            canvas.box(tag, theme.PANEL, 12)
            icons.ana_kata_mark(canvas, (x, y), ana, 5, theme.TEXT)
            canvas.text(text, (x + 11, y), theme.SMALL)

    def _move(self, ui: Ui, holding: bool, zoom: float) -> Point:
        controls, area = ui.controls, ui.area
        x, y = self.at or area.centre
        across = controls.axis(Action.LOOK_LEFT, Action.LOOK_RIGHT)
        down = controls.axis(Action.LOOK_UP, Action.LOOK_DOWN)
        self._moving_seconds = self._moving_seconds + ui.dt if across or down else 0.0
        if ui.pointer and (ui.pointer != self._pointer or ui.clicked):
            x, y = self._pointer = ui.pointer
        speed = START_SPEED + (FULL_SPEED - START_SPEED) * min(1, self._moving_seconds / SPEED_UP_SECONDS)
        x = min(max(x + across * speed * ui.dt, 0), area.width)
        y = min(max(y + down * speed * ui.dt, 0), area.height)
        if self._dragging_view and self.at and ui.mouse_down:
            self._look[0] -= (x - self.at[0]) / zoom
            self._look[1] += (y - self.at[1]) / zoom
        elif holding or across or down:
            turn = EDGE_RADIANS_PER_SECOND * ui.dt
            self._look[0] += turn * ((x > area.width - EDGE_UNITS) - (x < EDGE_UNITS))
            self._look[1] += turn * ((y < EDGE_UNITS) - (y > area.height - EDGE_UNITS))
        self.at = (x, y)
        return self.at

    def _note_buttons(self, ui: Ui, run: Run, at: Point, over_panel: bool) -> None:
        controls = ui.controls
        if self._pressed_at and not self._verbs:  # the rules have answered the press
            self._dragging_view = not run.cursor.held
        if ui.pressed(Action.GRAB) and not (over_panel and ui.clicked):
            self._verbs.append(CursorVerb.PUT_DOWN if run.cursor.held else CursorVerb.GRAB)
            self._pressed_at = None if run.cursor.held else at
        elif self._pressed_at and Action.GRAB not in controls.held:
            if math.dist(at, self._pressed_at) > CLICK_UNITS:
                self._verbs.append(CursorVerb.RELEASE)
            self._pressed_at = None
            self._dragging_view = False
        if ui.pressed(Action.PUSH):
            self._verbs.append(CursorVerb.PUSH)
            self._pressed_at = None
            self._dragging_view = False
        self._notches += controls.repeated.count(Action.NOTCH_ANA) - controls.repeated.count(
            Action.NOTCH_KATA
        )
        for action, plane in SWIVELS.items():
            self._swivel[plane] += SWIVEL_RADIANS * controls.repeated.count(action)

    def _command(self, command: Command, aim: Point, ticks_left: int) -> Command:
        """The cursor moves evenly through a frame's ticks, so that a fling is as fast at any frame rate."""
        x, y = (old + (new - old) / ticks_left for old, new in zip(self._aim, aim, strict=True))
        self._aim = (x, y)
        turn = {plane: angle for plane, angle in command.turn.items() if plane not in LOOK_PLANES}
        if ticks_left > 1:
            return replace(command, turn=turn, cursor=CursorCommand(self._aim))
        look = {Plane.XZ: -self._look[0], Plane.YZ: -self._look[1]}
        look, swivel = (
            {plane: angle for plane, angle in each.items() if angle} for each in (look, self._swivel)
        )
        cursor = CursorCommand(aim, tuple(self._verbs), self._notches, swivel)
        self._verbs.clear()
        self._swivel.clear()
        self._notches = 0
        self._look = [0.0, 0.0]
        return replace(command, turn=turn | look, cursor=cursor)
