"""Names the characters that word processors and phone keyboards slip into files that people type."""

# ruff: noqa: RUF001

import re
import unicodedata

QUOTES = {"'": "‘’‚‛′´`＇‹›", '"': "“”„‟″«»＂「」"}
PLAIN = {odd: plain for plain, odds in QUOTES.items() for odd in odds} | dict.fromkeys("·•∙。", ".")
PLAIN |= {"−": "-", "♯": "#", "∗": "*", "×": "x"}
COMMENT_OR_STRING = re.compile(r"""#.*|"(?:\\.|[^"\\\n])*"|'[^'\n]*'""")


def name_character(character: str) -> str:
    """Such as `'…' (horizontal ellipsis, in place of '...')`. Plain characters are only quoted."""
    if character.isascii():
        return repr(character)
    name = unicodedata.name(character, f"U+{ord(character):04X}").lower()
    is_dash = unicodedata.category(character) == "Pd"
    plain = "-" if is_dash else PLAIN.get(character, unicodedata.normalize("NFKC", character))
    return f"{character!r} ({name}{f', in place of {plain!r}' if plain.isascii() else ''})"


def toml_advice(text: str, error: Exception) -> str:
    """A sentence to follow tomllib's `error` about `text`. It names any odd character behind it."""
    lines = text.split("\n")
    place = re.search(r"line (\d+), column (\d+)", str(error))
    number, column = map(int, place.groups()) if place else (len(lines), 0)
    suspects = [(number, found) for found in lines[number - 1][column - 1 : column] if not found.isascii()]
    # A curly quote leaves its string open, so the parser may only stumble many lines later.
    for earlier in range(number, 0, -1):
        bare = COMMENT_OR_STRING.sub("", lines[earlier - 1])
        suspects += [(earlier, found) for found in bare if PLAIN.get(found) in QUOTES]
    if not suspects:
        return "Check the quotes and brackets."
    return f"Line {suspects[0][0]} has {name_character(suspects[0][1])}."
