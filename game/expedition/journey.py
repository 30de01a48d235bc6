"""All that an expedition remembers besides its blocks and the player's pose. A save holds it as JSON."""

from typing import Annotated

import msgspec

from game.creatures.companion import Companion
from game.creatures.creature import Flock, Ticks
from game.creatures.points import ZERO, Point
from game.expedition.regions import REGIONS, SIX, Instrument
from game.formats.land_file import Stance
from game.world.blocks import Block

Count = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


class NamedMarker(msgspec.Struct):
    name: str
    stance: Stance


class Entry(msgspec.Struct, frozen=True):
    """A journal entry. It keeps its words, so that it outlasts the file of a player's own creature."""

    title: str
    line: str


class Journey(msgspec.Struct):
    ticks: Count = 0
    velocity: Point = ZERO
    left_places: list[Stance] = []  # from which the player has gone home
    # The regions are named by their keys.
    arrived: dict[str, Ticks] = {}  # when
    won: dict[str, Ticks] = {}
    stages: dict[str, Count] = {}  # how far each task has come
    hints: dict[str, Count] = {}  # how many have been asked for
    destination: str | None = "meadow"  # to which the companion leads
    sought: Point | None = None  # or a marker's place
    following: bool = False  # whether the player's slice turns to keep her in it
    detour: str | None = None  # the find to which she has run
    at_detour: bool = False  # whether the player has come to it
    detour_ends: Ticks = 0
    caught: list[Count] = []  # the latest sparks
    streak: Count = 0
    boost_ends: Ticks = 0
    foothold: Point | None = None  # to which a fall from the tree or the mesas is taken back
    stowed: set[Instrument] = set()
    told: list[str] = []  # the things that are said only once
    journal: dict[str, Entry] = {}
    gems: list[str] = []  # the finds whose gems have been taken
    satchel: dict[Block, Count] = {}
    held: Block | None = None
    markers: list[NamedMarker] = []
    flocks: dict[str, Flock] = {}
    companion: Companion | None = None

    def __post_init__(self) -> None:
        if unknown := {*self.arrived, *self.won, self.destination or "meadow"} - REGIONS.keys():
            raise ValueError(f"there is no region {min(unknown)!r}")

    @property
    def polytopes(self) -> int:
        return sum(region.key in self.won for region in SIX)

    def has_earned(self, instrument: Instrument) -> bool:
        return any(REGIONS[key].instrument is instrument for key in self.won)

    def uses(self, instrument: Instrument) -> bool:
        return instrument not in self.stowed and self.has_earned(instrument)
