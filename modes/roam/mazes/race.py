"""A race against a replay's ghost, as an activity. The maze's own activity still keeps its time."""

import math
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from game.controls.actions import Action
from game.engine.synth import Sound
from game.errors import BadInputError
from game.roam.mazes.race import Race
from game.roam.run import Run
from game.roam.snapshot import Snapshot
from game.storage import runs
from game.storage.last_played import Game
from game.storage.replay_mazes import recipe_of
from game.storage.replays import MazeReplay, Replay, one_line, read_replay, replay_scene
from game.ui.frame import Ui
from game.ui.messages import Message
from game.ui.rect import Rect
from game.world.maze import MazeRecipe, make_maze
from game.world.scene import Scene
from modes.roam.activity import Activity, Ending, Link
from modes.roam.mazes import race_hud
from modes.screen import Over, Shell

OWN_BEST = "Your best"
NAMELESS = "The ghost"
DEAD_HEAT_SECONDS = 0.05


class RaceActivity(Activity):
    game = Game.ROAM
    has_shelf = False
    keeps_bodies = False
    hint_key = Action.HINT
    animated = True

    def __init__(self, shell: Shell, path: Path, maze: Callable[[MazeRecipe], Activity]) -> None:
        """`path` is the replay. `maze` gives the activity of its maze, where the recipe is known."""
        super().__init__("Race", self._read)
        self._shell, self._path, self._make_maze = shell, path, maze
        self._finished = False

    @property
    def holds_player(self) -> bool:  # type: ignore[override]
        return self.race.countdown > 0

    def begin(self, scene: Scene) -> Run:
        replay, recipe = self._replay, self._recipe
        self._maze = self._make_maze(recipe) if recipe else Activity(replay.place or "Race", lambda: scene)
        self.title = self._maze.title
        run = self._maze.begin(scene)
        if not len(run.guide.goals):
            raise BadInputError(f"{self._path}: its world has no goal to race to.")
        self.race = Race(run, self._name(), replay.path, replay.rate, replay.length)
        return run

    def allows(self, action: Action) -> bool:
        return not (action is Action.BUILD_MODE and self.holds_player)

    def greeting(self, ui: Ui, run: Run) -> Message | None:
        return Message(self.title, "Reach the golden block before the ghost does.")

    def advance(self, ui: Ui, run: Run) -> Ending | Activity | Over | None:
        race = self.race
        count = math.ceil(race.countdown)
        race.advance(ui.dt)
        self.hidden_aids = ("door_markers",) if race.countdown else ()
        if math.ceil(race.countdown) != count:
            self._shell.audio.play(Sound.TAP if race.countdown else Sound.CHIME)
        return super().advance(ui, run)

    def draw_pointers(self, ui: Ui, snapshot: Snapshot, lens: float, panels: list[Rect]) -> None:
        if not self._finished:
            race_hud.draw_race_card(ui, self.race, panels)
            race_hud.draw_countdown(ui, self.race)
        race_hud.draw_name_tag(ui, snapshot, lens, panels)

    def arrive(self, run: Run) -> Ending:
        ending = self._maze.arrive(run)
        onward = [link for link in ending.links if not isinstance(link.activity, RaceActivity)]
        title = ending.title if self._finished else self._result()
        self._finished = True
        self.race.rival.watcher = None
        return replace(ending, title=title, links=[Link("Race again", self._again()), *onward])

    def links(self) -> list[Link]:
        return [Link("Start again", self._again())]

    def replay(self, run: Run, player: str) -> Replay:
        return self._maze.replay(run, player)

    def save(self, run: Run) -> None:
        self._maze.save(run)

    def _read(self) -> Scene:
        replay = read_replay(self._path)
        if not isinstance(replay, MazeReplay):
            raise BadInputError(f"{self._path} is not the replay of a maze.")
        scene = replay_scene(replay, str(self._path))
        self._replay = replay
        self._recipe = recipe_of(replay, self._path, scene)
        return make_maze(self._recipe) if self._recipe else scene

    def _name(self) -> str:
        if self._recipe and runs.is_best_replay(self._shell.progress, self._recipe, self._path):
            return OWN_BEST
        return one_line(self._replay.player) or NAMELESS

    def _result(self) -> str:
        name, margin = self.race.rival.name, self.race.margin
        beaten = name.lower() if name in (OWN_BEST, NAMELESS) else name
        if math.isinf(margin):
            return f"You won: {beaten} never reached the goal"
        if abs(margin) < DEAD_HEAT_SECONDS:
            return f"A dead heat with {beaten}"
        return f"You beat {beaten} by {margin:.1f} s" if margin > 0 else f"{name} won by {-margin:.1f} s"

    def _again(self) -> "RaceActivity":
        return RaceActivity(self._shell, self._path, self._make_maze)
