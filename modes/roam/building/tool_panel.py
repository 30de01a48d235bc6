"""The builder's panel. Its tools stand at the side, so that the preview can be watched while choosing."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import partial
from typing import TypeVar

import numpy as np

from game.controls.actions import Action, Context
from game.roam.building import selection
from game.roam.building.edits import Redo, Undo
from game.roam.building.placer import WIRED, WIRES, EntityPlacer
from game.roam.building.toolkit import (
    BRUSHES,
    ENTITY_TOOLS,
    LARGEST_BRUSH,
    NEAREST,
    REACH,
    BuildTool,
    Toolkit,
)
from game.roam.shelf import SHELF
from game.space.axes import Axis, Cell, Plane
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.world.blocks import Block
from game.world.scene_keys import MAX_TEXT
from modes.roam.building.palette import BlockPalette
from modes.roam.building.preview import BuildPreview
from modes.roam.hud import layout
from modes.roam.physics_wait import load_physics, physics_is_loaded
from modes.screen import Choice, Go, Next, Over, Screen, Shell

T = TypeVar("T")
WIDTH = 400
PALETTE_WIDTH = 860
HEIGHT = 548
ROW = 32
GAP = 4
FACES = {0: "On the face you see", 1: "On the ana face", -1: "On the kata face"}
SIGN_FIELD = "sign text"


class ToolTab(Enum):
    BLOCKS = auto()
    BRUSH = auto()
    SELECTION = auto()
    ENTITIES = auto()


TAB_LABELS = {
    ToolTab.BLOCKS: "Blocks",
    ToolTab.BRUSH: "Brush",
    ToolTab.SELECTION: "Selection",
    ToolTab.ENTITIES: "Things",
}


def size_text(size: Cell) -> str:
    return "×".join(map(str, size))


class ToolPanel(Screen):
    key_tab = Context.BUILD
    still = False  # the light of an edit comes a moment after it

    def __init__(
        self, shell: Shell, tools: Toolkit, placer: EntityPlacer, preview: BuildPreview, choices: list[Choice]
    ) -> None:
        self._shell, self._tools, self._placer, self._preview = shell, tools, placer, preview
        self._run, self._choices = tools.run, choices
        self._tab = ToolTab.BRUSH
        self._palette = BlockPalette(tools)
        self._extrusion = 1
        self._replaced: Block | None = None
        self._room = Rect(0, 0, 0, 0)  # what is left of the panel
        self._selected_key: object = None
        self._selected_blocks: list[Block] = []

    def show_tab(self, tab: ToolTab | None) -> None:
        """By default, the tab of the tool in hand."""
        tool = self._tools.tool
        self._palette.carried = None
        if tab:
            self._tab = tab
        elif tool in BRUSHES:
            self._tab = ToolTab.BRUSH
        else:
            self._tab = ToolTab.ENTITIES if tool in ENTITY_TOOLS else ToolTab.SELECTION

    def frame(self, ui: Ui) -> Next:
        tabs = list(ToolTab)
        onward = ui.pressed(Action.PAGE_ON) - ui.pressed(Action.PAGE_BACK)
        if self._tab is ToolTab.BLOCKS and any(name.startswith("wheel") for name in ui.controls.raw.presses):
            self._palette.carried = None
            self._tools.scroll(onward)
            onward = 0
        self._tab = tabs[(tabs.index(self._tab) + onward) % len(tabs)]
        if ui.focus is None or onward:
            ui.focus_on(self._tools.block.label if self._tab is ToolTab.BLOCKS else self._tools.tool.label)
        if self._tab is ToolTab.BLOCKS:
            card = ui.area.place(PALETTE_WIDTH, HEIGHT)
        else:
            card = ui.area.inset(layout.EDGE).place(WIDTH, HEIGHT, 0, 0)
            self._preview.draw_strip(ui, ui.area.inset(layout.EDGE).split_left(WIDTH)[1])
        ui.canvas.box(card, theme.PANEL._replace(alpha=0.97), theme.RADIUS + 4)
        head, body = card.inset(12).split_top(36, 12)
        foot, self._room = body.split_bottom(36)
        pages = {
            ToolTab.BLOCKS: self._blocks_tab,
            ToolTab.BRUSH: self._brush_tab,
            ToolTab.SELECTION: self._selection_tab,
            ToolTab.ENTITIES: self._entities_tab,
        }
        where = pages[self._tab](ui)
        self._tab = tabs[widgets.tabs(ui, head, [TAB_LABELS[tab] for tab in tabs], tabs.index(self._tab))]
        choices = [Choice("Done", lambda: Go.BACK), *self._choices]
        for choice, cell in zip(choices, foot.columns(len(choices), GAP), strict=True):
            if widgets.button(ui, cell.inset(0, 1), choice.label):
                where = choice.act()
        openers = {*ui.bindings.buttons[Action.TOOLS], *ui.bindings.buttons[Action.PALETTE]}
        return where or (Go.BACK if ui.focus != SIGN_FIELD and openers & {*ui.controls.raw.presses} else None)

    def _row(self, height: float = ROW) -> Rect:
        row, self._room = self._room.split_top(height, GAP)
        return row

    def _about(self, ui: Ui, text: str) -> None:
        ui.canvas.paragraph(text, self._row(46).inset(4, 3), theme.SMALL, theme.MUTED)

    def _stepper(self, ui: Ui, label: str, options: dict[T, str], now: T) -> T:
        known = list(options)
        return known[widgets.stepper(ui, self._row(), label, [*options.values()], known.index(now))]

    def _buttons(self, ui: Ui, choices: Sequence[Choice], heading: str = "") -> Next:
        row = self._row()
        if heading:
            left, row = row.split_left(72)
            ui.canvas.text(heading, (left.x + 4, left.centre[1]), theme.SMALL, theme.MUTED, bold=True)
        chosen = None
        for choice, cell in zip(choices, row.columns(len(choices), GAP), strict=True):
            if widgets.button(ui, cell, choice.label, name=f"{heading} {choice.label}".strip()):
                chosen = choice
        return chosen.act() if chosen else None

    def _tool_row(self, ui: Ui, offered: Sequence[BuildTool]) -> None:
        for tool, cell in zip(offered, self._row().columns(len(offered), GAP), strict=True):
            if widgets.button(ui, cell, tool.label, selected=tool is self._tools.tool):
                self._tools.take(tool)

    def _blocks_tab(self, ui: Ui) -> Next:
        return Go.BACK if self._palette.draw(ui, self._room) else None

    def _brush_tab(self, ui: Ui) -> Next:
        tools = self._tools
        self._tool_row(ui, list(BRUSHES))
        self._about(ui, tools.tool.about if tools.tool in BRUSHES else "Choose a shape to build with.")
        if tools.tool in BRUSHES:
            self._size_rows(ui)
            tools.painting = widgets.toggle(
                ui, self._row(), "Paint the blocks that are there", tools.painting
            )
        self._aim_rows(ui)
        return None

    def _size_rows(self, ui: Ui) -> None:
        tools = self._tools
        span = (1, LARGEST_BRUSH, 1)
        if tools.tool.size:
            tools.sizes[tools.tool] = tuple(
                round(widgets.slider(ui, self._row(), f"Size along {axis}", side, span, str(side)))
                for axis, side in zip(Axis, tools.sizes[tools.tool], strict=True)
            )

    def _aim_rows(self, ui: Ui) -> None:
        tools = self._tools
        off = NEAREST - 1
        shown = f"{tools.distance} cells" if tools.distance else "off"
        distance = round(
            widgets.slider(ui, self._row(), "In mid-air", tools.distance or off, (off, REACH, 1), shown)
        )
        tools.distance = distance if distance > off else 0
        tools.side = self._stepper(ui, "Build", FACES, tools.side)

    def _selection_tab(self, ui: Ui) -> Next:
        tools, run, box = self._tools, self._run, self._run.builder.selection
        choices = [Choice("Select a box", partial(self._take, BuildTool.SELECT))]
        if box:
            choices.append(Choice("Copy", self._copy))
        if tools.clipboard is not None:
            choices.append(Choice("Paste", partial(self._take, BuildTool.PASTE)))
        if where := self._buttons(ui, choices):
            return where
        pasting = tools.tool is BuildTool.PASTE
        if not (box or pasting):
            self._about(ui, BuildTool.SELECT.about)
            self._aim_rows(ui)
            return None
        if box and not pasting:
            self._fill_rows(ui, box.size)
            self._replace_row(ui)
            self._extrude_rows(ui)
        else:
            self._about(ui, "These turn and mirror the copy in your hand.")
        turns = [Choice(str(plane), partial(selection.turn_held, tools, plane)) for plane in Plane]
        self._buttons(ui, turns, "Turn")
        mirrors = [Choice(str(axis), partial(selection.mirror_held, tools, axis)) for axis in Axis]
        self._buttons(ui, mirrors, "Mirror")
        choices = [Choice("Undo", partial(run.do, Undo())), Choice("Redo", partial(run.do, Redo()))]
        if box:
            choices.append(Choice("Select none", self._deselect))
        return self._buttons(ui, choices)

    def _fill_rows(self, ui: Ui, size: Cell) -> None:
        run, block = self._run, self._tools.block
        row = self._row(28)
        about = f"{size_text(size)} cells. Fill, Hollow and Replace use {block.label.lower()}."
        ui.canvas.text(about, (row.x + 4, row.centre[1]), theme.SMALL, theme.MUTED, fit=row.width - 4)
        fills = [
            Choice("Fill", partial(selection.fill, run, block)),
            Choice("Hollow", partial(selection.hollow, run, block)),
            Choice("Empty", partial(selection.fill, run, Block.AIR)),
        ]
        self._buttons(ui, fills)

    def _replace_row(self, ui: Ui) -> None:
        blocks = self._blocks_in_selection()
        if self._replaced not in blocks:
            self._replaced = blocks[0]
        left, right = self._row().split_left(250, GAP)
        labels = [block.label for block in blocks]
        self._replaced = blocks[widgets.stepper(ui, left, "Every", labels, blocks.index(self._replaced), 0.7)]
        if widgets.button(ui, right, "Replace"):
            selection.replace(self._run, self._replaced, self._tools.block)

    def _blocks_in_selection(self) -> list[Block]:
        """Air comes last. A large selection is slow to search, so the answer is kept until it changes."""
        key = (self._run.builder.version, self._run.builder.selection)
        if key != self._selected_key:
            self._selected_key = key
            found = map(Block, np.unique(selection.copy(self._run)))
            self._selected_blocks = sorted(found, key=lambda block: block is Block.AIR)
        return self._selected_blocks

    def _extrude_rows(self, ui: Ui) -> None:
        cells = self._extrusion
        self._extrusion = round(
            widgets.slider(ui, self._row(), "Extrude by", cells, (1, LARGEST_BRUSH, 1), str(cells))
        )
        extrude = partial(selection.extrude, self._run)
        self._buttons(
            ui,
            [Choice("toward −w", partial(extrude, -cells)), Choice("toward +w", partial(extrude, cells))],
            "Extrude",
        )

    def _take(self, tool: BuildTool) -> Next:
        self._tools.take(tool)
        return Go.BACK

    def _copy(self) -> None:
        selection.copy_to(self._tools)
        self._shell.tell("Copied.")

    def _deselect(self) -> Next:
        self._run.builder.select(None)
        return self._take(BuildTool.BLOCK)

    def _entities_tab(self, ui: Ui) -> Next:
        tools, placer = self._tools, self._placer
        self._tool_row(ui, ENTITY_TOOLS[:4])
        self._tool_row(ui, ENTITY_TOOLS[4:])
        tool = tools.tool
        self._about(
            ui,
            tool.about if tool in ENTITY_TOOLS else "Doors, plates and prizes work when the world is played.",
        )
        if tool is BuildTool.SIGN:
            placer.text = widgets.text_field(
                ui, self._row(38), "Words", placer.text, MAX_TEXT, 0.8, SIGN_FIELD
            )
        if tool in WIRED:
            placer.wire = self._stepper(ui, "Wire", {wire: wire.title() for wire in WIRES}, placer.wire)
        if tool is BuildTool.DOOR:
            placer.stays = widgets.toggle(ui, self._row(), "Stays open", placer.stays)
        if tool in ENTITY_TOOLS:
            self._size_rows(ui)
        if tool is BuildTool.BODY:
            placer.toy = self._stepper(ui, "Toy", {name: name for name in SHELF}, placer.toy)
        self._aim_rows(ui)
        if tool in (BuildTool.BODY, BuildTool.DOOR) and not physics_is_loaded():
            tools.take(BuildTool.BLOCK)  # and so it stays, if the wait is cancelled
            return Over(load_physics(self._shell, partial(self._take, tool)))
        return None
