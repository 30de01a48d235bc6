"""Baking a world's light, and after an edit baking again only the cells whose light it changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.render.section.boxes import Words
from game.render.section.slabs import lamplight_past, sunlight_past
from game.world import light, sunlight
from game.world.blocks import HALF, STOPS_LIGHT, Blocks, lookup
from game.world.light import Indices, Mask, Values
from game.world.shapes import Box
from game.world.sky import Light, Sky

DIRECT_UNITS = (
    400  # direct light is summed in whole numbers, so that a lamp's share can be taken back exactly
)
BRIGHTEST = 4.0  # the light that a full byte stands for; bytes hold its square root
INNER = (slice(1, -1),) * 4
CHUNK = 1 << 17
LARGE_EDIT = 1 << 15  # cells, beyond which baking everything is the quicker way
# A word's top byte holds the lit prisms, and above them the share of the sun that shapes leave, in thirds.
PRISMS_SHIFT, SHARE_SHIFT = 24, 30
WHOLE_SHARE = 3
CORNER_SHARE = 2  # a solid cell's, so that corners darken a little in the sun too
OPEN_SKY = np.uint8(light.SKY_LEVEL * light.LEVEL)


@dataclass(frozen=True)
class Lighting:
    words: Words  # good until the next bake begins
    sunny: bool  # whether the sky can shine into the world
    lamps: NDArray[np.float64]  # the centre of each thing that glows, in the world
    hues: NDArray[np.uint8]


class Edit(NamedTuple):
    """Cells are flat indices. A lamp is its cell times LEVEL, plus its hue."""

    cells: Indices
    blocks: Blocks  # that those cells now hold
    lamps: Indices  # all that the world now has


class Baker:
    """Bakes a world's light.

    It has its own copy of the blocks, so it may work beside the game, on one bake at a time.
    """

    def __init__(
        self, blocks: Blocks, lamps: Indices, shaded: Mask, slabs: Sequence[Box], origin: Indices, sky: Sky
    ) -> None:
        """`shaded` marks the cells that shapes fill. `slabs` are placed as `blocks` is indexed."""
        self._blocks = blocks.copy()
        self._lamps = lamps
        self._shaded = shaded
        self._slabs = slabs
        self._origin = origin
        self._sky = sky
        self._sun_share = sunlight.lit_centres(~shaded) * np.uint8(WHOLE_SHARE)
        if slabs:
            thirds = np.rint(np.arange(256) * WHOLE_SHARE / 255).astype(np.uint8)
            np.minimum(self._sun_share, thirds[sunlight_past(slabs, blocks.shape)], out=self._sun_share)
        self._words = np.zeros(blocks.shape, np.uint32)

    def bake(self, report: Callable[[float], None] = lambda _: None) -> Lighting:
        clear = ~lookup(STOPS_LIGHT, self._blocks)
        unshaded = clear & ~self._shaded
        self._sources = np.zeros(clear.shape, np.uint8)
        self._add_sources(self._lamps)
        self._lamplight = light.flood(self._sources, clear)
        report(0.3)

        # The sky gets in through any clear cell in the world's outermost layer.
        self._openings = np.count_nonzero(clear[INNER]) - np.count_nonzero(clear[INNER][INNER])
        self._under_sky = light.under_sky(clear)
        self._prisms = np.zeros(clear.shape, np.uint8)
        self._skylight = self._under_sky * OPEN_SKY
        if self._openings:
            self._skylight = light.flood(self._skylight, clear)
            self._prisms = sunlight.lit_prisms(self._blocks)
        report(0.45)

        self._passable = np.pad(unshaded[INNER], 1)
        self._direct = np.zeros((3, clear.size), np.uint16)
        if len(self._lamps) <= light.DIRECT_LAMPS:
            for number, lamp in enumerate(lamps := np.array_split(self._lamps, len(self._lamps) // 64 + 1)):
                self._apply_direct(np.add, lamp)
                report(0.45 + 0.4 * number / len(lamps))
        for start in range(0, clear.size, CHUNK):
            cells = np.arange(start, min(start + CHUNK, clear.size))
            self._words.ravel()[start : start + CHUNK] = self._words_at(cells)
        return self._lighting()

    def rebake(self, edit: Edit) -> tuple[Lighting, Indices | None]:
        """What `bake` would give after the edit; and the cells whose words changed, or None for all."""
        lamps_before, sunny_before = self._lamps, bool(self._openings)
        flipped = edit.cells[self._clear(edit.cells) == STOPS_LIGHT[edit.blocks]]  # from clear, or to it
        self._blocks.put(edit.cells, edit.blocks)
        self._lamps = edit.lamps
        places = np.transpose(np.unravel_index(flipped, self._blocks.shape))
        outermost = ((places == 1) | (places == np.subtract(self._blocks.shape, 2))).any(axis=1)
        self._openings += int(np.where(self._clear(flipped), 1, -1)[outermost].sum())
        has_direct = [len(lamps) <= light.DIRECT_LAMPS for lamps in (lamps_before, edit.lamps)]
        if (
            bool(self._openings) != sunny_before
            or has_direct[0] != has_direct[1]
            or len(flipped) > LARGE_EDIT
        ):
            return self.bake(), None

        stale = [edit.cells, self._update_lamplight(edit.cells)]
        if self._openings:
            stale += [self._update_skylight(flipped), self._update_prisms(edit.cells)]
        gone, kept = (np.setdiff1d(lamps_before, edit.lamps), np.intersect1d(lamps_before, edit.lamps))
        redone = kept[light.within_reach(kept // light.LEVEL, places, self._blocks.shape)]
        if has_direct[0]:
            stale += self._apply_direct(np.subtract, np.append(gone, redone))
        self._passable.put(flipped, self._unshaded(flipped))
        if has_direct[0]:
            stale += self._apply_direct(np.add, np.append(np.setdiff1d(edit.lamps, lamps_before), redone))
        return self._lighting(), self._repack(light.unique_cells(np.concatenate(stale)))

    def _clear(self, cells: Indices) -> Mask:
        return ~STOPS_LIGHT.take(self._blocks.take(cells))

    def _unshaded(self, cells: Indices) -> Mask:
        return self._clear(cells) & ~self._shaded.take(cells)

    def _add_sources(self, lamps: Indices) -> None:
        cells, hues = np.divmod(lamps, light.LEVEL)
        np.maximum.at(self._sources.ravel(), cells, (light.LAMP_LEVEL * light.LEVEL + hues).astype(np.uint8))

    def _update_lamplight(self, edited: Indices) -> Indices:
        self._sources.put(edited, 0)
        self._add_sources(self._lamps[np.isin(self._lamps // light.LEVEL, edited)])
        return light.update_flood(self._lamplight, self._sources.take, self._clear, edited)

    def _update_skylight(self, flipped: Indices) -> Indices:
        def sources(cells: Indices) -> Values:
            return self._under_sky.take(cells) * OPEN_SKY

        columns = light.update_under_sky(self._under_sky, self._clear, flipped)
        return light.update_flood(self._skylight, sources, self._clear, np.append(flipped, columns))

    def _update_prisms(self, edited: Indices) -> Indices:
        """The sun's rays keep their w, so only the edited layers of w are done again."""
        layers = np.unique(edited % self._blocks.shape[3])
        prisms = sunlight.lit_prisms(self._blocks[..., layers])
        x, y, z, layer = np.nonzero(prisms != self._prisms[..., layers])
        self._prisms[..., layers] = prisms
        return np.array(np.ravel_multi_index((x, y, z, layers[layer]), self._blocks.shape))

    def _apply_direct(self, apply: np.ufunc, lamps: Indices) -> list[Indices]:
        """Add the lamps' direct light, or take it back. Returns the cells that each reaches."""
        places, hues = np.divmod(lamps, light.LEVEL)
        reached = []
        for place, hue, (cells, falloff) in zip(
            places, hues, light.direct(places, self._passable), strict=True
        ):
            strength = falloff * lamplight_past(self._slabs, place, cells, self._blocks.shape)
            for channel, share in zip(self._direct, light.SPECTRA[hue], strict=True):
                apply.at(channel, cells, (strength * (share * DIRECT_UNITS) + 0.5).astype(np.uint16))
            reached.append(cells)
        return reached

    def _repack(self, stale: Indices) -> Indices:
        beside = light.neighbours(stale, self._blocks.shape).ravel()
        stale = np.append(stale, beside[HALF.take(self._blocks.take(beside))])
        words = self._words_at(stale)
        changed = words != self._words.take(stale)
        self._words.put(stale, words)
        return np.sort(stale[changed])

    def _words_at(self, cells: Indices) -> Words:
        """A half block stops light, yet its open half is lit: by its brightest neighbours."""
        words = self._pack(cells)
        if (halves := lookup(HALF, self._blocks.take(cells))).any():
            beside = light.neighbours(cells[halves], self._blocks.shape)
            channels = self._pack(beside.ravel()).view(np.uint8).reshape(len(beside), -1)
            words[halves] = channels.max(axis=0).view(np.uint32)
        share = self._sun_share.take(cells).astype(np.uint32)
        np.minimum(share, CORNER_SHARE, out=share, where=words == 0)
        words |= self._prisms.take(cells).astype(np.uint32) << PRISMS_SHIFT | share << SHARE_SHIFT
        return words

    def _pack(self, cells: Indices) -> Words:
        """One word for each cell: red, green and blue as bytes."""
        floods = self._lamplight.take(cells).astype(np.intp) << 8 | self._skylight.take(cells)
        total = _flood_colours(self._sky.ambient).take(floods, axis=1)
        total += self._direct.take(cells, axis=1) * np.float32(1 / DIRECT_UNITS * light.DIRECT_STRENGTH)
        red, green, blue = np.minimum(np.sqrt(total * (255**2 / BRIGHTEST)), 255).astype(np.uint32)
        words: Words = red | green << 8 | blue << 16
        return words

    def _lighting(self) -> Lighting:
        cells, hues = np.divmod(self._lamps, light.LEVEL)
        centres = np.transpose(np.unravel_index(cells, self._blocks.shape)) + self._origin + 0.5
        return Lighting(self._words, bool(self._openings), centres, hues.astype(np.uint8))


@lru_cache(4)
def _flood_colours(sky_tint: Light) -> NDArray[np.float32]:
    """Red, green and blue for each pair of a lamp's and the sky's light values."""
    level, hue = np.divmod(np.arange(256), light.LEVEL)
    # The flood has bounced about, so it has lost much of its hue.
    lamp = 0.85 * (level[:, None] / light.LAMP_LEVEL) ** 1.7 * (0.62 + 0.38 * light.SPECTRA[hue])
    sky = (level[:, None] / light.SKY_LEVEL) ** 2 * light.SKYLIGHT * sky_tint
    return np.ascontiguousarray((lamp[:, None] + sky[None, :]).reshape(-1, 3).T, np.float32)
