"""Choosing the render scale and the quality from how long frames take."""

import math
import statistics
from functools import cache
from typing import NamedTuple

from game.render.section.state import Quality

SCALES = (0.5, 0.58, 0.67, 0.78, 1.0)
SOFTWARE_SCALES = (0.5, 0.67, 1.0)  # stretching the picture costs software all that a smaller step saves
JUDGED_SECONDS = 0.6
JUDGED_FRAMES = 5
FIRST_BAN = 20.0
NO_GAIN = 0.05


class RenderLevel(NamedTuple):
    quality: Quality
    scale: float


def _levels(setting: str, scales: tuple[float, ...], best: Quality) -> list[RenderLevel]:
    if setting != "auto":
        return [RenderLevel(Quality[setting.upper()], scale) for scale in scales]
    levels = [RenderLevel(Quality.LOW, SCALES[0]), *(RenderLevel(Quality.MEDIUM, scale) for scale in scales)]
    return [*levels, RenderLevel(best, 1.0)] if best is Quality.HIGH else levels


def lightened(level: RenderLevel, flare: bool, buried: bool) -> RenderLevel:
    """For the pictures that software is known to take several times as long over, from their first frame."""
    if buried:  # every tile is mixed
        return RenderLevel(Quality.MEDIUM if level.quality is Quality.HIGH else level.quality, SCALES[0])
    if flare:
        return level._replace(scale=min(level.scale, SOFTWARE_SCALES[level.quality is not Quality.HIGH]))
    return level


class AdaptiveQuality:
    """Begins at full size, steps down when frames run late, and up when there is time to spare.

    A level that proved too slow is not tried again for a while, four times as long after each failure,
    so the picture does not pump between two of them. `best` is the most that `auto` may come to.
    """

    def __init__(self, setting: str, software: bool, best: Quality = Quality.HIGH) -> None:
        self.setting = setting
        self._levels = (
            _levels(setting, SOFTWARE_SCALES, Quality.MEDIUM) if software else _levels(setting, SCALES, best)
        )
        # Stretching a picture costs software much of what it saves, so it keeps full size for longer.
        self._late, self._early = (1 / 27, 1 / 40) if software else (1 / 48, 1 / 57)
        self._full = self._index = next(n for n, level in enumerate(self._levels) if level.scale == 1)
        self._frames: list[float] = []
        self._clock = 0.0
        self._bans: dict[int, tuple[float, float]] = {}  # until when, and for how long
        self._at_full = math.inf  # the usual frame when full size was given up
        self._pace = 0.0  # a frame time that no level improves on, such as a slow screen's refresh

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
        if len(self._frames) >= JUDGED_FRAMES and sum(self._frames) >= JUDGED_SECONDS:
            self._judge(statistics.median(self._frames))
            self._frames.clear()

    def _judge(self, usual: float) -> None:
        self._pace = min(self._pace, usual)
        late = max(self._late, 1.25 * self._pace)
        if usual > self._late and self.level.scale == SCALES[0] and abs(usual / self._at_full - 1) < NO_GAIN:
            # A quarter of the pixels take just as long, so the wait is not for them.
            self._pace, self._index, self._at_full = usual, self._full, math.inf
            self._bans = {index: ban for index, ban in self._bans.items() if index > self._full}
        elif usual > late * (1.5 if self._plainer_below else 1) and self._index > 0:
            if self._index == self._full:
                self._at_full = usual
            length = 4 * self._bans[self._index][1] if self._index in self._bans else FIRST_BAN
            self._bans[self._index] = (self._clock + length, length)
            self._index -= 1
        elif usual < max(self._early, 1.05 * self._pace) and self._index + 1 < len(self._levels):
            self._index += self._clock >= self._bans.get(self._index + 1, (0.0, 0.0))[0]

    @property
    def _plainer_below(self) -> bool:
        """Giving up the textures costs more in looks than any step of scale, so it waits for real trouble."""
        return self._levels[self._index - 1].quality is Quality.LOW and self.level.quality is not Quality.LOW


@cache
def remembered(setting: str, software: bool, best: Quality) -> AdaptiveQuality:
    """The same one for every world, so that what it has learned of the machine is not learned again."""
    return AdaptiveQuality(setting, software, best)
