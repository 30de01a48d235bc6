"""Which actions a chamber's moves allow."""

from game.controls.actions import Action
from game.roam.command import OneShot
from game.roam.limits import permits
from game.world.scene import Abilities, Ability

# Any one of the abilities will do.
NEEDED = {
    **dict.fromkeys((Action.KATA, Action.ANA), frozenset({Ability.SLIDE})),
    **dict.fromkeys(
        (Action.ZW_MINUS, Action.ZW_PLUS, Action.XW_MINUS, Action.XW_PLUS), frozenset({Ability.TILT})
    ),
    Action.UP: frozenset({Ability.JUMP, Ability.FLY}),
    Action.TURN_BODY: frozenset({Ability.TWIST}),
    Action.LOOK_INTO_W: frozenset({Ability.TURN, Ability.TILT, Ability.TWIST, Ability.THROW}),
}
NEVER = (Action.BUILD_MODE, Action.SAVE, Action.FREE_CURSOR)


def allows(abilities: Abilities, action: Action) -> bool:
    if action.name in OneShot.__members__ and action is not Action.HINT:
        return permits(abilities, OneShot[action.name])
    if action in NEEDED:
        return bool(NEEDED[action] & abilities)
    return action not in NEVER
