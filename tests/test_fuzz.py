import pytest

from tests import fuzz

CASES = {fuzz.scene: 12, fuzz.moves: 12, fuzz.land: 20, fuzz.hand_in: 25}  # of those that are slow to play


@pytest.mark.parametrize("target", fuzz.TARGETS, ids=lambda target: target.__name__)
def test_a_damaged_file_is_refused_clearly_or_can_be_played(target, tmp_path):
    accepted = {fuzz.try_case(target, seed, tmp_path) for seed in range(CASES.get(target, 60))}
    assert accepted == {True, False}
