"""An activity is the reason for being in a world: what the screen says, and what happens at the goal."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from game.controls.actions import Action, Context
from game.render.section.packed import PackedWorld, Report
from game.render.things.drawables import Drawable
from game.roam.events import Event
from game.roam.run import Run
from game.roam.snapshot import Snapshot
from game.space.axes import Cell
from game.storage.last_played import Game
from game.storage.replays import Replay, replay_of
from game.ui.frame import Ui
from game.ui.messages import Message
from game.ui.rect import Rect
from game.ui.wording import format_time
from game.world.scene import Scene
from modes.backdrop import Loaded
from modes.roam.ending.look_back import LookBack
from modes.roam.ending.net import Unfolding
from modes.screen import Choice, InPack, Next, Over, Shell

FIND_THE_GOAL = "Find the golden block with rings on it."


def free_play_text(ui: Ui, building: bool) -> str:
    if building:
        return "Press {UP} twice to fly."
    if ui.on_pad:
        return "Press {UP} twice to fly. To build, press {PAUSE} for More actions."
    return "Press {UP} twice to fly, and {BUILD_MODE} to build."


class Link(NamedTuple):
    """Another activity, or the next file of a pack, as a menu offers it."""

    label: str
    activity: "Activity | InPack"


@dataclass(frozen=True)
class Ending:
    """The card that is shown at a win."""

    title: str
    text: str
    links: list[Link] = field(default_factory=list)
    offers_replay: bool = True
    look_back: LookBack | Unfolding | None = None
    passage: bool = False  # whether it leads on to its first link or choice, with no card of buttons
    choices: list[Choice] = field(default_factory=list)


class Saver(ABC):
    """Keeps what the player makes."""

    @property
    @abstractmethod
    def path(self) -> Path | None:
        """Where it was last saved."""

    @abstractmethod
    def advance(self, seconds: float) -> None:
        """Called in each frame."""

    @abstractmethod
    def autosave_now(self) -> None: ...

    @abstractmethod
    def save(self, then: Callable[[], Next]) -> Next: ...

    @abstractmethod
    def before_leaving(self, leave: Callable[[], Next]) -> Next: ...

    @abstractmethod
    def choices(self, building: bool) -> list[Choice]:
        """What the pause menu offers."""

    def tool_choices(self) -> list[Choice]:
        """What the tool panel offers, if not to save and play."""
        return []


class Activity:
    """This plain one is for a world that is played for its own sake."""

    game = Game.SANDBOX  # what the main menu offers more of afterward
    hint_key: Action | None = None  # where there is a goal to hint at
    w_speed = 1.0  # of moving ana and kata
    advice = ""  # by default, the aim and how to look round
    has_shelf = True
    record_key: str | None = None  # under which a challenge's best score is stored
    ambience: str | None = None
    keeps_bodies = True  # whether moving them is work that should be saved
    hidden_aids: tuple[str, ...] = ()  # aids that would only puzzle the player here
    shown_aids: tuple[str, ...] = ()  # and those that show whatever the settings
    contexts: tuple[Context, ...] = ()  # of its own keys
    explains_turns = True
    opens_the_eye = False  # set for the screen to do that once
    animated = False  # whether something moves though the player does not
    holds_player = False  # while the clock has yet to start
    aimed_cell: Cell | None = None  # to be outlined

    def __init__(
        self, title: str, make_scene: Callable[[], Scene], building: bool = False, source: Path | None = None
    ) -> None:
        self.title = title
        self.make_scene = make_scene  # called off the main thread
        self.building = building  # whether it begins in build mode
        self.source = source
        self._arrived = False

    def load(self, report: Report) -> Loaded:
        """Called off the main thread."""
        world = self.make_scene()
        report(0.15)
        return PackedWorld(world, lambda done: report(0.15 + 0.85 * done))

    def saver(self, shell: Shell, run: Run) -> Saver | None:
        """None if it is saved as a world file."""
        return None

    def begin(self, scene: Scene) -> Run:
        return Run(scene)

    def allows(self, action: Action) -> bool:
        """The screen neither offers nor heeds the others. The run has the last word on moves."""
        return True

    def drawables(self) -> Iterable[Drawable]:
        """What it adds to the picture."""
        return ()

    def draw(self, ui: Ui, run: Run) -> list[Rect]:
        """Draw what it adds to the HUD, and say where its panels lie."""
        return []

    def draw_pointers(self, ui: Ui, snapshot: Snapshot, lens: float, panels: list[Rect]) -> None:
        """Draw its signs that stand at places in the view. They join `panels`."""

    def greeting(self, ui: Ui, run: Run) -> Message | None:
        """The headline with which play begins."""
        if run.guide.goal(run.pose.eye) is None:
            text = free_play_text(ui, self.building)
        else:
            text = (
                self.advice
                or f"{FIND_THE_GOAL} Look round with the {'right stick' if ui.on_pad else 'mouse'}."
            )
        return Message(run.scene.name or self.title, text)

    def status(self, run: Run) -> Message | None:
        """A headline that stands over all others for as long as it is true."""
        return None

    def advance(self, ui: Ui, run: Run) -> "Ending | Activity | Over | None":
        """Called once a frame, except while building."""
        arriving = run.at_goal and not self._arrived
        self._arrived = run.at_goal
        return self.arrive(run) if arriving else None

    def hear(self, ui: Ui, events: list[Event]) -> list[Event]:
        """Answer the events that are its own, and return the rest."""
        return events

    def arrive(self, run: Run) -> Ending:
        rooms = f" · {len(run.log.visited)} rooms visited" if run.guide.rooms else ""
        if (halls := run.guide.halls) and (gems := len(halls.plan.gems)):
            rooms += f" · {halls.gems_taken} of {gems} gems"
        return Ending("You found it", f"Time {format_time(run.seconds)}{rooms}")

    def links(self) -> list[Link]:
        """The activities that the pause menu offers."""
        return []

    def choices(self, run: Run) -> list[Choice]:
        """What else the pause menu offers."""
        return []

    def replay(self, run: Run, player: str) -> Replay:
        return replay_of(run, player, self.title)

    def save(self, run: Run) -> None:
        """Store whatever would let the player carry on another day."""

    def close(self) -> None:
        """Give back whatever `load` took."""
