"""The tesseract lab: a section beside a projection, the same for a cube, and how the picture is made."""

from modes.lab.screen import Lab
from modes.screen import Screen, Shell


def lab(shell: Shell) -> Screen:
    return Lab(shell)
