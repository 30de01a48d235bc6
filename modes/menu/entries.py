"""What the menus offer. A new place to go is one row here, with its picture in assets/pictures/menu."""

from typing import NamedTuple

from modes.screen import Go


class Entry(NamedTuple):
    picture: str
    label: str
    detail: str
    go: Go


class Group(NamedTuple):
    title: str
    entries: tuple[Entry, ...]


MAIN = (
    Entry("roam", "Free roam", "An expedition, mazes, a sandbox and toys", Go.ROAM_MENU),
    Entry("chambers", "Chambers", "Do what 3D does not allow", Go.CHAMBERS),
    Entry("puzzles", "Puzzles", "Turn the world to open a path", Go.PUZZLE_MENU),
    Entry("lab", "Lab", "Cut and turn 4D shapes", Go.LAB),
)
FREE_ROAM = Group(
    "Free roam",
    (
        Entry("expedition", "Expedition", "Cross an endless land with a friend", Go.EXPEDITIONS),
        Entry("mazes", "Mazes", "Find the way through four dimensions", Go.ROAM),
        Entry("sandbox", "Sandbox", "Build a world of your own", Go.SANDBOX),
        Entry("toys", "Toy box", "Grab, stack and fling 4D things", Go.TOYS),
    ),
)
PUZZLES = Group(
    "Puzzles",
    (
        Entry("course", "Course", "From Flatland to the finales", Go.PUZZLES),
        Entry("daily", "Daily puzzle", "The same one for everyone", Go.DAILY_PUZZLE),
        Entry("endless", "Endless", "New levels, as hard as you like", Go.ENDLESS_PUZZLES),
        Entry("editor", "Level editor", "Make puzzles of your own", Go.EDITOR),
    ),
)
