"""Finding where the picture's tiles lie among the fans, and what each may show."""

from game.jit import Array, kernel
from game.render.land.software.fan_records import FADED, azimuth, elevation


@kernel
def place_corners(xs: Array, ys: Array, cosine: float, sine: float, out: Array) -> None:
    """The azimuth and the elevation of points of the picture, given at a distance of 1."""
    for j in range(len(ys)):
        ahead, up = cosine - ys[j] * sine, sine + ys[j] * cosine
        for i in range(len(xs)):
            out[j, i, 0] = azimuth(xs[i], ahead)
            out[j, i, 1] = elevation(up / max(abs(xs[i]), abs(ahead), 1e-9))


@kernel
def survey_tiles(corners: Array, spans: Array, wide: float, out: Array) -> None:
    """For each tile, a bit for every kind of span that it may touch. `corners` are fans and rows."""
    for j in range(out.shape[0]):
        for i in range(out.shape[1]):
            first, last, low, high = 1e9, -1e9, 1e9, -1e9
            for corner in range(4):
                fan, row = (
                    corners[j + (corner >> 1), i + (corner & 1), 0],
                    corners[j + (corner >> 1), i + (corner & 1), 1],
                )
                first, last, low, high = min(first, fan), max(last, fan), min(low, row), max(high, row)
            if last - first > wide:  # it is near a pole, where its corners do not bound it
                low, high = -1e9, 1e9
            bits = 0
            for fan in range(max(int(first) - 1, 0), min(int(last) + 2, len(spans))):
                for kind in range(FADED + 1):
                    bits |= (spans[fan, kind, 0] < high + 1 and spans[fan, kind, 1] > max(low - 1, 0)) << kind
            out[j, i] = bits
