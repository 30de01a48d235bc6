"""The kinds of country, and which of them each place belongs to."""

from enum import IntEnum

from game.jit import Array, inner
from game.land.terrain import grid as g
from game.land.terrain.relief import ARID, BOGGY


class Country(IntEnum):
    MEADOW = 0
    BLOSSOM_GROVE = 1
    AUTUMN_WOOD = 2
    BIRCH_WOOD = 3
    PINE_FOREST = 4
    HEATH = 5
    DESERT = 6
    MESAS = 7
    MOUNTAINS = 8
    MARSH = 9
    SHORE = 10
    LAKE = 11
    RIVER = 12


@inner
def _country(fields: Array, n: int) -> Country:
    detail = fields[g.DETAIL, n]
    fray = 0.03 * detail + 0.05 * fields[g.CRAG, n]  # so that no border is a smooth curve
    dryness, warmth, woods = fields[g.DRYNESS, n], fields[g.WARMTH, n] + fray, fields[g.WOODS, n] - fray
    above_water = fields[g.GROUND, n] - int(fields[g.WATER, n])
    rise = min(fields[g.RISE, n], fields[g.GROUND, n] - g.SEA_LEVEL)
    if fields[g.CHANNEL, n] > 0.5 and above_water < 1.0:
        return Country.RIVER
    if dryness + fray < BOGGY and -2.0 < above_water < 4.0:
        return Country.MARSH
    if above_water < 0.0:
        return Country.LAKE
    if dryness + 0.5 * fray > ARID - 0.05:
        return Country.MESAS if fields[g.RANGE, n] + fray > -0.02 else Country.DESERT
    if above_water < 1.15 + 0.3 * detail:
        return Country.SHORE
    if rise > 17.0 + 2.0 * detail + 4.5 * fields[g.GROVE, n]:
        return Country.MOUNTAINS
    if rise > 7.0 - 3.0 * max(woods, -0.5) + 30.0 * fray:
        return Country.PINE_FOREST
    if warmth < -0.6:
        return Country.PINE_FOREST if woods > -0.15 else Country.HEATH
    if warmth > 0.55 and woods > -0.25:
        return Country.BLOSSOM_GROVE
    if woods > 0.45:
        return Country.AUTUMN_WOOD
    return Country.BIRCH_WOOD if woods < -1.0 else Country.MEADOW


@inner
def assign_countries(count: int, fields: Array) -> None:
    for n in range(count):
        fields[g.COUNTRY, n] = _country(fields, n).value
