"""The one table of looks. A new kind of entity is one row here."""

from collections import defaultdict
from collections.abc import Iterable

from game.expedition.course import CourseTask
from game.expedition.finds import Finds
from game.expedition.meadow import MeadowTask
from game.expedition.pasture import PastureTask
from game.expedition.sparks import Sparks
from game.expedition.summit import SummitTask
from game.expedition.wildlife import Wildlife
from game.render.things.drawables import Drawable
from game.roam.bodies import LiveBody
from game.roam.entities.basket import Basket
from game.roam.entities.beam import Beam
from game.roam.entities.bullseye import Bullseye
from game.roam.entities.clamp import Clamp
from game.roam.entities.flare import Flare
from game.roam.entities.flight import Flight
from game.roam.entities.gate import Gate
from game.roam.entities.goal import Goal
from game.roam.entities.gyro import Gyro
from game.roam.entities.hinted_route import HintedRoute
from game.roam.entities.lock import Lock
from game.roam.entities.marker import Marker
from game.roam.entities.outline import Outline
from game.roam.entities.pickup import Pickup
from game.roam.entities.plate import Plate
from game.roam.entities.prize import Prize
from game.roam.entities.rival import Rival
from game.roam.entities.tally import Tally
from game.roam.entities.target import Target
from game.roam.entities.tower import Tower
from game.roam.mazes.halls import HallDecor
from modes.roam.looks import challenges, common, expedition, gyro, halls, parts, rival, wildlife
from modes.roam.looks.look import Look

# Where there is not room for every label or light, the earlier rows come first.
LOOKS: dict[type, Look] = {
    Wildlife: Look(wildlife.wildlife_look, wildlife.wildlife_marks),
    MeadowTask: Look(expedition.shrine_look, expedition.shrine_marks),
    CourseTask: Look(
        expedition.course_look, expedition.course_marks, spotlights=expedition.course_spotlights
    ),
    PastureTask: Look(expedition.pasture_look, expedition.pasture_marks),
    SummitTask: Look(expedition.summit_look, expedition.shrine_marks),
    Sparks: Look(expedition.sparks_look),
    Finds: Look(expedition.finds_look, expedition.finds_marks),
    Prize: Look(parts.prize_look, parts.prize_marks),
    Pickup: Look(halls.pickup_look, halls.pickup_marks),
    Goal: Look(gauge_marks=common.goal_marks),
    Rival: Look(rival.rival_look, rival.rival_marks),
    Gyro: Look(gyro.gyro_look, gyro.gyro_marks),
    Clamp: Look(parts.clamp_look),
    Outline: Look(parts.outline_look, parts.outline_marks),
    Lock: Look(parts.lock_look, parts.lock_marks),
    Plate: Look(parts.plate_look, parts.plate_marks),
    Target: Look(parts.target_look, parts.target_marks),
    Tally: Look(parts.tally_look),
    Basket: Look(challenges.basket_look, challenges.basket_marks),
    Bullseye: Look(gauge_marks=challenges.bullseye_marks),
    Tower: Look(challenges.tower_look),
    Beam: Look(parts.beam_look),
    Gate: Look(halls.gate_look),
    HallDecor: Look(halls.decor_look),
    HintedRoute: Look(common.route_look),
    Flight: Look(common.flight_look),
    Flare: Look(orbs=common.flare_orbs, spotlights=common.flare_spotlights),
    Marker: Look(gauge_marks=common.marker_marks, orbs=common.marker_orbs),
    LiveBody: Look(common.body_look, common.body_marks, max_gauge_marks=16),
}


def drawables_of(entities: Iterable[object]) -> list[Drawable]:
    return [
        each for entity in entities if (look := LOOKS.get(type(entity))) for each in look.drawables(entity)
    ]


def by_look(entities: Iterable[object]) -> list[tuple[Look, list[object]]]:
    """The entities of each kind that has a look, in the table's order."""
    kinds = defaultdict(list)
    for entity in entities:
        kinds[type(entity)].append(entity)
    return [(look, kinds[kind]) for kind, look in LOOKS.items() if kind in kinds]
