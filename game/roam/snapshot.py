"""One frame of a run, as the one immutable value that every view draws."""

from dataclasses import dataclass

from game.roam.bodies import LiveBody
from game.roam.mazes.hidden_doors import HiddenDoor, hidden_door, shows_door
from game.roam.mazes.maze_map import MazeMap, mapped
from game.roam.run import Run
from game.roam.things import Goal, Marker, Thing, Things, those
from game.space.axes import Cell, Matrix, Vector
from game.space.frames import Pose
from game.world.rooms import Rooms, room_looks


@dataclass(frozen=True, eq=False)
class InRoom:
    """What the player can know of a maze from the room that they are in."""

    room: Cell
    place: Vector  # the eye from the centre of the room, in rooms
    hidden_doors: tuple[HiddenDoor, ...]
    goal: Vector | None  # right, up, forward and ana of the eye, when it is in this room
    map: MazeMap


@dataclass(frozen=True, eq=False)
class Snapshot:
    pose: Pose
    level_frame: Matrix  # the view without its pitch
    things: Things
    seconds: float
    bump: float
    at_edge: bool
    torch: bool
    noclip: bool
    maze: InRoom | None


class Observer:
    """Takes snapshots of one run, and draws its map anew only when that has changed."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._looks = room_looks(run.world) if run.world.room else None
        self._map: MazeMap | None = None
        self._mapped: tuple[Rooms | None, int, int, int] = (None, 0, 0, 0)

    def snapshot(self, between_ticks: float = 1.0) -> Snapshot:
        """The view is this far from the last tick but one to the last."""
        run, player = self._run, self._run.player
        pose = player.previous.toward(player.pose, between_ticks)
        halls = run.guide.halls_at(pose.eye, run.log.ticks)
        return Snapshot(
            pose=pose,
            level_frame=player.rig.level_view,
            things=(*(self._between(thing, between_ticks) for thing in run.things), *halls),
            seconds=run.seconds,
            bump=player.bump,
            at_edge=player.at_edge,
            torch=player.torch,
            noclip=player.mover.noclip,
            maze=self._in_room(pose),
        )

    def _between(self, thing: Thing, amount: float) -> Thing:
        if (
            isinstance(thing, LiveBody)
            and amount < 1
            and (before := self._run.previous_bodies.get(thing.number))
        ):
            return before.toward(thing, amount)
        return thing

    def _in_room(self, pose: Pose) -> InRoom | None:
        run = self._run
        rooms, room = run.guide.rooms, run.room
        if rooms is None or room is None or self._looks is None:
            return None
        state = (rooms, len(run.log.finds), len(run.log.trail), len(those(Marker, run.things)))
        if self._map is None or state != self._mapped:
            same_maze = self._map if self._mapped[:2] == state[:2] else None
            self._map, self._mapped = (
                mapped(rooms, self._looks, run.log, run.things, run.guide.halls, same_maze),
                state,
            )
        here = self._map.rooms[room]
        hidden = tuple(
            hidden_door(rooms, room, face, tried, pose, run.player.rig)
            for face, tried in here.doors.items()
            if not shows_door(rooms, room, face, pose)
        )
        goal = next((pose.to_view(goal.at) for goal in those(Goal, run.things) if here.has_goal), None)
        return InRoom(room, (pose.eye - rooms.centre(room)) / (rooms.side + 1), hidden, goal, self._map)
