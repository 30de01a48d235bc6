"""Choosing the render scale and the quality from how long frames take."""

import math
import statistics
from functools import cache
from typing import NamedTuple

from game.render.section.state import Quality

SAMPLE_SECONDS = 0.6  # frames are judged together once they fill this long
SAMPLE_FRAMES = 5  # and are this many
FIRST_BAN_SECONDS = 20.0
NO_GAIN_SHARE = 0.05


class Pacing(NamedTuple):
    """What suits one kind of driver."""

    scales: tuple[float, ...]  # from the smallest
    late_seconds: float  # a usual frame longer than this calls for a step down
    early_seconds: float  # and one shorter than this allows a step up
    best: Quality  # that `auto` may come to


class RenderLevel(NamedTuple):
    quality: Quality
    scale: float


def _levels(setting: str, scales: tuple[float, ...], best: Quality) -> list[RenderLevel]:
    if setting != "auto":
        return [RenderLevel(Quality[setting.upper()], scale) for scale in scales]
    levels = [RenderLevel(Quality.LOW, scales[0]), *(RenderLevel(Quality.MEDIUM, scale) for scale in scales)]
    return [*levels, RenderLevel(best, 1.0)] if best is Quality.HIGH else levels


class AdaptiveQuality:
    """Begins at full size, steps down when frames run late, and up when there is time to spare.

    A level that proved too slow is not tried again for a while, four times as long after each failure,
    so the picture does not pump between two of them. `best` is the most that `auto` may come to.
    """

    def __init__(self, setting: str, pacing: Pacing, best: Quality = Quality.HIGH) -> None:
        self.setting = setting
        self._pacing = pacing
        self._levels = _levels(setting, pacing.scales, best if pacing.best is Quality.HIGH else pacing.best)
        self._full_size_index = self._index = next(
            n for n, level in enumerate(self._levels) if level.scale == 1
        )
        self._frames: list[float] = []
        self._clock = 0.0
        self._bans: dict[int, tuple[float, float]] = {}  # until when, and for how long
        self._full_size_seconds = math.inf  # the usual frame when full size was given up
        self._floor_seconds = 0.0  # a frame time that no level improves on, such as a slow screen's refresh

    @property
    def level(self) -> RenderLevel:
        return self._levels[self._index]

    @property
    def unhurried(self) -> RenderLevel:
        """The level for pictures that nobody waits for."""
        return RenderLevel(Quality.MEDIUM if self.setting == "auto" else self.level.quality, 1.0)

    def note(self, seconds: float) -> None:
        self._clock += seconds
        self._frames.append(seconds)
        if len(self._frames) >= SAMPLE_FRAMES and sum(self._frames) >= SAMPLE_SECONDS:
            self._adapt(statistics.median(self._frames))
            self._frames.clear()

    def _adapt(self, usual: float) -> None:
        self._floor_seconds = min(self._floor_seconds, usual)
        late = max(self._pacing.late_seconds, 1.25 * self._floor_seconds)
        smallest = self.level.scale == self._pacing.scales[0]
        if (
            usual > self._pacing.late_seconds
            and smallest
            and abs(usual / self._full_size_seconds - 1) < NO_GAIN_SHARE
        ):
            # A quarter of the pixels take just as long, so the wait is not for them.
            self._floor_seconds = usual
            self._index = self._full_size_index
            self._full_size_seconds = math.inf
            self._bans = {index: ban for index, ban in self._bans.items() if index > self._full_size_index}
        elif usual > late * (1.5 if self._next_step_drops_textures else 1) and self._index > 0:
            if self._index == self._full_size_index:
                self._full_size_seconds = usual
            length = 4 * self._bans[self._index][1] if self._index in self._bans else FIRST_BAN_SECONDS
            self._bans[self._index] = (self._clock + length, length)
            self._index -= 1
        elif usual < max(self._pacing.early_seconds, 1.05 * self._floor_seconds) and self._index + 1 < len(
            self._levels
        ):
            banned_until, _ = self._bans.get(self._index + 1, (0.0, 0.0))
            if self._clock >= banned_until:
                self._index += 1

    @property
    def _next_step_drops_textures(self) -> bool:
        """Giving up the textures costs more in looks than any step of scale, so it waits for real trouble."""
        return self._levels[self._index - 1].quality is Quality.LOW and self.level.quality is not Quality.LOW


@cache
def shared_adaptive_quality(setting: str, pacing: Pacing, best: Quality) -> AdaptiveQuality:
    """The same one for every world, so that what it has learned of the machine is not learned again."""
    return AdaptiveQuality(setting, pacing, best)
