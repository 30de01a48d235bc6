"""What a screen is handed each frame: the input, the canvas, and who has the focus."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass

from game.controls.actions import Action, Context
from game.controls.bindings import Bindings, Controls, RawInput
from game.controls.buttons import on_pad
from game.controls.keyboard import Layout
from game.render.palette import Palette, palette_for
from game.storage.settings import Settings
from game.ui.canvas import Canvas
from game.ui.focus import Focus
from game.ui.rect import Point, Rect


@dataclass(frozen=True)
class Interaction:
    """How the player is handling one widget in this frame."""

    lit: bool  # pointed at, or holding the keyboard's focus
    chosen: bool  # clicked or confirmed
    dragged: bool  # the mouse button went down on it and is still down
    nudge: int  # -1 or +1 from the left and right keys, for a widget that asked for them


class Ui:
    """Widgets are plain function calls, made anew each frame and told apart by name.

    On a screen that listens to `Context.MENU`, one widget has the focus. On other screens widgets answer
    only to the mouse. Nothing here changes the settings or the game: widgets return what was asked for.
    """

    def __init__(self, canvas: Canvas) -> None:
        self.canvas = canvas
        self.settings = Settings()
        self.bindings = Bindings()
        self.layout: Layout = {}
        self.controls = Controls(RawInput(), self.bindings, ())
        self.dt = 0.0
        self.pointer: Point | None = None
        self.on_pad = False  # whether the last press came from a gamepad
        self.any_chosen = False
        self.panels_hidden = False  # if so, the canvas is not shown and no widget answers
        self.keep_clear: list[Rect] = []  # low panels of this frame, which the news stays above
        self._focus = Focus()
        self._contexts: Collection[Context] = ()

    @property
    def area(self) -> Rect:
        return self.canvas.area

    @property
    def palette(self) -> Palette:
        return palette_for(self.settings.colour_blind)

    @property
    def key_names(self) -> Hashable:
        """Differs whenever some action's key would be named differently."""
        return self.bindings, self.on_pad, tuple(self._contexts), tuple(self.layout.values())

    @property
    def focus(self) -> str | None:
        return self._focus.name

    @property
    def widgets(self) -> Mapping[str, Rect]:
        return self._focus.widgets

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

    def button_for(self, action: Action) -> str | None:
        """What does it on this screen, on the device in use."""
        return self.bindings.on_device(action, self.on_pad, self._contexts)

    def begin(
        self, raw: RawInput, dt: float, contexts: Collection[Context], settings: Settings, bindings: Bindings
    ) -> None:
        self.settings, self.bindings, self.dt, self._contexts = settings, bindings, dt, contexts
        self.controls = Controls(raw, bindings, contexts, typing=self.focus in self._focus.fields)
        self.canvas.begin(settings.ui_scale)
        scale = self.canvas.scale
        self.pointer = raw.pointer and (raw.pointer[0] / scale, raw.pointer[1] / scale)
        if raw.presses:
            self.on_pad = on_pad(raw.presses[-1])
        if not self.mouse_down:
            self._focus.dragging = None
        self._focus.move(self.controls.repeated)
        self._focus.clear()
        self.keep_clear.clear()
        self.any_chosen = False

    def reset_focus(self, focus: str | None = None) -> None:
        """Begin a new screen, with the focus on `focus` or else on its first widget."""
        self._focus = Focus(focus)

    def focus_on(self, name: str) -> None:
        self._focus.name = name

    def take_typing(self, name: str) -> None:
        """Declare a text field: while it has the focus, keys that type fire no action."""
        self._focus.fields.add(name)
        if self.focus == name:
            self.controls = Controls(self.controls.raw, self.bindings, self._contexts, typing=True)

    def is_selected(self, field: str) -> bool:
        """Whether all of a text field's text is selected, as it is when a screen opens."""
        return field not in self._focus.deselected

    def select(self, field: str, selected: bool) -> None:
        (self._focus.deselected.discard if selected else self._focus.deselected.add)(field)

    def click_field(self, field: str) -> None:
        """The first click only gives it the focus. Each one after that selects or deselects its text."""
        if field in self._focus.clicked_fields:
            self.select(field, not self.is_selected(field))
        self._focus.clicked_fields.add(field)

    def interact(self, name: str, rect: Rect, adjustable: bool = False) -> Interaction:
        """Declare a widget. An `adjustable` one takes left and right for itself while it has the focus."""
        if self.panels_hidden:
            return Interaction(lit=False, chosen=False, dragged=False, nudge=0)
        focus = self._focus
        navigable = Context.MENU in self._contexts
        focus.widgets[name] = rect
        if adjustable:
            focus.sliders.add(name)
        pointed = rect.contains(self.pointer) and focus.dragging in (None, name)
        if focus.name is None or (pointed and (self.clicked or any(self.motion))):
            focus.name = name
        if pointed and self.clicked:
            focus.dragging = name
        focused = navigable and focus.name == name
        chosen = (pointed and self.clicked) or (focused and self.pressed(Action.CONFIRM))
        self.any_chosen |= chosen
        keys = self.controls.repeated
        nudge = keys.count(Action.MENU_RIGHT) - keys.count(Action.MENU_LEFT) if focused and adjustable else 0
        return Interaction(focused if navigable else pointed, chosen, focus.dragging == name, nudge)
