"""What counts as a fall in a chamber, and how a solution that fails is explained."""

import pytest

from game.roam.proof import perform
from game.storage.scenes import SceneSource

MOAT = """
format = 1
size = [5, 5, 12, 5]
start = [2.5, 2.56, 1.5, 1.5]
moves = ["slide", "carry"]
solution = "{solution}"
prize = [{{ at = [2.5, 2.2, 10.5, 1.5] }}]
plate = [{{ name = "never", at = [0.5, 1, 0.5, 4.5] }}]
fill = [
    {{ from = [0, 0, 0, 0], to = [4, 0, 11, 4], block = "grass" }},
    {{ from = [0, 0, 4, 0], to = [4, 0, 6, 4], block = "water" }},
]
{more}
"""
BRIDGES = [
    'door = [{{ at = [2.5, {y}, 5.5, 1.5], size = [2, 0.4, 4, 2], needs = "never" }}]',
    'solid = [{{ shape = "box", at = [2.5, {y}, 5.5, 1.5], size = [2, 0.4, 4, 2], block = "wood" }}]',
    'body = [{{ shape = "box", at = [2.5, {y}, 5.5, 1.5], size = [2, 0.4, 4, 2], fixed = true }}]',
]


def fault(solution, more=""):
    return perform(SceneSource(MOAT.format(solution=solution, more=more)).scene("The moat")).fault


@pytest.mark.parametrize("bridge", BRIDGES)
@pytest.mark.parametrize(("top", "holds"), [(1.04, True), (1.0, True), (0.9, False)])
def test_any_bridge_that_is_not_under_the_water_holds(bridge, top, holds):
    found = fault("walk z=10.5", bridge.format(y=top - 0.2))
    assert found == "" if holds else "steps on water during 'walk z=10.5'" in found


@pytest.mark.parametrize(
    ("at", "cause"),
    [("[2.5, 1.3, 10, 1.5]", "too far away"), ("[2.5, 1.3, 3, 3.5]", "not in the player's slice")],
)
def test_a_body_that_cannot_be_taken_is_explained(at, cause, monkeypatch):
    monkeypatch.setattr("game.roam.performer.INTENT_TICKS", 120)
    assert cause in fault("take box", f'body = [{{ name = "box", shape = "box", size = 0.6, at = {at} }}]')
