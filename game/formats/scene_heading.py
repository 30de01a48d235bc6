"""What a list shows of a scene file. It is read without building the scene, which may take 32 MiB."""

import hashlib
import json
from typing import NamedTuple

from game.formats.scene_file import read_top_level
from game.formats.scene_tables import KINDS, WALKTHROUGH_KEYS
from game.roam.challenge import Challenge
from game.roam.entities.prize import Prize
from game.world import scene_keys as keys
from game.world.sky import Sky

# An author may change these without making it another chamber.
NOT_IN_DIGEST = {
    "format",
    "name",
    "act",
    "hint",
    "sky",
    "country",
    "unfolds",
    "sound",
    "camera",
    *WALKTHROUGH_KEYS,
}


class SceneHeading(NamedTuple):
    name: str
    hint: str
    act: str
    sky: Sky
    has_prize: bool
    has_extra_prize: bool
    has_challenge: bool
    digest: str  # of all that is played in, whatever the file's comments, spacing and order of keys


def parse_heading(text: str, source: object) -> SceneHeading:
    """Only the mistakes in the top-level keys and the prizes are found."""
    table, values = read_top_level(text, source)
    with keys.within(source):
        extras = keys.each(Prize.TABLE, values[Prize.TABLE], Prize.KEYS, lambda prize: prize["extra"])
    played = {key: value for key, value in table.items() if key.lower() not in NOT_IN_DIGEST}
    digest = hashlib.sha256(json.dumps(_canonical(played), sort_keys=True).encode()).hexdigest()[:16]
    has_challenge = any(values[table] for table, kind in KINDS.items() if issubclass(kind, Challenge))
    words = values["name"], values["hint"], values["act"]
    return SceneHeading(*words, values["sky"], not all(extras), any(extras), has_challenge, digest)


def _canonical(value: object) -> object:
    """Players' wins are stored under the digest, so this must never change."""
    if isinstance(value, dict):
        return {key.lower(): _canonical(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_canonical(each) for each in value]
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return str(value).lower()
