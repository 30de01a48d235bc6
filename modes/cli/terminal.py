"""Keeps names from files, and the names of files, from acting as commands to the terminal."""

from typing import Any, TextIO

CONTROL_CHARACTERS = {*range(0x20), *range(0x7F, 0xA0)} - {ord("\n"), ord("\t")}
BIDI_OVERRIDES = {*range(0x202A, 0x202F), *range(0x2066, 0x206A)}  # they reorder the rest of a line
ESCAPES = {code: ascii(chr(code)).strip("'") for code in CONTROL_CHARACTERS | BIDI_OVERRIDES}


class EscapingStream:
    r"""A text stream that spells out control characters, as in `\x1b`."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(text.translate(ESCAPES))
        return len(text)

    def __getattr__(self, name: str) -> Any:
        if name == "buffer":  # typer would write to it directly where the encoding is ASCII
            raise AttributeError(name)
        return getattr(self._stream, name)
