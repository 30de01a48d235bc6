"""The colours that entities share with the HUD. Gold is wanted, blue is the harder prize, and green is on."""

from game.render.palette import Colour
from game.world.light import SPECTRA

GOLD = Colour.of("ffc21f")
BONUS_BLUE = Colour.of("7fe3ff")
INACTIVE_ORANGE = Colour.of("ff9d4d")
TRAIL = Colour.of("fff1c9")
KEY_COLOURS = tuple(map(Colour.of, ("f5402f", "3d8bff", "3fd04f")))
GEM = BONUS_BLUE  # as in the chambers, one that the game can be won without


def hue_colour(hue: int) -> Colour:
    return Colour(*(SPECTRA[hue] ** (1 / 2.2)).tolist())
