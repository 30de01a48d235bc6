"""Choosing the render scale and the quality from how long frames take."""

import statistics
from typing import NamedTuple

from game.render.section.state import Quality

SCALES = (0.5, 0.58, 0.67, 0.78, 1.0)
JUDGED_SECONDS = 0.6
JUDGED_FRAMES = 5
FIRST_BAN = 20.0


class RenderLevel(NamedTuple):
    quality: Quality
    scale: float


def _levels(setting: str) -> list[RenderLevel]:
    if setting != "auto":
        return [RenderLevel(Quality[setting.upper()], scale) for scale in SCALES]
    return [
        RenderLevel(Quality.LOW, SCALES[0]),
        *(RenderLevel(Quality.MEDIUM, scale) for scale in SCALES),
        RenderLevel(Quality.HIGH, 1.0),
    ]


class AdaptiveQuality:
    """Steps down when frames run late, and up when there is time to spare.

    A rung that proved too slow is not tried again for a while, four times as long after each failure,
    so the picture does not pump between two of them.
    """

    def __init__(self, setting: str, software: bool) -> None:
        self.setting = setting
        self._levels = [
            level
            for level in _levels(setting)
            if not (software and setting == "auto" and level.quality is Quality.HIGH)
        ]
        # Software aims at 30 frames a second. A GPU aims at 60, where vsync hides how much time is spare.
        self._late, self._early = (1 / 32, 1 / 42) if software else (1 / 48, 1 / 57)
        start = SCALES[2] if software else 1.0
        self._index = next(n for n, level in enumerate(self._levels) if level.scale == start)
        self._frames: list[float] = []
        self._clock = 0.0
        self._bans: dict[int, tuple[float, float]] = {}  # until when, and for how long

    @property
    def level(self) -> RenderLevel:
        return self._levels[self._index]

    @property
    def unhurried(self) -> RenderLevel:
        """For pictures that nobody waits for."""
        return RenderLevel(Quality.MEDIUM if self.setting == "auto" else self.level.quality, 1.0)

    def note(self, seconds: float) -> None:
        self._clock += seconds
        self._frames.append(seconds)
        if len(self._frames) < JUDGED_FRAMES or sum(self._frames) < JUDGED_SECONDS:
            return
        usual = statistics.median(self._frames)
        self._frames.clear()
        # Giving up the textures costs more in looks than any step of scale, so it waits for real trouble.
        plainer = (
            self._levels[self._index - 1].quality is Quality.LOW and self.level.quality is not Quality.LOW
        )
        if usual > self._late * (1.5 if plainer else 1) and self._index > 0:
            length = 4 * self._bans[self._index][1] if self._index in self._bans else FIRST_BAN
            self._bans[self._index] = (self._clock + length, length)
            self._index -= 1
        elif usual < self._early and self._index + 1 < len(self._levels):
            self._index += self._clock >= self._bans.get(self._index + 1, (0.0, 0.0))[0]
