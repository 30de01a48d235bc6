"""The sky that goes with a level's look."""

from game.render.palette import Colour

Sky = tuple[Colour, Colour]  # the zenith and the horizon

SKIES = {
    "01-flatland": ("0e1530", "27496b"),
    "02-turn-anywhere": ("0c1a2b", "1f5660"),
    "03-stone-and-dials": ("15122e", "54385f"),
    "04-heights": ("10142e", "3b4585"),
    "05-carrying-a-view": ("1a1128", "6a3a48"),
    "09-gyros": ("0b1820", "2a5348"),
    "11-finales": ("0c0b1e", "452a6b"),
    "endless": ("0d1226", "34406e"),
    "own": ("12141f", "3f4659"),
}


def sky_for(look: str) -> Sky:
    zenith, horizon = SKIES.get(look, SKIES["endless"])
    return Colour.of(zenith), Colour.of(horizon)
