"""The skies that a world may stand under. Colours are red, green and blue in linear light."""

from typing import NamedTuple

Light = tuple[float, float, float]


class Sky(NamedTuple):
    name: str
    zenith: Light
    horizon: Light  # and the haze
    nadir: Light
    sun: Light  # a factor on the sunlight of a clear day, and on the sun's disc
    ambient: Light  # a factor on the skylight of a clear day
    stars: float = 0.0


DAY = Sky(
    "day",
    zenith=(0.04, 0.17, 0.72),
    horizon=(0.62, 0.78, 1.0),
    nadir=(0.1, 0.2, 0.42),
    sun=(1, 1, 1),
    ambient=(1, 1, 1),
)
SKIES = (
    DAY,
    Sky(
        "evening",
        zenith=(0.1, 0.11, 0.42),
        horizon=(1.0, 0.55, 0.27),
        nadir=(0.2, 0.11, 0.2),
        sun=(1.2, 0.8, 0.45),
        ambient=(0.95, 0.7, 0.7),
    ),
    Sky(
        "overcast",
        zenith=(0.3, 0.35, 0.44),
        horizon=(0.62, 0.64, 0.66),
        nadir=(0.2, 0.22, 0.26),
        sun=(0.3, 0.3, 0.3),
        ambient=(1.6, 1.35, 1.05),
    ),
    Sky(
        "night",
        zenith=(0.002, 0.004, 0.025),
        horizon=(0.025, 0.035, 0.1),
        nadir=(0.002, 0.003, 0.012),
        sun=(0.14, 0.2, 0.38),
        ambient=(0.25, 0.27, 0.42),
        stars=1.0,
    ),
)
