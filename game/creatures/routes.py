"""A* search for a walker's way. It reads only the cells that it tries, so it suits the endless land."""

import heapq
import math

from game.creatures.ground import Ground, Walker, column_of
from game.creatures.points import Point, at_height, plus

STEPS: list[Point] = [(1, 0, 0, 0), (-1, 0, 0, 0), (0, 0, 1, 0), (0, 0, -1, 0), (0, 0, 0, 1), (0, 0, 0, -1)]
GREED = 2.5  # the weight of the distance still to go: above 1, a way is found sooner and may be longer


def find_route(
    ground: Ground, walker: Walker, start: Point, goal: Point, within: float, limit: int
) -> list[Point] | None:
    """The middles of the cells on a way to somewhere near the goal, the first one last.

    None if there is no way among the first `limit` cells that are tried.
    """
    x, z, w = column_of(start)
    first = (x + 0.5, start[1], z + 0.5, w + 0.5)
    if crossing := ground.crossing(start, first, walker):
        first = at_height(first, crossing.landing)
    came_from: dict[Point, Point | None] = {first: None}
    queue = [(0.0, 0, first)]
    for _ in range(limit):
        if not queue:
            break
        _, steps, here = heapq.heappop(queue)
        if math.dist(here, goal) <= within:
            route = [here]
            while before := came_from[route[-1]]:
                route.append(before)
            return route
        for step in STEPS:
            if (there := plus(here, step)) in came_from:
                continue
            crossing = ground.crossing(here, there, walker)
            if crossing and (there := at_height(there, crossing.landing)) not in came_from:
                came_from[there] = here
                heapq.heappush(queue, (steps + GREED * math.dist(there, goal), steps + 1, there))
    return None
