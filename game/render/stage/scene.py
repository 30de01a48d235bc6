"""The Ursina scene that shows a `Drawing`: one instanced Entity for each kind of row."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from panda3d.core import SamplerState, Texture

from game.engine import gpu
from game.engine.display import Display, Pixels
from game.engine.entities import EntityScene, Instances, Mesh, UrsinaShader, grid_mesh, load_shader
from game.puzzle.stage import StageBlock
from game.render.stage.drawing import STEEPNESS, Drawing, Rows, Shape
from game.render.stage.framing import Framing
from game.render.stage.themes import StageTheme
from game.space.axes import Cell, Face, Matrix, Vector

SHADOW_CELLS = 12  # along each side of the shadow texture: the largest stage, and air round it
SHADOW_TILES = 3  # along a face. Light is worked out at their corners.
CURVE_PIECES = 14
NO_ROWS = np.empty((0, 12), np.float32)
FIRST_SORT = 11
LAYER = 22.0  # scenes share the sky's depth buffer, and each stands so much nearer than the one before


class StagePick(NamedTuple):
    """A face of a cell that holds something, or with no face an empty cell of the floor."""

    cell: Cell
    face: Face | None


class StageScene:
    """Shows a `Drawing`, and picks in it. Positions on the screen are in layout units."""

    def __init__(self, display: Display, sort: int, shadows: bool = False) -> None:
        self.framing = Framing()
        self._scene = EntityScene(display, sort, clears=False)
        self._nearness = LAYER * (sort - FIRST_SORT)
        self._display = display
        self._unit = 1.0
        self._camera_key: object = None
        self._look: StageTheme | None = None
        self._casters = _shadow_texture()
        self._scene.root.set_shader_input("filled", self._casters)
        self._scene.show(False)

        self._highest_kind = StageBlock.DIAL
        shapes = {shape.name: int(shape) for shape in Shape}

        def instances(mesh: Mesh, shader: UrsinaShader, solid: bool = False) -> Instances:
            return Instances(self._scene.add(mesh, shader, blended=True, writes_depth=solid))

        def blocks(name: str) -> Instances:
            tiles = SHADOW_TILES if name == "shaded" else 1
            return instances(grid_mesh(tiles, tiles, 3), self._block_shader(name), solid=name != "glass")

        self._solids = ["blocks", "shaded", "distant"] if shadows else ["blocks"]
        self._batches = {
            "floors": instances(grid_mesh(), self._shader("patches", FLOOR=1, **shapes)),
            **{name: blocks(name) for name in self._solids},
            **(
                {"piers": instances(grid_mesh(1, 1, 2), self._shader("piers"), solid=True)} if shadows else {}
            ),
            "glass": blocks("glass"),
            "lines": instances(grid_mesh(), self._shader("strokes", STEEPNESS=0.0)),
            "curves": instances(grid_mesh(1, CURVE_PIECES), self._shader("strokes", STEEPNESS=STEEPNESS)),
            "patches": instances(grid_mesh(), self._shader("patches", FLOOR=0, **shapes)),
        }

    def show(self, drawing: Drawing, look: StageTheme, area: Pixels, unit: float) -> None:
        """Show the drawing, clipped to `area`. `unit` is the pixels to a layout unit."""
        self._aim(drawing.framing, area, unit)
        self._light(drawing, look)
        tables = _sorted_batches(drawing)
        highest_kind = max(self._highest_kind, min(drawing.highest_kind, StageBlock.CRATE))
        if highest_kind != self._highest_kind:
            self._highest_kind = highest_kind
            for name in (*self._solids, "glass"):
                self._batches[name].entity.shader = self._block_shader(name)
        for name, batch in self._batches.items():
            batch.fill(tables.get(name, NO_ROWS))
        self._scene.show(True)

    def _aim(self, framing: Framing, area: Pixels, unit: float) -> None:
        if self._camera_key == (camera_key := (framing, area, unit, self._display.size)):
            return
        self._camera_key, self.framing, self._unit = camera_key, framing, unit
        right, up, away = axes = framing.axes
        pixel = 1 / (unit * framing.scale)
        self._scene.place(area)
        area = self._scene.area  # which is never empty
        across = area.x + area.width / 2 - unit * framing.centre[0]
        down = area.y + area.height / 2 - unit * framing.centre[1]
        focus = framing.focus + pixel * (across * right - down * up) + self._nearness * away
        self._scene.aim(focus, axes, pixel * area.height)
        self._scene.root.set_shader_inputs(eye=list(map(tuple, axes.tolist())), pixel=(pixel, 1 / unit))

    def hide(self) -> None:
        self._scene.show(False)

    def close(self) -> None:
        self._scene.close()

    def project(self, points: ArrayLike) -> Matrix:
        return self._scene.project(points) / self._unit

    def pick_cubes(
        self, cells: ArrayLike, centres: Matrix, pointer: ArrayLike, size: float = 1
    ) -> list[StagePick]:
        """The cells, drawn as cubes about `centres`, that lie under the pointer, nearest first."""
        start, ray = self._ray(pointer)
        middles, half = (centres - start) / ray, size / 2 / np.abs(ray)
        sides = (middles - half).argmax(axis=1)
        enters, leaves = (middles - half).max(axis=1), (middles + half).min(axis=1)
        hits = sorted(np.flatnonzero(enters < leaves), key=enters.__getitem__)
        return [
            StagePick(tuple(np.asarray(cells)[hit].tolist()), Face.of(int(sides[hit]), -ray[sides[hit]]))
            for hit in hits
        ]

    def on_plane(self, pointer: ArrayLike, axis: int, level: float) -> Vector:
        """The point under the pointer whose coordinate along `axis` is `level`."""
        start, ray = self._ray(pointer)
        return start + ray * (level - start[axis]) / ray[axis]

    def _shader(self, name: str, **defines: float) -> UrsinaShader:
        return load_shader(
            self._display, ["stage/camera.glsl", f"stage/{name}.vert"], [f"stage/{name}.frag"], defines
        )

    def _block_shader(self, batch: str) -> UrsinaShader:
        kinds = {kind.name: int(kind) for kind in StageBlock} | {"RICHEST": int(self._highest_kind)}
        return self._shader("blocks", SHADOWS=int(batch == "shaded"), SHADOW_CELLS=SHADOW_CELLS, **kinds)

    def _ray(self, pointer: ArrayLike) -> tuple[Vector, Vector]:
        start, ray = self._scene.ray(np.multiply(pointer, self._unit))
        return start, np.where(np.abs(ray) < 1e-9, 1e-9, ray)

    def _light(self, drawing: Drawing, look: StageTheme) -> None:
        root = self._scene.root
        if look is not self._look:
            self._look = look
            tones = (*look.stone[:4], look.sky[1], look.stone[4])
            root.set_shader_inputs(tones=[tone[:3] for tone in tones], carving=look.carving)
        if drawing.shadow_casters is not None:
            cells = gpu.texels(self._casters, np.uint8).reshape((SHADOW_CELLS,) * 3)
            cells[...] = 0
            cells[(slice(1, 1 + len(drawing.shadow_casters)),) * 3] = 255 * drawing.shadow_casters
        block_rotation = list(map(tuple, drawing.block_rotation.T.tolist()))
        root.set_shader_inputs(
            attitude=block_rotation, settled=(*(drawing.corner - 1).tolist(), float(drawing.settled))
        )


def _sorted_batches(drawing: Drawing) -> dict[str, Rows]:
    """Each batch's rows. Blocks and patches go from far to near, since their soft edges blend.

    Piers and distant blocks go from near to far, so that only the nearest is laid over the sky.
    """
    tables = {name: np.concatenate(parts) if parts else NO_ROWS for name, parts in drawing.rows.items()}
    blocks, patches = tables["blocks"], tables["patches"]
    blocks = blocks[blocks[:, 3] > 0]
    blocks = blocks[np.argsort(-blocks[:, :3] @ drawing.away)]
    patches = patches[np.argsort(patches[:, 3] - patches[:, :3] @ drawing.away, kind="stable")]
    for name in ("piers", "distant"):
        tables[name] = tables[name][np.argsort(tables[name][:, :3] @ drawing.away)]
    opaque = blocks[:, 9] == 1
    solid = "shaded" if drawing.settled else "blocks"
    return tables | {"blocks": NO_ROWS, solid: blocks[opaque], "glass": blocks[~opaque], "patches": patches}


def _shadow_texture() -> Texture:
    texture = Texture("casters")
    texture.setup_3d_texture(SHADOW_CELLS, SHADOW_CELLS, SHADOW_CELLS, Texture.T_unsigned_byte, Texture.F_red)
    texture.minfilter = texture.magfilter = SamplerState.FT_linear
    texture.wrap_u = texture.wrap_v = texture.wrap_w = SamplerState.WM_clamp
    texture.make_ram_image()
    return texture
