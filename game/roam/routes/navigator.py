"""Helping the player along a guide's route: with a hint, with the autopilot, and round a spiral stair."""

import numpy as np

from game.roam.command import Command
from game.roam.context import TickContext
from game.roam.entities.hinted_route import HintedRoute
from game.roam.events import EventKind
from game.roam.routes.guide import Guide
from game.roam.routes.pilot import Autopilot, steered
from game.roam.routes.search import RouteSearch
from game.space.axes import Vector
from game.space.frames import RIGHT, UP
from game.world.entity import of_type

TURNING_SPEED = 0.6  # of the autopilot's speed


class Navigator:
    def __init__(self, guide: Guide, context: TickContext) -> None:
        self.pilot: Autopilot | None = None
        self._guide, self._context, self._player, self._emit = guide, context, context.player, context.emit
        self._search: RouteSearch | None = None  # for a hint

    def hint(self) -> None:
        guide, mover = self._guide, self._player.mover
        if len(guide.goals):
            self._search = RouteSearch(guide.hinted_route(mover.eye, mover.walking))
        else:
            self._emit(EventKind.NO_ROUTE)

    def seek(self) -> None:
        """One tick's search for a hint. Once it is done, its route replaces any that is showing."""
        if (search := self._search) is None:
            return
        search.work()
        if search.route is None:
            return
        self._search = None
        self._context.entities.remove(*of_type(HintedRoute, self._context.entities))
        if not search.route:
            self._emit(EventKind.NO_WAY)
            return
        self._emit(EventKind.HINTED)
        self._context.spawn(HintedRoute(search.route[-1], np.array(search.route)))

    def toggle_pilot(self) -> None:
        guide, player = self._guide, self._player
        if self.pilot:
            self.pilot = None
            return
        if guide.rooms:
            player.set_mode(player.scene.walk)
        if len(guide.goals) if guide.by_cells else self._face_the_route():
            self.pilot = Autopilot(guide, player)
        else:
            self._emit(EventKind.NO_ROUTE)

    def entered_a_room(self) -> None:
        if self.pilot and not self._guide.by_cells:
            self._face_the_route()

    def steer(self, command: Command) -> Vector | None:
        """Where the autopilot would go, until the player moves or it is stuck.

        Going up or down on a spiral stair follows the spiral.
        """
        if any(command.move):
            self.pilot = None
        elif self.pilot and self.pilot.stuck:
            self.pilot = None
            self._emit(EventKind.PILOT_STUCK)
        if self.pilot:
            return self.pilot.wish() * (TURNING_SPEED if self._player.rig.turning else 1)
        mover = self._player.mover
        step = None if command.move[RIGHT] else self._guide.stairs(mover, command.move[UP])
        return None if step is None else steered(mover, step)

    def _face_the_route(self) -> bool:
        rig = self._player.rig
        if camera := self._guide.hint(rig.camera, self._player.mover.eye):
            rig.turn_to(camera)
            self._emit(EventKind.TURN)
        return camera is not None
