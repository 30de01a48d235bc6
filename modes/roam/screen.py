"""The free-roam screen: it wires steering, the run, the pictures, the aids and the builder together."""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property, partial

from game.controls.actions import Action, Context
from game.engine.synth import Sound
from game.render.section.packed import PackedWorld, Report
from game.render.section.relight import Relighter
from game.render.section.view import Step
from game.roam.building.builder import Builder
from game.roam.command import Event
from game.roam.movement import UPWARD
from game.roam.run import Run
from game.roam.snapshot import Observer
from game.space.axes import Cell
from game.storage.replays import keep_replay
from game.storage.runs import replay_of
from game.ui import theme, widgets
from game.ui.frame import Ui
from game.ui.keycaps import KeyHint, hint_bar
from modes.dialogs import Choices, Loading, Pause, Rehearsal
from modes.roam.action_page import ActionPage, ChosenAction
from modes.roam.activity import Activity, Ending, with_keys
from modes.roam.aids import AIDS
from modes.roam.building.mode import KEY_HINTS, PAD_HINTS, Building
from modes.roam.building.saved_world import SavedWorldActivity
from modes.roam.building.saving import WorldSaver
from modes.roam.gauge import has_gauge
from modes.roam.hud import layout
from modes.roam.hud.announcer import announce
from modes.roam.hud.floor_plan import draw_floor_plan
from modes.roam.labels import aid_panels
from modes.roam.look_back import EndCard, LookBack
from modes.roam.mazes.activity import stepped_back
from modes.roam.mazes.map_view import draw_maze_map, draw_way_taken
from modes.roam.picture import Picture
from modes.roam.steering import Steering
from modes.roam.things import ThingsPicture, view_state
from modes.roam.toys import hud as toys
from modes.roam.toys.physics_wait import load_physics, physics_is_loaded
from modes.roam.toys.shelf_page import ShelfPage
from modes.roam.turn_mark import TurnMark
from modes.screen import Choice, Go, Next, Over, Screen, Shell

SAVE_SECONDS = 10


def load_activity(shell: Shell, activity: Activity) -> Loading[tuple[PackedWorld, Run | None]]:
    def load(report: Report) -> tuple[PackedWorld, Run | None]:
        world = activity.make_world()
        report(0.15)
        grid = PackedWorld(world, lambda done: report(0.15 + 0.85 * done))
        return grid, None if world.bodies and not physics_is_loaded() else activity.begin(world)

    def enter(grid: PackedWorld, run: Run | None) -> Screen:
        if run is None:
            return load_physics(shell, lambda: enter(grid, activity.begin(grid.world)))
        roam = Roam(shell, activity, grid, run)
        return Rehearsal(roam, roam.rehearsals) if shell.display.windowed else roam

    return Loading(shell, activity.title, load, lambda loaded: enter(*loaded))


