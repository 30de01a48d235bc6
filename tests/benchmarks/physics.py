"""A tick of the physics, in CPU time."""

import numpy as np

from game.physics.simulation import Simulation, load_kernels
from tests.benchmarks.timing import cpu_ms
from tests.physics.scenes import floored, pile, run, toy


def tick_ms(simulation, ticks):
    return np.mean([cpu_ms(simulation.tick) for _ in range(ticks)])


def awake_pile(count, seed, smoke, **how):
    """The mean tick of the five seconds after the bodies have landed. None is let sleep."""
    simulation = Simulation(*pile(count, seed, **how))
    run(simulation, 0.1 if smoke else 2)
    times = []
    for _ in range(1 if smoke else 20):
        simulation.wake(np.zeros(4), np.full(4, 40))
        times.append(tick_ms(simulation, 15))
    return np.mean(times)


def measure(smoke):
    yield "Loading the compiled kernels", f"{cpu_ms(load_kernels) / 1000:.1f} s"
    for count in (12, 50):
        boxes, mixed = (
            max(awake_pile(count, seed, smoke, **how) for seed in range(1 if smoke else 3))
            for how in ({"shapes": ("box",)}, {})
        )
        yield f"A tick of {count} awake bodies: boxes, and mixed shapes", f"{boxes:.2f} and {mixed:.2f} ms"
    places = 1.5 + 2 * np.argwhere(np.ones((6, 6, 6)))[:200]
    simulation = Simulation(floored(), [toy("box", (x, 1.5, z, w)) for x, z, w in places])
    assert run(simulation, 2).asleep.all()
    yield "A tick of 200 sleeping bodies", f"{tick_ms(simulation, 600):.3f} ms"
