"""Every shipped body, in every mood, all through its gait."""

import numpy as np
import pytest

from game.creatures.creature import Creature, Mood, Trick
from game.creatures.posing import pose
from game.creatures.species import Habit, Role, shipped_species

SPECIES = shipped_species()
WALKERS = [key for key, species in SPECIES.items() if species.habit in (Habit.FOLLOW, Habit.GRAZE)]
FEET = (3.5, 20.0, 3.5, 3.5)


def moments(species, cells, moods=Mood, step=5):
    """Each is a list of creatures, one in each mood, as they go that far."""
    end = (3.5, 20.0, 3.5 + cells, 3.5)
    creatures = [Creature(FEET, end, 0, ends=240, mood=mood, mood_before=mood) for mood in moods]
    return [pose(species, creatures, tick, np.ones(len(creatures))) for tick in range(0, 240, step)]


@pytest.mark.parametrize("key", WALKERS)
def test_a_walker_always_stands_on_a_tetrahedron_of_feet(key):
    species = SPECIES[key]
    legs = species.anatomy.roles == Role.LEG
    for posed in moments(species, 2 * species.stride, [Mood.CALM]):
        feet = posed.ends[0, legs]
        soles = feet[:, 1] - posed.radii[0, legs]
        lowest = feet[np.argsort(soles)[:4]] if np.ptp(soles) > 0.02 else feet
        assert soles.min() > FEET[1] - 0.01
        assert np.linalg.matrix_rank((lowest - lowest[0])[:, [0, 2, 3]], tol=0.02) == 3


@pytest.mark.parametrize("key", SPECIES)
@pytest.mark.parametrize("cells", [0, 3])
def test_no_part_comes_off(key, cells):
    for posed in moments(SPECIES[key], cells, step=67):
        points = np.linspace(posed.starts, posed.ends, 5, axis=2)  # creature, part, point
        apart = np.linalg.norm(points[:, :, None, :, None] - points[:, None, :, None], axis=-1).min(
            axis=(3, 4)
        )
        touching = apart < 1.05 * (posed.radii[:, None] + posed.radii[..., None])
        assert (np.linalg.matrix_power(touching.astype(float), 8) > 0).all()


def test_half_way_through_turning_inside_out_she_is_her_own_mirror_image():
    pip = SPECIES["pip"]
    plain, turned = (
        Creature(FEET, FEET, 0, ends=60, trick=trick) for trick in (Trick.NONE, Trick.INSIDE_OUT)
    )
    before, after = (pose(pip, [each], 30, np.ones(1)).starts - FEET for each in (plain, turned))
    assert after == pytest.approx(before * (-1, 1, 1, -1))
