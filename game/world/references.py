"""Checking that every body and signal that a scene names is in it."""

from collections import Counter
from collections.abc import Iterable, Iterator

from game.errors import BadInputError
from game.world import scene_keys as keys
from game.world.entity import Part, of_type
from game.world.intents import Verb
from game.world.scene import Scene


def check_references(scene: Scene) -> None:
    numbers: Counter[str] = Counter()
    for entity in scene.entities:
        numbers[entity.TABLE] += 1
        with keys.within(f"[[{entity.TABLE}]] {numbers[entity.TABLE]}"):
            entity.check(scene)
    parts, walkthrough = of_type(Part, scene.entities), scene.walkthrough
    for key, signal in missing_signals(parts):
        raise _no_signal(key, signal, parts)
    for intent in (*walkthrough.solution, *walkthrough.extra_solution, *walkthrough.false_start):
        if intent.verb is Verb.TAKE:
            check_bodies(scene, f"'{intent.text}'", [intent.word])
        elif intent.verb is Verb.RIDE and not any(
            part.TABLE == "gyro" and part.name == intent.word for part in parts
        ):
            raise BadInputError(
                f"'{intent.text}': no gyro is named '{intent.word}'. Give a [[gyro]] that name."
            )
        elif intent.verb is Verb.WAIT and intent.word and all(part.name != intent.word for part in parts):
            raise _no_signal(f"'{intent.text}'", intent.word, parts)
    if not walkthrough.idea <= scene.abilities:
        raise BadInputError("idea: it must be among the moves.")


def check_bodies(scene: Scene, key: str, wanted: Iterable[str]) -> None:
    known = sorted({body.name.lower() for body in scene.bodies if body.name})
    for name in wanted:
        if name not in known:
            advice = keys.suggestion(name, known) if known else "Give a [[body]] that name."
            raise BadInputError(f"{key}: no body is named '{name}'. {advice}")


def missing_signals(parts: list[Part]) -> Iterator[tuple[str, str]]:
    """Each signal that a part listens to and none gives, after the key that lists it."""
    given = {part.name for part in parts if part.name}
    for part in parts:
        for key, signals in part.inputs.items():
            yield from ((key, signal) for signal in signals if signal not in given)


def _no_signal(place: str, signal: str, parts: list[Part]) -> BadInputError:
    known = sorted({part.name for part in parts if part.name})
    advice = keys.suggestion(signal, known) if known else "Give a part that name."
    return BadInputError(f"{place}: no part is named '{signal}'. {advice}")
