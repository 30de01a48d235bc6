"""Times a tick of the physics, and slicing bodies for a frame: `python -m tests.benchmarks.physics`."""

import time

import numpy as np

from game.physics.simulation import Simulation, load_kernels
from game.space.cuts import cut
from game.space.regular import REGULAR, regular
from tests.physics.scenes import any_frame, floored, pile, run, toy


def cpu_ms(work, times):
    start = time.process_time()
    for _ in range(times):
        work()
    return 1000 * (time.process_time() - start) / times


def awake_pile(count, seed, **how):
    """The mean tick of the five seconds after the bodies have landed. None is let sleep."""
    simulation, spent = Simulation(*pile(count, seed, **how)), []
    run(simulation, 2)
    for _ in range(20):
        simulation.wake(np.zeros(4), np.full(4, 40))
        spent.append(cpu_ms(simulation.tick, 15))
    return np.mean(spent)


def main():
    print(f"{'load or compile the kernels':<40}{cpu_ms(load_kernels, 1):9.0f} ms")
    for count, target in ((12, 2.5), (50, 9)):
        for name, how in (("boxes", {"shapes": ("box",)}), ("mixed bodies", {})):
            worst = max(awake_pile(count, seed, **how) for seed in range(3))
            print(f"{f'tick, {count} awake {name}':<40}{worst:9.2f} ms   target {target}")
    spots = 1.5 + 2 * np.argwhere(np.ones((6, 6, 6)))[:200]
    simulation = Simulation(floored(), [toy("box", (x, 1.5, z, w)) for x, z, w in spots])
    assert run(simulation, 2).asleep.all()
    print(f"{'tick, 200 asleep':<40}{cpu_ms(simulation.tick, 600):9.2f} ms")
    simulation.add(toy("ball", (14.5, 1.5, 14.5, 14.5), bounce=1, velocity=np.array([0, 5.0, 0, 0])))
    print(f"{'tick, 200 asleep and 1 awake':<40}{cpu_ms(simulation.tick, 300):9.2f} ms")

    rng = np.random.default_rng(0)
    posed = [(regular(name), any_frame(rng)) for name in (*REGULAR, *REGULAR[:4], *REGULAR[:2])]

    def slice_all():
        return [cut(polytope, frame, np.full(4, 0.05)).triangles for polytope, frame in posed]

    slice_all()
    print(f"{'slice 12, with a 120- and a 600-cell':<40}{cpu_ms(slice_all, 200):9.2f} ms")


if __name__ == "__main__":
    main()
