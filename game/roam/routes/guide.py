"""Finding the way to the goal: through the doors of a maze, and round whatever stands in the way."""

import math
from collections.abc import Generator

import numpy as np
from numpy.typing import NDArray

from game.roam.camera import Camera
from game.roam.entities.goal import nearest_of
from game.roam.entities.pickup import Pickup
from game.roam.mazes.halls import Halls
from game.roam.movement import JUMP_HEIGHT, LEVEL, UPWARD, Mover
from game.roam.routes.nav_grid import FITS, TARGET, NavGrid
from game.roam.routes.search import Route, RouteTask, search_route
from game.roam.routes.stairs import climb, next_foothold, next_step
from game.space.axes import Axis, Cell, Face, Vector
from game.world.collider import WALKER
from game.world.entity import Entity
from game.world.halls.quest import open_with
from game.world.rooms import Rooms
from game.world.scene import Scene

AROUND = np.array([1, 3, 1, 1])  # cells outside the world through which a route may go
HINTED_GEM_CELLS = 2.5
ENDLESS_ROUTE = 20  # cells each way, within which a route is sought in the land


class Guide:
    def __init__(self, scene: Scene, finds: dict[str, int]) -> None:
        self.rooms = rooms = Rooms.of(scene) if scene.room else None
        self.halls = Halls(scene.halls, rooms, finds) if rooms and scene.halls else None
        self.by_cells = rooms is None or self.halls is not None  # or else a room is empty
        self.on_stairs = scene.walk and not self.by_cells
        self.goals = scene.goals()
        self._scene = scene
        self._by_keys: dict[tuple[int, ...], tuple[Rooms, NDArray[np.float64], int | None]] = {}

    def goal(self, eye: Vector) -> Vector | None:
        return nearest_of(self.goals, eye) if len(self.goals) else None

    def hall_entities(self, eye: Vector, ticks: float) -> list[Entity]:
        """What a picture of the halls shows from there, when there is no run to ask."""
        room = self.rooms.at(eye) if self.rooms else None
        return self.halls.entities_around(room, ticks, self.goals) if self.halls and room else []

    def next_door(self, room: Cell) -> Face | None:
        """The door to leave a room by.

        It is None in the room of the goal or of the key that is wanted, and where no route leads there.
        """
        if self.rooms is None or not len(self.goals):
            return None
        rooms, distances, _ = self._distances(self.rooms, room)
        return next((f for f in rooms.exits(room) if distances[f.beyond(room)] < distances[room]), None)

    def wanted_key(self, room: Cell) -> int | None:
        return self._distances(self.rooms, room)[2] if self.rooms and len(self.goals) else None

    def pickup_in(self, room: Cell, eye: Vector, hinting: bool) -> Pickup | None:
        """Gems are optional, so a hint leads only to one that the player has come up to."""
        for pickup in self.halls.left_in(room) if self.halls else ():
            if pickup.key is not None or not hinting or math.dist(pickup.at, eye) < HINTED_GEM_CELLS:
                return pickup
        return None

    def _distances(self, rooms: Rooms, room: Cell) -> tuple[Rooms, NDArray[np.float64], int | None]:
        """The doors that will open, and how far each room is from the goal, or else from a key."""
        held = self.halls.held if self.halls else ()
        if held not in self._by_keys or np.isinf(self._by_keys[held][1][room]):
            plan = self._scene.halls
            rooms = open_with(rooms, plan.locks, held) if plan else rooms
            keys = [(key, at) for key, at in enumerate(plan.keys if plan else ()) if key not in held]
            for key, at in ((None, self.goals[0]), *keys):
                there = rooms.at(at)
                distances = rooms.distances(there) if there else np.full(rooms.counts, np.inf)
                self._by_keys[held] = rooms, distances, key
                if np.isfinite(distances[room]):
                    break
        return self._by_keys[held]

    def route(self, eye: Vector, walking: bool, hinting: bool = False) -> RouteTask:
        """Find a route to the goal.

        In halls it ends at a pickup or in the next room, which a hint only just enters.
        """
        room = self.rooms.at(eye) if self.rooms else None
        pickup = self.pickup_in(room, eye, hinting) if room else None
        if self.rooms and room and not self.by_cells:
            return self._through_rooms(self.rooms, room, eye, walking)
        if self.rooms and room:
            grid = yield from self._in_halls(self.rooms, room, pickup, walking, not hinting)
        else:
            low, high = self._scene.extent(eye, ENDLESS_ROUTE)
            grid = NavGrid(low - AROUND, high + AROUND, walking)
            yield from grid.survey(self._scene, goals=True)
        route = yield from search_route(grid, eye)
        return [*route, pickup.at] if route and pickup else route

    def hinted_route(self, eye: Vector, walking: bool) -> RouteTask:
        """Find the route that a hint shows. In a maze it leads no farther than into the next room."""
        route = yield from self.route(eye, walking, hinting=True)
        if self.rooms is None:
            return route
        if self.by_cells:
            at_the_goal = bool(route) and np.abs(route[-1] - self.goals[0]).max() < 1.1
            return [*route, self.goals[0]] if at_the_goal else route
        here = self.rooms.at(eye)
        for count, point in enumerate(route, 1):
            room = self.rooms.at(point)
            if room and room != here:
                off_the_stairs = not ((point - self.rooms.centre(room)) * LEVEL).any()
                if off_the_stairs or not self.on_stairs:
                    return route[:count]
        return route

    def _in_halls(
        self, rooms: Rooms, room: Cell, pickup: Pickup | None, walking: bool, centred: bool
    ) -> Generator[int, None, NavGrid]:
        door = None if pickup else self.next_door(room)
        ends = np.array([room, room if door is None else door.beyond(room)]) * (rooms.side + 1)
        grid = NavGrid(ends.min(axis=0), ends.max(axis=0) + rooms.side + 2, walking)
        yield from grid.survey(self._scene, goals=door is None and pickup is None)
        if pickup:
            x, y, z, w = grid.nearest(pickup.at[None] + 0.01)[0]
            grid.places[x, y - 2 * walking : y + 1 + walking, z, w] |= TARGET  # feet lie lower
        elif door is not None:
            there = rooms.centre(door.beyond(room))
            spread = 0 if centred else 2
            low, high = grid.nearest(np.array([there - spread, there + spread]))
            beyond = grid.places[tuple(map(slice, low, high + 1))]
            beyond |= (beyond & FITS) * np.uint8(TARGET)
        elif not centred and len(self.goals):
            # The goal counts only while the slice cuts it, and from above every upright slice does.
            x, y, z, w = grid.nearest(self.goals[:1] + UPWARD)[0]
            if grid.places[x, y, z, w] & FITS and not walking:
                grid.places &= ~np.uint8(TARGET)
                grid.places[x, y, z, w] |= TARGET
        return grid

    def stairs(self, mover: Mover, rise: float) -> Vector | None:
        """The offset to the next step up or down, for someone who is on a spiral stair or at its end."""
        on_foot = self.on_stairs and mover.walking
        return next_step(self.rooms, mover.feet, rise) if self.rooms and on_foot and rise else None

    def room_for_hints(self, eye: Vector) -> Cell | None:
        """The room that a hint starts from.

        On foot, a climb belongs to the room where it began, until the feet are on the other floor.
        """
        if self.rooms is None or not self.on_stairs:
            return self.rooms.at(eye) if self.rooms else None
        feet = eye - UPWARD * WALKER.below
        room = self.rooms.at(feet - 0.3 * UPWARD)
        if room is None or Face.PLUS_Y not in self.rooms.exits(room):
            return room
        above = Face.PLUS_Y.beyond(room)
        height = feet[Axis.Y] - 1 - room[Axis.Y] * (self.rooms.side + 1)
        return above if height > JUMP_HEIGHT + 0.1 and self.next_door(above) is Face.MINUS_Y else room

    def hint(self, camera: Camera, eye: Vector) -> Camera | None:
        """The camera that faces the next door, or the goal once there is none."""
        rooms = self.rooms
        room = self.room_for_hints(eye)
        if rooms and room and (door := self.next_door(room)) is not None:
            if door.axis == Axis.Y and self.on_stairs:
                return camera.facing(next_foothold(rooms, room, door, eye), rooms.side / 2 - 0.29)
            offset = rooms.doorway(room, door) + 1.5 * door.normal - eye
            if self.on_stairs:
                offset *= LEVEL
            # A door is a whole wall, so any slice through the room will do, except one along the door.
            leeway = rooms.side / 2 - 0.29
            return camera.facing(
                offset + door.normal * max(0, leeway + 0.1 - float(offset @ door.normal)), leeway
            )
        goal = self.goal(eye)
        return None if goal is None else camera.facing(goal - eye, 0.4)

    def _through_rooms(self, rooms: Rooms, room: Cell, eye: Vector, walking: bool) -> Route:
        goal = self.goal(eye)
        if goal is None:
            return []
        lift = UPWARD * (WALKER.below - rooms.side / 2) * (walking or self.on_stairs)
        points = []
        while (door := self.next_door(room)) is not None:
            if self.on_stairs:
                points.append(rooms.centre(room) + lift)
            if self.on_stairs and door.axis == Axis.Y:
                points += [feet + UPWARD * WALKER.below for feet in climb(rooms, room, door)]
            else:
                points += [rooms.doorway(room, door) + side * door.normal + lift for side in (-0.9, 0.9)]
            room = door.beyond(room)
        return [*points, goal]
