"""Helping the player along a guide's route: with a hint, with the autopilot, and round a spiral stair."""

from collections.abc import Callable

import numpy as np

from game.roam.command import Command, Event
from game.roam.player import Player
from game.roam.routes.guide import Guide
from game.roam.routes.pilot import Autopilot, HintedRoute, facing_along, steered
from game.roam.routes.search import RouteSearch
from game.roam.things import Things, those, without
from game.space.axes import Vector
from game.space.frames import RIGHT, UP

IN_A_TURN = 0.6  # of the autopilot's speed


class Navigator:
    def __init__(self, guide: Guide, player: Player, notice: Callable[[Event], None]) -> None:
        self.pilot: Autopilot | None = None
        self._guide, self._player, self._notice = guide, player, notice
        self._search: RouteSearch | None = None  # for a hint

    def hint(self) -> None:
        guide, mover = self._guide, self._player.mover
        if guide.by_cells and len(guide.goals):
            self._search = RouteSearch(guide.route(mover.eye, mover.walking, centred=False))
        else:
            self._notice(Event.HINTED if self._face_the_route() else Event.NO_ROUTE)

    def seek(self, things: Things) -> Things:
        """One tick's search for a hint. Once it is done, its route replaces any among `things`."""
        if (search := self._search) is None:
            return things
        search.work()
        if search.route is None:
            return things
        self._search, things = None, without(things, those(HintedRoute, things))
        if not search.route:
            self._notice(Event.NO_WAY)
            return things
        self._player.rig.turn_to(facing_along(search.route, self._player))
        self._notice(Event.TURN)
        self._notice(Event.HINTED)
        return (*things, HintedRoute(search.route[-1], np.array(search.route)))

    def toggle_pilot(self) -> None:
        guide, player = self._guide, self._player
        if self.pilot:
            self.pilot = None
            return
        if guide.rooms:
            player.travel_by(player.world.walk)
        if len(guide.goals) if guide.by_cells else self._face_the_route():
            self.pilot = Autopilot(guide, player)
        else:
            self._notice(Event.NO_ROUTE)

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
            self._notice(Event.PILOT_STUCK)
        if self.pilot:
            return self.pilot.wish() * (IN_A_TURN if self._player.rig.turning else 1)
        mover = self._player.mover
        step = None if command.move[RIGHT] else self._guide.stairs(mover, command.move[UP])
        return None if step is None else steered(mover, step)

    def _face_the_route(self) -> bool:
        rig = self._player.rig
        if camera := self._guide.hint(rig.camera, self._player.mover.eye):
            rig.turn_to(camera)
            self._notice(Event.TURN)
        return camera is not None
