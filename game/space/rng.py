"""Seeded choices that are the same on every machine and in every release.

People share seeds. Python promises a stable stream only for `Random.random`, and numpy for none of
`Generator`'s methods, so every choice is derived from that one call.
"""

import random
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def fresh_seed() -> int:
    """A new seed, short enough to read out to a friend."""
    return random.randrange(1, 10_000)


class Rng:
    """A seeded random number generator, with the method names of `random.Random`."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed).random

    def randrange(self, count: int) -> int:
        return int(self.random() * count)

    def choice(self, options: Sequence[T]) -> T:
        return options[self.randrange(len(options))]
