"""Every block, in groups, over the hotbar that they go into."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from game.controls.actions import SLOTS, Action
from game.roam.building.toolkit import PALETTE, Toolkit
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.rect import Rect
from game.world.blocks import Block, Recipe
from modes.roam.building.hotbar import SLOT_GAP, draw_block, draw_slot

COLUMNS = 16
HEADING_WIDTH = 84
SLOT_SIDE = 48
GAP = 3
RECIPES = {
    "Wood": "BARK BIRCH_BARK PLANKS THATCH",
    "Ground": "SOIL TURF LITTER POWDER SAND MOSS GRAVEL ICE RIPPLES",
    "Rock": "STONE GRANITE COLUMNS STRATA MARBLE COBBLES",
    "Plants": "LEAVES BLOSSOM NEEDLES CACTUS",
    "Wool, metal": "WOOL PLATES PATINA",
}
GROUP_OF_RECIPE = {Recipe[name]: group for group, names in RECIPES.items() for name in names.split()}


def group_of(block: Block) -> str:
    properties = block.properties
    if properties.lamp or properties.glass or properties.mirror:
        return "Light, glass"
    return "Wood" if properties.ladder else GROUP_OF_RECIPE.get(block.look.recipe, "Building")


GROUPS = {
    group: [block for block in PALETTE if group_of(block) == group]
    for group in ("Building", "Light, glass", *RECIPES)
}


class Carried(NamedTuple):
    """A block that was clicked. It is in the chosen slot already, but may yet be taken on to another."""

    block: Block
    displaced: Block


def _rows() -> Iterator[tuple[str, list[Block]]]:
    for group, blocks in GROUPS.items():
        rest = iter(blocks)
        heading = group
        while row := list(islice(rest, COLUMNS)):
            yield heading, row
            heading = ""


class BlockPalette:
    def __init__(self, tools: Toolkit) -> None:
        self.carried: Carried | None = None
        self._tools = tools

    def draw(self, ui: Ui, room: Rect) -> bool:
        """Returns whether the choice is made. With a mouse the player goes on until they close it."""
        tools = self._tools
        hotbar, room = room.split_bottom(SLOT_SIDE, 4)
        note, room = room.split_bottom(26, 2)
        pointed, chosen = self._draw_blocks(ui, room)
        if chosen:
            self.carried = Carried(chosen, tools.block) if ui.clicked else None
            tools.put_in_slot(tools.slot, chosen)
        self._draw_hotbar(ui, hotbar)
        for slot, action in enumerate(SLOTS):
            if not set(ui.bindings.buttons[action]).isdisjoint(ui.controls.raw.presses):
                self._move_to(slot, pointed if ui.pointer and pointed else None)
        words = f"{pointed.label}: choose it for slot {tools.slot + 1}" if pointed else ""
        if self.carried:
            words = f"{self.carried.block.label} is in slot {tools.slot + 1}. Choose a slot to move it there."
            if ui.pointer:
                draw_block(ui, Rect(*ui.pointer, 30, 30), self.carried.block)
        ui.canvas.text(words, note.centre, theme.BODY - 1, align=0.5, fit=note.width)
        return bool(chosen) and ui.pressed(Action.CONFIRM)

    def _draw_blocks(self, ui: Ui, room: Rect) -> tuple[Block | None, Block | None]:
        """The block that is pointed at, and the one that is chosen."""
        rows = list(_rows())
        pointed = chosen = None
        for (heading, blocks), row in zip(rows, room.rows(len(rows), gap=GAP), strict=True):
            left, row = row.split_left(HEADING_WIDTH)
            ui.canvas.text(heading, (left.x + 2, left.centre[1]), 13, theme.MUTED, bold=True)
            for block, cell in zip(blocks, row.columns(COLUMNS, GAP), strict=False):
                state = widgets.blank_button(ui, block.label, cell, selected=block is self._tools.block)
                side = min(cell.width, cell.height) - 6
                draw_block(ui, cell.place(side, side), block)
                pointed = block if state.lit else pointed
                chosen = block if state.chosen else chosen
        return pointed, chosen

    def _draw_hotbar(self, ui: Ui, room: Rect) -> None:
        count = len(self._tools.hotbar)
        row = room.place(count * (SLOT_SIDE + SLOT_GAP) - SLOT_GAP, SLOT_SIDE)
        for slot, cell in enumerate(row.columns(count, SLOT_GAP)):
            dropped = self.carried and ui.mouse_down and cell.contains(ui.pointer)
            if widgets.blank_button(ui, f"slot {slot + 1}", cell).chosen or dropped:
                self._move_to(slot, None, keep_carrying=ui.mouse_down and not ui.clicked)
            draw_slot(ui, cell, self._tools, slot)

    def _move_to(self, slot: int, block: Block | None, keep_carrying: bool = False) -> None:
        """Choose a slot, and put there what is carried, or else `block`."""
        tools = self._tools
        if carried := self.carried:
            tools.put_in_slot(tools.slot, carried.displaced)
            block = carried.block
            self.carried = Carried(block, tools.hotbar[slot]) if keep_carrying else None
        tools.put_in_slot(slot, block or tools.hotbar[slot])