class Roam(Screen):
    grabs_pointer = True
    still = False

    def __init__(self, shell: Shell, activity: Activity, grid: PackedWorld, run: Run) -> None:
        self.run = run
        self.building = activity.building
        self.builder = Builder(run, lambda low, high: self.relighter.edited(low, high))
        self._more, self._chosen = Choice("More actions", self._actions), ChosenAction()
        self.workshop = Building(shell, self.builder, [Choice("Save and play", self._play), self._more])
        self._shell, self._activity, self._grid = shell, activity, grid
        self._saver = WorldSaver(shell, run, self.builder, activity)
        self._steering, self._observer = Steering(), Observer(run)
        self._chart: Action | None = None  # the map or the floor plan, if one is open
        self._state = view_state(self._observer.snapshot())
        self._saved_at = run.seconds
        self._look_back: LookBack | None = None
        self._won_for: float | None = None  # seconds, while a maze's ending shows
        self._turn_mark = TurnMark()

    @property
    def contexts(self) -> tuple[Context, ...]:  # type: ignore[override]
        if self.building:
            return Context.ROAM, Context.BUILD
        return (Context.ROAM, Context.BODIES) if self.run.bodies.live else (Context.ROAM,)

    @cached_property
    def picture(self) -> Picture:
        return Picture(self._shell.display, self._grid, depth=True)

    @cached_property
    def things(self) -> ThingsPicture:
        return ThingsPicture(self._shell.display, self.picture.backdrop)

    def rehearsals(self, ui: Ui) -> list[Step]:
        state = self.picture.backdrop.styled(ui, self._state)
        return self.picture.backdrop.view.rehearsals(state, self.things.rehearsals(state))

    def open(self) -> None:
        self.relighter = Relighter(self.picture.backdrop.volume, self._shell.jobs)
        self._light_friezes(self.run.log.visited)
        for warning in self.run.world.warnings:
            self._shell.tell(warning)

    def frame(self, ui: Ui) -> Next:
        run, allows = self.run, self._activity.allows
        self._look_back = self._won_for = None
        self._chosen.feed(ui)
        self._shell.audio.ambience(self._activity.ambience)
        for command in self._steering.commands(
            ui, self._activity.w_speed, bool(run.hand.grip) and not self.building and allows(Action.TURN_BODY)
        ):
            run.step(command)
        for chart in filter(allows, filter(ui.pressed, (Action.MAP, Action.FLOOR_PLAN))):
            self._chart = None if self._chart is chart else chart
        self.building ^= ui.pressed(Action.BUILD_MODE) and allows(Action.BUILD_MODE)
        panel = self.workshop.act(ui)
        self.relighter.advance(ui.dt)
        self._saver.advance(ui.dt)
        if run.seconds > self._saved_at + SAVE_SECONDS:
            self._save_activity()
        self._draw(ui)
        self.still = self.picture.still and self.relighter.settled and not run.pilot
        outcome = None if self.building else self._activity.advance(ui, run)
        if isinstance(outcome, Activity):
            # Above this screen, so that play goes on if it cannot be loaded.
            return self._saver.before_leaving(lambda: Over(load_activity(self._shell, outcome)))
        announce(ui, self._shell, run, events := run.take_events())
        if Event.NEW_ROOM in events:
            self._light_friezes(run.log.trail[-4:])
        if outcome:
            return outcome if isinstance(outcome, Over) else self._end(outcome)
        if panel:
            return panel
        if ui.pressed(Action.SHELF) and self._activity.has_shelf:
            return self._shelf()
        return self._saver.save(lambda: None) if ui.pressed(Action.SAVE) and allows(Action.SAVE) else None

    def beneath(self, ui: Ui) -> None:
        self._shell.audio.drone(None)
        self._saver.advance(ui.dt)
        if self._look_back:
            self._look_back.seconds += ui.dt
            pose, marks = self._look_back.view(ui.settings.reduced_motion)
            state = replace(self._state, pose=pose, buried=True)
            self.picture.draw(ui, state, None)
            self.things.draw(replace(state, palette=ui.palette), self.run.things, marks)
            self._look_back.draw(ui)
            return
        if self._won_for is not None:
            self._won_for += ui.dt
            pose = stepped_back(self.run, math.inf if ui.settings.reduced_motion else self._won_for)
            state, snapshot = replace(self._state, pose=pose), self._observer.snapshot()
            self.picture.draw(ui, state, None)
            self.things.draw(replace(state, palette=ui.palette), snapshot.things)
            draw_way_taken(ui, snapshot, self._won_for)
            return
        if self.building:  # the tools change the preview and the world from their panel
            self.relighter.advance(ui.dt)
            self._state = (preview := self.workshop.follow()).outlined(self._state)
        self.picture.draw(ui, self._state, None, moving=False)
        if self.building:
            self.things.draw(replace(self._state, palette=ui.palette), self.run.things, preview.drawables)

    def back(self) -> Next:
        if self._chart:
            self._chart = None
            return None
        if self.building and self.workshop.cancel():
            return None
        self._save_activity()
        choices = self._activity.choices(self.run) + self._choices_for(self._activity.others())
        if self._activity.has_shelf:
            choices.append(Choice("Shelf of toys", self._shelf))
        if self.run.player.left_places:
            choices.append(Choice("Back to where you were", self._go_back))
        if self.building or self._saver.unsaved:
            choices.append(Choice("Save", lambda: self._saver.save(lambda: None)))
        if self._activity.allows(Action.SAVE):
            choices.append(Choice("Save as", lambda: self._saver.save_as(lambda: None)))
        choices.append(self._more)
        return Over(Pause(self.run.world.name or self._activity.title, choices, self._leave))

    def save(self) -> None:
        self._save_activity()
        self._saver.autosave_now()

    def close(self) -> None:
        self._shell.audio.drone(None)
        self._shell.audio.ambience(None)
        self.things.close()
        self.picture.close()

    def _save_activity(self) -> None:
        self._saved_at = self.run.seconds
        if not self.builder.version:  # an edited maze is no longer the one that its seed gives
            self._activity.save(self.run)

    def _actions(self) -> Next:
        return Over(ActionPage(self.contexts, self._activity.allows, self._chosen))

    def _play(self) -> Next:
        def play() -> Next:
            path = self._saver.path
            return self._leave_for(SavedWorldActivity(path, self.run.world.name, False)) if path else None

        return self._saver.save(play)

    def _shelf(self) -> Next:
        def stop_building() -> None:
            self.building = False

        return Over(ShelfPage(self._shell, self.run, stop_building))

    def _go_back(self) -> Next:
        self.run.pilot = None
        self.run.player.go_back()
        return Go.BACK

    def _leave(self) -> Next:
        return self._saver.before_leaving(lambda: Go.HOME)

    def _leave_for(self, activity: Activity) -> Next:
        return self._saver.before_leaving(lambda: load_activity(self._shell, activity))

    def _choices_for(self, activities: dict[str, Activity]) -> list[Choice]:
        return [Choice(label, partial(self._leave_for, activity)) for label, activity in activities.items()]

    def _end(self, ending: Ending) -> Next:
        shell, choices = self._shell, self._choices_for(ending.onward)
        shell.audio.play(Sound.WIN)
        if ending.stay:
            choices.append(Choice("Keep exploring", lambda: Go.BACK))
        if ending.replay:
            choices.append(Choice("Save the replay", lambda: shell.tell(keep_replay(replay_of(self.run)))))
        choices += [*ending.more, Choice("Main menu", self._leave)]
        if ending.look_back or self.run.room:  # a maze's roof would hide the way, so its map shows it
            self._look_back, self._won_for = ending.look_back, 0.0
            return Over(EndCard(ending.title, ending.text, choices, None if ending.stay else self._leave))
        # Low on the screen, the card leaves in sight what the player has found.
        return Over(Choices(ending.title, ending.text, choices, None if ending.stay else self._leave, down=1))

    def _light_friezes(self, rooms: Iterable[Cell]) -> None:
        for room in rooms:
            self.picture.backdrop.volume.mark_visited(room)

    def _draw(self, ui: Ui) -> None:
        run, settings, middle = self.run, ui.settings, layout.middle(ui.area)
        snapshot = self._observer.snapshot(self._steering.between_ticks)
        self._state = view_state(snapshot)
        if self.building:
            self._state = self.workshop.follow().outlined(self._state)
        aids = [name for name in AIDS if self._shows(ui, name)]
        if "gauge" in aids and (self.building or not has_gauge(snapshot)):
            aids.remove("gauge")
        self._turn_mark.follow(run.player.rig.camera.heading, ui.dt)
        mover = run.player.mover
        marks = (
            [*self._activity.drawables(), *self._turn_mark.drawables(mover.eye - mover.body.below * UPWARD)]
            if mover.walking
            else self._activity.drawables()
        )
        marks = [*marks, *(self.workshop.preview.drawables if self.building else ())]
        self.picture.draw(ui, self._state, snapshot.level_frame if "side_views" in aids else None)
        self.things.draw(replace(self._state, palette=ui.palette), snapshot.things, marks)

        for name in aids:
            AIDS[name](ui, snapshot)
        if self._chart is Action.MAP:
            draw_maze_map(ui, snapshot)
        elif self._chart:
            draw_floor_plan(ui, run.world, self.builder.version, snapshot.pose)
        elif "compass" in aids and not run.pilot:
            self._turn_mark.draw(ui, snapshot.pose)
        ui.canvas.circle(ui.area.centre, 3.5, theme.NIGHT.faded(0.5))
        ui.canvas.circle(ui.area.centre, 2, theme.TEXT)
        room = self.workshop.draw(ui) if self.building else middle
        if not self.building and run.hand.grip and run.hand.aim and not self._steering.turning_body:
            toys.draw_aim(ui, run.hand.aim)
        panels = aid_panels(ui.area, aids, bool(snapshot.maze))
        panels += [layout.lower_band(ui.area)] * bool(self._chart or self.building)
        room = room.split_top(layout.GAUGE[1])[1] if "gauge" in aids else room
        room = room.place(min(room.width, 620), room.height)
        if caption := self._state_caption(ui) or self._activity.caption(ui, run):
            panels.append(widgets.caption(ui, room, *caption))
        else:
            panels += self._activity.notices(ui, room)
        self.things.label(ui, snapshot.pose, panels)
        if settings.key_hints and not self._chart:
            allowed = (hint for hint in self._hints(ui) if self._activity.allows(hint.actions[0]))
            hint_bar(ui, tuple(allowed), middle)

    def _shows(self, ui: Ui, aid: str) -> bool:
        withheld = self._activity.withheld + ("minimap",) * (self._chart is Action.MAP)
        return getattr(ui.settings, aid) and aid not in withheld

    def _state_caption(self, ui: Ui) -> tuple[str, str] | None:
        if self.building and self.run.at_goal:
            return "The goal", with_keys(ui, "It counts only in play. {BUILD_MODE} stops building.")
        if self._steering.turning_body:
            return "Turning it", with_keys(ui, toys.TURNING_TEXT)
        if self.run.bodies.slow:
            return "Slow motion", with_keys(ui, "{SLOW_MOTION} brings back the usual pace.")
        if self.run.pilot:
            return "Autopilot", with_keys(ui, "Move, or press {AUTOPILOT}, to take over.")
        return None

    def _hints(self, ui: Ui) -> tuple[KeyHint, ...]:
        if self.building:
            return PAD_HINTS if ui.on_pad else KEY_HINTS
        if any(self.run.guide.stairs(self.run.player.mover, rise) is not None for rise in (1, -1)):
            return (KeyHint((Action.UP, Action.DOWN), "hold to take the stairs"),)
        if self.run.player.mover.climbing:
            return (KeyHint((Action.UP, Action.DOWN), "climb the ladder"),)
        hints = self._activity.hints
        if self.run.player.mover.walking:
            hints = tuple(
                KeyHint((Action.UP,), "jump") if Action.UP in hint.actions else hint for hint in hints
            )
        return toys.hints(self.run, self._steering.turning_body, hints) if self.run.bodies.live else hints
