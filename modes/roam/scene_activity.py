"""The one activity for a scene file or a world file, however it was opened.

What it is like comes from what the file holds. Parts or limited moves make it a chamber. Otherwise a scene
file is a toy, which can be reset, and a world file is work in hand, whose bodies are saved where they lie.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from game.controls.actions import Action
from game.errors import BadInputError
from game.formats.world_file import is_scene
from game.render.things.drawables import Drawable
from game.roam.building.edits import Reset
from game.roam.challenge import Challenge
from game.roam.command import OneShot
from game.roam.limits import CHAMBER_W_SPEED
from game.roam.player import Player
from game.roam.run import Run
from game.storage.chambers import ChamberFile, ChamberPack
from game.storage.files import FileWatch, read_or_error
from game.storage.last_played import Game
from game.storage.maze_files import maze_key
from game.storage.packs import Pack, PackFile
from game.storage.scenes import read_any_scene, read_heading, toy_box
from game.storage.wins import Win, save_win
from game.ui.frame import Ui
from game.ui.messages import Message
from game.ui.rect import Rect
from game.world.entity import of_type
from game.world.maze import MazeStyle
from game.world.references import check_references
from game.world.scene import Ability, Scene
from game.world.scene_keys import within
from modes.roam.activity import Activity, Ending, Link
from modes.roam.chambers import controls
from modes.roam.chambers.play import ChamberPlay
from modes.roam.chambers.wall_count import draw_wall_count
from modes.roam.ending.look_back import ROUTE_HEIGHT_CELLS, LookBack, route_to_prize
from modes.roam.ending.net import Unfolding
from modes.roam.hud.glass_notice import GlassNotice
from modes.roam.mazes.activity import ADVICE
from modes.screen import Choice, Go, InPack, Next, Over, Shell

TOY_W_SPEED = 0.35  # toys are about a cell thick


class Playlist(NamedTuple):
    """The pack from which a file was chosen, and the way back to its list."""

    pack: ChamberPack | Pack  # of chambers alone, or of any kinds
    open_list: Callable[[], Next]


class SceneActivity(Activity):
    def __init__(
        self,
        shell: Shell,
        path: Path,
        title: str = "",
        *,
        building: bool = False,
        playlist: Playlist | None = None,
        scene: Scene | None = None,
        player: Player | None = None,
    ) -> None:
        """`scene` is the file, if it has been read. Except in a chamber, play goes on from `player`."""
        source = None if is_scene(path) else path
        super().__init__(title or path.stem, self._read, building, source)
        self.chamber: ChamberPlay | None = None
        self._shell, self._path, self._playlist = shell, path, playlist
        self._scene, self._player = scene, player
        self._watch = FileWatch(path) if is_scene(path) and not building else None
        self._is_toy = False
        self._maze_key: str | None = None  # of a world file with a goal, under which a win is stored
        self._mistake = ""
        self._glass = GlassNotice()

    def begin(self, scene: Scene) -> Run:
        self.title = scene.name or self.title
        self.ambience = scene.sound.value if scene.sound else None
        before = self._player
        self._player = None
        if self.building:
            return Run(scene, pose=scene.builder, building=True)
        if scene.is_chamber:
            return self._begin_chamber(scene)
        if is_scene(self._path):
            self._is_toy = True
            self.game = Game.TOYS
            self.keeps_bodies = False
            self.w_speed = TOY_W_SPEED
            if scene.bodies:
                self.hidden_aids = ("side_views",)  # they show no bodies
        run = Run(scene, pose=before.body_pose if before else None)
        if before and before.scene.walk == scene.walk:
            run.player.set_mode(before.mover.walking, before.mover.noclip)
        if self._maze_key:
            run.record_moves()
            self.hint_key = Action.HINT
            self.advice = ADVICE[MazeStyle.HALLS] if scene.halls else ""
        if self._playlist:
            self.game = Game.ROAM
        return run

    def allows(self, action: Action) -> bool:
        return self.chamber is None or controls.allows(self._abilities, action)

    def drawables(self) -> Iterable[Drawable]:
        return self.chamber.drawables() if self.chamber else ()

    def draw(self, ui: Ui, run: Run) -> list[Rect]:
        if not (self.chamber and run.chamber):
            return []
        counts = [draw_wall_count(ui, run, run.chamber.floors_stood_on)] if run.scene.unfolds else []
        return self._glass.draw(ui, run.scene, run.player.mover) + counts

    def greeting(self, ui: Ui, run: Run) -> Message | None:
        if self.chamber:
            return self.chamber.opening
        if run.scene.hint and not self.building:
            return Message(self.title, run.scene.hint)
        return None if self._is_toy and run.scene.bodies else super().greeting(ui, run)

    def status(self, run: Run) -> Message | None:
        if self._mistake:
            return Message("The file has a mistake", self._mistake, literal=True)
        return self.chamber.status() if self.chamber else None

    def advance(self, ui: Ui, run: Run) -> Ending | Activity | Over | None:
        if self._watch and self._watch.changed():
            scene, mistake = read_or_error(read_any_scene, self._path)
            if scene:
                return SceneActivity(
                    self._shell, self._path, playlist=self._playlist, scene=scene, player=run.player
                )
            self._mistake = mistake.removeprefix(f"{self._path}: ")
        if chamber := self.chamber:
            page = chamber.advance(ui)
            self.hint_key = chamber.hint_key
            if page:
                return page
            if chamber.save_result():
                return self._chamber_ending(chamber, run)
        elif self._is_toy and ui.pressed(Action.RESET_BODIES):
            run.do(Reset())
        return super().advance(ui, run)

    def arrive(self, run: Run) -> Ending:
        if self._maze_key:
            save_win(self._shell.progress, self._maze_key, Win.of(run))
        ending = super().arrive(run)
        return replace(ending, links=self._next_in_playlist("Walk on"), choices=self._back_to_list())

    def links(self) -> list[Link]:
        if self._playlist:
            return self._next_in_playlist("Skip this chamber" if self.chamber else "Skip this one")
        if self.chamber:
            return [Link("Build in it", SceneActivity(self._shell, self._path, self.title, building=True))]
        if self._path in (toys := toy_box()):
            following = toys[(toys.index(self._path) + 1) % len(toys)]
            return [Link("Next scene", SceneActivity(self._shell, following))]
        return []

    def choices(self, run: Run) -> list[Choice]:
        def doing(command: Reset | OneShot) -> Callable[[], Next]:
            def act() -> Next:
                run.do(command)
                return Go.BACK

            return act

        choices = self.chamber.pause() if self.chamber else []
        if self._is_toy and run.bodies.live:
            choices.append(Choice("Reset the scene", doing(Reset())))
            choices.append(
                Choice("Usual pace" if run.bodies.slow else "Slow motion", doing(OneShot.SLOW_MOTION))
            )
        return choices + self._back_to_list()

    def _read(self) -> Scene:
        scene, error = (self._scene, "") if self._scene else read_or_error(read_any_scene, self._path)
        if scene is None:
            raise BadInputError(error)
        if is_scene(self._path) and of_type(Challenge, scene.entities):
            self.record_key = read_heading(self._path).digest
        if not self.building:
            with within(self._path):
                check_references(scene)
            if not is_scene(self._path) and not scene.is_chamber and len(scene.goals()):
                self._maze_key = maze_key(self._path)
        return scene

    def _begin_chamber(self, scene: Scene) -> Run:
        run = Run(scene)
        file = ChamberFile(self._path.absolute()) if is_scene(self._path) else None
        self.chamber = ChamberPlay(self._shell, run, self.title, file)
        if file:
            self.game = Game.ROAM
        self._abilities = scene.abilities
        self.has_shelf = self.keeps_bodies = False
        self.w_speed = CHAMBER_W_SPEED
        if not scene.abilities & {Ability.TURN, Ability.TILT}:
            self.hidden_aids = ("compass", "side_views")
        return run

    def _chamber_ending(self, chamber: ChamberPlay, run: Run) -> Ending:
        links = (
            self._next_in_playlist("Walk on") if self._playlist else [] if run.scene.unfolds else self.links()
        )
        pack = self._playlist.pack if self._playlist else None
        finished_pack = pack if isinstance(pack, ChamberPack) and not links else None
        return Ending(
            f"You won: {self.title}",
            chamber.ending_text(finished_pack),
            links,
            look_back=Unfolding(run)
            if run.scene.unfolds
            else LookBack(run.pose, route_to_prize(run, ROUTE_HEIGHT_CELLS), run.scene),
            passage=run.scene.unfolds or bool(self._playlist and links),
            choices=self._back_to_list(),
        )

    def _next_in_playlist(self, label: str) -> list[Link]:
        if not (self._playlist and (file := self._playlist.pack.after(self._path))):
            return []
        if isinstance(file, PackFile):
            return [Link(label, InPack(file.path.parent, file.path))]
        return [Link(label, SceneActivity(self._shell, file.path, file.name, playlist=self._playlist))]

    def _back_to_list(self) -> list[Choice]:
        if not self._playlist:
            return []
        label = "All chambers" if isinstance(self._playlist.pack, ChamberPack) else "Back to the pack"
        return [Choice(label, self._playlist.open_list)]
