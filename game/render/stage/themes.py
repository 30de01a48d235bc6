"""The places where levels stand. Each chapter has its own stone, light, sky and ornaments."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto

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
    lanterns: bool = False  # whether they rise round the stage, as they do once its chapter is finished
    indoors: bool = False  # whether the stage stands in a room


def _theme(
    codes: str, carving: tuple[float, ...], ornament: Ornament, skyline: Skyline, sun: float, stars: float
) -> StageTheme:
    stone, sky, growth = (tuple(map(Colour.of, part.split())) for part in codes.split("/"))
    return StageTheme(stone, sky, growth, carving, ornament, skyline, sun, stars)


# No stone is teal, red or the brown of wood: those are the dial's, the gyro's and the crate's.
# fmt: off
THEMES = {
    "01-flatland": _theme(  # cut paper at dawn
        "fff6e4 ffd9b8 fff0e8 a79cc4 ffffff / 34508c 7386c0 ffc2a8 5f64a6 / 6fae7c ff9f9a",
        PLAIN, Ornament.FLOWER, Skyline.HILLS, 0.18, 0.3),
    "02-turn-anywhere": _theme(  # a lagoon
        "fff8e4 ffdca4 fff8ec 9c9cc8 fffaf0 / 14507a 3592b4 ffdcae 22709c / b9d98a fff0c2",
        FLUTES, Ornament.REEDS, Skyline.SEA, 0.17, 0.2),
    "03-stone-and-dials": _theme(  # a desert court
        "fff0d8 ffbf9c fff0e0 ac84b8 fff6e6 / 4e2a68 b05888 ffbc88 7c3c74 / 3f7d5c 5fa572",
        ARCADE, Ornament.CYPRESS, Skyline.DUNES, 0.17, 0.3),
    "04-heights": _theme(  # snow
        "fbfdff aab6dc e6eafc 8890c8 fbfdff / 24356e 5670bc e8c4e8 44549c / 2c6470 e9f4ff",
        DRIFTS, Ornament.FIR, Skyline.PEAKS, 0.18, 0.8),
    "05-carrying-a-view": _theme(  # a hanging garden
        "c9e39a fbe6c6 fff6e4 8e9ab4 9fcb76 / 1c5060 4c9488 f0e8a0 2e6c68 / 4f9160 ffc2d4",
        DRIFTS, Ornament.FLOWER, Skyline.PINES, 0.16, 0.1),
    "06-gems": _theme(  # a grotto
        "f4ecff c4b0f4 f8f0ff 8c7cc8 f0eaff / 1c1450 54389c e890c8 38247c / e8dcff ff9ed2",
        STRATA, Ornament.TOADSTOOL, Skyline.PEAKS, 0.19, 1.0),
    "07-crates": _theme(  # a harbour
        "fffaf0 a8ccf0 fff8f0 8c8cc4 ffffff / 1e4478 5488c8 ffc4bc 3c60a4 / 3f7d6c 5fae84",
        BRICKS, Ornament.CYPRESS, Skyline.SEA, 0.17, 0.2),
    "08-loose-dials": _theme(  # a town of lanterns
        "fff0ec f8b0c8 fff0e8 9479b4 fff4ea / 2c1a54 743c88 ff9c8c 50266a / 52345c ffe0a0",
        BRICKS, Ornament.LANTERN, Skyline.DOMES, 0.18, 0.6),
    "09-gyros": _theme(  # an observatory
        "f1f0ff b8bcf8 f4f4ff 7a7cc0 e8c877 / 0f1a4c 2c50a0 8cd0ec 203880 / 8f96d0 d6ecff",
        FLUTES, Ornament.LANTERN, Skyline.SPIRES, 0.18, 1.0),
    "10-pouring": _theme(  # a canyon
        "fff4d0 f8d890 fff4e0 a182a4 fff8e0 / 44264e a8545c ffc078 763650 / 7da05c e9d67a",
        STRATA, Ornament.REEDS, Skyline.MESAS, 0.17, 0.2),
    "11-finales": _theme(  # a white citadel
        "fffcf8 f8dcec fff4ec 9a8cc8 f0c868 / 2a226c 7054b0 ffa8b0 4e3a94 / f6ecdc ff7f9a",
        ARCADE, Ornament.PENNANT, Skyline.SPIRES, 0.18, 0.8),
    "classics": _theme(  # mossy ruins
        "e9e6d2 cdc8b4 f2ecdc 8c92ac a4bf84 / 244660 4c8ca4 f0ecc0 386880 / 3f7058 5a9168",
        BRICKS, Ornament.CYPRESS, Skyline.DOMES, 0.17, 0.3),
    "endless": _theme(  # above the clouds
        "fff2f4 dccbee f8e8f0 938cd0 ffffff / 2e3688 7078cc ffc4dc 6060b4 / 7f9fd8 fff2c8",
        ARCADE, Ornament.FLOWER, Skyline.HILLS, 0.18, 0.9),
    "own": _theme(  # a workshop in the woods
        "f4efe4 d8d2c8 f2ece4 8f92b4 f9f6ee / 24405c 507ca4 c8e8e4 385a7c / 3d7468 cfe6d8",
        PLAIN, Ornament.FIR, Skyline.PINES, 0.18, 0.5),
}
# fmt: on


def theme_named(name: str) -> StageTheme:
    return THEMES.get(name, THEMES["own"])
