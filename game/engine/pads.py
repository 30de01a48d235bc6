"""Gamepads, as named buttons with a strength."""

from collections.abc import Iterable
from typing import Any

from panda3d.core import InputDevice

from game.controls.buttons import PAD_BUTTONS, PAD_STICKS

DEAD_ZONE = 0.2
PRESS_THRESHOLD = 0.6
TRIGGERS = {"ltrigger": "left_trigger", "rtrigger": "right_trigger"}
SONY = 0x054C
SONY_BUTTONS = (  # in the order of the pad's own report
    *("face_x", "face_a", "face_b", "face_y", "lshoulder", "rshoulder"),
    *("ltrigger", "rtrigger", "back", "start", "lstick", "rstick"),
)


class Pad:
    """One gamepad. An axis counts only once it has been seen at rest, so plugging it in does nothing."""

    def __init__(self, device: Any) -> None:
        self.device = device
        self._seen_at_rest: set[str] = set()
        self._sony_as_xbox = False

    def strengths(self) -> dict[str, float]:
        """How hard each button, trigger and half of a stick's axis is pushed, for those that are."""
        axes = self._axes()
        self._seen_at_rest |= {name for name, value in axes.items() if abs(value) <= DEAD_ZONE}
        pushed = dict.fromkeys(self._buttons(), 1.0)
        for name in self._seen_at_rest & axes.keys():
            if name in TRIGGERS:
                pushed.setdefault(name, axes[name])
            else:
                pushed[f"{name}+"], pushed[f"{name}-"] = axes[name], -axes[name]
        return {
            f"pad_{name}": (value - DEAD_ZONE) / (1 - DEAD_ZONE)
            for name, value in pushed.items()
            if value > DEAD_ZONE
        }

    def _axes(self) -> dict[str, float]:
        names = {stick: stick for stick in PAD_STICKS} | TRIGGERS
        states = {
            name: self.device.find_axis(getattr(InputDevice.Axis, axis)) for name, axis in names.items()
        }
        # Until the pad has reported an axis it reads 0, which would pass for being at rest.
        axes = {name: state.value for name, state in states.items() if state.known}
        if not axes.keys() >= {"right_x", "right_y", *TRIGGERS}:
            return axes
        # On Windows and macOS Panda3D takes a Sony pad for an Xbox one, which swaps the right stick with
        # the triggers. At rest the stick is then hard up and left, and both triggers are half-way.
        swapped = {
            "right_x": 2 * axes["ltrigger"] - 1,
            "right_y": 1 - 2 * axes["rtrigger"],
            "ltrigger": (1 + axes["right_x"]) / 2,
            "rtrigger": (1 - axes["right_y"]) / 2,
        }
        self._sony_as_xbox |= self.device.vendor_id == SONY and max(map(abs, swapped.values())) <= DEAD_ZONE
        return axes | swapped if self._sony_as_xbox else axes

    def _buttons(self) -> set[str]:
        # macOS calls the D-pad a hat.
        states = [
            (str(button.handle.name).replace("hat_", "dpad_"), button.pressed)
            for button in self.device.buttons
        ]
        if self._sony_as_xbox:
            others = [pressed for name, pressed in states if not name.startswith("dpad_")]
            states = [
                *(state for state in states if state[0].startswith("dpad_")),
                *zip(SONY_BUTTONS, others, strict=False),
            ]
        return {name for name, pressed in states if pressed and name in PAD_BUTTONS}


class Pads:
    def __init__(self) -> None:
        self.held: dict[str, float] = {}
        self._pads: list[Pad] = []
        self._pushed: dict[str, float] = {}

    def poll(self, devices: Iterable[Any], enabled: bool) -> list[str]:
        """The buttons just pressed. Pads report to every program, so without the focus they are not heard."""
        known = self._pads
        self._pads = [
            next((pad for pad in known if pad.device == each), None) or Pad(each) for each in devices
        ]
        before = self._pushed
        self._pushed = {}
        for pad in self._pads:
            pad.device.poll()
            self._pushed |= pad.strengths()
        self.held = self._pushed if enabled else {}
        return [name for name, now in self.held.items() if before.get(name, 0) < PRESS_THRESHOLD <= now]
