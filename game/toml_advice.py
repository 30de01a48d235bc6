"""Says how to mend the slips that people make when they type TOML."""

import re
import tomllib
from collections.abc import Callable
from typing import Any

from game.errors import BadInputError
from game.typed_text import PLAIN, QUOTES, name_character

LONGEST_LINE = 2000  # characters that are searched for a slip, on either side of it
COMMENT_OR_STRING = re.compile(r"""#.*|"(?:\\.|[^"\\\n])*"|'[^'\n]*'""")
END = r"(?=\s*(?:[,\]}#]|$))"
TRUE_WORDS = ("true", "yes", "on")

# By the parser's own words.
BY_MESSAGE = {
    "Cannot overwrite": "That key is given twice. Keep one.",
    "Cannot declare": "Write a table's name once, or in [[double brackets]] if there are several.",
    "Unescaped '\\'": "Between double quotes, a backslash is special. In a path, use / instead.",
    "Invalid hex value": "Between double quotes, a backslash is special. In a path, use / instead.",
}
# By the whole line.
BY_LINE: dict[str, Callable[[re.Match[str]], str]] = {
    r"([\w-]+)\s*=\s*(?:#\s.*)?": lambda found: f"Give {found[1]} a value, or remove the line.",
    r"[\w-]+\s*:.*": lambda _: "Join a key to its value with =, not with a colon.",
    r"[\w-]+\s*=\s*(-?\d+),(\d+)\s*(?:#.*)?": lambda n: (
        f"Write {n[1]},{n[2]} as {n[1]}.{n[2]}, with a point."
    ),
    r"[\w-]+\s*=\s*(?:\(|-?[\d.]+\s*,).*": lambda _: "Put a list in square brackets, as in [1, 2, 3, 4].",
}
# By the value in which the parser stopped.
BY_VALUE: dict[str, Callable[[re.Match[str]], str]] = {
    rf"(?i:true|false|yes|no|on|off){END}": lambda word: (
        f"Write {word[0]} as {str(word[0].lower() in TRUE_WORDS).lower()}, in small letters."
    ),
    r"([-+]?)(\.\d+)": lambda number: f"Write {number[0]} as {number[1]}0{number[2]}.",
    rf"[-+]?\d+\.{END}": lambda number: f"Write {number[0]} as {number[0]}0.",
    rf"([-+]?)0+(\d[\d.]*){END}": lambda number: f"Write {number[0]} as {number[1]}{number[2]}.",
    r".*(?<!:)//|;": lambda _: "A comment begins with #.",
    r".*;$": lambda _: "A line ends with no semicolon.",
    r"[-+]?[\d.]+\s+[-+.]?\d": lambda _: "Put a comma between the items of a list.",
    r"[-+]?[\d.]+\s*(?:[/*+%°]|[^\W\d])": lambda _: "Write one plain number, with no unit or arithmetic.",
    r"""#?\w[^"',\]}#]*?(?=\s*(?:[,\]}#]|$))""": lambda text: f'Put {text[0]} between quotes: "{text[0]}".',
}


def parse_toml(text: str) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise BadInputError(f"not valid TOML: {error}. {_advice(text, str(error))}") from error


def _advice(text: str, message: str) -> str:
    if re.search("\r(?!\n)", text):
        return "Its lines end in a bare carriage return. Save it with Unix or Windows line ends."
    lines = text.split("\n")
    place = re.search(r"line (\d+), column (\d+)", message)
    number, column = map(int, place.groups()) if place else (len(lines), len(lines[-1]) + 1)
    if lines[number - 1].startswith("```"):
        return "Remove the lines of backticks, which come from the page that it was copied from."
    advice = _odd_character(lines[:number], column) or _slip(lines[number - 1], column, message)
    return advice or "Check the quotes and brackets."


def _odd_character(lines: list[str], column: int) -> str | None:
    """Name a character from a word processor that stopped the parser, in the last of `lines`."""
    found = lines[-1][column - 1 : column]
    if not found.isascii() and not found.isalpha():
        return f"Line {len(lines)} has {name_character(found)}."
    # A curly quote leaves its string open, so the parser may only stumble many lines later.
    for number in range(len(lines), 0, -1):
        for found in COMMENT_OR_STRING.sub("", lines[number - 1]):
            if PLAIN.get(found) in QUOTES:
                return f"Line {number} has {name_character(found)}."
    return None


def _slip(line: str, column: int, message: str) -> str | None:
    for words, advice in BY_MESSAGE.items():
        if words in message:
            return advice
    before = line[: column - 1][-LONGEST_LINE:]
    line = (before + line[column - 1 : column + LONGEST_LINE]).rstrip()
    for pattern, advise in BY_LINE.items():
        if found := re.fullmatch(pattern, line.lstrip()):
            return advise(found)
    value = line[max(map(before.rfind, "=[,")) + 1 :].lstrip()
    if "=" not in before and not re.match(r"[-+.\d;/]", value):
        return None  # the parser stopped in a key or a table's name
    for pattern, advise in BY_VALUE.items():
        if found := re.match(pattern, value):
            return advise(found)
    return None
