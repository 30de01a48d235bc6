"""Stages and levels that several test files share."""

import json
import math
from dataclasses import replace
from pathlib import Path

import numpy as np

from game.puzzle.moves import Score
from game.puzzle.solver import solve
from game.puzzle.stage import Stage, StageBlock, below
from game.storage.packs import campaign
from game.storage.puzzles import read_level

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())
CAMPAIGN = {level.name: level for chapter in campaign() for level in chapter.levels}


def case(number):
    return read_level(next(CASES.glob(f"{number:02}_*.toml")))


def random_stage(seed, size=None, flat=False, loose=False):
    """Noise, with the start on a block and the goal in any other free cell."""
    random = np.random.default_rng(seed)
    size = size or 2 + seed % 3
    blocks = random.choice(4, (size,) * 4, p=[0.66, 0.17, 0.12, 0.05]).astype(np.uint8)
    if flat:
        blocks[:, :, 1:] = 0
    x, z, w = random.integers(size, size=3).tolist()
    player = (x, 1, 0 if flat else z, w)
    blocks[player], blocks[x, 0, player[2], w] = 0, random.integers(1, 4)
    free = [cell for cell in map(tuple, np.argwhere(blocks == 0).tolist()) if cell != player]
    free = [cell for cell in free if not (flat and cell[2])] or free
    goal = free.pop(random.integers(len(free)))
    gems = set()
    for cell in (free[index] for index in random.permutation(len(free))[: size**3 * loose]):
        if cell[1] and blocks[below(cell)]:
            blocks[cell] = random.choice([StageBlock.CRATE, StageBlock.LOOSE_DIAL])
        elif len(gems) < 2 and random.random() < 0.05:
            gems.add(cell)
    return Stage(blocks, player, goal, flat, frozenset(gems))


def with_block(stage, cell, block):
    blocks = stage.blocks.copy()
    blocks[cell] = block
    return replace(stage, blocks=blocks)


def par_of(stage):
    solution = solve(stage)
    return math.inf if solution is None else Score.of(solution).turns
