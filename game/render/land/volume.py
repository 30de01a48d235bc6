"""The land on the GPU: a copy of its store, which follows each change."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from panda3d.core import Texture

from game.engine import gpu
from game.engine.display import Display
from game.engine.opengl import update_texture
from game.errors import NoGraphicsError
from game.land.columns import CHUNK_COLUMNS
from game.land.dimensions import HEIGHT
from game.land.streaming import Streamer
from game.render.textures import texture_inputs


class LandVolume:
    def __init__(self, display: Display, streamer: Streamer) -> None:
        self.streamer = streamer
        self._display = display
        store = self.store = streamer.store
        self._pool_words = store.pool.view(np.uint32)
        if max(self._pool_words.size, store.words.size) > gpu.buffer_limit(display):
            raise NoGraphicsError(f"The land needs larger buffer textures than {display.renderer} has.")
        store.take_changes()
        self._version = store.version
        self._tables = {
            name: gpu.uint_texture(display, words, buffered=True)
            for name, words in (("pages", store.pages), ("words", store.words), ("pool", self._pool_words))
        }
        # Panda3D need not keep a copy once the driver has them.
        self._tables["words"].keep_ram_image = self._tables["pool"].keep_ram_image = False
        self.inputs: dict[str, Any] = self._tables | texture_inputs(display)

    def sync(self) -> int:
        """Upload what has changed in the store, and return its version."""
        if self._version != self.store.version:
            self._version = self.store.version
            slots, columns = self.store.take_changes()
            self._upload(
                self._tables["pages"], self.store.pages, np.zeros(1, np.int64), self.store.pages.size
            )
            self._upload(self._tables["words"], self.store.words, slots, CHUNK_COLUMNS)
            self._upload(self._tables["pool"], self._pool_words, columns, HEIGHT // 4)
        return self._version

    def close(self) -> None:
        """Panda3D's caches of render states would hold on to the textures, so empty them."""
        for table in self._tables.values():
            table.release_all()
            table.clear()

    def _upload(
        self, table: Texture, words: NDArray[np.uint32], rows: NDArray[np.int64], length: int
    ) -> None:
        if len(rows):
            update_texture(self._display, table, words, rows * length, length)
