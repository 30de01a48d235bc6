"""What the app and the modes agree on: a screen, where it may lead, and the services it may use."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple, TypeAlias

from game.controls.actions import Context
from game.engine.audio import Audio
from game.engine.display import Display
from game.storage.progress import Progress
from game.storage.settings import SettingsFile
from game.ui.frame import Ui
from game.ui.messages import MessageQueue


@dataclass(frozen=True)
class Shell:
    display: Display
    audio: Audio
    settings: SettingsFile
    progress: Progress
    messages: MessageQueue
    jobs: ThreadPoolExecutor  # for work that would hold up a frame; it must not touch the engine

    def tell(self, text: str) -> None:
        self.messages.tell(text)


class Go(Enum):
    """Places that a mode can name without importing another mode."""

    BACK = auto()  # close this screen; with none beneath it, go to its `parent`
    RESUME = auto()  # close all screens but the lowest
    HIDE_PANELS = auto()  # resume, with the picture alone
    HOME = auto()
    ROAM_MENU = auto()
    PUZZLE_MENU = auto()
    EXPEDITIONS = auto()
    CHAMBERS = auto()
    ROAM = auto()
    PUZZLES = auto()
    DAILY_PUZZLE = auto()
    ENDLESS_PUZZLES = auto()
    EDITOR = auto()
    EDIT_PLAYED = auto()  # the editor, on the level that is being played
    LAB = auto()
    SANDBOX = auto()
    TOYS = auto()
    REPLAYS = auto()
    CLASS = auto()
    SETTINGS = auto()
    KEYS = auto()
    QUIT = auto()


@dataclass(frozen=True)
class Over:
    """Open a screen above the present one, which waits with its viewports still showing."""

    screen: "Screen"


@dataclass(frozen=True)
class Swap:
    """Open a screen in place of the top one."""

    screen: "Screen"


@dataclass(frozen=True)
class InPack:
    """A pack's list, or one of its files, whichever mode plays it."""

    folder: Path
    file: Path | None = None


@dataclass(frozen=True)
class HandIn:
    """The dialog that hands in the results of a pack, or of all."""

    folder: Path | None = None


# A bare screen replaces all that are open, and None stays.
Next: TypeAlias = "Screen | Over | Swap | Go | InPack | HandIn | None"


@dataclass(frozen=True)
class Choice:
    label: str
    act: Callable[[], Next]


class Offer(NamedTuple):
    """Something to play next."""

    label: str
    detail: str
    act: Callable[[], Next]


class Screen:
    """Only the top screen runs. A `GameError` that it raises is shown as a message."""

    contexts: tuple[Context, ...] = (Context.MENU,)
    parent: Go | InPack = Go.HOME  # the menu that leads to it
    key_tab: Context | None = None  # the keys that F1 lists first, if not those that it listens to
    captures_all_input = False  # whether every chord and key reaches it, bound or not
    scenery = False  # whether the menu's slowly turning section shows behind it
    grabs_pointer = False
    can_hide_panels = False  # whether it has a picture of its own, and can be used with nothing over it
    still = True  # whether nothing moves until the player acts, so that the game may rest
    finished = False  # for a replay: whether it has played to its end

    def open(self) -> None:
        """Make viewports and other engine objects here: the screens that this replaces are closed by now."""

    def frame(self, ui: Ui) -> Next:
        """Read the input, step the rules and draw."""
        raise NotImplementedError

    def beneath(self, ui: Ui) -> None:
        """Called in place of `frame` while another screen is above: follow the window and the settings."""

    def back(self) -> Next:
        """The answer to Esc. Screens for play return `Over(Pause(...))`."""
        return Go.BACK

    def save(self) -> None:
        """Store the work in hand. Called before closing, and when the game stops on an error."""

    def close(self) -> None:
        """Give back whatever `open` made."""
