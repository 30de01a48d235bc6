"""The sound of a footstep, by the material underfoot."""

from game.engine.synth import Sound
from game.roam.movement import UPWARD, Mover
from game.world.blocks import Block, Recipe
from game.world.scene import Scene
from game.world.trace import Mask, trace

# Whatever is not here sounds like stone.
RECIPES = {
    Sound.STEP_SOFT: "SOIL TURF LITTER MOSS LEAVES BLOSSOM NEEDLES CACTUS SPORES THATCH WOOL",
    Sound.STEP_GRIT: "POWDER SAND GRAVEL",
    Sound.STEP_WOOD: "BARK BIRCH_BARK PLANKS",
    Sound.STEP_METAL: "PLATES PATINA ICE CRYSTAL LANTERN",
    Sound.STEP_WET: "RIPPLES",
}
SOUNDS = {Recipe[name]: sound for sound, names in RECIPES.items() for name in names.split()}
SEARCH_CELLS = 1.2  # below the feet, since they may rest on an edge


def sound_of(block: Block) -> Sound:
    if block.properties.glass or block.properties.mirror:
        return Sound.STEP_METAL
    return Sound.STEP_WOOD if block.properties.ladder else SOUNDS.get(block.look.recipe, Sound.STEP)


def footstep(scene: Scene, mover: Mover) -> Sound:
    if mover.climbing:
        return sound_of(Block.LADDER)
    ground = trace(scene, mover.eye, -UPWARD, Mask.SOLID, mover.collider.below + SEARCH_CELLS)
    return sound_of(ground.material) if ground and ground.material else Sound.STEP
