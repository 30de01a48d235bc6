"""The small finds near the player: noticing them, and taking their gems."""

import math
from typing import TYPE_CHECKING

import numpy as np

from game.creatures.companion import TRICKS
from game.creatures.points import standing_in
from game.creatures.species import Note
from game.expedition.context import ExpeditionContext, ExpeditionEntity, Subject, Voice
from game.expedition.journey import Entry
from game.expedition.satchel import give
from game.roam.context import TickContext
from game.roam.events import EventKind
from game.space.frames import ANA, tilt
from game.world.blocks import Block
from game.world.entity import TICKS_PER_SECOND

if TYPE_CHECKING:
    from game.expedition.placement import Placement
    from game.expedition.scatter import Scatter

SURVEY_TICKS = 30
SHOWN_CELLS = 44.0
CHIME_CELLS = 26.0
CHIME_TICKS = 8 * TICKS_PER_SECOND
CHIME = (Note(1319, 1319, 0.12), Note(1760, 1760, 0.12), Note(2093, 2093, 0.5))
NEAR_CELLS = 7.0  # from its box, at which its hint is told
TAKE_CELLS = 1.3
GEMS_FOR_TRICKS = (0, 1, 3, 6, 10)
TRICK_NAMES = ("", "somersault", "hop out of your slice", "turn inside out", "spin two ways at once")
GIFTS = (Block.LAMP, Block.GLASS, Block.BRICK, Block.BLUE_LAMP, Block.MARBLE, Block.ROSE_GLASS, Block.GOLD)
GIFT_BLOCKS = 12


def gap_to(placement: "Placement", point: np.ndarray) -> float:
    return float(np.linalg.norm(point - point.clip(placement.box.low, placement.box.high)))


class Finds(ExpeditionEntity):
    def __init__(self, context: ExpeditionContext, scatter: "Scatter") -> None:
        super().__init__(context)
        self._scatter = scatter
        self.taken_tick = -math.inf  # of the latest gem
        self.near = scatter.finds_near(context.player.mover.eye, SHOWN_CELLS)

    @property
    def waiting(self) -> list["Placement"]:
        """The finds nearby that still have their gems."""
        return [each for each in self.near if each.id not in self.expedition.journey.gems]

    def at_hand(self) -> "Placement | None":
        eye = self.expedition.player.mover.eye
        return next((each for each in self.waiting if gap_to(each, eye) < NEAR_CELLS), None)

    def tick(self, context: TickContext) -> None:
        expedition, eye = self.expedition, context.player.mover.eye
        if expedition.every(SURVEY_TICKS, 3):
            self.near = self._scatter.finds_near(eye, SHOWN_CELLS)
            for find in self.waiting:
                self._notice(find)
        if expedition.every(3):
            for find in self.waiting:
                if math.dist(eye, find.prize) < 4 and context.gap(find.prize) < TAKE_CELLS - 0.3:
                    self._take(find, context)
        if expedition.every(CHIME_TICKS, CHIME_TICKS - 1) and self.waiting and expedition.journey.won:
            nearest = min(self.waiting, key=lambda find: math.dist(eye, find.prize))
            if not expedition.sees(nearest.prize, 2):
                expedition.sound(Voice(nearest.prize, "A gem", CHIME, CHIME_CELLS, guides=True))

    def _subject(self, find: "Placement") -> Subject:
        box, pose = find.box, self.expedition.player.pose
        middle = np.add(box.low, box.high) / 2
        middle[1] = (find.entrance[1] + box.high[1]) / 2
        middle -= pose.to_view(middle)[ANA] * pose.frame[:, ANA]
        return Subject(middle, max(box.size) / 2, f"find/{find.structure.key}")

    def _notice(self, find: "Placement") -> None:
        expedition, kind = self.expedition, find.structure
        subject, eye = self._subject(find), expedition.player.mover.eye
        squarely = tilt(expedition.player.pose.frame) < 0.05 and not expedition.player.rig.turning
        through_it = abs(expedition.offset(standing_in(find.entrance))) < 1.5 and squarely
        if through_it and gap_to(find, eye) < 2 * NEAR_CELLS and expedition.sees(subject.at, subject.radius):
            if subject.key not in expedition.journey.journal:
                expedition.note(subject, Entry(kind.name, kind.hint))
            if gap_to(find, eye) < NEAR_CELLS and find.id != expedition.journey.detour:
                expedition.tell_once(subject.key, kind.hint, urgent=False)

    def _take(self, find: "Placement", context: TickContext) -> None:
        expedition, journey, kind = self.expedition, self.expedition.journey, find.structure
        if not context.reaches(context.player.mover.eye, find.prize):
            return
        gift = GIFTS[len(journey.gems) % len(GIFTS)]
        journey.gems.append(find.id)
        self.taken_tick = expedition.tick
        give(journey, gift, GIFT_BLOCKS)
        expedition.note(self._subject(find), Entry(kind.name, kind.moral))
        expedition.emit(EventKind.FOUND, self._subject(find))
        expedition.tell(kind.moral, kind.name)
        expedition.rejoice()
        pip = expedition.companion
        known = sum(len(journey.gems) >= needed for needed in GEMS_FOR_TRICKS)
        if known > pip.tricks:
            pip.tricks, pip.owed = known, [TRICKS[known - 1]] * 2
            expedition.tell(
                f"For me? Gems teach me tricks. Watch, I can {TRICK_NAMES[known - 1]}! Have some blocks.",
                urgent=False,
            )
