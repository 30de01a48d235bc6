"""A level as a short code that can be pasted into a chat.

After its prefix a code is Base32, which no chat takes for markup. That holds a CRC-32, and then the level's
fields as a MessagePack array, deflated.
"""

import base64
import re
import string
import zlib
from itertools import accumulate, takewhile

import msgspec
import numpy as np

from game.errors import BadInputError, NewerFormatError
from game.puzzle.level import CANONICAL_SYMBOLS, MAX_BYTES, Level, stage_of, symbols_of
from game.puzzle.stage import SIZES

FORMAT = 1
PREFIX = re.compile(r"anakata(\d{1,6})\\?[-\u2010-\u2014]", re.IGNORECASE)  # a chat may restyle the hyphen
# White space, the marks of a quoted mail, and the invisible characters that chats put in.
IGNORED = re.compile(r"^[ >]*>|[\s\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]+", re.MULTILINE)
OPENING_MARKS = "`'\"“”\u2018’«„<([*_|"
BASE32 = frozenset(string.ascii_letters + "234567")
SOURCE = "The level's code"
CRC_BYTES = 4
RAW_DEFLATE = -15  # zlib's name for a stream with no header or checksum


class _Fields(msgspec.Struct, array_like=True):
    size: int
    symbols: str  # one for each cell, by height and then as a level file draws them
    flat: bool
    par: int | None
    name: str
    hint: str
    clue: str


def is_code(text: str) -> bool:
    """Whether the text begins as a code does. It may still be damaged."""
    return PREFIX.match(IGNORED.sub("", text).lstrip(OPENING_MARKS)) is not None


def write_code(level: Level) -> str:
    stage = level.stage
    symbols = "".join(symbols_of(stage).transpose(1, 2, 3, 0).flat)
    par = level.par if level.par is None or level.par.bit_length() < 64 else None
    fields = _Fields(stage.size, symbols, stage.flat, par, level.name, level.hint, level.clue)
    packed = zlib.compress(msgspec.msgpack.encode(fields), 9, RAW_DEFLATE)
    return f"anakata{FORMAT}-{_base32(_crc(packed) + packed)}"


def parse_code(text: str) -> Level:
    """The level in a code, which may stand within a message. It may have things in mid-air."""
    words = IGNORED.split(text)
    bare = "".join(words)
    prefix = PREFIX.search(bare)
    if prefix is None:
        raise BadInputError(f"That is not a level's code. One begins with anakata{FORMAT}-.")
    if int(prefix[1]) > FORMAT:
        raise NewerFormatError(SOURCE, int(prefix[1]), FORMAT)
    try:
        if int(prefix[1]) != FORMAT:
            raise ValueError("no such format")
        unpacked, length = _unpacked(bare[prefix.end() :])
        end = prefix.end() + length
        word_ends = {0, *accumulate(map(len, words))}
        for edge, beyond in ((prefix.start(), bare[: prefix.start()][-1:]), (end, bare[end : end + 1])):
            if beyond.isascii() and beyond.isalnum() and edge not in word_ends:
                raise ValueError("it has a letter too many")
        return _level(msgspec.msgpack.decode(unpacked, type=_Fields))
    except (ValueError, zlib.error, msgspec.DecodeError) as error:
        raise BadInputError(f"{SOURCE} is damaged or cut short. Copy all of it again.") from error
    except BadInputError as error:
        raise BadInputError(f"{SOURCE}: {error}") from error


def _base32(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").lower()


def _crc(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(CRC_BYTES)


def _unpacked(text: str) -> tuple[bytes, int]:
    """What the letters at its start hold, and how many they are. Deflated data marks its own end."""
    letters = "".join(takewhile(BASE32.__contains__, text[: 2 * MAX_BYTES])).lower()
    data = base64.b32decode(letters + "a" * (-len(letters) % 8), casefold=True)
    stream = zlib.decompressobj(RAW_DEFLATE)
    unpacked = stream.decompress(data[CRC_BYTES:], MAX_BYTES + 1)
    if len(unpacked) > MAX_BYTES:
        raise BadInputError(f"it unpacks to more than the limit of {MAX_BYTES:,} bytes.")
    packed = data[CRC_BYTES : len(data) - len(stream.unused_data)]
    # Writing it again checks the checksum, and also the spare bits of the last letter, which Base32 ignores.
    expected = _base32(_crc(packed) + packed)
    if not (stream.eof and letters.startswith(expected)):
        raise ValueError("wrong checksum")
    return unpacked, len(expected)


def _level(fields: _Fields) -> Level:
    if fields.size not in SIZES or not set(fields.symbols) <= set(CANONICAL_SYMBOLS.values()):
        raise ValueError("not a stage")
    symbols = np.reshape(list(fields.symbols), (fields.size,) * 4).transpose(3, 0, 1, 2)
    return Level(stage_of(symbols, fields.flat), fields.name, fields.hint, fields.par, fields.clue)
