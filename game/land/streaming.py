"""Keeping the whole ball of land round the player in memory, so that a turn into w loads nothing."""

import math
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import cache
from itertools import product

import numpy as np
from numpy.typing import NDArray

from game.land.columns import HAS_LAMP, LIGHT, PAGES, Chunk, ColumnStore, pack
from game.land.dimensions import HEIGHT, LEVELS, SIDE, ChunkKey
from game.land.lamps import lamp_light
from game.space.axes import GROUND_AXES, Vector
from game.world.blocks import Blocks

REACH = (64.0, 160.0, 336.0)  # cells from the eye to which each level is drawn
LOAD_MARGIN = 8.0  # cells beyond that, so that a chunk is there before it is seen
KEEP_MARGIN = 6.0  # cells more before it is dropped, so that pacing to and fro loads nothing
PLAN_STRIDE = 2.0  # cells that the eye moves between two plans
BATCH = 6  # chunks in one job
PUT_SECONDS = 0.002  # of each frame, for each job that may be under way
BACKLOG_PER_JOB = 32  # chunks waiting, for which one more job may be under way in play
MAX_JOBS = 10
NEIGHBOURS = list(product((-1, 0, 1), repeat=3))

Place = tuple[int, ChunkKey]  # a level and a key
Source = Callable[[int, ChunkKey], Blocks]  # the blocks of a place, as [x, z, w, y]; called on any thread


def load_kernels() -> None:
    """Compile those of the store and the lamps, or read them from the cache. Any thread may call it."""
    store = ColumnStore()
    store.put(0, (0, 0, 0), pack(np.zeros((SIDE, SIDE, SIDE, HEIGHT), np.uint8)))
    lamp_light(store, (0, 0, 0))
    store.drop(0, (0, 0, 0))


