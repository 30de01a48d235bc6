"""The materials' solid textures, which assets/shaders/common/textures.glsl reads."""

from functools import cache
from typing import Any

import numpy as np

from game.engine import gpu
from game.engine.display import Display
from game.render.textures.atlas import packed, texture_atlas


@cache
def texture_inputs(display: Display, buffered: bool = True) -> dict[str, Any]:
    """The shader inputs, which all views share: do not release them.

    `buffered` is the shader's BUFFERED, which may be true only if `textures_fit_buffer`.
    """
    texels, means, layers = texture_atlas()
    mean_table = gpu.float_buffer_texture(len(means))
    gpu.texels(mean_table, np.float32)[:] = np.pad(means, ((0, 0), (0, 1))).ravel()
    layer_words = packed(means)[layers]
    layer_words |= layers.astype(np.uint32) << 24
    return {
        "solidTexels": gpu.uint_texture(display, texels, buffered),
        "solidLayers": gpu.uint_texture(display, layer_words, True),
        "solidMeans": mean_table,
    }


def textures_fit_buffer(display: Display) -> bool:
    return texture_atlas().texels.size <= gpu.buffer_limit(display)
