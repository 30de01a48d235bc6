"""How the toy box's challenges show in the world."""

from collections.abc import Iterable

import numpy as np

from game.render.palette import GOAL
from game.render.things.drawables import Beam, Drawable, GhostBoxes
from game.roam.entities.basket import Basket
from game.roam.entities.bullseye import Bullseye
from game.roam.entities.tower import Tower
from game.roam.movement import UPWARD
from modes.roam.looks.look import GaugeMark

BAR = np.array([[-2.5, 0, 0, 0], [2.5, 0, 0, 0]])


def tower_look(tower: Tower) -> Iterable[Drawable]:
    """A bar at the height to be reached."""
    if tower.goal:
        yield Beam(tower.at + tower.goal * UPWARD + BAR, GOAL, 0.03)


def basket_look(basket: Basket) -> Iterable[Drawable]:
    yield GhostBoxes(basket.at[None], basket.size, colour=GOAL, keeps_colour=True)


def basket_marks(basket: Basket) -> Iterable[GaugeMark]:
    yield GaugeMark(basket.at, GOAL, "Hoop" if basket.hoop else "Basket")


def bullseye_marks(bullseye: Bullseye) -> Iterable[GaugeMark]:
    yield GaugeMark(bullseye.at, GOAL, "Bullseye")
