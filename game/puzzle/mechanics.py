"""Stepping, pushing and falling, on a `SearchGrid`. Play, the solver and the generator all move by these.

`cells` is `grid.filled(loose)`: the fixed blocks with the loose ones among them.
"""

from enum import Enum

from game.puzzle.grid import VOID, Cells, Loose, Position, SearchGrid
from game.puzzle.stage import LOOSE


class Reason(Enum):
    WALL = "That wall is too high to climb"
    CEILING = "There is no head room for the climb"
    VOID = "There is nothing to land on"
    PINNED = "That block has another on it, so it will not move"
    JAMMED = "Something is behind that block, so it will not move"
    BRINK = "Nothing would catch that block, so it will not move"
    TIPS_INTO_VOID = "That turn would leave nothing to land on"
    CRUSHED = "That turn would drop a loose block on you"
    NEEDS_DIAL = "That turn needs a dial (round plates) or a gyro (a caged ball) underfoot"
    NEEDS_GYRO = "That turn needs a gyro (a caged ball) underfoot"
    FLAT = "A flat creature only steps along x and turns in xw"
    OUT_OF_REACH = "No walk leads there from here"
    TOO_LARGE = "There are too many positions to search from here, so there is no hint"
    WON = "The goal is already reached"


def step(grid: SearchGrid, cells: Cells, position: Position, ahead: int, up: int) -> Position | Reason:
    player, loose, gems = position
    target = player + ahead
    if block := cells[target]:
        pushed = push(cells, target, ahead, up) if block in LOOSE else None
        if isinstance(pushed, int):
            loose = tuple(sorted((pushed if place == target else place, kind) for place, kind in loose))
        elif cells[target + up]:
            return pushed or Reason.WALL
        elif cells[player + up]:
            return pushed or Reason.CEILING
        else:
            target += up
    return fall(grid, cells, (target, loose, gems), up) or Reason.VOID


def push(cells: Cells, place: int, ahead: int, up: int) -> int | Reason:
    """Where the loose block at `place` comes to rest when it is pushed."""
    if cells[place + up] in LOOSE:
        return Reason.PINNED
    if cells[place + ahead]:
        return Reason.JAMMED
    return landing(cells, place + ahead, up) or Reason.BRINK


def tip(grid: SearchGrid, cells: Cells, position: Position, up: int) -> Position | Reason:
    """Make `up` the new way up: the loose blocks fall, and then the player."""
    player, loose, gems = position
    if loose:
        if cells[overhead(cells, player, up)] in LOOSE:
            return Reason.CRUSHED
        rests = pour(grid, loose, up)
        loose = tuple(sorted((rest, kind) for place, kind in loose if (rest := rests[place])))
        cells = grid.filled(loose)
    return fall(grid, cells, (player, loose, gems), up) or Reason.TIPS_INTO_VOID


def pour(grid: SearchGrid, loose: Loose, up: int) -> dict[int, int | None]:
    """Where each loose block comes to rest, or None if it is lost. In a column, the lowest falls first."""
    cells = bytearray(grid.cells)
    rests = {}
    for place, kind in loose if up > 0 else reversed(loose):
        rests[place] = rest = landing(cells, place, up)
        if rest:
            cells[rest] = kind
    return rests


def fall(grid: SearchGrid, cells: Cells, position: Position, up: int) -> Position | None:
    """The player enters their cell and drops, taking gems, until a block or the open goal stops them."""
    player, loose, gems = position
    while True:
        if player in gems:
            gems = tuple(gem for gem in gems if gem != player)
        if player == grid.goal and not gems:
            return player, loose, gems
        if floor := cells[player - up]:
            return None if floor == VOID else (player, loose, gems)
        player -= up


def landing(cells: Cells, place: int, up: int) -> int | None:
    """Where a loose block that is let go at `place` comes to rest. It passes through gems and the goal."""
    floor = overhead(cells, place, -up)
    return None if cells[floor] == VOID else floor + up


def overhead(cells: Cells, place: int, up: int) -> int:
    """The first block above `place`, or else the void."""
    place += up
    while not cells[place]:
        place += up
    return place
