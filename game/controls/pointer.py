"""Telling what a pointer's reports mean: its motion, its wheel, and which click was half of a double one."""

import math
from dataclasses import replace

from game.controls.bindings import RawInput

NOTCH_SECONDS = 0.08
SLOW_MOTION_PIXELS = 24  # pixels
DOUBLE_CLICK_SECONDS = 0.5
DOUBLE_CLICK_PIXELS = 4


class PointerMotion:
    """Turns positions into motion, although the game puts the pointer back in the middle now and then.

    A mouse carries on from where it was put. A tablet, a virtual machine or a remote desktop carries on
    from where it was before, and nothing but the next position tells which this is.
    """

    def __init__(self) -> None:
        self._at: complex | None = None
        self._moved_from: complex | None = None
        self._motion = 0j
        self._absolute = False

    def reset(self) -> None:
        self._at = self._moved_from = None

    def warped_to(self, at: complex) -> None:
        if self._moved_from is None:
            self._moved_from = self._at
        self._at = at

    def moved_to(self, at: complex) -> complex:
        motion = 0j if self._at is None else at - self._at
        if motion and self._moved_from is not None:
            own = at - self._moved_from
            self._moved_from = None
            if own:  # a hand is either slow, or keeps roughly to its speed
                self._absolute = abs(own) < SLOW_MOTION_PIXELS or abs(own - self._motion) < abs(
                    motion - self._motion
                )
            motion = own if self._absolute else motion
        self._at = at
        self._motion = motion
        return motion


class DoubleClickGuard:
    """Keeps the second half of a double click or press from the screen that the first opened."""

    def __init__(self) -> None:
        self._buttons: set[str] = set()
        self._seconds = self._moved = 0.0

    def arm(self, presses: tuple[str, ...]) -> None:
        if chosen := {"mouse1", "enter"}.intersection(presses):
            self._buttons = chosen
            self._seconds = DOUBLE_CLICK_SECONDS
            self._moved = 0.0

    def filtered(self, raw: RawInput, dt: float, in_world: bool) -> RawInput:
        """Among menus, people do press Enter twice on purpose, or move on and click again at once."""
        if self._seconds <= 0:
            return raw
        self._seconds -= dt
        self._moved += abs(complex(*raw.motion))
        unmoved = {"mouse1"} if self._moved < DOUBLE_CLICK_PIXELS else set()
        stray = self._buttons if in_world else self._buttons & unmoved
        return replace(raw, presses=tuple(button for button in raw.presses if button not in stray))


class WheelLimit:
    """macOS and Windows send a whole notch for each twitch on a trackpad, so let through only so many."""

    def __init__(self) -> None:
        self._last_notch_at = -math.inf
        self._polled_at = 0.0

    def filtered(self, presses: list[str], now: float) -> tuple[str, ...]:
        # Nothing is saved up while the wheel rests, but a long frame may hold several notches.
        self._last_notch_at = max(self._last_notch_at, max(self._polled_at, now - 1) - NOTCH_SECONDS)
        self._polled_at = now
        kept = []
        for button in presses:
            if button.startswith("wheel_"):
                if self._last_notch_at + NOTCH_SECONDS > now:
                    continue
                self._last_notch_at += NOTCH_SECONDS
            kept.append(button)
        return tuple(kept)
