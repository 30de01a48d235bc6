"""All that lies over the view in play: the aids, the map, the headline and the prompts."""

import numpy as np

from game.controls.actions import Action
from game.render.things.drawables import Drawable
from game.roam.challenge import Challenge
from game.roam.run import Run
from game.roam.snapshot import Snapshot
from game.space.axes import Face
from game.ui import theme
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, draw_hint
from game.ui.messages import Message, Slot, draw_message
from game.ui.rect import Rect
from game.world.entity import of_type
from modes.roam.activity import Activity
from modes.roam.building.mode import BuildMode
from modes.roam.hud import layout
from modes.roam.hud.aids import AIDS
from modes.roam.hud.gauge import has_gauge
from modes.roam.hud.guides import guide_marks, obstacle_marks
from modes.roam.hud.maze_map import draw_maze_map
from modes.roam.hud.pointers import draw_door_signs, draw_hint_pointer
from modes.roam.hud.prompts import Prompter, Situation, draw_all_keys
from modes.roam.hud.turn_dial import draw_turn_dial
from modes.roam.hud.turn_mark import TurnMark
from modes.roam.screen.steering import Steering
from modes.roam.toys import hud as toys
from modes.screen import Shell

ON_REQUEST = ("compass", "gauge", "side_views", "room_names")  # shown with the map, whatever their settings
WITH_GROUND_VIEW = ("bumps", "room_names")
MOVING_SPEED = 0.5  # cells a second
READING_TIME_SCALE = 0.2  # a headline's time runs this slowly while the player stands and reads


