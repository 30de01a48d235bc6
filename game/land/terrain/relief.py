"""The height of the ground: lakes, hills, mountains, dunes, mesas, marshes and river valleys."""

import math

from game.jit import Array, inner
from game.land.terrain import grid as g
from game.land.terrain.grid import SEA_LEVEL, lerp, ramp

MESA_TOP = SEA_LEVEL + 30  # the y of the lower tier's top face
HIGHEST_WILD_GROUND = 120.0
ARID = 0.95  # the dryness at which desert begins
BOGGY = -1.4  # and that below which there is marsh


@inner
def _lowland(basin: float, hills: float) -> float:
    """Cells above the sea. Hills fade out toward the shore, so that beaches and lake beds shelve."""
    above = 6.5 * (basin + 0.8)
    above -= 0.5 * above / (1.0 + 0.08 * above * above)
    swell = max(hills + 1.3, 0.0)
    return max(above / (1.0 + 0.035 * abs(above)), -12.0) + ramp(above, 0.5, 10.0) * swell * (
        1.5 + 0.5 * swell
    )


@inner
def _mountain(bulk: float, ridge: float, spur: float, crag: float, detail: float) -> float:
    """Cells of rise. Folding a noise at 0 makes a sharp crest, and a peak stands where two crests cross."""
    mass = bulk * bulk / (bulk + 0.5)
    mass /= math.sqrt(1.0 + 0.7 * mass * mass)
    crest = 1.0 / (1.0 + 1.1 * abs(ridge + 0.12 * crag))
    peak = crest / (1.0 + 1.1 * abs(spur))
    return mass * (23.0 + 42.0 * crest + 34.0 * peak + mass * (5.0 - 7.0 * abs(crag)) + 1.8 * detail)


@inner
def _mesa(plain: float, butte: float) -> float:
    """A slope of scree, a cliff to a flat top, and here and there a second tier."""
    scree = plain + 7.0 * ramp(butte, -0.35, 0.45)
    top = MESA_TOP + 0.5 + 14.0 * ramp(butte, 1.2, 1.45) + 9.0 * ramp(butte, 1.9, 2.05)
    return lerp(scree, top, 0.55 * ramp(butte, 0.28, 0.4) + 0.45 * ramp(butte, 0.46, 0.56))


@inner
def shape_ground(count: int, fields: Array) -> None:
    for n in range(count):
        crag, detail, dryness = fields[g.CRAG, n], fields[g.DETAIL, n], fields[g.DRYNESS, n]
        ridge, uplift = fields[g.RIDGE, n], fields[g.RANGE, n]
        basin = fields[g.BASIN, n] + 0.02 * detail + 0.9 * ramp(dryness, 0.5, 1.4)
        ground = SEA_LEVEL + _lowland(basin, fields[g.HILLS, n])
        if dryness < BOGGY + 0.3:
            bog = SEA_LEVEL + 0.3 + 0.7 * detail + 0.5 * crag
            ground = lerp(bog, ground, ramp(dryness, BOGGY - 0.05, BOGGY + 0.3))
        elif dryness > ARID - 0.2:
            arid = ramp(dryness, ARID - 0.2, ARID + 0.15)
            dune = 1.0 / (1.0 + 1.3 * abs(0.8 * ridge + 0.45 * crag))
            sand = (
                10.0
                * dune
                * (1.0 - 0.8 * ramp(uplift, -0.2, 0.2))
                * ramp(ground, SEA_LEVEL + 0.0, SEA_LEVEL + 6.0)
            )
            ground = lerp(ground, lerp(ground, SEA_LEVEL + 0.0, 0.6) + sand, arid)
            rocky = ramp(dryness, ARID, ARID + 0.25) * ramp(uplift, 0.0, 0.3)
            ground = _mesa(ground, fields[g.BUTTE, n] + 0.1 * crag + 0.045 * detail - 5.0 * (1.0 - rocky))
        bulk = uplift - 0.2 - 3.0 * ramp(dryness, 0.15, ARID + 0.1)
        rise = 0.0
        if bulk > 0.0:
            rise = _mountain(bulk, ridge, fields[g.BUTTE, n], crag, detail)
            ground = lerp(ground, SEA_LEVEL + 4.0, 0.8 * ramp(bulk, 0.0, 1.0)) + rise
        if ground > 105.0:
            ground = 105.0 + (ground - 105.0) / (1.0 + (ground - 105.0) / 24.0)
        a, b = fields[g.RIVER_A, n] + 0.035 * crag, fields[g.RIVER_B, n] + 0.05 * fields[g.GROVE, n]
        # A river narrows to nothing as it nears high ground.
        away = math.sqrt(a * a + b * b) + 0.7 * ramp(bulk, 0.25, 1.0)
        bed = SEA_LEVEL - 3.2 + 4.4 * ramp(away, 0.0, 0.19)
        fields[g.GROUND, n] = min(ground, lerp(bed, ground, ramp(away, 0.1, 0.62)), HIGHEST_WILD_GROUND)
        fields[g.WATER, n] = SEA_LEVEL
        fields[g.RISE, n] = rise
        fields[g.CHANNEL, n] = 1.0 if away < 0.2 and ground > SEA_LEVEL else 0.0
        fields[g.TRAIL, n] = fields[g.CLEARING, n] = fields[g.SEALED, n] = 0.0
