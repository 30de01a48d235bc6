"""The odd characters that word processors, phone keyboards and file systems slip into text."""

# ruff: noqa: RUF001

import unicodedata

QUOTES = {"'": "‘’‚‛′´`＇‹›", '"': "“”„‟″«»＂「」"}
PLAIN = {odd: plain for plain, odds in QUOTES.items() for odd in odds} | dict.fromkeys("·•∙。", ".")
PLAIN |= {"−": "-", "♯": "#", "∗": "*", "×": "x"}


def name_character(character: str) -> str:
    """Such as `'…' (horizontal ellipsis, in place of '...')`. Plain characters are only quoted."""
    if character.isascii():
        return repr(character)
    name = unicodedata.name(character, f"U+{ord(character):04X}").lower()
    is_dash = unicodedata.category(character) == "Pd"
    plain = "-" if is_dash else PLAIN.get(character, unicodedata.normalize("NFKC", character))
    return f"{character!r} ({name}{f', in place of {plain!r}' if plain.isascii() else ''})"


def valid_text(name: object) -> str:
    """A file's name may hold bytes that are no character. Each becomes a question mark."""
    return str(name).encode(errors="replace").decode()
