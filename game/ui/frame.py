"""What a screen is handed each frame: the input, the canvas, and who has the focus."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass

from game.controls.actions import Action, Context
from game.controls.bindings import Bindings, Controls, RawInput, on_pad
from game.render.palette import Palette, palette_for
from game.storage.settings import Settings
from game.ui.canvas import Canvas
from game.ui.rect import Point, Rect

ARROWS = {
    Action.MENU_UP: (0, -1),
    Action.MENU_DOWN: (0, 1),
    Action.MENU_LEFT: (-1, 0),
    Action.MENU_RIGHT: (1, 0),
}


@dataclass(frozen=True)
class Touch:
    """How the player is handling one widget in this frame."""

    lit: bool  # pointed at, or holding the keyboard's focus
    chosen: bool  # clicked or confirmed
    dragged: bool  # the mouse button went down on it and is still down
    nudge: int  # -1 or +1 from the left and right keys, for a widget that asked for them


class Ui:
    """Widgets are plain function calls, made anew each frame and told apart by name.

    On a screen that listens to `Context.MENU`, one widget has the focus, which the arrows move to
    the nearest widget in their direction. On other screens widgets answer only to the mouse.
    """

    def __init__(self, canvas: Canvas, key_label: Callable[[str], str]) -> None:
        self.canvas = canvas
        self.key_label = key_label
        self.settings = Settings()
        self.bindings = Bindings()
        self.controls = Controls(RawInput(), self.bindings, ())
        self.dt = 0.0
        self.pointer: Point | None = None
        self.on_pad = False  # whether the last press came from a gamepad
        self.focus: str | None = None
        self.widgets: dict[str, Rect] = {}
        self.any_chosen = False
        self._navigable = False
        self._nudged: set[str] = set()
        self._dragging: str | None = None

    @property
    def area(self) -> Rect:
        return self.canvas.area

    @property
    def palette(self) -> Palette:
        return palette_for(self.settings.colour_blind)

    @property
    def clicked(self) -> bool:
        return "mouse1" in self.controls.raw.presses

    @property
    def mouse_down(self) -> bool:
        return "mouse1" in self.controls.raw.held

    @property
    def motion(self) -> Point:
        x, y = self.controls.raw.motion
        return x / self.canvas.scale, y / self.canvas.scale

    def pressed(self, action: Action) -> bool:
        return action in self.controls.pressed

    def begin(
        self, raw: RawInput, dt: float, contexts: Collection[Context], settings: Settings, bindings: Bindings
    ) -> None:
        self.settings, self.bindings, self.dt = settings, bindings, dt
        self.controls = Controls(raw, bindings, contexts)
        self.canvas.begin(settings.ui_scale)
        scale = self.canvas.scale
        self.pointer = raw.pointer and (raw.pointer[0] / scale, raw.pointer[1] / scale)
        if raw.presses:
            self.on_pad = on_pad(raw.presses[-1])
        if not self.mouse_down:
            self._dragging = None
        self._navigable = Context.MENU in contexts
        if self.widgets:
            self._move_focus()
        self.widgets, self._nudged, self.any_chosen = {}, set(), False

    def forget(self, focus: str | None = None) -> None:
        """Begin a new screen, with the focus on `focus` or else on its first widget."""
        self.focus, self.widgets, self._dragging = focus, {}, None

    def touch(self, name: str, rect: Rect, nudges: bool = False) -> Touch:
        """Declare a widget. With `nudges` it takes left and right for itself while it has the focus."""
        self.widgets[name] = rect
        if nudges:
            self._nudged.add(name)
        pointed = rect.holds(self.pointer) and self._dragging in (None, name)
        if self.focus is None or (pointed and (self.clicked or any(self.motion))):
            self.focus = name
        if pointed and self.clicked:
            self._dragging = name
        focused = self._navigable and self.focus == name
        chosen = (pointed and self.clicked) or (focused and self.pressed(Action.CONFIRM))
        self.any_chosen |= chosen
        keys = self.controls.repeated
        nudge = keys.count(Action.MENU_RIGHT) - keys.count(Action.MENU_LEFT) if focused and nudges else 0
        return Touch(focused if self._navigable else pointed, chosen, self._dragging == name, nudge)

    def _move_focus(self) -> None:
        names = list(self.widgets)
        if self.focus not in names:
            self.focus = names[0]
        for action in self.controls.repeated:
            if action is Action.MENU_NEXT:
                self.focus = names[(names.index(self.focus) + 1) % len(names)]
            elif action in ARROWS and not (ARROWS[action][0] and self.focus in self._nudged):
                self.focus = self._neighbour(self.focus, ARROWS[action])

    def _neighbour(self, name: str, direction: tuple[int, int]) -> str:
        """The nearest widget that way, by preference one in line; past the last, the farthest back."""
        here = self.widgets[name]

        def cost(other: str) -> float:
            there = self.widgets[other]
            across = max(there.x - here.right, here.x - there.right)
            down = max(there.y - here.bottom, here.y - there.bottom)
            apart, aside = (across, down) if direction[0] else (down, across)
            if apart < -1:
                return math.inf
            dx, dy = there.centre[0] - here.centre[0], there.centre[1] - here.centre[1]
            onward = dx * direction[0] + dy * direction[1]
            wrapping = 0 if onward > 0 else 1e5
            return (
                wrapping + math.copysign(apart + 1, onward) + 3 * max(aside, 0) + abs(dx + dy - onward) / 1e3
            )

        best = min(self.widgets, key=cost)
        return best if cost(best) < math.inf else name
