"""A chamber's trick with one dimension less: a flat creature, in a stack of flat slices."""

from dataclasses import dataclass

from game.errors import BadInputError
from game.world import scene_keys as keys

START, GOAL, FLOOR, WALL, GLASS, GAP = "S*.#|~"
RAISED = "123456789"  # floors, so many steps up
MOST_SLICES, LONGEST = 7, 16

Spot = tuple[int, int]  # the slice, and the place along it


@dataclass(frozen=True)
class Flatland:
    slices: tuple[str, ...]  # from kata to ana
    route: tuple[Spot, ...]


def height(line: str, place: int) -> int:
    """The height of a slice's ground, in steps. The prize stands as high as the place before it."""
    mark = line[place - 1] if line[place] == GOAL and place else line[place]
    return int(mark) if mark in RAISED else 0


def read_flatland(value: object) -> Flatland:
    slices = tuple(keys.string(value).upper().split())
    text = "".join(slices)
    unknown = set(text) - {START, GOAL, FLOOR, WALL, GLASS, GAP, *RAISED}
    if unknown or text.count(START) != 1 or text.count(GOAL) != 1:
        raise BadInputError(
            "draw it with one S, one *, and . for floor, 1 to 9 for higher floor, # for wall, | for glass "
            "and ~ for a gap."
        )
    if len(slices) > MOST_SLICES or len(slices[0]) > LONGEST or len(set(map(len, slices))) > 1:
        raise BadInputError(f"draw up to {MOST_SLICES} lines of the same length, which is at most {LONGEST}.")
    unvisited = {
        (row, place): height(line, place)
        for row, line in enumerate(slices)
        for place, mark in enumerate(line)
        if mark in FLOOR + GOAL + RAISED
    }
    routes: list[tuple[Spot, ...]] = [(divmod(text.index(START), len(slices[0])),)]
    for route in routes:
        row, place = route[-1]
        if slices[row][place] == GOAL:
            return Flatland(slices, route)
        for spot in ((row, place + 1), (row, place - 1), (row + 1, place), (row - 1, place)):
            if spot in unvisited and unvisited[spot] <= height(slices[row], place) + 1:
                del unvisited[spot]
                routes.append((*route, spot))
    raise BadInputError("no floor leads from S to *.")
