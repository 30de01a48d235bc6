"""The solver and the generator in CPU time, and the frames of a turn by the clock."""

import statistics

import numpy as np

from game.puzzle.analysis import Analysis
from game.puzzle.generator import PARS, LevelRecipe, LevelStyle, generate
from game.puzzle.grid import SearchGrid
from game.puzzle.moves import parse_moves
from game.puzzle.solver import Search, solve
from game.puzzle.stage import Stage, StageBlock
from modes.puzzle import level_from_file
from tests.benchmarks.timing import cpu_ms, frame_size, offscreen, wall_ms
from tests.driving import ROOT, Player
from tests.puzzle.stages import CAMPAIGN

SEEDS = 3
FRAMES = 30
TURNS = {"one-more-dimension": "xw+", "so-near": "xw+", "the-free-game": "xw+", "cloister": "z+ z+ z+ zw+"}


def median_and_worst(times):
    return f"{statistics.median(times):,.1f} ms, {max(times):,.0f} ms"


def warehouse(crates, floor):
    """Crates in a closed room of size 9, with the goal walled in, so that the search meets its bound."""
    blocks = np.full((9,) * 4, floor, np.uint8)
    blocks[1:-1, 1:-1, 1:-1, 1:-1] = StageBlock.AIR
    places = [(x, y, z, w) for y in range(1, 8) for x in (3, 5, 7) for z in (3, 5, 7) for w in range(1, 8)]
    blocks[tuple(np.transpose(places[:crates]))] = StageBlock.CRATE
    blocks[8, 8, 8, 8] = StageBlock.AIR
    return Stage(blocks, (1, 1, 1, 1), (8, 8, 8, 8))


def search_to_the_bound(stage):
    search = Search(SearchGrid.of(stage))
    while not search.done:
        search.advance(10_000)
    assert search.gave_up


def turn_frame_ms(player, name, frames):
    """The median frame of a level's turn, each at another point of it."""
    *walk, turn = parse_moves(TURNS[name])
    player.go(level_from_file(player.shell, next(ROOT.glob(f"assets/levels/*/*-{name}.toml"))))
    run = player.screen.puzzle
    for step in walk:
        run.make(step)
    player.until(lambda: not (run.searching or run.animator.busy))
    player.app.display.finish()

    def frame(progress):
        run.scrub(turn, progress)
        assert run.animator.moment.turn
        player.tick()
        player.app.display.finish()

    return statistics.median(wall_ms(frame, (number + 0.5) / frames) for number in range(frames))


def measure(smoke):
    few = slice(1 if smoke else None)
    stages = [level.stage for level in CAMPAIGN.values()][few]
    yield "Solving a campaign level", median_and_worst([cpu_ms(solve, stage) for stage in stages])
    yield "With its luck and unused blocks", median_and_worst([cpu_ms(Analysis(s).work) for s in stages])
    rooms = [
        warehouse(crates, floor) for crates in (60, 20, 3) for floor in (StageBlock.DIAL, StageBlock.GYRO)
    ]
    yield (
        "A search that meets the bound",
        median_and_worst([cpu_ms(search_to_the_bound, r) for r in rooms[few]]),
    )
    for label, styles in (
        ("dials or gyros", (LevelStyle.DIALS, LevelStyle.GYROS)),
        ("free turning", [LevelStyle.FREE]),
    ):
        recipes = [
            LevelRecipe(par, seed, style, loose=True)
            for style in styles
            for par in PARS
            for seed in range(SEEDS)
        ]
        times = [cpu_ms(generate, recipe) for recipe in recipes[few]]
        yield f"Generating a level with loose blocks and {label}", median_and_worst(times)
    player = Player(offscreen(smoke), frame_size(smoke))
    times = [turn_frame_ms(player, name, 2 if smoke else FRAMES) for name in list(TURNS)[few]]
    yield "A frame of a turn, over four levels", f"{min(times):.0f} to {max(times):.0f} ms"
    player.app.close()