class Streamer:
    """`reach` is no more than REACH. Only one thread at a time may call it."""

    def __init__(self, source: Source, reach: tuple[float, ...] = REACH) -> None:
        self._reach = reach
        self._light_to_check = False  # whether some chunk's light may have become possible to work out
        self.store = ColumnStore()
        self._source = source
        self._workers = ThreadPoolExecutor(2, "land")
        self._jobs: dict[Future[list[Chunk]], list[Place]] = {}
        self._arrived: list[tuple[Place, Chunk]] = []
        self._under_way: set[Place] = set()
        self._outdated: set[Place] = set()  # of those under way
        self._wanted: list[Place] = []  # the most urgent last
        self._missing: list[list[ChunkKey]] = [[] for _ in range(LEVELS)]
        self._with_lamps: set[ChunkKey] = set()
        self._lit: set[ChunkKey] = set()  # whose light is up to date, or on its way
        self._stale: set[Place] = set()  # far chunks that are shown until they have been made again
        self._planned_at: Vector | None = None

    @property
    def settled(self) -> bool:
        return not (self._wanted or self._under_way) and self._planned_at is not None

    def follow(self, eye: Vector) -> None:
        """Call in each frame. It never waits, but does more when it is far behind."""
        jobs = min(1 + (len(self._wanted) + len(self._arrived)) // BACKLOG_PER_JOB, MAX_JOBS)
        self._advance(eye, jobs, jobs * PUT_SECONDS)

    def load(
        self, eye: Vector, report: Callable[[float], None] = lambda _: None, seconds: float = math.inf
    ) -> None:
        """Wait, with both workers busy, until all that can be seen from there has arrived.

        After `seconds`, wait only for level 0.
        """
        deadline = time.perf_counter() + seconds
        self._plan(eye)
        total = len(self._wanted) + 1
        while not self.settled:
            if time.perf_counter() > deadline and all((0, key) in self.store for key in self._missing[0]):
                return
            self._advance(eye, jobs=4, seconds=1.0)
            wait(self._jobs, return_when=FIRST_COMPLETED)
            report(max(0.0, 1 - len(self._wanted) / total))

    def reach(self, eye: Vector) -> list[float]:
        """How far each level can be drawn from there. While chunks are missing, it falls short."""
        reach = []
        for level, keys in enumerate(self._missing):
            keys[:] = [key for key in keys if (level, key) not in self.store]
            gaps = _distances(np.reshape(keys, (-1, 3)), level, eye)
            # A ray changes level only at the edge of a coarser column, which may lie this much farther.
            reach.append(max(0.0, min(self._reach[level], gaps.min(initial=np.inf) - (4 << level))))
        return reach

    def replace(self, key: ChunkKey, blocks: Blocks) -> None:
        """Show an edited chunk of level 0 at once. Its light and the far levels follow, from the source."""
        if (0, key) in self.store:
            self._put((0, key), pack(blocks))
        far = [(level, (key[0] >> level, key[1] >> level, key[2] >> level)) for level in range(1, LEVELS)]
        self._stale.update(place for place in far if place in self.store)
        self._lit.difference_update(_around(key))
        self._outdated |= self._under_way & {(0, key), *far, *((LIGHT, each) for each in _around(key))}
        self._planned_at = None

    def close(self) -> None:
        self._workers.shutdown(cancel_futures=True)

    def _advance(self, eye: Vector, jobs: int, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        for job in [job for job in self._jobs if job.done()]:
            self._arrived += zip(self._jobs.pop(job), job.result(), strict=True)
        while self._arrived and time.perf_counter() < deadline:
            place, chunk = self._arrived.pop()
            self._under_way.remove(place)
            if place in self._outdated:
                self._outdated.remove(place)
                self._planned_at = None
            elif self._is_kept(place, eye):
                self._put(place, chunk)
        if self._planned_at is None or np.abs(eye - self._planned_at)[GROUND_AXES].max() > PLAN_STRIDE:
            self._plan(eye)
        elif self._light_to_check and not self._wanted and not self._under_way:
            self._wanted = list(self._light_wanted(eye))
        while self._wanted and len(self._jobs) < jobs:
            batch, self._wanted = self._wanted[-BATCH:], self._wanted[:-BATCH]
            self._under_way.update(batch)
            self._lit.update(key for level, key in batch if level == LIGHT)
            self._jobs[self._workers.submit(self._make, batch)] = batch

    def _is_kept(self, place: Place, eye: Vector) -> bool:
        """The eye may have left while a chunk was being made, and then its page may be another's."""
        level, key = place
        if level == LIGHT:
            return (0, key) in self.store
        side, (x, _, z, w) = SIDE << level, eye.tolist()
        gaps = (
            max(index * side - at, at - (index + 1) * side, 0)
            for index, at in zip(key, (x, z, w), strict=True)
        )
        return math.hypot(*gaps) <= self._reach[level] + LOAD_MARGIN + KEEP_MARGIN

    def _make(self, batch: list[Place]) -> list[Chunk]:
        return [
            pack(lamp_light(self.store, key) if level == LIGHT else self._source(level, key))
            for level, key in batch
        ]

    def _put(self, place: Place, chunk: Chunk) -> None:
        level, key = place
        self._light_to_check |= level in (0, LIGHT)
        if not self.store.has_room_for(chunk) and place in self.store:
            self._drop(place)
        while not self.store.has_room_for(chunk):
            if level or not (far := [(each, held) for each in (2, 1) for held in self.store.keys(each)]):
                return  # the view ends sooner
            self._drop(far[0])  # the ground underfoot comes first
        self.store.put(level, key, chunk)
        self._stale.discard(place)
        if level == 0:
            has_lamps = self.store.holds_any(0, key, HAS_LAMP)
            (self._with_lamps.add if has_lamps else self._with_lamps.discard)(key)

    def _drop(self, place: Place) -> None:
        level, key = place
        self.store.drop(level, key)
        self._stale.discard(place)
        if level == 0:
            self._with_lamps.discard(key)
            self._lit.discard(key)
            if (LIGHT, key) in self.store:
                self.store.drop(LIGHT, key)

    def _plan(self, eye: Vector) -> None:
        self._planned_at = eye.copy()
        urgency: dict[Place, float] = {}
        for level, reach in enumerate(self._reach):
            held = self.store.keys(level)
            gaps = _distances(np.reshape(held, (-1, 3)), level, eye)
            for index in np.flatnonzero(gaps > reach + LOAD_MARGIN + KEEP_MARGIN).tolist():
                self._drop((level, held[index]))
            centre = np.floor(eye[GROUND_AXES] / (SIDE << level)).astype(np.int64)
            keys = centre + _offsets()
            gaps = _distances(keys, level, eye)
            near = gaps <= reach + LOAD_MARGIN
            missing = near & (self.store.pages[level][tuple((keys % PAGES).T)] == 0)
            self._missing[level] = list(map(tuple, keys[missing].tolist()))
            for key, gap in zip(self._missing[level], gaps[missing].tolist(), strict=True):
                urgency[level, key] = level + gap / (reach + LOAD_MARGIN)
        urgency |= dict.fromkeys(self._stale, 0.9) | self._light_wanted(eye)
        self._wanted = sorted(urgency.keys() - self._under_way, key=lambda place: (-urgency[place], place))

    def _light_wanted(self, eye: Vector) -> dict[Place, float]:
        """The urgency of light that is out of date, and can be worked out. It drops light with no lamp."""
        self._light_to_check = False
        wanted: dict[Place, float] = {}
        keys = [key for key in self.store.keys(0) if key not in self._lit]
        gaps = _distances(np.reshape(keys, (-1, 3)), 0, eye)
        for index in np.flatnonzero(gaps < self._reach[0] - SIDE).tolist():
            key = keys[index]
            around = _around(key)
            if (LIGHT, key) in self._under_way or not all((0, each) in self.store for each in around):
                continue
            if not self._with_lamps.isdisjoint(around):
                wanted[LIGHT, key] = 0.4 + gaps[index] / self._reach[0] / 2
                continue
            self._lit.add(key)
            if (LIGHT, key) in self.store:
                self.store.drop(LIGHT, key)
        return wanted


def _around(key: ChunkKey) -> list[ChunkKey]:
    x, z, w = key
    return [(x + i, z + j, w + k) for i, j, k in NEIGHBOURS]


@cache
def _offsets() -> NDArray[np.int64]:
    return np.indices((15, 15, 15)).reshape(3, -1).T - 7


def _distances(keys: NDArray[np.int64], level: int, eye: Vector) -> Vector:
    """The distance from the eye to the nearest point of each chunk, along the ground."""
    side = SIDE << level
    return np.linalg.norm(np.maximum(np.abs((keys + 0.5) * side - eye[GROUND_AXES]) - side / 2, 0), axis=1)
