"""A level as a short code that can be pasted into a chat.

After its prefix a code is Base32, which no chat takes for markup. That holds a CRC-32, and then the level's
fields as a MessagePack array, deflated.
"""

import base64
import re
import zlib

import msgspec
import numpy as np

from game.errors import BadInputError, NewerFormatError
from game.puzzle.level import CANONICAL_SYMBOLS, MAX_BYTES, Level, stage_of, symbols_of
from game.puzzle.stage import SIZES

FORMAT = 1
PREFIX = re.compile(r"anakata(\d{1,6})-", re.IGNORECASE)
IGNORED = re.compile(r"[\s\u00ad\u200b-\u200d\u2060\ufeff]+")  # spaces, and the marks that break chats' lines
QUOTES = "`'\"“”"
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
    return PREFIX.match(_bare(text)) is not None


def write_code(level: Level) -> str:
    stage = level.stage
    symbols = "".join(symbols_of(stage).transpose(1, 2, 3, 0).flat)
    par = level.par if level.par is None or level.par.bit_length() < 64 else None
    fields = _Fields(stage.size, symbols, stage.flat, par, level.name, level.hint, level.clue)
    packed = zlib.compress(msgspec.msgpack.encode(fields), 9, RAW_DEFLATE)
    return f"anakata{FORMAT}-{_base32(_crc(packed) + packed)}"


def parse_code(text: str) -> Level:
    """The level in a code. Like one that is being edited, it may have things in mid-air."""
    code = _bare(text)
    prefix = PREFIX.match(code)
    if prefix is None:
        raise BadInputError(f"That is not a level's code. One begins with anakata{FORMAT}-.")
    if int(prefix[1]) > FORMAT:
        raise NewerFormatError(SOURCE, int(prefix[1]), FORMAT)
    try:
        if int(prefix[1]) != FORMAT:
            raise ValueError("no such format")
        return _level(msgspec.msgpack.decode(_unpacked(code[prefix.end() :]), type=_Fields))
    except (ValueError, zlib.error, msgspec.DecodeError) as error:
        raise BadInputError(f"{SOURCE} is damaged or cut short. Copy all of it again.") from error
    except BadInputError as error:
        raise BadInputError(f"{SOURCE}: {error}") from error


def _bare(text: str) -> str:
    return IGNORED.sub("", text).strip(QUOTES)


def _base32(data: bytes) -> str:
    return base64.b32encode(data).decode().rstrip("=").lower()


def _crc(data: bytes) -> bytes:
    return zlib.crc32(data).to_bytes(CRC_BYTES)


def _unpacked(letters: str) -> bytes:
    too_large = BadInputError(f"it unpacks to more than the limit of {MAX_BYTES:,} bytes.")
    if len(letters) > 2 * MAX_BYTES:
        raise too_large
    data = base64.b32decode(letters + "=" * (-len(letters) % 8), casefold=True)
    packed = data[CRC_BYTES:]
    # Base32 ignores the spare bits of its last letter, so that letter is checked by writing it again.
    if data[:CRC_BYTES] != _crc(packed) or _base32(data) != letters.lower():
        raise ValueError("wrong checksum")
    unpacked = zlib.decompressobj(RAW_DEFLATE).decompress(packed, MAX_BYTES + 1)
    if len(unpacked) > MAX_BYTES:
        raise too_large
    return unpacked


def _level(fields: _Fields) -> Level:
    if fields.size not in SIZES or not set(fields.symbols) <= set(CANONICAL_SYMBOLS.values()):
        raise ValueError("not a stage")
    symbols = np.reshape(list(fields.symbols), (fields.size,) * 4).transpose(3, 0, 1, 2)
    return Level(stage_of(symbols, fields.flat), fields.name, fields.hint, fields.par, fields.clue)
