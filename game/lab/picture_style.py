"""The choices for a picture or a film that is taken away from the lab."""

from enum import StrEnum
from typing import NamedTuple


class Background(StrEnum):
    DARK = "dark"
    WHITE = "white"
    NONE = "none"  # transparent, and drawn as for white


class PictureStyle(NamedTuple):
    background: Background = Background.DARK
    labels: bool = False
