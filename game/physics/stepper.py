"""One tick of the kernels, and the arrays that they need for it."""

import numpy as np

from game.jit import Array
from game.physics.collision import Geometry, collide, link_contacts
from game.physics.hulls import Hulls
from game.physics.islands import finalize
from game.physics.records import BODY, CONTACT, PAIR, SCRATCH, SETTINGS
from game.physics.solver import SolverSpace, solve
from game.physics.terrain import NO_ROOM, Terrain
from game.world.blocks import FILLS

SLABS_PER_CONTACT = 256  # room for the slabs round one part, as a multiple of the room for contacts


class Stepper:
    """Kernels allocate nothing, so this lengthens their arrays whenever they run out of room."""

    def __init__(self) -> None:
        self.settings: Array = np.zeros(1, SETTINGS)
        self.scratch: Array = np.zeros(1, SCRATCH)
        self.last_contacts: Array = np.zeros(0, CONTACT)  # of the last tick that was kept
        self._kept: Array = np.zeros(0, CONTACT)  # the array of which those are the start
        self._contacts: Array = np.zeros(0, CONTACT)  # for the next tick
        self._allocate(0, 64)

    def step(
        self, bodies: Array, parts: Array, hulls: Hulls, blocks: Array, origin: Array
    ) -> tuple[Array, int]:
        """Advance these rows by a tick, among blocks that begin at the cell `origin`.

        Gives the contacts, and the number of bodies lost. Until `keep` is called, it was only a trial.
        """
        if len(self._contacts) < self._room or len(self._space.saved_bodies) < len(bodies):
            self._allocate(len(bodies), self._room)
        blocks = np.ascontiguousarray(blocks).view()
        blocks.flags.writeable = False  # numba would compile afresh for each kind of array
        while True:
            geometry = Geometry(bodies, parts, hulls, Terrain(blocks, origin, FILLS, self._covered))
            count = collide(geometry, self._kept, self._contacts, self._pairs, self.scratch, self.settings)
            if count != NO_ROOM:
                break
            self._allocate(len(bodies), 2 * self._room)
        contacts = self._contacts[:count]
        solve(bodies, contacts, self._space, self.scratch, self.settings)
        return contacts, finalize(bodies, parts, contacts, self.settings)

    def keep(self, parts: Array, contacts: Array) -> None:
        """Remember the contacts of the last `step`, from which the next one warm starts."""
        link_contacts(parts, self.last_contacts, contacts)
        self.last_contacts = contacts
        self._kept, self._contacts = self._contacts, self._kept

    def forget_contacts(self) -> None:
        self.last_contacts = self.last_contacts[:0]

    def _allocate(self, bodies: int, room: int) -> None:
        self._room = room
        self._contacts = np.zeros(room, CONTACT)
        self._pairs = np.zeros(room, PAIR)
        self._covered = np.zeros(SLABS_PER_CONTACT * room, np.bool_)
        self._space = SolverSpace(
            body_order=np.zeros(bodies, np.int64),
            contact_order=np.zeros(room, np.int64),
            ends=np.zeros((bodies, 2), np.int64),
            saved_bodies=np.zeros(bodies, BODY),
            saved_contacts=np.zeros(room, CONTACT),
        )
