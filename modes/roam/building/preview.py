"""Showing what a click will do, and what has been built in the slices on either side."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import replace

import numpy as np

from game.errors import BadInputError
from game.render.palette import Colour
from game.render.section.state import ViewState
from game.render.things.drawables import Drawable, GhostBoxes
from game.roam.building.built_blocks import BuiltBlocks
from game.roam.building.toolkit import BRUSHES, ENTITY_TOOLS, BuildAim, BuildTool, Toolkit
from game.space.axes import cell_at
from game.space.frames import ANA, nearest_aligned
from game.ui import theme
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.world.blocks import Block
from game.world.stamps import KEEP, CellBox, Stamp, cell_of, filled
from modes.roam.building import slice_strip

MAX_OUTLINED_CELLS = 400  # that are outlined one by one
BUILT = Colour(1, 1, 1, 1.2)  # stronger than the ghosts of toys, since they stand against a whole landscape
SELECTED = Colour.of("7fe7ff")


def _outline(box: CellBox, colour: Colour) -> GhostBoxes:
    return GhostBoxes(np.add(box.low, box.high)[None] / 2, np.array(box.size, float), colour=colour)


class BuildPreview:
    """Each part is worked out anew only when what it shows has changed."""

    def __init__(self, tools: Toolkit) -> None:
        self._tools, self._builder, self._run = tools, tools.run.builder, tools.run
        self._built: BuiltBlocks | None = None
        self._ghosts_key: Hashable = None
        self._plan_key: Hashable = None
        self._ghosts: list[Drawable] = []
        self._marks: list[Drawable] = []
        self._stamp: Stamp | None = None
        self._cut: CellBox | None = None
        self._clipboard = tools.clipboard
        self._copies = 0

    @property
    def drawables(self) -> list[Drawable]:
        return self._ghosts + self._marks

    @property
    def leaves_the_slice(self) -> bool:
        if self._stamp is None:
            return False
        box, hidden = self._stamp.box, self._hidden
        return box.size[hidden] > 1 or box.low[hidden] != self._eye[hidden]

    def follow(self, aim: BuildAim | None) -> None:
        tools, builder = self._tools, self._builder
        self._eye = cell_at(self._run.pose.eye)
        self._frame = nearest_aligned(self._run.player.rig.level_view)
        self._hidden = int(np.abs(self._frame[:, ANA]).argmax())
        if (ghosts_key := (self._eye, self._hidden, builder.version)) != self._ghosts_key:
            self._built = self._built or BuiltBlocks(self._run.scene)
            centres = self._built.beside(self._eye, self._hidden)
            self._ghosts_key = ghosts_key
            self._ghosts = [GhostBoxes(centres, colour=BUILT)] if len(centres) else []
        held = tools.tool, tools.block, tools.sizes[tools.tool], tools.side, tools.painting, tools.corner
        if tools.clipboard is not self._clipboard:
            self._clipboard = tools.clipboard
            self._copies = self._copies + 1
        if (plan_key := (ghosts_key, aim, held, self._copies, builder.selection)) != self._plan_key:
            self._plan_key = plan_key
            self._plan(aim)

    def outlined(self, state: ViewState) -> ViewState:
        """The blocks that removing would take are outlined on their own faces."""
        cut = self._cut
        return replace(state, aim=(cut.low, cell_of(np.subtract(cut.high, 1))) if cut else None)

    def draw_strip(self, ui: Ui, room: Rect) -> None:
        if (stamp := self._stamp) is not None and self.leaves_the_slice:
            ui.canvas.draw_cached(
                (self._plan_key, self._frame.tobytes(), room, ui.palette),
                lambda: slice_strip.draw_strip(
                    ui, room, self._run.scene.blocks, stamp, self._frame, self._eye
                ),
            )

    def _plan(self, aim: BuildAim | None) -> None:
        tools, selection = self._tools, self._builder.selection
        tool = tools.tool
        size = tools.sizes[tools.tool]
        self._stamp = None
        self._marks = []
        cut = (1, 1, 1, 1) if tool in (BuildTool.BALL, BuildTool.CYLINDER) else size
        self._cut = (
            tools.box_at(aim, cut, inward=True) if aim and tool in (*BRUSHES, BuildTool.SELECT) else None
        )
        if marked := tools.marked(aim):
            kind = KEEP if tool is BuildTool.SELECT else tools.block
            with suppress(BadInputError):  # a box that will be refused gets only its outline
                self._run.scene.blocks.check_box(marked)
                self._stamp = Stamp(marked.low, np.broadcast_to(np.uint8(kind), marked.size))
            self._cut = marked
            self._marks = [_outline(marked, theme.ACCENT)]
            return
        if tool is BuildTool.SELECT:
            self._marks = [_outline(self._cut, theme.ACCENT)] if self._cut else []
            if selection:
                self._stamp = Stamp(selection.low, np.broadcast_to(np.uint8(KEEP), selection.size))
        elif aim and tool in ENTITY_TOOLS:
            box = tools.box_at(aim, size)
            self._stamp = Stamp(box.low, filled(size, Block.WALL))
            self._marks = [_outline(box, theme.ACCENT)]
        elif aim and not tools.places_plainly:
            self._stamp = tools.plan(aim)
            self._marks = [self._shape(self._stamp)]
        if selection:
            self._marks.append(_outline(selection, SELECTED))

    def _shape(self, stamp: Stamp) -> GhostBoxes:
        """Its cells in the player's slice, or else in the nearest that it touches; a big one, as a box."""
        hidden, size = self._hidden, stamp.blocks.shape
        nearest = min(max(self._eye[hidden] - stamp.low[hidden], 0), size[hidden] - 1)
        cells = np.argwhere(~np.isin(stamp.blocks.take([nearest], hidden), (KEEP, Block.AIR)))
        if len(cells) > MAX_OUTLINED_CELLS or self._tools.tool is BuildTool.ROOM:
            return _outline(stamp.box, theme.ACCENT)
        cells[:, hidden] = nearest
        return GhostBoxes(cells.astype(float) + stamp.low + 0.5, colour=theme.ACCENT)
