"""The six regions and the summit: what each asks, the fact that it turns on, and what it gives."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple


class Instrument(StrEnum):
    """Saves keep the values."""

    GAUGE = auto()
    SIDE_VIEWS = auto()
    GHOSTS = auto()
    GLIDER = auto()
    GROUND_VIEW = auto()
    TRAVEL = auto()
    EYE = auto()  # and flight


class Region(NamedTuple):
    """`chat`, `welcome`, `hints` and `cheers` are the companion's words."""

    key: str  # its site's name
    name: str
    place: str  # as in "Follow Pip to the river"
    chat: tuple[str, ...]  # on the trail there
    welcome: str  # what is odd about it
    goal: str
    hints: tuple[str, ...]  # after these, she shows the way
    fact: str
    polytope: str
    made_of: str
    colour: str
    instrument: Instrument
    gift: str  # what that is, and how to use it
    sketched: str = ""  # what the picture of its fact shows
    cheers: Mapping[int, str] = {}  # by how many of its lights are lit


MEADOW = Region(
    "meadow",
    "The meadow",
    "the meadow",
    (),
    "I'm Pip! Six shapes will wake the eye that glints on that mountain. I know where one is!",
    "Follow Pip",
    (
        "You see just one slice of this land. When I dwindle away, I'm only in the slices next door.",
        "{ANA} slides you one way through the slices, which we call ana. {KATA} slides the other way, kata.",
    ),
    "The path never broke. It bent along the fourth direction, out of the one slice that you can see.",
    "5-cell",
    "5 tetrahedra",
    "ffb84d",
    Instrument.GAUGE,
    "You get a gauge, which shows how many slices away things are.",
    "The path",
)
RIVER = Region(
    "river",
    "River country",
    "the river",
    (
        "The fish say that the river is terribly long. I've only ever seen a pond.",
        "I once swam the whole river. Everyone who watched says that I never left the pond.",
    ),
    "Here's the river! See how it just stops, out there? Step on the water: a lily pad will carry you.",
    "Follow the river to its spring",
    (
        "Where the water ends, it has only bent out of your slice. Stand there, and try {KATA} and {ANA}.",
        "Hold {LOOK_INTO_W} and look up or down, until the water runs away from you into the distance.",
    ),
    "A river is a line, so most slices cut it and show a pond. It needs no bridge: you can walk round it.",
    "16-cell",
    "16 tetrahedra",
    "5cc8ff",
    Instrument.SIDE_VIEWS,
    "You get two side views, which show what you would see if you faced kata or ana.",
    "The river",
    {
        2: "It ends just ahead. Or does it? Rivers bend, and not only left or right.",
        3: "Just a pond! Slide on. Or hold {LOOK_INTO_W}, and look up or down until you see along it.",
        5: "Pond after pond, and all one river.",
        7: "I can hear the spring!",
    },
)
PASTURE = Region(
    "pasture",
    "The pasture",
    "the pasture",
    (
        "The shepherd there came from a place with only three directions. Poor thing.",
        "Every night the shepherd counts his sheep into the pen. Every morning he counts none.",
    ),
    "There's the shepherd's pen. Not a gap in it! Go closer, and keep your eye on the sheep.",
    "Pen the flock, so that it stays",
    (
        "That ring is only the middle slice of the pen. Step inside, and slide each way to see the rest.",
        "Look for wool! It catches wherever they squeeze through. Try both ends, and the sides.",
    ),
    "A ring of fence holds nothing, since sheep step round it along the fourth direction. A pen is a shell.",
    "tesseract",
    "8 cubes",
    "8fe36a",
    Instrument.GHOSTS,
    "You get second sight: gems, lights and creatures in nearby slices now show as ghosts.",
    "The pen",
)
OLD_FOREST = Region(
    "old_forest",
    "The old forest",
    "the old forest",
    (
        "I was born in the big tree. Well, just beside it. In mid-air, as you'd see it.",
        "There's something at the top that lets you fly. Nearly fly. Fall with style.",
    ),
    "Home! See those boughs that hang in the air? They're a stair. The sparks lead to its foot.",
    "Climb the giant tree",
    (
        "The stair starts at the roots, by the sparks. When a bough ends, slide: the next is beside it.",
        "On a bough, put the trunk on your left or right, and press {FACE_ANA} to turn. The boughs join up!",
    ),
    "The stair was never in pieces. It winds round the trunk through many slices, and a turn shows it whole.",
    "24-cell",
    "24 octahedra",
    "ff8fb8",
    Instrument.GLIDER,
    "You get a glider! Hold {UP} while you fall. This would be a good place to try it.",
    "The stair",
    {
        1: "From here the stair runs off toward ana. Put the trunk beside you, and turn with {FACE_ANA}!",
        4: "Half way! Don't worry about falling. I'll catch you.",
        7: "Nearly there. Wait until you see the view.",
    },
)
MESAS = Region(
    "mesas",
    "The mesas",
    "the mesas",
    (
        "The tortoises get from one mesa to the next every day. And they can't jump at all.",
        "I asked one how. He's still answering.",
    ),
    "See the tower, over the chasm? Nobody ever built a bridge. Nobody needed to.",
    "Reach the shrine on the far mesa",
    (
        "This top is long in a direction that you can't see. Slide, and watch the other tops move.",
        "Slide until the rock runs on ahead of you, and cross. From the next top, slide the other way.",
    ),
    "Tops that stand far apart in one slice are one winding ridge. They touch in others.",
    "120-cell",
    "120 dodecahedra",
    "ff5a6e",
    Instrument.GROUND_VIEW,
    "You get the ground view: {FLOOR_PLAN} shows the ground from outside, with all of its directions.",
    "The ridge",
    {
        2: "Look! The chasm has closed up, in this slice.",
        4: "A different slice, a different bridge. And it's all one rock.",
        6: "Now slide back to where we began, and there's the tower.",
    },
)
CAVES = Region(
    "caves",
    "The caves",
    "the caves",
    ("I'm not scared of the dark. I just like to stay close to you in it.", "Can you hear the hill humming?"),
    "Something is singing, behind the rock. You first.",
    "Follow the singing lights to the deepest chamber",
    (
        "No pocket here is sealed. A light sings higher when it lies toward ana, and lower toward kata.",
        "Walk toward the song until the rock stops you. Then slide the way that its sign shows, and walk on.",
    ),
    "A tunnel is a line, so a slice shows only sealed pockets. They are all one cave.",
    "600-cell",
    "600 tetrahedra",
    "b98cff",
    Instrument.TRAVEL,
    "You can travel: the journal takes you at once to any marker, or any shrine that you have won.",
    "The tunnel",
    {
        3: "Sealed in? Listen.",
        6: "It's rather pretty, once you stop being scared.",
        11: "The song is loud now!",
    },
)
SUMMIT = Region(
    "summit",
    "The summit",
    "the summit",
    (
        "From the meadow it's a cliff. From here it's a stroll!",
        "All this time you've seen one slice of me. I hope that you like the rest.",
    ),
    "The top! This is where the eye sleeps.",
    "Bring the six shapes to the shrine",
    ("It wakes for someone who brings a shape from each of the six regions.",),
    "A 4D creature's eye is solid, and sees many slices at once. What you saw was its middle layer.",
    "",
    "",
    "fff2c0",
    Instrument.EYE,
    "This is how I see! {FOUR_D_EYE} shuts and opens the eye. And you can fly now: press {UP} twice.",
)
SIX = (MEADOW, RIVER, PASTURE, OLD_FOREST, MESAS, CAVES)
REGIONS = {region.key: region for region in (*SIX, SUMMIT)}
