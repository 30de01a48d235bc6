"""The window's icon: a tesseract seen in perspective."""

from PIL import Image, ImageDraw

from game.render.palette import STANDARD
from game.space.axes import Axis
from game.ui import theme

SUPERSAMPLING = 4


def emblem(pixels: int = 64) -> Image.Image:
    side = pixels * SUPERSAMPLING
    picture = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((0, 0, side - 1, side - 1), side / 5, theme.NIGHT.levels)
    outer, inner = (
        [
            (side * (0.5 + x * reach), side * (0.5 + y * reach))
            for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        for reach in (0.33, 0.14)
    )
    for corners in zip(outer, inner, strict=True):
        draw.line(corners, STANDARD.axis(Axis.W).levels, side // 18)
    draw.line([*outer, *outer[:2]], STANDARD.axis(Axis.Z).levels, side // 16, "curve")
    draw.polygon(inner, theme.ACCENT.levels)
    return picture.resize((pixels, pixels), Image.Resampling.LANCZOS)
