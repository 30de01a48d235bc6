"""The places where levels stand. Each chapter has its own stone, light, sky and ornaments."""

from dataclasses import dataclass, replace
from enum import Enum, IntEnum, auto
from functools import cache

from game.render.palette import Colour


class Skyline(IntEnum):
    HILLS = 0
    SEA = 1
    DUNES = 2
    PEAKS = 3
    PINES = 4
    MESAS = 5
    DOMES = 6
    SPIRES = 7


class Ornament(Enum):
    FLOWER = auto()
    REEDS = auto()
    CYPRESS = auto()
    FIR = auto()
    LANTERN = auto()
    PENNANT = auto()
    TOADSTOOL = auto()


# Joints across and up a wall, the share of walls with a window, and the depth of the trim under a bare top.
PLAIN, BRICKS, FLUTES = (1, 1, 0, 0.12), (2, 3, 0.12, 0.14), (5, 1, 0, 0.16)
ARCADE, STRATA, DRIFTS = (1, 1, 0.6, 0.2), (0.5, 4, 0, 0.12), (1, 2, 0.15, 0.42)


@dataclass(frozen=True)
class StageTheme:
    stone: tuple[Colour, ...]  # its top, its side, sunlight on a wall, shade, and the trim
    sky: tuple[Colour, ...]  # the zenith, the middle air, the glow at the horizon, and the nearest land
    growth: tuple[Colour, ...]  # an ornament's stem and its head
    carving: tuple[float, ...]
    ornament: Ornament
    skyline: Skyline
    sun: float  # how far right of the middle it stands, as a share of the width
    stars: float
    plain: bool = False  # for small pictures


def _theme(
    codes: str, carving: tuple[float, ...], ornament: Ornament, skyline: Skyline, sun: float, stars: float
) -> StageTheme:
    stone, sky, growth = (tuple(map(Colour.of, part.split())) for part in codes.split("/"))
    return StageTheme(stone, sky, growth, carving, ornament, skyline, sun, stars)


# No stone is teal, red or the brown of wood: those are the dial's, the gyro's and the crate's.
# fmt: off
THEMES = {
    "01-flatland": _theme(  # cut paper at dawn
        "fff6e4 f6e2c4 f4e6e0 a79cc4 ffffff / 151c3c 31487a f0a08c 232b52 / 6fae7c ff9f9a",
        PLAIN, Ornament.FLOWER, Skyline.HILLS, 0.18, 0.3),
    "02-turn-anywhere": _theme(  # a lagoon
        "fdf3d8 f1dcb4 f0ecdc 8fa3c8 fffaf0 / 0d1f3a 1b5c8a ffc08c 0c2c52 / b9d98a fff0c2",
        FLUTES, Ornament.REEDS, Skyline.SEA, 0.17, 0.2),
    "03-stone-and-dials": _theme(  # a desert court
        "ffe9cf f7bf9f fbe2d4 a583b4 fff6e6 / 231536 66345f e88f68 3d1d45 / 3f7d5c 5fa572",
        ARCADE, Ornament.CYPRESS, Skyline.DUNES, 0.17, 0.3),
    "04-heights": _theme(  # snow
        "fbfdff aab6dc e6eafc 8890c8 fbfdff / 0f1636 2f4488 9fa9dc 1b2452 / 2c6470 e9f4ff",
        DRIFTS, Ornament.FIR, Skyline.PEAKS, 0.18, 0.8),
    "05-carrying-a-view": _theme(  # a hanging garden
        "c9e39a efe0c6 f6ecd8 8e9ab4 9fcb76 / 10222a 2b5652 e0d078 14332f / 4f9160 ffc2d4",
        DRIFTS, Ornament.FLOWER, Skyline.PINES, 0.16, 0.1),
    "06-gems": _theme(  # a grotto
        "dcd2fa 9d8fd8 e8defa 7f76bc f0eaff / 0c0a24 261a58 7650a8 140e36 / e8dcff ff9ed2",
        STRATA, Ornament.TOADSTOOL, Skyline.PEAKS, 0.19, 1.0),
    "07-crates": _theme(  # a harbour
        "eef0ee b9c8d8 f4eee4 8791b8 5f86b8 / 131d30 35506c f8b070 1a2a42 / f2eadc ff7a66",
        BRICKS, Ornament.PENNANT, Skyline.SEA, 0.17, 0.2),
    "08-loose-dials": _theme(  # a town of lanterns
        "fbe6e6 e6b4c4 fce4dc 9479b4 fff4ea / 1a1030 4b2558 c4627a 271238 / 52345c ffe0a0",
        BRICKS, Ornament.LANTERN, Skyline.DOMES, 0.18, 0.6),
    "09-gyros": _theme(  # an observatory
        "f1f0ff c3c6ee e4e6ff 7a7cc0 e8c877 / 070b22 16245a 3f6aa8 0b1438 / 8f96d0 d6ecff",
        FLUTES, Ornament.LANTERN, Skyline.SPIRES, 0.18, 1.0),
    "10-pouring": _theme(  # a canyon
        "fdf0c8 e9d29c fbe6cc a182a4 fff8e0 / 20142a 5e3040 dc7c48 371a2c / 7da05c e9d67a",
        STRATA, Ornament.REEDS, Skyline.MESAS, 0.17, 0.2),
    "11-finales": _theme(  # a white citadel
        "ffffff f0e6f2 fdeee6 9a8cc8 f0c868 / 120d30 432c7c e08aa0 22164c / f6ecdc ff7f9a",
        ARCADE, Ornament.PENNANT, Skyline.SPIRES, 0.18, 0.8),
    "classics": _theme(  # mossy ruins
        "e9e6d2 cdc8b4 f2ecdc 8c92ac a4bf84 / 141c28 34485a c4cc9c 1c2a34 / 3f7058 5a9168",
        BRICKS, Ornament.CYPRESS, Skyline.DOMES, 0.17, 0.3),
    "endless": _theme(  # above the clouds
        "fff2f4 dccbee f8e8f0 938cd0 ffffff / 11153a 35408c b48cc8 3a3a80 / 7f9fd8 fff2c8",
        ARCADE, Ornament.FLOWER, Skyline.HILLS, 0.18, 0.9),
    "own": _theme(  # a workshop in the woods
        "f4efe4 d8d2c8 f2ece4 8f92b4 f9f6ee / 121826 2e4260 9cc0d0 18243a / 3d7468 cfe6d8",
        PLAIN, Ornament.FIR, Skyline.PINES, 0.18, 0.5),
}
# fmt: on


SLATE = tuple(map(Colour.of, ("9aa0b4", "7d849c", "f0f0f4", "9a9eb8", "9aa0b4")))


@cache
def plain_theme(look: StageTheme) -> StageTheme:
    """The theme for the map and the dial: alike everywhere, and dark enough for paths to stand out."""
    return replace(look, stone=SLATE, sky=(look.sky[0], Colour.of("181b2c"), *look.sky[2:]), plain=True)


def theme_named(name: str) -> StageTheme:
    return THEMES.get(name, THEMES["own"])
