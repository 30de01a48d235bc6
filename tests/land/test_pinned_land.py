"""Saves hold only what has changed, so a released version of the generator must never move a block."""

import hashlib

import pytest

from game.land.generator import VERSION, generate, sites, start_pose

WILD_KEYS = [(n * 37 - 900, n * n - 500, 700 - n * 53) for n in range(60)]
EDGE_KEYS = [(62_499_999, -62_500_000, 62_499_999), (-62_500_000, 3, -62_500_000)]


def checksum(seed):
    found = sites(seed)
    cells = [cell for site in found.values() for cell in (site.place, *site.trail[::4], *site.course[::6])]
    keys = sorted({(x >> 4, z >> 4, w >> 4) for x, _, z, w in cells})
    digest = hashlib.sha256(repr((cells, [part.tolist() for part in start_pose(seed)])).encode())
    for key in keys + WILD_KEYS + EDGE_KEYS:
        digest.update(generate(seed, key, 0).tobytes())
    return digest.hexdigest()[:16]


@pytest.mark.parametrize(
    ("seed", "expected"),
    [
        (0, "5dd90f9c3d8458fc"),
        (1, "f1620510604760d7"),
        (2026, "5c7303f9ab6d539c"),
        (10**30, "60c6e919fce6d6e9"),
    ],
)
def test_version_1_is_pinned(seed, expected):
    assert (VERSION, checksum(seed)) == (1, expected)
