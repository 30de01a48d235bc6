"""The skies that a world may stand under. Colours are red, green and blue in linear light."""

from typing import NamedTuple

Light = tuple[float, float, float]


class Sky(NamedTuple):
    name: str
    hour: float  # of the land's day, whose colours it has
    cloud_cover: float
    sun: Light  # a factor on the sunlight of a clear day
    ambient: Light  # a factor on the skylight of a clear day


DAY = Sky("day", hour=10, cloud_cover=0.5, sun=(1, 1, 1), ambient=(1, 1, 1))
SKIES = (
    DAY,
    Sky("evening", hour=17.4, cloud_cover=0.45, sun=(1.05, 0.72, 0.42), ambient=(1.25, 0.92, 0.9)),
    Sky("overcast", hour=10, cloud_cover=1.5, sun=(0.2, 0.2, 0.2), ambient=(2.4, 1.9, 1.35)),
    Sky("night", hour=23, cloud_cover=0.25, sun=(0.1, 0.15, 0.28), ambient=(0.33, 0.35, 0.52)),
)
