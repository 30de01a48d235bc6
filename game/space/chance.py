"""Seeded choices that are the same on every machine and in every release.

People share seeds. Python promises a stable stream only for `Random.random`, and numpy for none of
`Generator`'s methods, so every choice is derived from that one call.
"""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def fresh_seed() -> int:
    """Short enough to read out to a friend."""
    return random.randrange(1, 10_000)


class Chance:
    def __init__(self, seed: int) -> None:
        self.fraction = random.Random(seed).random

    def below(self, count: int) -> int:
        return int(self.fraction() * count)

    def pick(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]
