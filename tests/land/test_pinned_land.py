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
        (0, "4829a10e0dfc9e87"),
        (1, "0cc905b91bd66c18"),
        (2026, "830c7f544d266751"),
        (10**30, "a964fe5d42c9ab59"),
    ],
)
def test_version_1_is_pinned(seed, expected):
    assert (VERSION, checksum(seed)) == (1, expected)
