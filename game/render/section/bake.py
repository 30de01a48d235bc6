"""Baking a grid's light, and baking it again after an edit with only the work that the edit calls for."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.render.section.boxes import Words
from game.space.axes import strides
from game.world import light
from game.world.blocks import HALF, STOPS_LIGHT, Blocks, lookup
from game.world.light import Mask, Values

BEAM_UNIT = 400  # direct light is summed in whole numbers, so that a lamp's share can be taken back exactly
BRIGHTEST = 4.0  # the light that a full byte stands for; bytes hold its square root
INNER = (slice(1, -1),) * 4


@dataclass(frozen=True)
class Lighting:
    words: Words  # good until the next bake begins
    sunny: bool  # whether the sky can shine into the world
    lamps: NDArray[np.float64]  # the centre of each thing that glows, in the world
    hues: NDArray[np.uint8]


class Baker:
    """Remembers the last bake. It begins as the bake of a world that is solid and dark."""

    def __init__(self, origin: NDArray[np.int64], shaded: Mask) -> None:
        self._origin, self._shaded = origin, shaded
        self._passable = self._sun = np.zeros(shaded.shape, np.bool_)
        self._lamplight = self._skylight = np.zeros(shaded.shape, np.uint8)
        self._beaming = np.zeros(0, np.int64)  # each lamp's flat index, times LEVEL, plus its hue
        self._beams = np.zeros((3, shaded.size), np.uint16)
        self._words = np.zeros(shaded.size, np.uint32)

    def bake(
        self, blocks: Blocks, lamps: NDArray[np.int64], hues: Values, report: Callable[[float], None]
    ) -> Lighting:
        clear = ~lookup(STOPS_LIGHT, blocks)
        unshaded = clear & ~self._shaded
        sources = np.zeros(blocks.shape, np.uint8)
        sources.ravel()[lamps] = light.LAMP_LEVEL * light.LEVEL + hues
        lamplight = light.flood(sources, clear)
        report(0.3)

        sunny = any(
            clear[INNER][(slice(None),) * axis + (end,)].any() for axis in range(4) for end in (0, -1)
        )
        skylight = light.sunlit(clear, np.zeros(4)).view(np.uint8) * np.uint8(light.SKY_LEVEL * light.LEVEL)
        skylight = light.flood(skylight, clear) if sunny else skylight
        sun = light.sunlit(unshaded, light.TO_SUN * [1, 0, 1, 1]) if sunny else skylight > 0
        report(0.45)

        stale = (lamplight != self._lamplight) | (skylight != self._skylight) | (sun != self._sun)
        self._lamplight, self._skylight, self._sun = lamplight, skylight, sun
        beaming = lamps * light.LEVEL + hues if len(lamps) <= light.DIRECT_LAMPS else lamps[:0]
        self._rebeam(
            beaming, np.pad(unshaded[INNER], 1), stale.ravel(), lambda done: report(0.45 + 0.4 * done)
        )
        for start in range(0, stale.size, 1 << 17):
            cells = start + np.flatnonzero(stale.ravel()[start : start + (1 << 17)])
            beams = self._beams.take(cells, axis=1)
            self._words[cells] = _pack(lamplight.take(cells), skylight.take(cells), sun.take(cells), beams)

        words = self._words.reshape(blocks.shape)
        if len(halves := np.flatnonzero(lookup(HALF, blocks))):
            words = words.copy()
            _light_halves(words, halves)
        centres = np.transpose(np.unravel_index(lamps, blocks.shape)) + self._origin + 0.5
        return Lighting(words, sunny, centres, hues)

    def _rebeam(
        self, beaming: NDArray[np.int64], passable: Mask, stale: Mask, report: Callable[[float], None]
    ) -> None:
        """Take back the direct light of each lamp that has gone or is near a change, and cast it anew."""
        kept = np.intersect1d(beaming, self._beaming)
        if len(kept) and len(changed := np.flatnonzero(passable != self._passable)):
            places = np.array(np.unravel_index(changed, passable.shape))
            low, high = places.min(axis=1, keepdims=True), places.max(axis=1, keepdims=True)
            at = np.array(np.unravel_index(kept // light.LEVEL, passable.shape))
            kept = kept[((at - at.clip(low, high)) ** 2).sum(axis=0) >= light.DIRECT_RADIUS**2]
        for apply, lamps, through in (
            (np.subtract, self._beaming, self._passable),
            (np.add, beaming, passable),
        ):
            places, hues = np.divmod(np.setdiff1d(lamps, kept), light.LEVEL)
            for number, (cells, strength) in enumerate(light.direct(places, through)):
                stale[cells] = True
                for channel, share in zip(self._beams, light.SPECTRA[hues[number]], strict=True):
                    apply.at(channel, cells, (strength * (share * BEAM_UNIT) + 0.5).astype(np.uint16))
                report(number / len(places))
        self._beaming, self._passable = np.unique(beaming), passable


def _light_halves(words: Words, halves: NDArray[np.int64]) -> None:
    """A half block stops light, yet its open half is lit: by its brightest neighbours."""
    channels = words.reshape(-1, 1).view(np.uint8)
    beside = [channels[halves + sign * stride] for stride in strides(words.shape) for sign in (-1, 1)]
    channels[halves] = np.max(beside, axis=0)


@cache
def _flood_colours() -> NDArray[np.float32]:
    """Red, green and blue for each pair of a lamp's and the sky's light values."""
    level, hue = np.divmod(np.arange(256), light.LEVEL)
    # The flood has bounced about, so it has lost much of its hue.
    lamp = 0.85 * (level[:, None] / light.LAMP_LEVEL) ** 1.7 * (0.62 + 0.38 * light.SPECTRA[hue])
    sky = (level[:, None] / light.SKY_LEVEL) ** 2 * light.SKYLIGHT
    return np.ascontiguousarray((lamp[:, None] + sky[None, :]).reshape(-1, 3).T, np.float32)


def _pack(lamplight: Values, skylight: Values, sun: Mask, beams: NDArray[np.uint16]) -> Words:
    """One word for each of a row of cells: red, green and blue as bytes, and then the sun."""
    total = _flood_colours().take(lamplight.astype(np.intp) << 8 | skylight, axis=1)
    total += beams * np.float32(1 / BEAM_UNIT * light.DIRECT_STRENGTH)
    red, green, blue = np.minimum(np.sqrt(total * (255**2 / BRIGHTEST)), 255).astype(np.uint32)
    words: Words = red | green << 8 | blue << 16 | sun * np.uint32(255 << 24)
    return words
