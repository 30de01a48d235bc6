"""The commands that an expedition adds. Like every edit, they take no time and go through `Run.do`."""

from dataclasses import dataclass

from game.expedition.regions import Instrument
from game.roam.building.edits import Order
from game.world.blocks import Block


class Dig(Order):
    """Dig the block that is aimed at, or stroke the companion if she is."""


class PutBlock(Order):
    pass


class CallCompanion(Order):
    """Call the companion over. While she leads, the player turns to her instead."""


@dataclass(frozen=True)
class Hold(Order):
    block: Block


@dataclass(frozen=True)
class LeadTo(Order):
    """A region's key, a marker's number, or None for nowhere."""

    where: str | int | None


@dataclass(frozen=True)
class TravelTo(Order):
    where: str | int


@dataclass(frozen=True)
class NameMarker(Order):
    number: int
    name: str | None  # None takes it away


@dataclass(frozen=True)
class Stow(Order):
    instrument: Instrument
    stowed: bool
