"""How bodies, goals and the things that a player leaves behind look, in any scene."""

from collections.abc import Iterable

import numpy as np

from game.render.palette import GOAL, Colour
from game.render.section.state import Orb
from game.render.things.drawables import Beam, Drawable, Solid
from game.roam.bodies import LiveBody
from game.roam.entities.flare import Flare
from game.roam.entities.flight import Flight
from game.roam.entities.goal import Goal
from game.roam.entities.hinted_route import HintedRoute
from game.roam.entities.marker import Marker
from game.roam.ghosts import leaves_a_ghost
from game.ui import theme
from game.world.scene import Spotlight
from modes.roam.looks.colours import TRAIL
from modes.roam.looks.look import GaugeMark

FLARE_GLOW = np.array([1.0, 0.36, 0.2])
MARKER_GLOW = (0.06, 0.7, 0.4)
CARRIED_OPACITY = 0.6  # of a body of one part, which stands between the eye and its aim


def body_look(live: LiveBody) -> Iterable[Drawable]:
    if not live.visible:
        return
    body = live.body
    colour = Colour(*body.colour) if body.colour else None
    highlight = 0.6 if live.carried else float(live.aimed_at)
    # Several parts that showed through each other would leave no telling front from back.
    opacity = CARRIED_OPACITY if live.carried and len(body.parts) == 1 else 1.0
    ghost = leaves_a_ghost(body) and not (live.owner or live.hides_ghost)
    yield Solid(body.parts, live.at, live.frame, colour, opacity=opacity, ghost=ghost, highlight=highlight)


def route_look(route: HintedRoute) -> Iterable[Drawable]:
    """A little below the eye's own path, which would be seen end on."""
    if len(route.points) > 1:
        yield Beam(route.points - [0, 0.4, 0, 0], GOAL, 0.025)


def body_marks(live: LiveBody) -> Iterable[GaugeMark]:
    if not (live.body.fixed or live.carried):
        yield GaugeMark(live.at, Colour(*live.body.colour or (1, 1, 1)), live.body.name.capitalize())


def goal_marks(goal: Goal) -> Iterable[GaugeMark]:
    yield GaugeMark(goal.at, GOAL, "Goal")


def flight_look(flight: Flight) -> Iterable[Drawable]:
    if len(flight.points) > 1:
        yield Beam(flight.points, TRAIL, 0.025)


def flare_orbs(flare: Flare) -> Iterable[Orb]:
    yield Orb(flare.at, 0.5, tuple(FLARE_GLOW * flare.brightness))


def flare_spotlights(flare: Flare) -> Iterable[Spotlight]:
    yield Spotlight(flare.at, tuple(7 * FLARE_GLOW * flare.brightness))


def marker_orbs(marker: Marker) -> Iterable[Orb]:
    yield Orb(marker.at, 0.5, MARKER_GLOW)


def marker_marks(marker: Marker) -> Iterable[GaugeMark]:
    yield GaugeMark(marker.at, theme.GOOD)
