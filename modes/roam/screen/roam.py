"""The free-roam screen: it wires steering, the run, the pictures, the overlay and the builder together."""

from collections.abc import Iterable
from concurrent.futures import Future
from dataclasses import replace
from functools import cached_property, partial

from game.controls.actions import Action, Context
from game.engine.synth import Sound
from game.render.section.packed import PackedWorld, Report
from game.render.section.relight import Relighter
from game.render.section.view import Step
from game.render.section.volume import Volume
from game.render.things.drawables import Drawable
from game.roam.events import EventKind
from game.roam.run import Run
from game.roam.snapshot import Observer
from game.space.axes import Cell
from game.storage.last_played import save_last_played
from game.ui.frame import Ui
from game.ui.keycaps import fill_in_keys
from game.ui.messages import Slot
from modes.backdrop import Loaded
from modes.dialogs import Loading, ShaderWarmup
from modes.roam.activity import Activity, Ending
from modes.roam.building.mode import BuildMode
from modes.roam.building.saving import WorldSaver
from modes.roam.chambers.controls import refusal
from modes.roam.hud import layout
from modes.roam.hud.announcer import announce
from modes.roam.land.streaming import LandStreaming
from modes.roam.looks.picture import EntityPicture, view_state
from modes.roam.physics_wait import load_physics, physics_is_loaded
from modes.roam.screen.action_page import ActionPage, ChosenAction
from modes.roam.screen.ending import EndingView
from modes.roam.screen.menus import RoamMenus
from modes.roam.screen.outside_views import OutsideViews
from modes.roam.screen.overlay import Overlay
from modes.roam.screen.picture import Picture
from modes.roam.screen.steering import Steering
from modes.roam.toys.play import ToyPlay
from modes.roam.toys.scoreboard import Scoreboard
from modes.roam.toys.shelf_page import ShelfPage
from modes.screen import Choice, Next, Over, Screen, Shell

SAVE_SECONDS = 10


def load_activity(shell: Shell, activity: Activity) -> Loading[tuple[Loaded, Run | None]]:
    def load(report: Report) -> tuple[Loaded, Run | None]:
        loaded = activity.load(report)
        scene = loaded.scene
        return loaded, None if scene.all_bodies and not physics_is_loaded() else activity.begin(scene)

    def enter(loaded: Loaded, run: Run | None) -> Screen:
        if run is None:
            return load_physics(shell, lambda: enter(loaded, activity.begin(loaded.scene)))
        roam = Roam(shell, activity, loaded, run)
        return ShaderWarmup(roam, roam.warmup_steps) if shell.display.windowed else roam

    return Loading(shell, activity.title, load, lambda result: enter(*result))


