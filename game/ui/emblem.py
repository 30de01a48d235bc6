"""The window's icon: a tesseract seen in perspective."""

from PIL import Image, ImageDraw

from game.render.palette import STANDARD, Colour
from game.space.axes import Axis
from game.ui import theme

SUPERSAMPLING = 4


def emblem(pixels: int = 64) -> Image.Image:
    def ink(colour: Colour) -> tuple[int, ...]:
        return tuple(round(255 * part) for part in colour)

    side = pixels * SUPERSAMPLING
    picture = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(picture)
    draw.rounded_rectangle((0, 0, side - 1, side - 1), side / 5, ink(theme.NIGHT))
    outer, inner = (
        [
            (side * (0.5 + x * reach), side * (0.5 + y * reach))
            for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        for reach in (0.33, 0.14)
    )
    for corners in zip(outer, inner, strict=True):
        draw.line(corners, ink(STANDARD.axis(Axis.W)), side // 18)
    draw.line([*outer, *outer[:2]], ink(STANDARD.axis(Axis.Z)), side // 16, "curve")
    draw.polygon(inner, ink(theme.ACCENT))
    return picture.resize((pixels, pixels), Image.Resampling.LANCZOS)
