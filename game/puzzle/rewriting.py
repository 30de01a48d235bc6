"""Writes a level over the text that it came from, and changes no more of that text than it must."""

import re
from typing import Any

import tomlkit
from tomlkit.items import Table

from game.puzzle.level import BOM, MEANINGFUL, Level, drawings, head_of


def rewrite_level(typed: str, level: Level) -> str:
    """`typed` is a level file with no mistake. Comments, key order and line ends are kept."""
    document = tomlkit.parse(typed.removeprefix(BOM).replace("\r\n", "\n").removesuffix("\n") + "\n")
    keys = {key.lower(): key for key in document}
    for name, value in head_of(level).items():
        key = keys.get(name, name)
        if value is None and name == "par":
            document.pop(key, None)
        elif not _says(document.get(key), value):
            document[key] = value if value is not None else False if name == "flat" else ""
    _redraw(document[keys["layers"]], drawings(level.stage))
    text = BOM * typed.startswith(BOM) + tomlkit.dumps(document)
    return text.replace("\n", "\r\n") if "\r\n" in typed else text


def _says(typed: object, value: object) -> bool:
    return " ".join(typed.split()) == str(value or "") if isinstance(typed, str) else _same(typed, value)


def _same(typed: object, value: object) -> bool:
    return not typed if value is None else typed == value


def _redraw(layers: Any, wanted: list[str]) -> None:
    keys = {int(key[1:]): key for key in layers}
    rising = len(keys) > 1 and list(keys) == sorted(keys)
    for y, key in keys.items():
        if y >= len(wanted):
            del layers[key]
        elif (drawing := _in_style_of(str(layers[key]), wanted[y])) != layers[key]:
            layers[key] = _drawing(drawing)
    added = [y for y, drawing in enumerate(wanted) if y not in keys and drawing.strip(". \n")]
    for y in added:
        layers[f"y{y}"] = _drawing(wanted[y])
    if isinstance(layers, Table):
        for y in added:
            _put_in_order(layers, y, rising)


def _in_style_of(typed: str, drawing: str) -> str:
    """`drawing`, with the spacing and the letter case of `typed` if they are of one size."""
    symbols = list("".join(drawing.split()))[::-1]
    if len(symbols) != len("".join(typed.split())):
        return drawing
    return re.sub(r"\S", lambda old: old[0] if MEANINGFUL[old[0]] == (new := symbols.pop()) else new, typed)


def _drawing(text: str) -> Any:
    return tomlkit.value(f"'''\n{text}'''")


def _put_in_order(layers: Table, y: int, rising: bool) -> None:
    """Just after the layer that comes before it, so that a comment stays with the layer under it."""
    body = layers.value.body
    entry = body.pop(next(n for n, (key, _) in enumerate(body) if key and key.key == f"y{y}"))
    heights = {n: int(key.key[1:]) for n, (key, _) in enumerate(body) if key}
    earlier = [n for n, height in heights.items() if (height < y) == rising]
    body.insert(min(earlier, key=lambda n: abs(heights[n] - y), default=-1) + 1, entry)
