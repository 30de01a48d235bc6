from collections import deque

import numpy as np
import pytest

from game.errors import BadInputError
from game.render.section import boxes
from game.render.section.bake import PRISMS_SHIFT
from game.render.section.packed import PackedWorld
from game.space.axes import Face
from game.world import light
from game.world.blocks import Block
from game.world.grid import DenseGrid
from game.world.scene import Scene
from game.world.shapes import Sphere
from game.world.sunlight import TO_SUN
from tests.worlds import room, scattered


def plain_flood(sources, clear):
    levels = sources.astype(int)
    waiting = deque(map(tuple, np.argwhere(sources)))
    while waiting:
        cell = waiting.popleft()
        for beside in (face.beyond(cell) for face in Face):
            if clear[beside] and levels[beside] < levels[cell] - 1:
                levels[beside] = levels[cell] - 1
                waiting.append(beside)
    return levels


@pytest.mark.parametrize("seed", range(5))
def test_the_flood_equals_a_plain_one(seed):
    rng = np.random.default_rng(seed)
    clear = np.pad(rng.random((9, 4, 8, 5)) < 0.55, 1)
    sources = np.pad((rng.random((9, 4, 8, 5)) < 0.004) * rng.integers(5, 23, (9, 4, 8, 5)), 1).astype(
        np.uint8
    )
    assert sources.any()
    assert np.array_equal(
        light.flood(sources * light.LEVEL + (sources > 0), clear) // light.LEVEL, plain_flood(sources, clear)
    )


def brightness(world, cell):
    packed = PackedWorld(world)
    return int(packed.lighting.words[tuple(cell - packed.origin)]) & 255


@pytest.mark.parametrize(
    ("pane", "passes"), [(Block.GLASS, True), (Block.WALL, False), (Block.LOWER_HALF, False)]
)
def test_light_passes_glass_and_no_other_solid(pane, passes):
    world = room()
    world.blocks.array[1:-1, 1:-1, 1:-1, 5] = pane
    world.blocks.array[5, 5, 5, 3] = Block.LAMP
    assert (brightness(world, (5, 5, 5, 7)) > 0) == passes


def test_direct_light_falls_off_and_is_blocked_as_geometry_says():
    clear = np.pad(np.ones((13,) * 4, bool), 1)
    clear[9, 7, 7, 7] = False
    lamp = np.ravel_multi_index((7, 7, 7, 7), clear.shape)
    ((cells, strength),) = light.direct(np.array([lamp]), clear)
    beams = np.zeros(clear.shape)
    beams.flat[cells] = strength
    assert (np.diff(beams[1:8, 7, 7, 7]) > 0).all()
    offsets = np.moveaxis(np.indices(clear.shape), 0, -1) - 7
    # The blocker spans 1.5 to 2.5 along x and half a cell each way across.
    aside = np.abs(offsets[..., 1:]).max(-1) / np.maximum(offsets[..., 0], 1e-9)
    within = ((offsets**2).sum(-1) < 60) & clear
    assert not beams[within & (offsets[..., 0] > 2) & (aside < 0.5 / 2)].any()
    assert beams[within & (aside > 0.5 / 1.5)].all()


def test_a_shape_casts_a_baked_shadow():
    open_room, shaded = room(), room(shapes=(Sphere(np.array([5.5, 5.5, 4.5, 5.5]), 1.0),))
    open_room.blocks.array[5, 5, 2, 5] = shaded.blocks.array[5, 5, 2, 5] = Block.LAMP
    assert brightness(shaded, (5, 5, 6, 5)) < brightness(open_room, (5, 5, 6, 5))
    assert brightness(shaded, (7, 5, 2, 5)) == brightness(open_room, (7, 5, 2, 5))


def test_the_sun_shines_where_the_world_is_open():
    blocks = np.zeros((14, 8, 14, 14), np.uint8)
    blocks[:, 0] = blocks[6:11, 7, 2:7, 5:10] = Block.WALL
    packed = PackedWorld(Scene(DenseGrid(blocks)))
    prisms = packed.lighting.words[1:-1, 2, 1:-1, 1:-1] >> PRISMS_SHIFT & 0b111111
    shadow = np.argwhere(prisms == 0)
    assert len(shadow) == 125
    assert np.array_equal(shadow.mean(axis=0), [8, 4, 7] - 6 * TO_SUN[[0, 2, 3]])
    assert packed.lighting.sunny and not PackedWorld(room()).lighting.sunny


