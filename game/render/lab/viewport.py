"""One picture of the lab: an Ursina scene with its own camera and depth buffer."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from game.engine import entities
from game.engine.display import Display, Pixels
from game.engine.entities import Entity, EntityScene
from game.render.lab.drawing import EYE_DISTANCE, LIGHT, Facets, LabDrawing, Wires

SORT = 10
QUAD_INDICES = np.array([0, 1, 2, 2, 1, 3])


class LabViewport:
    def __init__(self, display: Display, output: Any = None, glow: bool = True) -> None:
        """Without the `glow` behind it, the picture is drawn on nothing, with its alpha premultiplied."""
        self.scene = scene = EntityScene(display, SORT, output=output)
        self.drawing = LabDrawing()
        self.pixel = 1.0  # its size at the focus

        def add(kind: str, blended: bool = True, solid: bool = False, **defines: int) -> Entity:
            light = {"LIGHT": f"vec3{tuple(LIGHT.tolist())}"}
            shader = entities.load_shader(
                display, [f"lab/{kind}.vert"], ["lab/light.glsl", f"lab/{kind}.frag"], light | defines
            )
            mesh = entities.grid_mesh() if kind == "glow" else entities.make_mesh()
            return scene.add(mesh, shader, blended, writes_depth=solid)

        if glow:
            add("glow", blended=False)
        else:
            scene.set_clear_colour((0, 0, 0, 0))
        self._solids = add("facets", blended=False, solid=True, GLASS=0)
        self._tubes = add("wires", solid=True, ROUND=1)
        self._glass = add("facets", GLASS=1)
        self._hidden_wires = add("wires", ROUND=0)
        self._hidden_wires.set_depth_test(False)
        self._wires = add("wires", ROUND=0)

    def show(self, drawing: LabDrawing, area: Pixels) -> None:
        scene = self.scene
        scene.show(True)
        if drawing is self.drawing and area == scene.area:
            return
        scene.place(area)
        self.pixel = 2 * drawing.radius / min(scene.area[2:])
        height = self.pixel * scene.area.height
        scene.aim((0, 0, 0), drawing.view, height, math.degrees(2 * math.atan(height / 2 / EYE_DISTANCE)))
        scene.root.set_shader_inputs(pixel=self.pixel, cutAt=drawing.cut_at)
        self.drawing = drawing
        away = drawing.view[2]
        _fill_facets(self._solids, drawing.solids)
        _fill_facets(self._glass, drawing.glass)
        for entity, parts in (
            (self._tubes, drawing.tubes),
            (self._hidden_wires, drawing.hidden_wires),
            (self._wires, drawing.wires),
        ):
            _fill_wires(entity, parts, away)

    def hide(self) -> None:
        self.scene.show(False)

    def close(self) -> None:
        self.scene.close()


def _show_if_any(entity: Entity, parts: Sequence[Facets | Wires]) -> bool:
    wanted = any(len(part[0]) for part in parts)
    if wanted:
        entity.show()
    else:
        entity.hide()
    return wanted


def _fill_facets(entity: Entity, parts: Sequence[Facets]) -> None:
    if _show_if_any(entity, parts):
        corners, normals, colours = map(np.concatenate, zip(*parts, strict=True))
        entities.update_mesh(entity.model, corners, normals=normals, colors=colours)


def _fill_wires(entity: Entity, parts: Sequence[Wires], away: np.ndarray[Any, Any]) -> None:
    """Put the wires in a mesh, farthest first, since their edges are blended."""
    if not _show_if_any(entity, parts):
        return
    ends, colours, radii = (np.concatenate(column, dtype=np.float32) for column in zip(*parts, strict=True))
    order = np.argsort((ends[:, 0] + ends[:, 1]) @ -away)
    numbered = np.empty((len(ends), 4, 2), np.float32)
    numbered[..., 0] = np.arange(4)
    numbered[..., 1] = radii.repeat(2, axis=1)
    entities.update_mesh(
        entity.model,
        ends.repeat(2, axis=1),
        4 * order[:, None] + QUAD_INDICES,
        normals=ends[:, ::-1].repeat(2, axis=1),
        colors=colours.repeat(2, axis=1),
        uvs=numbered,
    )