class Overlay:
    def __init__(self, shell: Shell, activity: Activity, run: Run, steering: Steering) -> None:
        self.panels_open = False  # the map, the keys and the aids that do not stay up
        self.ground_view_open = False
        self.eye_open = False  # the 4D eye
        self._messages = shell.messages
        self._activity = activity
        self._run = run
        self._steering = steering
        self._turn_mark = TurnMark()
        self._log = run.log  # a restart begins another
        self._followed = run.player
        self._prompter = Prompter(shell.progress)

    @property
    def has_inset(self) -> bool:
        """Whether another view fills the screen, and the player's own is in a corner."""
        return self.ground_view_open or self.eye_open

    def follow(self, ui: Ui) -> None:
        """Call it once a frame, after the run has been stepped."""
        if ui.pressed(Action.MAP) and self._activity.allows(Action.MAP):
            self.panels_open = not self.panels_open
            self.ground_view_open = self.eye_open = False
            if self.panels_open:
                self._repeat_the_goal(ui)
        elif ui.pressed(Action.FLOOR_PLAN) and self._activity.allows(Action.FLOOR_PLAN):
            self.ground_view_open = not self.ground_view_open
            self.panels_open = self.eye_open = False
        elif ui.pressed(Action.FOUR_D_EYE) and self._activity.allows(Action.FOUR_D_EYE):
            self.eye_open = not self.eye_open
            self.panels_open = self.ground_view_open = False
        if self._activity.opens_the_eye:
            self.close_views()
            self.eye_open, self._activity.opens_the_eye = True, False
        restarted, self._log = self._log is not self._run.log, self._run.log
        if restarted or self._run.steered or not (self._activity.explains_turns or self._run.gesture.subject):
            self._turn_mark.forget()
        else:
            if self._followed is not self._run.player:  # a restart is no turn
                self._followed = self._run.player
                self._turn_mark.forget()
            self._turn_mark.follow(self._run.player.rig.camera.heading, ui.dt)

    def close_views(self) -> bool:
        """Returns whether any was open."""
        was_open = self.panels_open or self.has_inset
        self.panels_open = self.ground_view_open = self.eye_open = False
        return was_open

    def drawables(self) -> list[Drawable]:
        """What it adds to the 3D picture."""
        mover = self._run.player.mover
        marks = [*guide_marks(self._run), *obstacle_marks(self._run)]
        return [*marks, *self._turn_mark.drawables(mover.feet)] if mover.walking else marks

    def shows(self, ui: Ui, aid: str) -> bool:
        if ui.panels_hidden or self.eye_open or (self.ground_view_open and aid not in WITH_GROUND_VIEW):
            return False
        if self.panels_open and aid in ON_REQUEST:
            return aid not in self._activity.hidden_aids
        if self.panels_open and aid == "minimap":
            return False
        shown = getattr(ui.settings, aid) or aid in self._activity.shown_aids
        return shown and aid not in self._activity.hidden_aids

    def draw(self, ui: Ui, snapshot: Snapshot, building: BuildMode | None) -> list[Rect]:
        """Returns the panels, which labels must keep clear of."""
        aids = [name for name in AIDS if self.shows(ui, name)]
        if "gauge" in aids and (building or not has_gauge(snapshot)):
            aids.remove("gauge")
        panels = self._draw_keys(ui, bool(building))
        for name in aids:
            panels += AIDS[name](ui, snapshot)
        if self.panels_open and snapshot.maze:
            card = layout.maze_map(ui.area, keys=panels[0])
            panels += draw_maze_map(ui, snapshot, card)
            ui.keep_clear.append(card)
        elif self.has_inset:
            self._draw_inset_frame(ui)
        else:
            self._turn_mark.draw(ui, snapshot.pose)
            if not (self._run.gesture.subject or self.panels_open):  # the dial or the keys lie there
                panels += self._turn_mark.draw_explanation(ui)
        if not (self._run.cursor.active or (self.panels_open and snapshot.maze)):  # the map lies there
            self._draw_crosshair(ui)
        room = building.draw(ui, self._shows_coordinates(ui)) if building else layout.middle(ui.area)
        draw_turn_dial(ui, self._run)

        panels += toys.draw_last_throw(ui, self._run)
        if building:
            panels.append(layout.hotbar(ui.area))
        if "gauge" in aids:
            _, room = room.split_top(layout.gauge(ui.area).height)
        if of_type(Challenge, self._run.entities):
            room = layout.beside_scoreboard(room)
        if not self.eye_open:
            panels += self._activity.draw(ui, self._run)
        if status := self._status(bool(building)):
            return [*panels, draw_message(ui, status, room)]
        busy = self._run.cursor.held or np.linalg.norm(self._run.player.mover.velocity) > MOVING_SPEED
        return panels + self._messages.draw_headline(ui, room, ui.dt * (1 if busy else READING_TIME_SCALE))

    def draw_pointers(self, ui: Ui, snapshot: Snapshot, lens: float, panels: list[Rect]) -> None:
        """They join `panels`. `lens` is that of the first-person view."""
        self._activity.draw_pointers(ui, snapshot, lens, panels)
        hinting = draw_hint_pointer(ui, snapshot, lens, panels)
        if self.shows(ui, "door_markers") and not (self.panels_open or hinting):
            draw_door_signs(ui, snapshot, lens, panels)

    def _shows_coordinates(self, ui: Ui) -> bool:
        """The land has no edges to count from, so they stand in for the gauge there."""
        return self.panels_open or (self._run.scene.blocks.endless and self.shows(ui, "gauge"))

    def _draw_crosshair(self, ui: Ui) -> None:
        view = layout.first_person_inset(ui.area) if self.has_inset else ui.area
        ui.canvas.circle(view.centre, 3.5, theme.NIGHT.faded(0.5))
        ui.canvas.circle(view.centre, 2, theme.TEXT)

    def _draw_inset_frame(self, ui: Ui) -> None:
        inset = layout.first_person_inset(ui.area)
        colour, caption, key = ui.palette.faces[Face.ANA], "The sheet is what you see", Action.FLOOR_PLAN
        if self.eye_open:
            colour, caption, key = theme.ACCENT, "The middle layer", Action.FOUR_D_EYE
        ui.canvas.box(inset.inset(-2), colour, 5, stroke=3)
        x = inset.centre[0]
        ui.canvas.box(Rect(inset.x, inset.bottom + 3, inset.width, 56), theme.PANEL, 5)
        ui.canvas.text(caption, (x, inset.bottom + 16), theme.SMALL, align=0.5)
        draw_hint(ui, KeyHint((key,), "back to your eyes"), (x, inset.bottom + 42), align=0.5)

    def _repeat_the_goal(self, ui: Ui) -> None:
        if not self._messages.waiting(Slot.HEADLINE) and (greeting := self._activity.greeting(ui, self._run)):
            self._messages.post(greeting)

    def _draw_keys(self, ui: Ui, building: bool) -> list[Rect]:
        now = Situation(
            self._run, self._activity, building, self._steering.turning_body, self.ground_view_open
        )
        room = layout.above_hotbar(ui.area) if building else layout.middle(ui.area)
        cards = [draw_all_keys(ui, now, room)] if self.panels_open else self._prompter.draw(ui, now, room)
        ui.keep_clear += cards
        return cards

    def _status(self, building: bool) -> Message | None:
        if building and self._run.at_goal:
            return Message("The goal", "It counts only in play. {BUILD_MODE} stops building.")
        if self._steering.turning_body:
            return Message("Turning it", toys.TURNING_TEXT)
        if self._run.bodies.slow:
            return Message("Slow motion", "{SLOW_MOTION} brings back the usual pace.")
        if self._run.navigator.pilot:
            return Message("Autopilot", "Move to take over.")
        return self._activity.status(self._run)