@pytest.mark.parametrize("closed", [True, False])
def test_after_each_edit_the_light_equals_a_full_bake(closed):
    rng = np.random.default_rng(2)
    world = scattered(rng, (24, 6, 12, 4), 0.1, (*[1] * 40, 2, 4, 4, 6, 6, 17))
    world.blocks = DenseGrid(np.pad(world.blocks.array, 1, constant_values=closed))
    world.shapes = (Sphere(np.full(4, 3.2), 1.3), Sphere(np.array([9.5, 3, 5, 3]), 0.4, Block.LAMP))
    packed, local = PackedWorld(world), 0
    for _ in range(40):
        before = packed.lighting.words.copy()
        for _ in range(rng.integers(1, 3)):
            lamps = world.blocks.find(Block.LAMP)
            low = lamps[0] if len(lamps) and rng.random() < 0.2 else rng.integers(0, world.blocks.array.shape)
            high = np.minimum(low + rng.integers(1, 3, 4), world.blocks.array.shape)
            world.blocks.array[tuple(map(slice, low, high))] = rng.choice([0, 0, 1, 1, 2, 4, 6, 19])
            packed.update(tuple(low), tuple(high))
        lighting, changed = packed.baker.rebake(packed.take_edit())
        assert np.array_equal(lighting.words, PackedWorld(world).lighting.words)
        if changed is not None:
            assert set(changed.tolist()) == set(np.flatnonzero(lighting.words != before).tolist())
            local += 1
    assert local > 35


def test_an_edit_touches_the_same_cells_in_a_small_world_and_a_large_one():
    def touched(rooms):
        world = Scene(
            DenseGrid(
                np.pad(np.tile(room(5).blocks.array[1:, 1:, 1:, 1:], (rooms,) * 4), (1, 0), constant_values=1)
            )
        )
        world.blocks.array[2, 2, 2, 2] = Block.LAMP
        packed = PackedWorld(world)
        world.blocks.array[3, 3, 3, 3] = Block.WALL
        rows = packed.update((3, 3, 3, 3), (4, 4, 4, 4))
        return len(rows.starts) * rows.length, len(packed.baker.rebake(packed.take_edit())[1])

    assert touched(1) == touched(4) > (0, 0)


def check_boxes(packed):
    air = np.pad(packed.blocks[1:-1, 1:-1, 1:-1, 1:-1] == 0, 1)
    assert np.array_equal(packed.words < boxes.OCCUPIED, air)
    for cell in np.argwhere(air):
        reach = [int(packed.words[tuple(cell)]) >> 4 * nibble & 15 for nibble in range(8)]
        assert air[
            tuple(slice(n - reach[axis], n + reach[axis + 4] + 1) for axis, n in enumerate(cell))
        ].all()


@pytest.mark.parametrize("fill", [0.003, 0.05, 0.4])
def test_boxes_hold_only_air_also_after_edits(fill, monkeypatch):
    monkeypatch.setattr(boxes, "CHUNK", 1000)
    rng = np.random.default_rng(1)
    world = scattered(rng, (20, 4, 5, 19), fill)
    packed = PackedWorld(world)
    check_boxes(packed)
    for _ in range(25):
        low = rng.integers(0, world.blocks.array.shape)
        high = np.minimum(low + rng.integers(1, 4, 4), world.blocks.array.shape)
        world.blocks.array[tuple(map(slice, low, high))] = rng.integers(2)
        before = packed.words.copy()
        starts, length = packed.update(tuple(low), tuple(high))
        assert np.isin(np.flatnonzero(packed.words != before), starts[:, None] + np.arange(length)).all()
    check_boxes(packed)
    boxes.regrow_boxes(packed.words, (8, 0, 0, 8), (16, 8, 8, 16)).apply(packed.words)
    check_boxes(packed)


def test_boxes_grow_back_when_a_block_is_taken_away():
    world = room(7)
    packed = PackedWorld(world)
    for block in (Block.WALL, Block.AIR):
        world.blocks.array[4, 4, 4, 4] = block
        packed.update((4, 4, 4, 4), (5, 5, 5, 5))
    boxes.regrow_boxes(packed.words, (0, 0, 0, 0), (8, 8, 8, 8)).apply(packed.words)
    assert np.array_equal(packed.words, PackedWorld(world).words)


def test_a_box_fills_an_empty_room():
    assert PackedWorld(room(7)).words[5, 5, 5, 5] == 0x33333333


def test_a_heap_of_shapes_is_refused():
    with pytest.raises(BadInputError, match="overlap too much"):
        PackedWorld(room(shapes=(Sphere(np.full(4, 5.0), 1.0),) * 70))