class Roam(Screen):
    still = False
    can_hide_panels = True

    def __init__(self, shell: Shell, activity: Activity, loaded: Loaded, run: Run) -> None:
        self.run = run
        self.building = activity.building
        self._more = Choice("More actions", self._actions)
        self._chosen = ChosenAction()
        self._shell, self._activity, self._loaded = shell, activity, loaded
        self._saver = activity.saver(shell, run) or WorldSaver(shell, run, activity)
        self._menus = RoamMenus(shell, activity, run, self._saver, partial(load_activity, shell))
        saving = self._saver.tool_choices() or [Choice("Save and play", self._menus.play)]
        self.build_mode = BuildMode(shell, run, [*saving, self._more])
        self._steering = Steering()
        self.toys = ToyPlay(run, Scoreboard(shell, activity.record_key))
        self._observer = Observer(run)
        self._overlay = Overlay(shell, activity, run, self._steering)
        self._greeted = False
        self._state = view_state(self._observer.snapshot())
        self._saved_at = run.seconds
        self._outside = OutsideViews(shell, run, self._overlay)
        self._next_world: Future[PackedWorld] | None = None  # while a gyro turns
        self._ending: EndingView | None = None

    @property
    def contexts(self) -> tuple[Context, ...]:  # type: ignore[override]
        if self.building:
            return Context.ROAM, Context.BUILD
        if self._activity.contexts:
            return Context.ROAM, *self._activity.contexts
        if self.toys.cursor.on:
            return Context.ROAM, Context.BODIES, Context.CURSOR
        return (Context.ROAM, Context.BODIES) if self.run.bodies.live else (Context.ROAM,)

    @property
    def grabs_pointer(self) -> bool:  # type: ignore[override]
        return self.building or not self.toys.cursor.on

    @cached_property
    def picture(self) -> Picture:
        return Picture(self._shell.display, self._loaded, self._activity.allows(Action.BUILD_MODE))

    @cached_property
    def things(self) -> EntityPicture:
        return EntityPicture(self.picture.backdrop)

    def warmup_steps(self, ui: Ui) -> list[Step]:
        state = self.picture.backdrop.styled(ui, self._state)
        steps = self.picture.backdrop.view.warmup_steps(state, self.things.warmup_steps(state))
        volume = self.picture.backdrop.volume
        if isinstance(volume, Volume):
            return steps
        return LandStreaming(volume.streamer, self.run).alongside(steps)

    def open(self) -> None:
        save_last_played(self._shell.progress, self._activity.game, self._activity.source, self.building)
        self.relighter = self._make_relighter()
        self.run.builder.on_blocks_changed = self.relighter.edited
        self._light_friezes(self.run.log.visited)
        for warning in self.run.scene.warnings:
            self._shell.tell(warning)

    def frame(self, ui: Ui) -> Next:
        run, allows = self.run, self._activity.allows
        self._close_ending()
        if not self._greeted:
            self._greet(ui)
        self._chosen.feed(ui)
        self._shell.audio.ambience(self._activity.ambience)
        carrying = bool(run.hand.grip) and not self.building and allows(Action.TURN_BODY)
        # In a maze a stray double jump would cost the player their time.
        double_jump_flies = self.building or not run.scene.room
        commands = self._steering.commands(ui, self._activity.w_speed, carrying, double_jump_flies)
        if not self.building:
            commands = self.toys.steer(ui, self.picture.backdrop.styled(ui, self._state).fov, commands)
        for command in () if self._activity.holds_player else commands:
            run.step(run.recorder.rounded(command) if run.recorder else command)
        if not self.building and (refused := refusal(run, ui.controls.pressed)):
            self._shell.tell(fill_in_keys(ui, refused))
        self._overlay.follow(ui)
        self.toys.cursor.suspended = self._overlay.has_inset
        self.building ^= ui.pressed(Action.BUILD_MODE) and allows(Action.BUILD_MODE)
        panel = self.build_mode.act(ui)
        self.relighter.advance(ui.dt)
        self._saver.advance(ui.dt)
        if run.seconds > self._saved_at + SAVE_SECONDS:
            self._save_activity()
        self._follow_gyro()
        self._draw(ui)
        self.still = self.picture.still and self.relighter.settled and not run.steered
        self.still &= not (self._overlay.has_inset or self._activity.animated)
        outcome = None if self.building else self._activity.advance(ui, run)
        if isinstance(outcome, Activity):
            # Above this screen, so that play goes on if it cannot be loaded.
            return self._saver.before_leaving(lambda: Over(load_activity(self._shell, outcome)))
        announce(ui, self._shell, run, events := self._activity.hear(ui, run.take_events()))
        if any(event.kind is EventKind.NEW_ROOM for event in events):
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
        if (hour := self.run.scene.hour) is not None:  # the pause menu sets it
            self._state = replace(self._state, hour=hour)
        self._outside.hide()
        if self._ending:
            shot = self._ending.advance(ui, self._observer.snapshot())
            state = replace(self._state, pose=shot.pose, buried=self._state.buried or shot.buried)
            self.picture.draw(ui, state, None)
            self.things.draw(replace(state, palette=ui.palette), shot.entities, shot.marks)
        elif self.building:  # the tools change the preview and the world from their panel
            self.relighter.advance(ui.dt)
            preview = self._follow_preview()
            self.picture.draw(ui, self._state, None, moving=False)
            self.things.draw(replace(self._state, palette=ui.palette), self.run.entities, preview)
        else:
            self.picture.draw(ui, self._state, None, moving=False)
            if self.run.scene.hour is not None:
                self.things.draw(replace(self._state, palette=ui.palette), self.run.entities)

    def back(self) -> Next:
        if self._overlay.close_views():
            return None
        if self.building and self.build_mode.cancel():
            return None
        self._save_activity()
        shelf = [Choice("Shelf of toys", self._shelf)] if self._activity.has_shelf else []
        return Over(self._menus.pause(self.building, shelf, self._more))

    def save(self) -> None:
        self._save_activity()
        self.toys.save()
        self._saver.autosave_now()

    def close(self) -> None:
        self._shell.audio.drone(None)
        self._shell.audio.ambience(None)
        self._shell.messages.clear(Slot.HEADLINE)
        self._close_ending()
        self._outside.close()
        self.things.close()
        self.picture.close()
        self._activity.close()

    def _make_relighter(self) -> Relighter | LandStreaming:
        volume = self.picture.backdrop.volume
        if isinstance(volume, Volume):
            return Relighter(volume, self._shell.jobs)
        return LandStreaming(volume.streamer, self.run)

    def _follow_gyro(self) -> None:
        """Light the turned scene while it turns. Show it once it has, or a restart has undone that."""
        run, turning = self.run, self.run.context.turning
        if turning and not self._next_world:
            self._next_world = self._shell.jobs.submit(PackedWorld, turning.scene)
        if not run.scene.turns or run.scene is self._loaded.scene:
            self._next_world = self._next_world if turning else None
            return
        ready = self._next_world.result() if self._next_world else None
        self._next_world = None
        self._loaded = ready if ready and ready.scene is run.scene else PackedWorld(run.scene)
        self._outside.close()
        self.things.close()
        self.picture.close()
        del self.things, self.picture
        self.relighter = self._make_relighter()

    def _greet(self, ui: Ui) -> None:
        self._greeted = True
        if greeting := self._activity.greeting(ui, self.run):
            self._shell.messages.post(greeting)

    def _save_activity(self) -> None:
        self._saved_at = self.run.seconds
        if not self.run.builder.version:  # an edited maze is no longer the one that its seed gives
            self._activity.save(self.run)

    def _actions(self) -> Next:
        def offered(action: Action) -> bool:
            return self._activity.has_shelf if action is Action.SHELF else self._activity.allows(action)

        return Over(ActionPage(self.contexts, offered, self._chosen))

    def _shelf(self) -> Next:
        def stop_building() -> None:
            self.building = False

        return Over(ShelfPage(self._shell, self.run, stop_building))

    def _end(self, ending: Ending) -> Next:
        self._shell.audio.play(Sound.WIN)
        shows_route = bool(ending.look_back or self.run.room)
        if shows_route:
            self._shell.messages.clear(Slot.NEWS)
            self._ending = EndingView(self._shell.display, self.run, ending.look_back)
        return Over(self._menus.ending(ending, shows_route))

    def _light_friezes(self, rooms: Iterable[Cell]) -> None:
        if isinstance(volume := self.picture.backdrop.volume, Volume):
            for room in rooms:
                volume.mark_visited(room)

    def _draw(self, ui: Ui) -> None:
        overlay = self._overlay
        snapshot = self._observer.snapshot(self._steering.between_ticks)
        self._state = view_state(snapshot)
        marks = [*self._activity.drawables(), *overlay.drawables()]
        if self.building:
            marks += self._follow_preview()
        elif cell := self._activity.aimed_cell:
            self._state = replace(self._state, aim=(cell, cell))
        if ui.panels_hidden:
            marks = [*self._activity.drawables()]
            self._state = replace(self._state, aim=None)
        sides_of = snapshot.level_frame if overlay.shows(ui, "side_views") else None
        inset = layout.first_person_inset(ui.area) if overlay.has_inset else None
        self.picture.draw(ui, self._state, sides_of, inset=inset)
        self._outside.draw(ui, snapshot, self.picture.backdrop.volume, self._activity.drawables())
        self.things.draw(replace(self._state, palette=ui.palette), snapshot.entities, marks)
        if inset and ui.panels_hidden:
            self.picture.backdrop.view.hide()
        panels = overlay.draw(ui, snapshot, self.build_mode if self.building else None)
        if not overlay.has_inset:
            if not self.building:
                panels += self.toys.draw(ui)
            overlay.draw_pointers(ui, snapshot, self.things.lens, panels)
            self.things.label(ui, snapshot.pose, panels)

    def _close_ending(self) -> None:
        if self._ending:
            self._ending.close()
            self._ending = None

    def _follow_preview(self) -> list[Drawable]:
        preview = self.build_mode.follow()
        self._state = preview.outlined(self._state)
        return preview.drawables
