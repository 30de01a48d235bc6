"""Choosing the backend. Nothing else in the game asks whether OpenGL is software."""

from game.engine.display import Display
from game.render.section.backend import Backend
from game.render.section.software.backend import SoftwareBackend


def backend_for(display: Display) -> Backend:
    return SoftwareBackend() if display.software else Backend()
