"""Writes a level over the text that it came from, and changes no more of that text than it must."""

import re
from typing import Any

import tomlkit
from tomlkit.items import Table

from game.puzzle.level import BOM, CANONICAL_SYMBOLS, Level, drawings, header_of


def rewrite_level(original: str, level: Level) -> str:
    """The level written over a valid file's text, keeping its comments, key order and line ends."""
    document = tomlkit.parse(original.removeprefix(BOM).replace("\r\n", "\n").removesuffix("\n") + "\n")
    keys = {key.lower(): key for key in document}
    for name, value in header_of(level).items():
        key = keys.get(name, name)
        if value is None and name == "par":
            document.pop(key, None)
        elif not _means(document.get(key), value):
            document[key] = value if value is not None else False if name == "flat" else ""
    _redraw(document[keys["layers"]], drawings(level.stage))
    text = (BOM if original.startswith(BOM) else "") + tomlkit.dumps(document)
    return text.replace("\n", "\r\n") if "\r\n" in original else text


def _means(original: object, value: object) -> bool:
    """Whether what the file already says would be read as this value."""
    if isinstance(original, str):
        return " ".join(original.split()) == str(value or "")
    return not original if value is None else original == value


def _redraw(layers: Any, wanted: list[str]) -> None:
    keys = {int(key[1:]): key for key in layers}
    rising = len(keys) > 1 and list(keys) == sorted(keys)
    for y, key in keys.items():
        if y >= len(wanted):
            del layers[key]
        elif (drawing := _keeping_format(str(layers[key]), wanted[y])) != layers[key]:
            layers[key] = _drawing(drawing)
    added = [y for y, drawing in enumerate(wanted) if y not in keys and drawing.strip(". \n")]
    for y in added:
        layers[f"y{y}"] = _drawing(wanted[y])
    if isinstance(layers, Table):
        for y in added:
            _put_in_order(layers, y, rising)


def _keeping_format(original: str, drawing: str) -> str:
    """`drawing`, with the spacing and the letter case of `original` if they are of one size."""
    symbols = list("".join(drawing.split()))[::-1]
    if len(symbols) != len("".join(original.split())):
        return drawing
    return re.sub(
        r"\S", lambda old: old[0] if CANONICAL_SYMBOLS[old[0]] == (new := symbols.pop()) else new, original
    )


def _drawing(text: str) -> Any:
    return tomlkit.value(f"'''\n{text}'''")


def _put_in_order(layers: Table, y: int, rising: bool) -> None:
    """Move a layer to just after its predecessor, so that a comment stays with the layer under it."""
    body = layers.value.body
    entry = body.pop(next(n for n, (key, _) in enumerate(body) if key and key.key == f"y{y}"))
    heights = {n: int(key.key[1:]) for n, (key, _) in enumerate(body) if key}
    earlier = [n for n, height in heights.items() if (height < y) == rising]
    body.insert(min(earlier, key=lambda n: abs(heights[n] - y), default=-1) + 1, entry)
