"""Draws drawables in a section, doing only the work that a change calls for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from panda3d.core import LVecBase4f

from game.engine.display import Display
from game.engine.entities import EntityScene
from game.render.section.materials import GLASSES, MIRRORS
from game.render.section.state import ViewState
from game.render.section.uniforms import TORCH_POWER, face_codes
from game.render.section.view import SectionView, Step
from game.render.section.volume import Volume
from game.render.things import rows
from game.render.things.capsules import capsule_rows
from game.render.things.drawables import Beam, Capsules, Drawable, GhostBoxes, Solid, moved
from game.render.things.environment import Environment, VolumeEnvironment
from game.render.things.ghosts import Ghost, ghost_opacities
from game.render.things.marks import (
    BEAMS,
    BOXES,
    CAPSULE_GHOSTS,
    CAPSULES,
    HALOES,
    MARKS,
    MAX_SPOTS,
    SHADOWS,
    MarkLayer,
    Marks,
    stacked,
)
from game.render.things.pieces import Mirror, pieces_of
from game.render.things.surroundings import mirror_faces, nearest_mirrors
from game.space.axes import Face, Matrix, cell_at
from game.space.frames import ANA, Pose


class ThingsView:
    """`section` is a view of `volume` that writes its depth."""

    def __init__(self, display: Display, volume: Volume | Environment, section: SectionView) -> None:
        self._display = display
        self._environment = VolumeEnvironment(volume) if isinstance(volume, Volume) else volume
        self._origin = np.zeros(4)
        self._entities = EntityScene(display, sort=0)
        self._entities.show(False)  # it is the section's camera that looks at them
        self._root: Any = self._entities.root.instance_to(section.scene)
        self._section = section
        self._root.set_shader_inputs(**self._environment.inputs)
        self._marks: dict[tuple[MarkLayer, str], Marks] = {}
        self._slicer = rows.Slicer()
        self._keys: dict[str, object] = {}  # what each table was last made from
        self._version = self._environment.version
        self._mirror_faces = np.empty((0, 4)), np.empty((0, 4))
        self._ghosts: list[Ghost] = []
        self._shadows: dict[type, Matrix] = {}  # the rows of each kind of drawable that casts them
        self._has_capsules = self._environment.expects_capsules

    def draw(self, state: ViewState, drawables: Sequence[Drawable]) -> list[Ghost]:
        """Show these until the next call. Returns the ghosts of solids, nearest first, for labelling."""
        environment, eye = self._environment, state.pose.eye
        origin = environment.origin(eye)
        # When blocks have changed, so may floors and mirrors.
        if self._version is not environment.version or (origin != self._origin).any():
            self._version = environment.version
            self._origin = origin
            self._keys = {}
        drawables = environment.in_sight(drawables, state.pose)
        if not origin.any():
            return self._draw(state, drawables)
        shown = [moved(each, -origin) for each in drawables]
        spots = [spot._replace(at=spot.at - origin) for spot in state.spotlights]
        ghosts = self._draw(
            replace(state, pose=Pose(eye - origin, state.pose.frame), spotlights=spots), shown
        )
        return [
            ghost._replace(at=ghost.at + origin, solid=replace(ghost.solid, at=ghost.solid.at + origin))
            for ghost in ghosts
        ]

    def _draw(self, state: ViewState, drawables: Sequence[Drawable]) -> list[Ghost]:
        """Fill the marks. From here on, places count from the origin."""
        solids = [each for each in drawables if isinstance(each, Solid)]
        boxes = [each for each in drawables if isinstance(each, GhostBoxes)]
        beams = [each for each in drawables if isinstance(each, Beam)]
        capsules = [each for each in drawables if isinstance(each, Capsules)]
        self._has_capsules |= bool(capsules)
        for make in self.warmup_steps(state):
            make()
        self._section.expect_meshes(bool(drawables))
        if drawables:
            self._set_view(state)
        # Looking about within the slice changes none of the rows.
        place = rows.rounded_key(np.append(state.pose.eye, state.pose.frame[:, ANA]))
        if self._changed("solids", solids and [place, state.palette, *(each.key for each in solids)]):
            self._fill_solids(solids, state)
        if self._changed("boxes", [each.key for each in boxes]):
            self._marks[BOXES].fill(stacked([rows.box_rows(each) for each in boxes]))
        if self._changed("beams", [each.key for each in beams]):
            self._marks[BEAMS].fill(stacked([rows.beam_rows(each) for each in beams]))
        if self._has_capsules:
            self._fill_capsules(capsules, state)
        return self._ghosts

    def warmup_steps(self, state: ViewState) -> list[Step]:
        """A step for each shader that is yet to be made. The first `draw` takes those that are left."""

        def make(layer: MarkLayer, kind: str) -> None:
            self._set_view(state)
            buffered, library = self._environment.buffered, self._environment.library
            order = MARKS.index((layer, kind))
            self._marks[layer, kind] = Marks(
                self._display, self._entities, kind, layer, buffered, library, order
            )
            self._marks[layer, kind].warm_up()

        wanted = [(layer, kind) for layer, kind in MARKS if self._has_capsules or kind != "capsule"]
        return [partial(make, *key) for key in wanted if key not in self._marks]

    @property
    def lens(self) -> float:
        """As in projection.glsl, across the picture that the section last drew."""
        return float(1 / np.tan(np.radians(self._section.fov) / 2))

    def close(self) -> None:
        self._root.remove_node()
        self._entities.close()

    def _changed(self, name: str, key: object) -> bool:
        changed = self._keys.get(name) != key
        self._keys[name] = key
        if changed:
            self._section.touch()
        return changed

    def _fill_solids(self, solids: Sequence[Solid], state: ViewState) -> None:
        pose = state.pose
        facets, balls, shadows = [], [], []
        self._ghosts = []
        if solids:
            pieces = pieces_of(solids)
            ghosts, self._ghosts = ghost_opacities(solids, pieces, pose)
            reflections = [
                (pieces.reflected(mirror), np.zeros_like(ghosts)) for mirror in self._mirrors(pose)
            ]
            for each, strengths in [*reflections, (pieces, ghosts)]:
                facets += self._slicer.rows(each, strengths, pose, state.palette)
                balls += rows.ball_rows(each, strengths, pose)
            shadows = [rows.shadow_rows(pieces, pose, self._environment.scene, self._origin)]
        self._slicer.forget_unused()
        self._fill_shadows(Solid, stacked(shadows))
        front, silhouette = rows.front_and_silhouette(stacked(facets), pose.eye)
        for kind, table in (("facet", front), ("silhouette", silhouette), ("ball", stacked(balls))):
            layers = np.where(table[:, rows.OPACITY] < 1, MarkLayer.TRANSLUCENT.value, MarkLayer.OPAQUE.value)
            layers[table[:, rows.GHOST] != 0] = MarkLayer.GHOSTS
            layers[table[:, rows.MIRROR_AXIS] != 0] = MarkLayer.REFLECTED
            for layer in MarkLayer:
                self._marks[layer, kind].fill(table[layers == layer.value])

    def _fill_capsules(self, capsules: Sequence[Capsules], state: ViewState) -> None:
        width, height = self._section.size
        lens = self.lens * np.array([1, width / height])
        tables = capsule_rows(capsules, state.pose, lens) if capsules else [stacked([])] * 4
        if self._changed("capsules", [table.tobytes() for table in tables]):
            *marked, shadows = tables
            for key, table in zip((CAPSULES, HALOES, CAPSULE_GHOSTS), marked, strict=True):
                self._marks[key].fill(table)
            self._fill_shadows(Capsules, shadows)

    def _fill_shadows(self, casters: type, table: Matrix) -> None:
        self._shadows[casters] = table
        self._marks[SHADOWS].fill(stacked([*self._shadows.values()]))

    def _mirrors(self, pose: Pose) -> list[Mirror]:
        if not self._holds_any(MIRRORS):
            return []
        if self._changed("cell", cell := cell_at(pose.eye + self._origin)):
            centres, normals = mirror_faces(self._environment.scene, cell)
            self._mirror_faces = centres - self._origin, normals
        return nearest_mirrors(*self._mirror_faces, pose)

    def _holds_any(self, kinds: Sequence[int]) -> bool:
        return any(kind in self._environment.kinds for kind in kinds)

    def _set_view(self, state: ViewState) -> None:
        scene = self._environment.scene
        eye, frame = state.pose
        faces = state.palette.faces
        spots = sorted([*scene.spotlights, *state.spotlights], key=lambda s: np.abs(s.at - eye).sum())
        spots = spots[:MAX_SPOTS]
        codes = face_codes(state.palette)
        light = self._environment.light_rows(eye + self._origin, state.hour)
        view = [  # in the order of things/view.glsl
            *frame.T.tolist(),
            eye.tolist(),
            *light.grid,
            (light.ambient, light.daylight, TORCH_POWER * state.torch, light.sunny),
            (*self._display.size, self._holds_any(GLASSES), len(spots)),
            faces[Face.KATA],
            faces[Face.ANA],
            codes[::2],
            codes[1::2],
            (*light.sunlight, 0),
            (*light.horizon, 0),
            *(row for spot in spots for row in (spot.at.tolist(), (*spot.power, 0))),
            *[(0, 0, 0, 0)] * 2 * (MAX_SPOTS - len(spots)),
        ]
        if self._changed("view", view):
            self._root.set_shader_input("view", [LVecBase4f(*row) for row in view])
