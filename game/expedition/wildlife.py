"""All the creatures near the player, as one entity: their coming and going, their calls, and the journal."""

import math
from collections.abc import Iterator

import numpy as np

from game.creatures.creature import Creature, Flock
from game.creatures.herd import new_flock, note_stride, step_flock
from game.creatures.points import ground_distance
from game.creatures.species import Habit, Species
from game.expedition.context import COMPANION, ExpeditionContext, ExpeditionEntity, Subject
from game.expedition.habitats import Habitats
from game.expedition.journey import Entry

ARRIVE_CELLS, LEAVE_CELLS = 46.0, 56.0  # from the player to a flock
MAX_KEPT_FLOCKS = 200
SURVEY_TICKS = 30
NEW_FLOCKS_PER_SURVEY = 3
NOTICE_CELLS = 6.0  # from the player, within which a creature goes in the journal
NOTICE_CELLS_PER_CELL = 4.5  # and how much farther for each cell of its size


class Wildlife(ExpeditionEntity):
    def __init__(self, context: ExpeditionContext, habitats: Habitats) -> None:
        super().__init__(context)
        self._species = context.species
        self._habitats = habitats
        self._flocks = context.journey.flocks
        self.senses = self.expedition.senses()

    def awake(self) -> Iterator[tuple[Flock, Species]]:
        """A flock whose file has been taken away sleeps until it is put back."""
        player = self.senses.player
        for flock in self._flocks.values():
            if flock.species in self._species and ground_distance(flock.members[0].end, player) < LEAVE_CELLS:
                yield flock, self._species[flock.species]

    def by_kind(self) -> dict[Species, list[Creature]]:
        kinds = {self._species[COMPANION]: [self.expedition.companion.body]}
        for flock, species in self.awake():
            kinds.setdefault(species, []).extend(flock.members)
        return kinds

    def tick(self, context: object) -> None:
        expedition = self.expedition
        self.senses = senses = self.expedition.senses()
        if not expedition.ground.grid.is_loaded(expedition.player.mover.eye):
            return
        companion, own_kind = expedition.companion, self._species[COMPANION]
        if companion.body.ends <= senses.tick:
            note_stride(companion.body, own_kind, senses)
            companion.think(own_kind, senses)
        for flock, species in self.awake():
            step_flock(flock, species, senses)
        if expedition.every(SURVEY_TICKS):
            self._come_and_go()
        elif expedition.every(SURVEY_TICKS // 2, 7):
            self._notice()

    def _come_and_go(self) -> None:
        expedition, player, flocks = self.expedition, self.senses.player, self._flocks
        kept = [key for key, flock in flocks.items() if flock.kept and not flock.lure]
        for key, flock in list(flocks.items()):
            far = (
                min(ground_distance(each, player) for each in (flock.home, flock.members[0].end))
                > LEAVE_CELLS
            )
            if far and (not flock.kept or key in kept[:-MAX_KEPT_FLOCKS]):
                del flocks[key]
        arrivals = 0
        for territory in self._habitats.near(player, ARRIVE_CELLS):
            if territory.key in flocks or not expedition.ground.grid.is_loaded(np.array(territory.home)):
                continue
            species = self._species[territory.species]
            home = expedition.ground.under_trees(territory.home) if territory.on_top else territory.home
            if arrival := new_flock(
                species, expedition.ground, home, territory.seed, expedition.tick, species.flock
            ):
                flocks[territory.key] = arrival
                if (arrivals := arrivals + 1) == NEW_FLOCKS_PER_SURVEY:
                    return

    def _notice(self) -> None:
        expedition = self.expedition
        for species, creatures in self.by_kind().items():
            if (key := f"creature/{species.key}") in expedition.journey.journal:
                continue
            reach = NOTICE_CELLS + NOTICE_CELLS_PER_CELL * species.extent
            if species.habit is Habit.FOLLOW:
                reach = NOTICE_CELLS  # she is worth waiting for
            for creature in creatures:
                at = np.add(creature.place(expedition.tick), (0, species.height / 2, 0, 0))
                radius = 0.6 * species.extent + 0.1
                if math.dist(creature.end, self.senses.player) < reach and expedition.sees(at, radius):
                    expedition.note(
                        Subject(at - creature.place(expedition.tick), radius, key, creature),
                        Entry(species.name, species.note),
                    )
                    if expedition.journey.won and species.habit is not Habit.FOLLOW:
                        expedition.tell(species.note, species.name, urgent=False)
                    return
