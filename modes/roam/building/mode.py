"""Build mode: from its actions to the tools, and what it adds to the screen."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from game.controls.actions import SLOTS, Action
from game.engine.synth import Sound
from game.errors import BadInputError
from game.roam.building import selection
from game.roam.building.edits import Redo, Undo
from game.roam.building.placer import WIRED, EntityPlacer
from game.roam.building.toolkit import BRUSHES, ENTITY_TOOLS, BuildAim, BuildTool, Toolkit
from game.roam.run import Run
from game.space.axes import Plane
from game.ui.frame import Ui
from game.ui.keycaps import fill_in_keys, key_name
from game.ui.rect import Rect
from modes.roam.building import hotbar, slice_strip
from modes.roam.building.preview import BuildPreview
from modes.roam.building.tool_panel import ToolPanel, ToolTab, size_text
from modes.roam.hud import layout
from modes.roam.hud.aids import SIDES
from modes.screen import Choice, Next, Over, Shell

HOLD_SECONDS = 0.25  # before a held button goes on building
NAME_SECONDS = 2.0  # for which a block is named after it is chosen


class BuildMode:
    def __init__(self, shell: Shell, run: Run, choices: list[Choice]) -> None:
        """`choices` stand at the foot of the tool panel."""
        self.tools = tools = Toolkit(run)
        self.placer = EntityPlacer(tools)
        self.preview = BuildPreview(tools)
        self._shell, self._builder, self._run = shell, run.builder, run
        self._panel = ToolPanel(shell, tools, self.placer, self.preview, choices)
        self._aim: BuildAim | None = None
        self._stroke: Action | None = None
        self._held_seconds = 0.0
        self._told_of_play = run.scene.blocks.endless  # there, parts work at once
        self._named_block = tools.block
        self._name_seconds = 0.0
        self._actions: dict[Action, Callable[[], Next]] = {
            Action.PLACE: self._place,
            Action.REMOVE: self._remove,
            Action.FILL: tools.fill_to_here,
            Action.SET_START: tools.set_start,
            Action.UNDO_EDIT: partial(run.do, Undo()),
            Action.REDO_EDIT: partial(run.do, Redo()),
            Action.PICK_BLOCK: tools.pick_block,
            Action.PREVIOUS_BLOCK: partial(tools.scroll, -1),
            Action.NEXT_BLOCK: partial(tools.scroll, 1),
            Action.HIDDEN_FACE: tools.next_side,
            Action.NEARER: partial(tools.reach_by, -1),
            Action.FARTHER: partial(tools.reach_by, 1),
            Action.SELECT: partial(tools.take, BuildTool.SELECT),
            Action.COPY: partial(selection.copy_to, tools),
            Action.PASTE: partial(tools.take, BuildTool.PASTE),
            Action.TURN_BOX: partial(selection.turn_held, tools, Plane.XZ),
            Action.PALETTE: partial(self._open, ToolTab.BLOCKS),
            Action.TOOLS: self._open,
            **{action: partial(tools.choose_slot, slot) for slot, action in enumerate(SLOTS)},
        }

    def act(self, ui: Ui) -> Next:
        """Carry out this frame's building actions."""
        self._continue_stroke(ui)
        for action in (action for action in ui.controls.pressed if action in self._actions):
            version = self._builder.version
            self._stroke = None
            self._held_seconds = 0.0
            self.tools.end_stroke()
            try:
                if where := self._actions[action]():
                    return where
            except BadInputError as refusal:
                self._shell.audio.play(Sound.REFUSE)
                self._shell.tell(str(refusal))
                continue
            self._shell.audio.play(Sound.CLICK if version == self._builder.version else Sound.PLACE)
            if action is Action.SET_START:
                self._shell.tell(fill_in_keys(ui, "This world now starts here. {GO_HOME} brings you back."))
            if action is Action.COPY:
                self._shell.tell(fill_in_keys(ui, "Copied. {PASTE} takes it in hand."))
            if action in (Action.PLACE, Action.REMOVE) and self.tools.tool in BRUSHES:
                self._stroke = action
        return None

    def cancel(self) -> bool:
        """Drop a marked corner, or what was being pasted. Returns whether there was any."""
        tools = self.tools
        pasting = tools.tool is BuildTool.PASTE
        marked = tools.corner is not None
        tools.take(BuildTool.BLOCK if pasting else tools.tool)
        return pasting or marked

    def follow(self) -> BuildPreview:
        self._aim = self.tools.aim()
        self.preview.follow(self._aim)
        return self.preview

    def draw(self, ui: Ui, with_coordinates: bool) -> Rect:
        """Returns what is left of the middle of the screen."""
        self._name_seconds = (
            self._name_seconds - ui.dt if self.tools.block is self._named_block else NAME_SECONDS
        )
        self._named_block = self.tools.block
        hotbar.draw_hotbar(ui, self.tools, self._status_line(ui))
        if with_coordinates:
            hotbar.draw_coordinates(ui, self._run.pose.eye, self._run.room is not None)
        room = layout.above_hotbar(ui.area)
        self.preview.draw_strip(ui, room)
        return room.split_top(slice_strip.HEIGHT)[1] if self.preview.leaves_the_slice else room

    def _open(self, tab: ToolTab | None = None) -> Next:
        self._panel.show_tab(tab)
        return Over(self._panel)

    def _place(self) -> Next:
        tools = self.tools
        if tools.tool is BuildTool.SELECT:
            if box := tools.mark_corner():
                self._builder.select(box)
                return self._open(ToolTab.SELECTION)
        elif tools.corner is not None:
            tools.fill_to_here()
        elif tools.tool in ENTITY_TOOLS:
            self.placer.place()
            if tools.tool not in (BuildTool.SIGN, BuildTool.BODY) and not self._told_of_play:
                self._told_of_play = True
                self._shell.tell(
                    "Parts rest while you build. To try them, choose Save and play among the tools."
                )
        else:
            tools.place()
        return None

    def _remove(self) -> None:
        tools = self.tools
        if tools.tool in ENTITY_TOOLS:
            self.placer.remove()
        elif tools.corner is not None:
            tools.clear_to_here()
        else:
            tools.remove()

    def _continue_stroke(self, ui: Ui) -> None:
        tools = self.tools
        if self._stroke not in ui.controls.held or tools.tool is BuildTool.ROOM:
            self._stroke = None
            tools.end_stroke()
            return
        self._held_seconds += ui.dt
        if self._held_seconds > HOLD_SECONDS and tools.stroke_has_moved:
            with suppress(BadInputError):  # a stroke passes over what is in its way
                (tools.place if self._stroke is Action.PLACE else tools.remove)(onward=True)
                self._shell.audio.play(Sound.PLACE)

    def _status_line(self, ui: Ui) -> str:
        tools, tool, aim = self.tools, self.tools.tool, self._aim
        if marked := tools.marked(aim):
            size = size_text(marked.size)
            if marked.size == (1, 1, 1, 1):
                return "One corner is marked. Now aim at the opposite one."
            if tool is BuildTool.SELECT:
                return f"Box of {size}. {key_name(ui, Action.PLACE)} selects it."
            return fill_in_keys(ui, f"Box of {size}. {{PLACE}} fills it, and {{REMOVE}} empties it.")
        if tools.places_plainly:
            return tools.block.label if self._name_seconds > 0 else ""
        if aim is None:
            return fill_in_keys(
                ui, "Aim at a block, or choose mid-air with " + ("{TOOLS}." if ui.on_pad else "{FARTHER}.")
            )
        where = f"in mid-air, {tools.distance} cells ahead" if tools.distance else "on the face you see"
        if tools.side:
            where = f"one cell {SIDES[tools.side][0]} of your aim, out of sight"
        return f"{self._held_text()}, {where}"

    def _held_text(self) -> str:
        tools, tool = self.tools, self.tools.tool
        if tool is BuildTool.SELECT:
            return "The first corner"
        if tool is BuildTool.PASTE and tools.clipboard is not None:
            return f"A copy of {size_text(tools.clipboard.shape)}"
        if tool is BuildTool.BODY:
            return self.placer.toy
        if tool in ENTITY_TOOLS:
            return f"{tool.label} on the {self.placer.wire} wire" if tool in WIRED else tool.label
        shape = f" {tool.label.lower()} of {size_text(tools.sizes[tool])}" if tool.size else ""
        return f"{tools.block.label}{shape}{' as paint' if tools.painting else ''}"
