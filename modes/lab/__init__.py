"""The lab: shapes to turn and cut, a guided tour, a game, and how the picture is made."""

from game.lab.catalogue import specimen
from game.lab.specimens import Specimen
from modes.lab.screen import Lab
from modes.screen import Screen, Shell


def lab(shell: Shell, shown: Specimen | None = None) -> Screen:
    return Lab(shell, shown or specimen("tesseract"))
