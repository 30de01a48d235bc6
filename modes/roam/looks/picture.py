"""Putting a run's entities into the picture, with their light and their words."""

import math
from collections.abc import Iterable
from dataclasses import replace

from game.render.section.state import MAX_ORBS, Orb, ViewState
from game.render.section.view import Step
from game.render.things.drawables import Drawable
from game.render.things.ghosts import Ghost
from game.roam.entities.gyro import Gyro
from game.roam.entities.sign import Sign
from game.roam.snapshot import Snapshot
from game.space.frames import Pose
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.world.entity import of_type
from game.world.scene import Spotlight
from modes.backdrop import Backdrop
from modes.roam.looks.gyro import gyro_caption
from modes.roam.looks.labels import draw_labels
from modes.roam.looks.table import by_look, drawables_of


def view_state(snapshot: Snapshot) -> ViewState:
    orbs: list[Orb] = []
    spotlights: list[Spotlight] = []
    for look, entities in by_look(snapshot.entities):
        glows = [orb for entity in entities for orb in look.orbs(entity)]
        orbs += sorted(glows, key=lambda orb: math.dist(orb.at, snapshot.pose.eye))[:MAX_ORBS]
        spotlights += [light for entity in entities for light in look.spotlights(entity)]
    state = ViewState(
        snapshot.pose, torch=snapshot.torch, orbs=orbs, spotlights=spotlights, buried=snapshot.noclip
    )
    state = replace(state, sky_turn=snapshot.sky_turn)
    hour = snapshot.scene.hour
    return state if hour is None else replace(state, hour=hour, seconds=snapshot.seconds)


class EntityPicture:
    """The entities in a backdrop that was made with `depth`.

    Its shaders take a moment to make, so without `warmup_steps` it waits until there is something to show.
    """

    def __init__(self, backdrop: Backdrop) -> None:
        self._view = backdrop.things_view()
        self._needed = False
        self._scene = backdrop.scene
        self._signs: list[Sign] = []
        self._ghosts: list[Ghost] = []

    def draw(self, state: ViewState, entities: Iterable[object], more: Iterable[Drawable] = ()) -> None:
        """Call it after the backdrop's `draw`. They stay in the picture until the next call."""
        drawables = [*drawables_of(entities), *more]
        self._signs = of_type(Sign, entities)
        self._signs += [sign for gyro in of_type(Gyro, entities) for sign in gyro_caption(gyro, state.pose)]
        self._needed |= bool(drawables)
        if self._needed:
            self._ghosts = self._view.draw(state, drawables)

    def warmup_steps(self, state: ViewState) -> list[Step]:
        self._needed = True
        return self._view.warmup_steps(state)

    @property
    def lens(self) -> float:
        return self._view.lens

    def label(self, ui: Ui, pose: Pose, panels: Iterable[Rect] = ()) -> None:
        """Put the signs, and the distances of the nearest ghosts, on this frame's canvas."""
        if self._signs or self._ghosts:
            draw_labels(ui, pose, self._view.lens, self._scene, self._signs, self._ghosts, panels)

    def close(self) -> None:
        self._view.close()
