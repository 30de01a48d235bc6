"""The store of columns, the streamer and lamp light."""

import numpy as np
import pytest

from game.land import columns, lamps
from game.land.columns import LIGHT, PAGES, ColumnStore, pack
from game.land.streaming import KEEP_MARGIN, LOAD_MARGIN, Streamer
from game.world.blocks import Block
from tests.land.stand_in import (
    FAR,
    GROUND,
    PLACES,
    REACH,
    Starved,
    eye_at,
    generate,
    make_land,
    stamp,
    stored,
)


def random_chunk(rng):
    kinds = rng.choice([Block.AIR, Block.STONE, Block.LAMP], (rng.integers(1, 40), 128)).astype(np.uint8)
    kinds[:, 3:] = 0  # so that chunks share many columns
    return kinds[rng.integers(len(kinds), size=(16, 16, 16))]


def test_the_store_gives_back_what_was_put_and_frees_what_was_dropped():
    rng, store, held = np.random.default_rng(0), ColumnStore(), {}
    for _ in range(150):
        key = (int(rng.integers(-3, 3)), FAR // 16, -1)
        if key in held and rng.random() < 0.4:
            store.drop(0, key)
            del held[key]
        else:
            held[key] = random_chunk(rng)
            store.put(0, key, pack(held[key]))
        assert sorted(store.keys(0)) == sorted(held)
    assert all(np.array_equal(stored(store, 0, key), blocks) for key, blocks in held.items())
    distinct = {column[:3].tobytes() for blocks in held.values() for column in blocks.reshape(-1, 128)}
    assert store.column_count == 1 + len(distinct)
    for key in held:
        store.drop(0, key)
    assert store.column_count == 1 and not store.pages.any()


def test_a_chunk_takes_the_place_of_one_with_the_same_page():
    store = ColumnStore()
    for x in (1, 1 + PAGES):
        store.put(0, (x, 0, 0), pack(generate(0, (x, 0, 0))))
    assert store.keys(0) == [(1 + PAGES, 0, 0)]


def test_a_columns_word_has_its_top_and_its_ground():
    blocks = generate(0, (0, 0, 0))
    blocks[..., 50] = Block.STONE  # a roof, too thin to be ground
    store = ColumnStore()
    store.put(0, (0, 0, 0), pack(blocks))
    word = store.words_of(0, (0, 0, 0)).item(0)
    assert word >> columns.TOP_SHIFT & columns.TOP_MASK == 50
    assert word >> columns.GROUND_SHIFT == (GROUND - 1) // 2


@pytest.mark.parametrize("place", PLACES)
def test_the_whole_ball_is_loaded_so_that_a_turn_loads_nothing(place):
    streamer, eye = Streamer(generate, REACH), eye_at(place)
    streamer.load(eye)
    assert streamer.settled and streamer.reach(eye) == list(REACH)
    ways = np.random.default_rng(0).normal(size=(200, 3))
    for level, reach in enumerate(REACH):
        points = eye[[0, 2, 3]] + reach * ways / np.linalg.norm(ways, axis=1, keepdims=True)
        keys = set(map(tuple, (points // (16 << level)).astype(int).tolist()))
        assert all(np.array_equal(stored(streamer.store, level, key), generate(level, key)) for key in keys)


def test_far_chunks_are_freed_over_a_long_straight_walk():
    streamer, sizes = Streamer(generate, (8.0, 8.0, 8.0)), []
    for x in range(0, 64 * 12, 16):
        streamer.load(eye_at(0) + np.array([x, 0, 0, 0]))
        if x % 64 == 0:
            sizes.append((np.count_nonzero(streamer.store.pages), streamer.store.column_count))
    assert len(set(sizes[2:])) == 1
    assert min(x for x, _, _ in streamer.store.keys(0)) * 16 > 64 * 11 - 8 - LOAD_MARGIN - KEEP_MARGIN


def test_chunks_that_arrive_after_the_eye_has_left_are_not_kept():
    source, there = Starved(), eye_at(0) + np.array([16 * PAGES, 0, 0, 0])
    streamer = Streamer(source, REACH)
    source.fed.clear()
    streamer.follow(eye_at(0))
    streamer.follow(there)
    assert streamer.reach(there) == [0, 0, 0]
    source.fed.set()
    streamer.load(there)
    assert min(x for x, _, _ in streamer.store.keys(0)) > PAGES // 2 and streamer.reach(there) == list(REACH)


def test_play_may_begin_before_the_far_land_is_whole():
    streamer = Streamer(generate, (8.0, 160.0, 336.0))
    streamer.load(eye_at(0), seconds=0)
    near, _, far = streamer.reach(eye_at(0))
    assert near == 8 and far < 336 and not streamer.settled
    streamer.close()


def light_at(grid, cell):
    x, y, z, w = cell
    return (
        int(stored(grid.streamer.store, LIGHT, (x // 16, z // 16, w // 16))[x % 16, z % 16, w % 16, y]) & 15
    )


def test_lamp_light_crosses_chunk_borders_goes_round_walls_and_goes_with_its_lamp():
    grid, eye = make_land(reach=(40.0, 8.0, 8.0)).grid, eye_at(0)
    grid.streamer.load(eye)
    grid.write(stamp(0, (15, 30, 0, 15), (1, 1, 1, 1), Block.LAMP))
    grid.streamer.load(eye)
    for offset in np.random.default_rng(0).integers(-5, 6, (100, 4)):
        cell = (offset + np.array([15, 30, 0, 15])).tolist()
        assert light_at(grid, cell) == max(lamps.LAMP_LEVEL - np.abs(offset).sum(), 0)
    grid.write(stamp(0, (16, 30, 0, 15), (1, 1, 1, 1), Block.STONE))
    grid.streamer.load(eye)
    assert light_at(grid, (17, 30, 0, 15)) == lamps.LAMP_LEVEL - 4
    grid.write(stamp(0, (15, 30, 0, 15), (1, 1, 1, 1), Block.AIR))
    grid.streamer.load(eye)
    assert not grid.streamer.store.keys(LIGHT)


@pytest.mark.parametrize("place", (0, -FAR))
def test_after_random_edits_every_level_and_the_light_equal_a_fresh_load(place):
    rng, eye, reach = np.random.default_rng(1), eye_at(place), (26.0, 8.0, 8.0)
    grid = make_land(place, reach=reach).grid
    kinds = [Block.AIR, Block.BRICK, Block.GLASS, *(block for block in Block if block.properties.lamp)][:6]
    for _ in range(30):  # the first come while the land is loading, and most while light is being worked out
        x, z, w = rng.integers(-3, 19, 3).tolist()
        size = tuple(rng.integers(1, 4, 4).tolist())
        grid.write(stamp(place, (x, int(rng.integers(17, 24)), z, w), size, rng.choice(kinds)))
        grid.streamer.follow(eye)
        if rng.random() < 0.1:
            grid.streamer.load(eye)
    grid.streamer.load(eye)
    fresh = make_land(place, grid.edits, reach=reach).grid
    fresh.streamer.load(eye)
    one, other = grid.streamer.store, fresh.streamer.store
    assert other.keys(LIGHT)
    for level in range(LIGHT + 1):
        assert sorted(one.keys(level)) == sorted(other.keys(level))
        assert all(
            np.array_equal(stored(one, level, key), stored(other, level, key)) for key in one.keys(level)
        )
