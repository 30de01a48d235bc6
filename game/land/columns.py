"""The land that is in memory. Most columns of blocks are alike, so each distinct one is stored once.

A cell is found in three steps, here and in the shaders: `pages` gives its chunk's slot, the slot's `words`
give its column, and `pool` holds that column's blocks from y = 0 up.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.jit import Array, inner, kernel
from game.land.dimensions import HEIGHT, LEVELS, SIDE, ChunkKey
from game.world.blocks import GLOWS, STOPS_LIGHT, SWIMMABLE, Blocks, tabulate

CHUNK_COLUMNS = SIDE**3
LIGHT = LEVELS  # lamp light is stored as one more level, with the columns of level 0
PAGES = 16  # chunks along each edge of a level's page table, which wraps round
SLOTS = 4096  # slot 0 is an empty chunk, for every page that is not loaded

# A column's word: its number in the pool, the y of its highest block, and half the y of its ground.
NUMBER_BITS, TOP_BITS = 19, 7
TOP_SHIFT, GROUND_SHIFT = NUMBER_BITS, NUMBER_BITS + TOP_BITS
NUMBER_MASK, TOP_MASK = (1 << NUMBER_BITS) - 1, (1 << TOP_BITS) - 1
POOL_COLUMNS = 1 << NUMBER_BITS  # column 0 is all air
GROUND_THICKNESS = 3  # cells: anything thinner is a roof, which only dims the daylight

# What a column holds, as bits.
HAS_WATER, HAS_VEIL, HAS_LAMP, IS_GROUND = 1, 2, 4, 8
VEIL = tabulate(lambda block: block.glass or block.ladder)  # what is seen, and seen through
_TRAITS = (
    HAS_WATER * SWIMMABLE
    + HAS_VEIL * VEIL
    + HAS_LAMP * GLOWS
    + IS_GROUND * (STOPS_LIGHT & ~tabulate(lambda block: block.foliage))
).astype(np.uint8)


class Chunk(NamedTuple):
    """A chunk on its way into the store."""

    columns: Blocks  # the distinct ones
    hashes: NDArray[np.uint64]
    choices: NDArray[np.uint16]  # which of them stands at each place


def pack(blocks: Blocks) -> Chunk:
    """Pack a chunk from an array of blocks indexed [x, z, w, y]. Any thread may call this."""
    rows = np.ascontiguousarray(blocks).reshape(CHUNK_COLUMNS, HEIGHT)
    choices, firsts = np.empty((2, CHUNK_COLUMNS), np.uint16)
    hashes = np.empty(CHUNK_COLUMNS, np.uint64)
    count = _find_distinct(
        rows.view(np.uint64), np.full(2 * CHUNK_COLUMNS, -1, np.int16), hashes, firsts, choices
    )
    return Chunk(rows[firsts[:count]], hashes[:count], choices)


class ColumnStore:
    """The loaded chunks.

    Only one thread changes the store. Others may read it meanwhile, if they can do with a stale answer.
    """

    def __init__(self) -> None:
        self.pages = np.zeros((LEVELS + 1, PAGES, PAGES, PAGES), np.uint32)
        self.words = np.zeros((SLOTS, CHUNK_COLUMNS), np.uint32)
        self.pool = np.zeros((POOL_COLUMNS, HEIGHT), np.uint8)
        self.traits = np.zeros(POOL_COLUMNS, np.uint8)
        self.version = 0  # counts the changes
        self._new_slots: set[int] = set()
        self._is_new = np.zeros(POOL_COLUMNS, np.bool_)
        self._slots: dict[tuple[int, ChunkKey], int] = {}
        self._keys: list[dict[ChunkKey, None]] = [{} for _ in self.pages]  # of each level, as they came
        self._held: dict[int, NDArray[np.int32]] = {}  # the columns of each slot
        self._free_slots = list(range(SLOTS - 1, 0, -1))
        self._table = _Table(
            np.zeros(POOL_COLUMNS, np.int32),
            np.zeros(POOL_COLUMNS, np.int32),
            np.zeros(POOL_COLUMNS, np.int32),
            np.zeros(POOL_COLUMNS, np.int32),
            np.zeros(POOL_COLUMNS, np.uint32),
            np.arange(POOL_COLUMNS - 1, -1, -1, dtype=np.int32),
            np.array([POOL_COLUMNS - 1]),
        )

    def __contains__(self, place: tuple[int, ChunkKey]) -> bool:
        return place in self._slots

    def keys(self, level: int) -> list[ChunkKey]:
        return list(self._keys[level])

    @property
    def column_count(self) -> int:
        return POOL_COLUMNS - int(self._table.free_count[0])

    def has_room_for(self, chunk: Chunk) -> bool:
        return bool(self._free_slots) and len(chunk.columns) <= self._table.free_count[0]

    def put(self, level: int, key: ChunkKey, chunk: Chunk) -> None:
        """Store a chunk, in place of any that has the same page. There must be room."""
        numbers = np.empty(len(chunk.columns), np.int32)
        table = self._table
        _intern(chunk.columns, chunk.hashes, table, self.pool, self.traits, self._is_new, _TRAITS, numbers)
        page = (level, *(index % PAGES for index in key))
        if old := self.pages[page]:
            self.drop(*next(place for place, slot in self._slots.items() if slot == old))
        self._slots[level, key] = self.pages[page] = slot = self._free_slots.pop()
        self._keys[level][key] = None
        self._held[slot] = numbers
        self.words[slot] = table.words[numbers][chunk.choices]
        self._new_slots.add(slot)
        self.version += 1

    def drop(self, level: int, key: ChunkKey) -> None:
        slot = self._slots.pop((level, key))
        del self._keys[level][key]
        self.pages[(level, *(index % PAGES for index in key))] = 0
        _release(self._held.pop(slot), self._table)
        self._free_slots.append(slot)
        self.version += 1

    def words_of(self, level: int, key: ChunkKey) -> NDArray[np.uint32] | None:
        """A view of a chunk's words, indexed [x, z, w]; or None if it is not loaded."""
        slot = self._slots.get((level, key))
        return None if slot is None else self.words[slot].reshape(SIDE, SIDE, SIDE)

    def holds_any(self, level: int, key: ChunkKey, trait: int) -> bool:
        return bool((self.traits[self._held[self._slots[level, key]]] & trait).any())

    def take_changes(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        """The slots and the columns that have been written since the last call, each sorted."""
        slots, columns = np.array(sorted(self._new_slots), np.int64), np.flatnonzero(self._is_new)
        self._new_slots.clear()
        self._is_new[columns] = False
        return slots, columns


class _Table(NamedTuple):
    """A hash table of the pool's columns, with chaining and reference counts."""

    heads: Array
    links: Array
    buckets: Array
    references: Array
    words: Array
    free: Array  # a stack of unused numbers
    free_count: Array


@inner
def _equal(one: Array, other: Array) -> bool:
    different = 0
    for index in range(len(one)):
        different |= one[index] != other[index]
    return not different


@kernel
def _find_distinct(rows: Array, table: Array, hashes: Array, firsts: Array, choices: Array) -> int:
    count = 0
    for row in range(len(rows)):
        code = np.uint64(0)
        for part in rows[row]:
            code = (code ^ (code >> np.uint64(29)) ^ part) * np.uint64(0x9E3779B97F4A7C15)
        place = np.int64(code >> np.uint64(51))
        while table[place] >= 0 and not _equal(rows[firsts[table[place]]], rows[row]):
            place = (place + 1) % len(table)
        if table[place] < 0:
            table[place], firsts[count], hashes[count] = count, row, code
            count += 1
        choices[row] = table[place]
    return count


@kernel
def _intern(
    columns: Array,
    hashes: Array,
    table: _Table,
    pool: Array,
    traits: Array,
    is_new: Array,
    kinds: Array,
    out: Array,
) -> None:
    for index in range(len(columns)):
        column, bucket = columns[index], np.int64(hashes[index] >> np.uint64(64 - NUMBER_BITS))
        number = table.heads[bucket]
        while number and not _equal(pool[number], column):
            number = table.links[number]
        if not number:
            table.free_count[0] -= 1
            number = table.free[table.free_count[0]]
            table.links[number], table.buckets[number] = table.heads[bucket], bucket
            table.heads[bucket] = number
            top, ground, thickness, held = 0, 0, 0, 0
            for y in range(HEIGHT):
                pool[number, y] = block = column[y]
                held |= kinds[block]
                top = y if block else top
                thickness = thickness + 1 if kinds[block] & IS_GROUND else 0
                ground = y if thickness >= GROUND_THICKNESS else ground
            table.words[number] = number | top << TOP_SHIFT | ground // 2 << GROUND_SHIFT
            traits[number], is_new[number] = held, True
        table.references[number] += 1
        out[index] = number


@kernel
def _release(numbers: Array, table: _Table) -> None:
    for number in numbers:
        table.references[number] -= 1
        if table.references[number]:
            continue
        before = table.heads[table.buckets[number]]
        if before == number:
            table.heads[table.buckets[number]] = table.links[number]
        else:
            while table.links[before] != number:
                before = table.links[before]
            table.links[before] = table.links[number]
        table.free[table.free_count[0]] = number
        table.free_count[0] += 1
