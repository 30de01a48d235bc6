"""Draws drawables in a section, with one Entity for each kind of mark however many there are."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from panda3d.core import LVecBase4f, NodePath, ShaderAttrib

from game.engine import gpu
from game.engine.display import Display
from game.engine.entities import EntityScene, Instances, grid_mesh, load_shader, make_mesh
from game.render.section.bake import BRIGHTEST
from game.render.section.boxes import OCCUPIED
from game.render.section.materials import PAINTS
from game.render.section.packed import HUE_SHIFT
from game.render.section.projection import NEAR
from game.render.section.state import ViewState
from game.render.section.uniforms import SPOT_REACH, TORCH, _air
from game.render.section.volume import Volume
from game.render.things import rows
from game.render.things.drawables import Beam, Drawable, GhostBoxes, Solid
from game.render.things.ghosts import GHOST_REACH, Ghost, haunt
from game.render.things.pieces import Mirror, pieces_of
from game.render.things.surroundings import DROP, mirror_faces, nearest_mirrors
from game.space.axes import Face, Matrix, cell_at, strides
from game.space.frames import ANA, Pose
from game.world.blocks import NATURES, Block, Finish
from game.world.light import TO_SUN

SPOTS = 3
BATCH = 64  # rows to an instance: a software driver pays for each instance as for a draw call
GLASSES = [block for block in Block if NATURES[block].finish is Finish.GLASS]
MIRRORS = [block for block in Block if NATURES[block].finish is Finish.MIRROR]
DEFINES = {
    "NEAR": NEAR,
    "BATCH": BATCH,
    "SPOTS": SPOTS,
    "SPOT_REACH": SPOT_REACH,
    "GHOST_REACH": GHOST_REACH,
    "DROP": float(DROP),
    "SHADOW_SPREAD": rows.SHADOW_SPREAD,
    "BRIGHTEST": BRIGHTEST,
    "ROW_BITS": gpu.ROW_BITS,
    "OCCUPIED": f"{OCCUPIED}u",
    "KIND_BITS": f"{(1 << HUE_SHIFT) - 1}u",
    "OPAQUE_KINDS": f"{sum(1 << block for block in Block if NATURES[block].stops_light)}u",
    "MIRROR_KINDS": f"{sum(1 << block for block in MIRRORS)}u",
    "SOLID_KINDS": f"{sum(1 << block for block in Block if NATURES[block].solid)}u",
    "GLASS_TINT": "".join(f"kind == {b:d}u ? vec3{PAINTS[b].linear} : " for b in GLASSES) + "vec3(1)",
    "MIRROR_TINT": f"vec3{PAINTS[Block.MIRROR].linear}",
    "TO_SUN": f"vec4{tuple((TO_SUN / np.linalg.norm(TO_SUN)).tolist())}",
}


class Marks:
    """One Entity that draws a triangle, or `quads` quads, for each row of a table."""

    def __init__(self, scene: EntityScene, shader: Any, quads: int, opaque: bool = False) -> None:
        corners = [(corner, 0, row) for row in range(BATCH) for corner in range(3)]
        mesh = grid_mesh(sheets=BATCH * quads) if quads else make_mesh(corners)
        self._instances = Instances(scene.add(mesh, shader, blended=True, writes_depth=opaque))
        # A driver finishes compiling a shader on first use. Rows of zeros use it, and draw nothing.
        self._priming = True

    def fill(self, blocks: Sequence[Matrix]) -> None:
        count = sum(map(len, blocks))
        width = blocks[0].shape[1] if count else 32
        table = np.zeros((count + -count % BATCH or BATCH * self._priming, width), np.float32)
        self._priming = False
        if count:
            np.concatenate(blocks, out=table[:count])
        self._instances.fill(table.reshape(-1, width * BATCH))


class ThingsView:
    """`scene` is that of a section of `volume` that writes its depth."""

    def __init__(self, display: Display, volume: Volume, scene: NodePath[Any]) -> None:
        self._display, self._packed = display, volume.packed
        self._entities = EntityScene(display, sort=0)
        self._entities.show(False)  # it is the section's camera that looks at them
        self._root: Any = self._entities.root.instance_to(scene)
        self._root.set_shader_inputs(cells=volume.inputs["cells"], baked=volume.inputs["baked"])

        def marks(name: str, quads: int = 1, opaque: bool = False, rims: bool = False) -> Marks:
            shared = ["projection.glsl", "things_view.glsl", "things_light.glsl"]
            defines = DEFINES | {"BUFFERED": int(volume.buffered), "RIMS": int(rims)}
            sources = [*shared, f"things_{name}.vert"], [*shared, "things_pixel.glsl", f"things_{name}.frag"]
            return Marks(self._entities, load_shader(display, *sources, defines), quads, opaque)

        self._shadows = marks("shadow")
        self._facets, self._balls = marks("facet", 0, opaque=True), marks("ball", opaque=True)
        self._clear_facets, self._clear_balls = marks("facet", 0), marks("ball")
        self._rims, self._boxes, self._beams = marks("facet", rims=True), marks("box", 3), marks("beam")
        self._priming = True  # the second frame fills every table again, to drop those that are empty
        self._slicer = rows.Slicer()
        self._shown: dict[str, Hashable] = {}
        self._lighting = self._packed.lighting
        self._mirror_faces = np.empty((0, 4)), np.empty((0, 4))
        self._ghosts: list[Ghost] = []

    def draw(self, state: ViewState, drawables: Sequence[Drawable]) -> list[Ghost]:
        """Show these until the next call. Returns the ghosts of solids, nearest first, for labelling."""
        if self._lighting is not self._packed.lighting:  # blocks have changed, and so may floors and mirrors
            self._lighting, self._shown = self._packed.lighting, {}
        solids = [each for each in drawables if isinstance(each, Solid)]
        boxes = [each for each in drawables if isinstance(each, GhostBoxes)]
        beams = [each for each in drawables if isinstance(each, Beam)]
        if drawables or not self._shown:
            self._aim(state)
        # Looking about within the slice changes none of the rows.
        place = (np.append(state.pose.eye, state.pose.frame[:, ANA]).round(7) + 0.0).tobytes()
        if self._changed("solids", solids and (place, state.palette, *(each.key for each in solids))):
            self._fill_solids(solids, state)
        if self._changed("boxes", tuple(each.key for each in boxes)):
            self._boxes.fill(rows.box_rows(boxes))
        if self._changed("beams", tuple(each.key for each in beams)):
            self._beams.fill(rows.beam_rows(beams))
        if self._priming:
            self._priming, self._shown = False, {}
        return self._ghosts

    @property
    def lens(self) -> float:
        """As in projection.glsl, across the picture that the section last drew."""
        inputs = self._root.get_net_state().get_attrib(ShaderAttrib)
        return float(inputs.get_shader_input("lens").get_vector()[0])

    def close(self) -> None:
        self._root.remove_node()
        self._entities.close()

    def _changed(self, name: str, key: Any) -> bool:
        changed, self._shown[name] = self._shown.get(name) != key, key
        return bool(changed)

    def _fill_solids(self, solids: Sequence[Solid], state: ViewState) -> None:
        pose, facets, balls, shadows, self._ghosts = state.pose, [], [], [], []
        if solids:
            pieces = pieces_of(solids)
            ghosts, self._ghosts = haunt(solids, pieces, pose)
            for mirror in self._mirrors(pose):
                reflected = pieces.reflected(mirror)
                facets += self._slicer.rows(reflected, 0 * ghosts, pose, state.palette)
                balls += rows.ball_rows(reflected, 0 * ghosts, pose)
            facets += self._slicer.rows(pieces, ghosts, pose, state.palette)
            balls += rows.ball_rows(pieces, ghosts, pose)
            shadows = [rows.shadow_rows(pieces, pose, self._packed.world)]
        self._slicer.forget_unused()
        self._shadows.fill(shadows)
        self._rims.fill(facets)
        _share(facets, self._facets, self._clear_facets)
        _share(balls, self._balls, self._clear_balls)

    def _mirrors(self, pose: Pose) -> list[Mirror]:
        if self._packed.kinds.isdisjoint(MIRRORS):
            return []
        if self._changed("cell", cell := cell_at(pose.eye)):
            self._mirror_faces = mirror_faces(self._packed.world, cell)
        return nearest_mirrors(*self._mirror_faces, pose)

    def _aim(self, state: ViewState) -> None:
        packed, (eye, frame), faces = self._packed, state.pose, state.palette.faces
        spots = sorted([*packed.world.spotlights, *state.spotlights], key=lambda s: np.abs(s.at - eye).sum())
        spots = spots[:SPOTS]
        view = [  # in the order of things_view.glsl
            *frame.T.tolist(),
            eye.tolist(),
            packed.origin.tolist(),
            packed.words.shape,
            strides(packed.words.shape),
            (*_air(packed, eye), TORCH * state.torch, packed.lighting.sunny),
            (*self._display.size, not packed.kinds.isdisjoint(GLASSES), len(spots)),
            faces[Face.KATA],
            faces[Face.ANA],
            *((*colour.linear, 1) for colour in faces),
            *(row for spot in spots for row in (spot.at.tolist(), (*spot.power, 0))),
            *[(0, 0, 0, 0)] * 2 * (SPOTS - len(spots)),
        ]
        if self._changed("view", view):
            self._root.set_shader_input("view", [LVecBase4f(*row) for row in view])


def _share(blocks: Sequence[Matrix], opaque: Marks, clear: Marks) -> None:
    table = np.concatenate(blocks) if blocks else np.empty((0, 8))
    hides = (table[:, rows.OPACITY] >= 1) & (table[:, rows.GHOST] == 0)
    opaque.fill([table[hides]])
    clear.fill([table[~hides]])
