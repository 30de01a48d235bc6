"""Times the solver, luck and loose levels: `python -m tests.benchmarks.solver`. In CPU time."""

import statistics
import time
import tracemalloc

import numpy as np

from game.puzzle.analysis import Analysis
from game.puzzle.generator import PARS, LevelRecipe, LevelStyle, generate
from game.puzzle.grid import SearchGrid
from game.puzzle.solver import Search, solve
from game.puzzle.stage import Stage, StageBlock
from tests.puzzle.stages import CAMPAIGN

SEEDS = 3


def milliseconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def report(name, times):
    worst = max(times, key=times.get)
    median = statistics.median(times.values())
    print(f"{name:<40} median {median:7.1f} ms   worst {times[worst]:7.1f} ms ({worst})", flush=True)


def warehouse(crates, floor):
    """Crates in a closed room of size 9, with the goal walled in, so that the search meets its bound."""
    blocks = np.full((9,) * 4, floor, np.uint8)
    blocks[1:-1, 1:-1, 1:-1, 1:-1] = StageBlock.AIR
    places = [(x, y, z, w) for y in range(1, 8) for x in (3, 5, 7) for z in (3, 5, 7) for w in range(1, 8)]
    blocks[tuple(np.transpose(places[:crates]))] = StageBlock.CRATE
    blocks[8, 8, 8, 8] = StageBlock.AIR
    return Stage(blocks, (1, 1, 1, 1), (8, 8, 8, 8))


def give_up(stage):
    search = Search(SearchGrid.of(stage))
    while not search.done:
        search.advance(10_000)
    assert search.gave_up


def main():
    stages = {name: level.stage for name, level in CAMPAIGN.items()}
    report("Solving a campaign level", {name: milliseconds(solve, stages[name]) for name in stages})
    report(
        "With luck and unused blocks", {name: milliseconds(Analysis(stages[name]).work) for name in stages}
    )
    floors = (StageBlock.DIAL, StageBlock.GYRO)
    rooms = {f"{n} crates on {floor}s": warehouse(n, floor) for n in (3, 20, 60) for floor in floors}
    report("Meeting the bound", {name: milliseconds(give_up, rooms[name]) for name in rooms})
    for style in LevelStyle:
        recipes = [LevelRecipe(par, seed, style, loose=True) for par in PARS for seed in range(SEEDS)]
        report(
            f"Generating with --loose: {style}",
            {f"par {r.par}, seed {r.seed}": milliseconds(generate, r) for r in recipes},
        )
    tracemalloc.start()
    for stage in (warehouse(3, floor) for floor in floors):  # the fewer the crates, the more states
        give_up(stage)
    print(f"Most memory held by a search: {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
