"""One frame of a run, for every view to draw. It shares the run's entities, so it is good for one tick."""

from dataclasses import dataclass

from game.roam.entities.goal import Goal
from game.roam.entities.marker import Marker
from game.roam.mazes.halls import Halls
from game.roam.mazes.hidden_doors import HiddenDoor, hidden_door, shows_door
from game.roam.mazes.maze_map import MazeMap, map_maze
from game.roam.run import Run
from game.space.axes import Cell, Matrix, Vector
from game.space.frames import Pose
from game.world.entity import Entity, of_type
from game.world.rooms import Rooms, room_looks
from game.world.scene import Abilities, Scene


@dataclass(frozen=True, eq=False)
class RoomView:
    """What the player can know of a maze from the room that they are in."""

    room: Cell
    place: Vector  # the eye from the centre of the room, in rooms
    hidden_doors: tuple[HiddenDoor, ...]
    goal: Vector | None  # right, up, forward and ana of the eye, when it is in this room
    map: MazeMap


@dataclass(frozen=True, eq=False)
class Snapshot:
    scene: Scene
    pose: Pose
    level_frame: Matrix  # the view without its pitch
    entities: tuple[Entity, ...]
    seconds: float
    bump: float
    at_edge: bool
    torch: bool
    noclip: bool
    maze: RoomView | None
    halls: Halls | None
    abilities: Abilities | None  # in a chamber
    sky_turn: Matrix | None = None  # while a gyro turns the scene: from its directions to the sky's


class Observer:
    """Takes snapshots of one run, and draws its map anew only when that has changed."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._looks = room_looks(run.scene) if run.scene.room else None
        self._map: MazeMap | None = None
        self._mapped: tuple[Rooms | None, int, int, int] = (None, 0, 0, 0)

    def snapshot(self, between_ticks: float = 1.0) -> Snapshot:
        """The view is this far from the last tick but one to the last."""
        run, player = self._run, self._run.player
        pose = player.previous.toward(player.pose, between_ticks)
        return Snapshot(
            scene=run.scene,
            pose=pose,
            level_frame=player.rig.level_view,
            entities=tuple(entity.between_ticks(between_ticks) for entity in run.found_entities()),
            seconds=run.seconds,
            bump=player.bump,
            at_edge=player.at_edge,
            torch=player.torch,
            noclip=player.mover.noclip,
            maze=self._in_room(pose),
            halls=run.guide.halls,
            abilities=run.chamber.abilities if run.chamber else None,
            sky_turn=player.rig.view @ pose.frame.T if run.context.turning else None,
        )

    def _in_room(self, pose: Pose) -> RoomView | None:
        run = self._run
        rooms, room = run.guide.rooms, run.room
        if rooms is None or room is None or self._looks is None:
            return None
        state = (rooms, len(run.log.finds), len(run.log.trail), len(of_type(Marker, run.entities)))
        if self._map is None or state != self._mapped:
            same_maze = self._map if self._mapped[:2] == state[:2] else None
            self._map = map_maze(rooms, self._looks, run.log, run.entities, run.guide.halls, same_maze)
            self._mapped = state
        here = self._map.rooms[room]
        hidden = tuple(
            hidden_door(rooms, room, face, tried, pose, run.player.rig)
            for face, tried in here.doors.items()
            if not shows_door(rooms, room, face, pose)
        )
        goal = next((pose.to_view(goal.at) for goal in of_type(Goal, run.entities) if here.has_goal), None)
        return RoomView(room, (pose.eye - rooms.centre(room)) / (rooms.side + 1), hidden, goal, self._map)
