"""How the live things look."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from game.engine.display import Display
from game.render.palette import GOAL, Colour
from game.render.section.state import MAX_ORBS, Orb, ViewState
from game.render.section.view import Step
from game.render.things.drawables import Beam, Drawable, Solid
from game.render.things.ghosts import Ghost
from game.render.things.view import ThingsView
from game.roam.bodies import LiveBody
from game.roam.entities.flare import Flare
from game.roam.entities.gate import Gate
from game.roam.entities.hinted_route import HintedRoute
from game.roam.entities.marker import Marker
from game.roam.entities.pickup import Pickup
from game.roam.entities.sign import Sign
from game.roam.ghosts import leaves_a_ghost
from game.roam.mazes.halls import HallDecor
from game.roam.snapshot import Snapshot
from game.space.frames import Pose
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.world.entity import of_type
from game.world.scene import Spotlight
from modes.backdrop import Backdrop
from modes.roam.looks.halls import decor_look, gate_look, pickup_look
from modes.roam.looks.labels import draw_labels
from modes.roam.looks.parts import PART_LOOKS

FLARE = np.array([1.0, 0.36, 0.2])
MARKER = (0.06, 0.7, 0.4)
IN_HAND = 0.6  # the opacity of a carried body of one part, which stands between the eye and its aim


def view_state(snapshot: Snapshot) -> ViewState:
    flares = [(flare.at, FLARE * flare.brightness) for flare in of_type(Flare, snapshot.entities)]
    markers = sorted(
        of_type(Marker, snapshot.entities), key=lambda each: math.dist(each.at, snapshot.pose.eye)
    )
    return ViewState(
        snapshot.pose,
        torch=snapshot.torch,
        orbs=[
            *(Orb(at, 0.5, tuple(glow)) for at, glow in flares),
            *(Orb(marker.at, 0.5, MARKER) for marker in markers[:MAX_ORBS]),
        ],
        spotlights=[Spotlight(at, tuple(7 * glow)) for at, glow in flares],
        buried=snapshot.noclip,
    )


def _body(live: LiveBody) -> Iterable[Drawable]:
    if not live.visible:
        return
    body = live.body
    colour = Colour(*body.colour) if body.colour else None
    highlight = 1.0 if live.aimed_at and not live.carried else 0.6 * live.carried
    # Several parts that showed through each other would leave no telling front from back.
    opacity, ghost = IN_HAND if live.carried and len(body.parts) == 1 else 1.0, leaves_a_ghost(body)
    yield Solid(body.parts, live.at, live.frame, colour, opacity=opacity, ghost=ghost, highlight=highlight)


def _route(route: HintedRoute) -> Iterable[Drawable]:
    """A little below the eye's own path, which would be seen end on."""
    if len(route.points) > 1:
        yield Beam(route.points - [0, 0.4, 0, 0], GOAL, 0.025)


# What each kind of thing is drawn as. Flares and markers are light, so `view_state` has them.
LOOKS: dict[type, Callable[[Any], Iterable[Drawable]]] = {
    HallDecor: decor_look,
    Gate: gate_look,
    Pickup: pickup_look,
    HintedRoute: _route,
    LiveBody: _body,
    **PART_LOOKS,
}


def drawables_of(things: Iterable[object]) -> list[Drawable]:
    return [each for thing in things if type(thing) in LOOKS for each in LOOKS[type(thing)](thing)]


class ThingsPicture:
    """The live things in a backdrop that was made with `depth`.

    Its shaders take a moment to make, so without `warmup_steps` it waits until there is something to show.
    """

    def __init__(self, display: Display, backdrop: Backdrop) -> None:
        self._view = ThingsView(display, backdrop.volume, backdrop.view)
        self._needed = False
        self._world = backdrop.volume.packed.world
        self._signs: list[Sign] = []
        self._ghosts: list[Ghost] = []

    def draw(self, state: ViewState, things: Iterable[object], more: Iterable[Drawable] = ()) -> None:
        """Call it after the backdrop's `draw`. The things stay in the picture until the next call."""
        drawables = [*drawables_of(things), *more]
        self._signs = [thing for thing in things if isinstance(thing, Sign)]
        self._needed |= bool(drawables)
        if self._needed:
            self._ghosts = self._view.draw(state, drawables)

    def warmup_steps(self, state: ViewState) -> list[Step]:
        self._needed = True
        return self._view.warmup_steps(state)

    def label(self, ui: Ui, pose: Pose, panels: Iterable[Rect] = ()) -> None:
        """Put the signs, and the distances of the nearest ghosts, on this frame's canvas."""
        if self._signs or self._ghosts:
            draw_labels(ui, pose, self._view.lens, self._world, self._signs, self._ghosts, panels)

    def close(self) -> None:
        self._view.close()
