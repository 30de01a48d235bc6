"""All that lies over the view in play: the aids, the map or the floor plan, the headline and the keys."""

import numpy as np

from game.controls.actions import Action
from game.render.things.drawables import Drawable
from game.roam.run import Run
from game.roam.snapshot import Snapshot
from game.ui import theme
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, buttons_for, hint_bar
from game.ui.messages import Message, MessageQueue, draw_message
from game.ui.rect import Rect
from modes.roam.activity import Activity
from modes.roam.building.mode import KEY_HINTS, PAD_HINTS, BuildMode
from modes.roam.hud import layout
from modes.roam.hud.aids import AIDS
from modes.roam.hud.floor_plan import draw_floor_plan
from modes.roam.hud.gauge import has_gauge
from modes.roam.hud.maze_map import draw_maze_map
from modes.roam.hud.turn_mark import TurnMark
from modes.roam.screen.steering import Steering
from modes.roam.toys import hud as toys

MOVING_SPEED = 0.5  # cells a second
READING_TIME_SCALE = 0.2  # a headline's time runs this slowly while the player stands and reads
MORE = KeyHint((Action.PAUSE,), "more")


class Overlay:
    def __init__(self, activity: Activity, run: Run, steering: Steering, messages: MessageQueue) -> None:
        self._messages = messages
        self.chart: Action | None = None  # the map or the floor plan, if one is open
        self._activity, self._run, self._steering = activity, run, steering
        self._turn_mark = TurnMark()

    def follow(self, ui: Ui) -> None:
        """Call it once a frame, after the run has been stepped."""
        for chart in filter(self._activity.allows, filter(ui.pressed, (Action.MAP, Action.FLOOR_PLAN))):
            self.chart = None if self.chart is chart else chart
        self._turn_mark.follow(self._run.player.rig.camera.heading, ui.dt)

    def drawables(self) -> list[Drawable]:
        """What it adds to the 3D picture."""
        mover = self._run.player.mover
        return [*self._turn_mark.drawables(mover.feet)] if mover.walking else []

    def shows(self, ui: Ui, aid: str) -> bool:
        if aid == "minimap" and self.chart is Action.MAP:
            return False
        return getattr(ui.settings, aid) and aid not in self._activity.hidden_aids

    def draw(self, ui: Ui, snapshot: Snapshot, building: BuildMode | None) -> list[Rect]:
        """All but the key hints. Returns the panels, which labels must keep clear of."""
        hand = self._run.hand
        aids = [name for name in AIDS if self.shows(ui, name)]
        if "gauge" in aids and (building or not has_gauge(snapshot)):
            aids.remove("gauge")
        panels = [layout.key_hints(ui.area)]
        for name in aids:
            panels += AIDS[name](ui, snapshot)
        if self.chart:
            self._draw_chart(ui, snapshot)
        elif "compass" in aids and not self._run.navigator.pilot:
            self._turn_mark.draw(ui, snapshot.pose)
            panels.append(layout.notice(ui.area))
        ui.canvas.circle(ui.area.centre, 3.5, theme.NIGHT.faded(0.5))
        ui.canvas.circle(ui.area.centre, 2, theme.TEXT)
        room = building.draw(ui) if building else layout.middle(ui.area)
        if not building and hand.grip and hand.aim and not self._steering.turning_body:
            toys.draw_aim(ui, hand.aim)

        panels += toys.draw_last_throw(ui, self._run)
        if self.chart or building:
            panels.append(layout.lower_band(ui.area))
        if "gauge" in aids:
            _, room = room.split_top(layout.gauge(ui.area).height)
        panels += self._activity.draw(ui, self._run)
        if status := self._status(bool(building)):
            return [*panels, draw_message(ui, status, room)]
        moving = np.linalg.norm(self._run.player.mover.velocity) > MOVING_SPEED
        return panels + self._messages.draw_headline(ui, room, ui.dt * (1 if moving else READING_TIME_SCALE))

    def draw_key_hints(self, ui: Ui, building: bool) -> None:
        if ui.settings.key_hints and not self.chart:
            hints = (PAD_HINTS if ui.on_pad else KEY_HINTS) if building else self._play_hints()
            # While a body is being turned the keys act on it, so the player's own limits do not apply.
            turning = self._steering.turning_body
            allowed = tuple(hint for hint in hints if turning or self._activity.allows(hint.actions[0]))
            bound = tuple(hint for hint in allowed if any(buttons_for(ui, one) for one in hint.actions))
            hint_bar(ui, bound if bound == allowed else (*bound, MORE), layout.key_hints(ui.area))

    def _draw_chart(self, ui: Ui, snapshot: Snapshot) -> None:
        ui.keep_clear.append(layout.lower_band(ui.area))
        if self.chart is Action.MAP:
            draw_maze_map(ui, snapshot)
        else:
            draw_floor_plan(ui, self._run.scene, self._run.builder.version, snapshot.pose)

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

    def _play_hints(self) -> tuple[KeyHint, ...]:
        run, mover, hints = self._run, self._run.player.mover, self._activity.key_hints
        if any(run.guide.stairs(mover, rise) is not None for rise in (1, -1)):
            return (KeyHint((Action.UP, Action.DOWN), "hold to take the stairs"),)
        if mover.climbing:
            return (KeyHint((Action.UP, Action.DOWN), "climb the ladder"),)
        if mover.walking:
            jump = KeyHint((Action.UP,), "jump")
            hints = tuple(jump if Action.UP in hint.actions else hint for hint in hints)
        return toys.hints(run, self._steering.turning_body, hints) if run.bodies.live else hints
