"""The flat creature finds its own way."""

import pytest

from game.errors import BadInputError
from game.world.flatland import read_flatland


def test_it_goes_to_another_slice_for_a_stair_and_the_prize_is_as_high_as_its_neighbour():
    route = read_flatland("S.3* .123").route
    assert (1, 1) in route and (1, 2) in route and route[-1] == (0, 3)


def test_it_drops_any_height_but_climbs_only_one_step():
    assert len(read_flatland("S123.*").route) == 6
    with pytest.raises(BadInputError, match="no floor leads"):
        read_flatland("S13.*")
