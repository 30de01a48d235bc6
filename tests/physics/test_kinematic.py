"""Fixed bodies that are moved, as doors are: they push, they carry, and they stop when they cannot."""

import numpy as np
import pytest
from pytest import approx

from game.physics.simulation import TICK, PlayerBox, Simulation
from game.space.rotations import ease
from game.world.blocks import Block
from game.world.shapes import Box
from tests.physics.scenes import empty, floored, run, toy, v

SIDES = [sign * axis for axis in np.eye(4) for sign in (1, -1)]
MIDDLE = np.full(4, 8.0)


def slab(at, side, thickness=0.5):
    return toy("box", at, 3 - (3 - thickness) * np.abs(side), fixed=True)


def drive(simulation, offset, seconds, player=None, shape=lambda share: share):
    """Slide body 0 as a door would, which waits while it is refused. Gives the others' greatest speed."""
    start, ticks, done, fastest = simulation.body(0).at, round(seconds / TICK), 0, 0
    for _ in range(ticks + 30):
        if done < ticks:
            done += simulation.move(0, start + shape((done + 1) / ticks) * offset)
        simulation.tick(player=player)
        assert simulation.body(0).at == approx(start + shape(done / ticks) * offset, abs=1e-12)
        fastest = max(fastest, np.linalg.norm(simulation.poses().velocities[1:], axis=1).max())
    return fastest


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("shape", ["ball", "box"])
def test_a_door_pushes_a_sleeping_body_and_does_not_fling_it(side, shape):
    simulation = Simulation(empty(), [slab(MIDDLE - side, side), toy(shape, MIDDLE, bounce=1)], gravity=0)
    assert run(simulation, 1).asleep.all()
    assert drive(simulation, 3 * side, 0.5) < 6.1
    assert simulation.poses().at == approx(np.array([MIDDLE + 2 * side, MIDDLE + 2.75 * side]), abs=0.02)


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("wall", ["blocks", "solid", "fixed body", "player"])
@pytest.mark.parametrize(("chain", "seconds"), [(1, 0.2), (3, 1.5)])
def test_a_door_stops_before_it_crushes_a_chain_of_bodies(side, wall, chain, seconds):
    world, centre, player = empty(), MIDDLE + 3 * side, None
    loose = [toy("box", MIDDLE + (0.3 - 0.6 * n) * side, 0.6) for n in range(chain)]
    bodies = [slab(MIDDLE - 2 * side, side), *loose]
    if wall == "blocks":
        world.blocks.array[tuple(slice(int(at) - 2, int(at) + 2) for at in centre)] = Block.STONE
    elif wall == "solid":
        world.shapes = (Box(centre, np.full(4, 2.0)),)
    elif wall == "fixed body":
        bodies.append(toy("box", centre, 4, fixed=True))
    else:
        player = PlayerBox(centre - 2, centre + 2, np.zeros(4))
    simulation = Simulation(world, bodies, gravity=0)
    drive(simulation, 3 * side, seconds, player)
    along = (simulation.poses().at - MIDDLE) @ side
    flush, step = 0.75 - 0.6 * chain, 3 * TICK / seconds
    assert flush - step - 0.01 < along[0] < flush + 0.015
    assert along[1] < 0.705
    assert not simulation.move(0, MIDDLE + side)
    assert simulation.move(0, simulation.body(0).at - 0.05 * side)


@pytest.mark.parametrize("seconds", [0.1, 0.6, 5])
@pytest.mark.parametrize(("shape", "beside"), [("box", 0), ("ball", 0), ("ball", 1.55), ("5-cell", 0.3)])
def test_a_gate_that_comes_down_on_a_body_neither_buries_nor_shoots_it(seconds, shape, beside):
    gate = toy("box", (8, 4, 8, 8), (3, 2, 3, 3), fixed=True)
    simulation = Simulation(floored(), [gate, toy(shape, (8 + beside, 1.4, 8, 8), 0.8)])
    rest = run(simulation, 1).at[1, 1]
    assert drive(simulation, v(0, -2, 0, 0), seconds) < 1.5 * 2 / seconds + 1
    assert simulation.poses().at[1, 1] == approx(rest, abs=0.01)


def test_a_door_stops_at_a_carried_body_that_has_nowhere_to_go():
    simulation = Simulation(floored(), [slab((8, 3, 8, 8), SIDES[2]), toy("box", (8, 2, 8, 8), 0.5)])
    simulation.carry(1, v(8, 2, 8, 8), np.eye(4))
    drive(simulation, v(0, -2, 0, 0), 2)
    assert simulation.poses().at[:, 1] == approx([1.75, 1.25], abs=0.02)


@pytest.mark.parametrize("side", SIDES)
def test_a_stack_rides_a_sliding_door(side):
    stack = [toy("box", (8, 8.55 + 0.6 * n, 8, 8), 0.6, friction=1) for n in range(2)]
    simulation = Simulation(empty(), [slab(MIDDLE, SIDES[2]), *stack])
    before = run(simulation, 1)
    assert before.asleep.all()
    drive(simulation, 6 * side, 6, shape=ease)
    after = run(simulation, 1)
    assert after.at == approx(before.at + 6 * side, abs=0.02)
    assert after.asleep.all() and not after.velocities.any()


def test_a_quick_lift_does_not_throw_its_load():
    simulation = Simulation(empty(), [slab(MIDDLE, SIDES[2]), toy("box", (8, 8.75, 8, 8))])
    run(simulation, 1)
    drive(simulation, v(0, 3, 0, 0), 0.6, shape=ease)
    assert simulation.poses().at[:, 1] == approx([11, 11.75], abs=0.01)


@pytest.mark.parametrize("seconds", [0.2, 2])
def test_a_row_of_unequal_bodies_with_room_to_go_does_not_stop_a_door(seconds):
    row = [toy("box", (5 + 0.6 * n, 1.3, 8, 8), 0.6, density=mass) for n, mass in enumerate([1, 20, 1, 5])]
    simulation = Simulation(floored(), [slab((4, 2.5, 8, 8), SIDES[0]), *row])
    run(simulation, 1)
    drive(simulation, v(4, 0, 0, 0), seconds, shape=ease)
    assert simulation.poses().at[:, 0] == approx([8, 8.55, 9.15, 9.75, 10.35], abs=0.1)
