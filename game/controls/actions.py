"""The one table of actions. All input reaches the game through it. The buttons are named in buttons.py."""

from enum import Enum


class Context(Enum):
    EVERYWHERE = "Everywhere"
    MENU = "Menus"
    ROAM = "Free roam"
    EXPEDITION = "Expedition"
    BUILD = "Building"
    BODIES = "Toys"
    CURSOR = "Cursor"
    PUZZLE = "Puzzles"
    EDITOR = "Editor"
    LAB = "Lab"

    @property
    def takes_precedence(self) -> bool:
        """Whether its keys hide those of the context that it is heard with."""
        return self in (Context.EXPEDITION, Context.BODIES, Context.EDITOR)

    def overlaps(self, other: "Context") -> bool:
        """Whether some screen listens to both at once."""
        pair = {self, other}
        together = (
            {Context.ROAM, Context.EXPEDITION},
            {Context.ROAM, Context.BUILD},
            {Context.ROAM, Context.BODIES},
            {Context.ROAM, Context.CURSOR},
            {Context.BODIES, Context.CURSOR},
            {Context.PUZZLE, Context.EDITOR},
            {Context.MENU, Context.LAB},
        )
        return len(pair) == 1 or Context.EVERYWHERE in pair or pair in together


EVERYWHERE, MENU, ROAM, EXPEDITION, BUILD, BODIES, CURSOR, PUZZLE, EDITOR, LAB = Context


class Action(Enum):
    def __init__(self, context: Context, label: str, buttons: str) -> None:
        self.context = context
        self.label = label
        self.defaults = tuple(buttons.split())

    @property
    def setting(self) -> str:
        """Its name in the settings file, which never changes."""
        return "ghost" if self.name == "NOCLIP" else self.name.lower()

    PAUSE = EVERYWHERE, "Pause, or go back", "escape pad_start"
    SHOW_KEYS = EVERYWHERE, "Show the keys", "f1 control+k"
    FULLSCREEN = EVERYWHERE, "Fullscreen", "f11 control+f"
    SCREENSHOT = EVERYWHERE, "Save a screenshot", "f12 control+p"
    HIDE_PANELS = EVERYWHERE, "Hide or show the panels", "f9 control+u"

    MENU_UP = MENU, "Up", "arrow_up pad_dpad_up pad_left_y+"
    MENU_DOWN = MENU, "Down", "arrow_down pad_dpad_down pad_left_y-"
    MENU_LEFT = MENU, "Left", "arrow_left pad_dpad_left pad_left_x-"
    MENU_RIGHT = MENU, "Right", "arrow_right pad_dpad_right pad_left_x+"
    MENU_NEXT = MENU, "Next item", "tab"
    PASTE_LEVEL = MENU, "Paste a level's code, in the list of puzzles", "control+v"
    CONFIRM = MENU, "Choose", "enter space pad_face_a"
    BACK = MENU, "Back", "pad_face_b"
    SELECT_ALL = MENU, "Select all the text", "control+a"
    PAGE_BACK = MENU, "Previous page", "page_up wheel_up pad_lshoulder"
    PAGE_ON = MENU, "Next page", "page_down wheel_down pad_rshoulder"

    FORWARD = ROAM, "Forward", "w pad_left_y+"
    BACKWARD = ROAM, "Backward", "s pad_left_y-"
    LEFT = ROAM, "Left", "a pad_left_x-"
    RIGHT = ROAM, "Right", "d pad_left_x+"
    UP = ROAM, "Jump or go up; twice to fly", "space pad_face_a"
    DOWN = ROAM, "Down, or sneak", "lshift pad_face_b"
    SPRINT = ROAM, "Sprint", "lcontrol"
    KATA = ROAM, "Move kata", "q pad_lshoulder"
    ANA = ROAM, "Move ana", "e pad_rshoulder"
    FACE_KATA = ROAM, "Quarter turn to face kata", "z pad_dpad_down"
    FACE_ANA = ROAM, "Quarter turn to face ana", "x pad_dpad_up"
    FLOOR_PLAN = ROAM, "Ground view", "g pad_back"
    FOUR_D_EYE = ROAM, "4D eye", "f3 control+g"
    MAP = ROAM, "Map and panels", "tab m pad_face_y"
    HINT = ROAM, "Hint", "h pad_face_x"
    AUTOPILOT = ROAM, "Autopilot", "p"
    MARKER = ROAM, "Drop or take a marker", "n pad_rstick"
    TORCH = ROAM, "Torch", "t"
    FLARE = ROAM, "Throw a flare", "l pad_rtrigger"
    WALK = ROAM, "Walk or fly", "/"
    SWAP_KATA = ROAM, "Quarter turn: kata to your right", "v pad_dpad_left"
    SWAP_ANA = ROAM, "Quarter turn: ana to your right", "b pad_dpad_right"
    ALIGN = ROAM, "Line up with the axes", "r pad_lstick"
    LOOK_INTO_W = ROAM, "Hold to turn into w", "f lalt pad_ltrigger"
    NUDGE_KATA = ROAM, "Turn a little toward kata", ""
    NUDGE_ANA = ROAM, "Turn a little toward ana", ""
    LOOK_LEFT = ROAM, "Look left (xz)", "arrow_left pad_right_x-"
    LOOK_RIGHT = ROAM, "Look right (xz)", "arrow_right pad_right_x+"
    LOOK_UP = ROAM, "Look up (yz)", "arrow_up pad_right_y+"
    LOOK_DOWN = ROAM, "Look down (yz)", "arrow_down pad_right_y-"
    XW_MINUS = ROAM, "Turn xw −", ""
    XW_PLUS = ROAM, "Turn xw +", ""
    ZW_MINUS = ROAM, "Turn zw −", ""
    ZW_PLUS = ROAM, "Turn zw +", ""
    XY_MINUS = ROAM, "Turn xy − (tilts)", "o"
    XY_PLUS = ROAM, "Turn xy + (tilts)", "u"
    YW_MINUS = ROAM, "Turn yw − (tilts)", ","
    YW_PLUS = ROAM, "Turn yw + (tilts)", "."
    FREE_CAMERA = ROAM, "Upright or free camera", "y"
    STEP_KATA = ROAM, "One cell along −w", "page_down -"
    STEP_ANA = ROAM, "One cell along +w", "page_up ="
    GO_HOME = ROAM, "Return to the start", "home 0"
    BUILD_MODE = ROAM, "Start or stop building", "f4 \\"
    SAVE = ROAM, "Save the world", "control+s f5"
    SHELF = ROAM, "Open the shelf of toys", "j"

    CALL = EXPEDITION, "Call Pip, or turn to her", "c pad_rstick"
    JOURNAL = EXPEDITION, "Journal", "j tab m pad_face_y"
    DIG = EXPEDITION, "Dig, or stroke Pip", "mouse1 delete pad_rtrigger"
    PUT_BLOCK = EXPEDITION, "Place a block from the satchel", "mouse3 enter pad_dpad_left"
    PREVIOUS_ITEM = EXPEDITION, "Previous block in the satchel", "wheel_up ["
    NEXT_ITEM = EXPEDITION, "Next block in the satchel", "wheel_down ] pad_dpad_right"
    ITEM_1 = EXPEDITION, "Satchel slot 1", "1"
    ITEM_2 = EXPEDITION, "Satchel slot 2", "2"
    ITEM_3 = EXPEDITION, "Satchel slot 3", "3"
    ITEM_4 = EXPEDITION, "Satchel slot 4", "4"
    ITEM_5 = EXPEDITION, "Satchel slot 5", "5"
    ITEM_6 = EXPEDITION, "Satchel slot 6", "6"
    ITEM_7 = EXPEDITION, "Satchel slot 7", "7"
    ITEM_8 = EXPEDITION, "Satchel slot 8", "8"
    ITEM_9 = EXPEDITION, "Satchel slot 9", "9"

    PLACE = BUILD, "Place a block", "mouse3 enter pad_face_x"
    REMOVE = BUILD, "Remove a block", "mouse1 c delete pad_rtrigger"
    PREVIOUS_BLOCK = BUILD, "Previous block in the hotbar", "wheel_up pad_dpad_left"
    NEXT_BLOCK = BUILD, "Next block in the hotbar", "wheel_down pad_dpad_right"
    HIDDEN_FACE = BUILD, "Seen, ana or kata face", "'"
    FILL = BUILD, "Mark a corner, then fill the box", "control+l"
    SET_START = BUILD, "Set the start here", "control+t"
    NOCLIP = BUILD, "Fly through walls", "control+n"
    PALETTE = BUILD, "All blocks", "i"
    TOOLS = BUILD, "Open the tools", "k ` pad_face_y"
    PICK_BLOCK = BUILD, "Pick the block you look at", "mouse2 ; pad_rstick"
    NEARER = BUILD, "Mid-air: nearer, then off", "["
    FARTHER = BUILD, "Mid-air: on, then farther", "]"
    SELECT = BUILD, "Select a box", "control+b"
    COPY = BUILD, "Copy the selection", "control+c"
    PASTE = BUILD, "Paste", "control+v"
    TURN_BOX = BUILD, "Turn the selection or copy", "control+r"
    UNDO_EDIT = BUILD, "Undo", "control+z backspace pad_back"
    REDO_EDIT = BUILD, "Redo", "control+y control+shift+z"
    SLOT_1 = BUILD, "Hotbar slot 1", "1"
    SLOT_2 = BUILD, "Hotbar slot 2", "2"
    SLOT_3 = BUILD, "Hotbar slot 3", "3"
    SLOT_4 = BUILD, "Hotbar slot 4", "4"
    SLOT_5 = BUILD, "Hotbar slot 5", "5"
    SLOT_6 = BUILD, "Hotbar slot 6", "6"
    SLOT_7 = BUILD, "Hotbar slot 7", "7"
    SLOT_8 = BUILD, "Hotbar slot 8", "8"
    SLOT_9 = BUILD, "Hotbar slot 9", "9"

    TAKE = BODIES, "Take or put down", "mouse1 enter pad_face_x"
    THROW = BODIES, "Throw", "mouse3 c pad_rtrigger"
    HOLD_NEARER = BODIES, "Hold it nearer", "wheel_down [ pad_dpad_down"
    HOLD_FARTHER = BODIES, "Hold it farther", "wheel_up ] pad_dpad_up"
    TURN_BODY = BODIES, "Start or stop turning it in the slice", "1 pad_face_y"
    TO_GHOST = BODIES, "Slide to a ghost", "2 pad_rstick"
    AIM_KATA = BODIES, "Aim the throw toward kata", "3"
    AIM_ANA = BODIES, "Aim the throw toward ana", "4 pad_back"
    SLOW_MOTION = BODIES, "Slow motion", "5"
    RESET_BODIES = BODIES, "Reset the scene", "backspace"
    FREE_CURSOR = BODIES, "Free cursor on or off", "6"

    GRAB = CURSOR, "Grab, drag and fling", "mouse1 enter pad_face_x"
    PUSH = CURSOR, "Push, roll or throw", "mouse3 c pad_rtrigger"
    NOTCH_KATA = CURSOR, "Move it, or you, kata", "wheel_down z pad_dpad_down"
    NOTCH_ANA = CURSOR, "Move it, or you, ana", "wheel_up x pad_dpad_up"
    SWIVEL = CURSOR, "Turn it (xz)", "r pad_dpad_left"
    SWIVEL_INTO_W = CURSOR, "Turn it into w (xw)", "t pad_dpad_right"

    STEP_UP = PUZZLE, "Step away", "arrow_up w pad_dpad_up pad_left_y+"
    STEP_DOWN = PUZZLE, "Step toward you", "arrow_down s pad_dpad_down pad_left_y-"
    STEP_LEFT = PUZZLE, "Step left", "arrow_left a pad_dpad_left pad_left_x-"
    STEP_RIGHT = PUZZLE, "Step right", "arrow_right d pad_dpad_right pad_left_x+"
    TURN_XW_MINUS = PUZZLE, "Turn xw −", "v j pad_lshoulder"
    TURN_XW_PLUS = PUZZLE, "Turn xw +", "b l pad_rshoulder"
    TURN_ZW_MINUS = PUZZLE, "Turn zw −", "z k pad_ltrigger"
    TURN_ZW_PLUS = PUZZLE, "Turn zw +", "x i pad_rtrigger"
    TURN_XZ_MINUS = PUZZLE, "Spin the stage (xz −)", "q"
    TURN_XZ_PLUS = PUZZLE, "Spin the stage (xz +)", "e"
    TURN_XY_MINUS = PUZZLE, "On a gyro: xy −", "1 o"
    TURN_XY_PLUS = PUZZLE, "On a gyro: xy +", "2 u"
    TURN_YZ_MINUS = PUZZLE, "On a gyro: yz −", "3"
    TURN_YZ_PLUS = PUZZLE, "On a gyro: yz +", "4"
    TURN_YW_MINUS = PUZZLE, "On a gyro: yw −", "5 ,"
    TURN_YW_PLUS = PUZZLE, "On a gyro: yw +", "6 ."
    PICK_TURN = PUZZLE, "Preview the next turn", "tab pad_lstick"
    MAKE_TURN = PUZZLE, "Make the previewed turn", "enter space pad_face_a"
    UNDO = PUZZLE, "Undo", "backspace control+z pad_face_b"
    REDO = PUZZLE, "Redo", "control+y control+shift+z pad_rstick"
    RESTART = PUZZLE, "Restart", "r pad_back"
    PUZZLE_HINT = PUZZLE, "Hint", "h pad_face_x"
    WATCH = PUZZLE, "Watch the best solution", "p"
    PUZZLE_MAP = PUZZLE, "Enlarge the map", "m pad_face_y"
    PUZZLE_DIAL = PUZZLE, "Enlarge the globe", "n"
    PUZZLE_MARK = PUZZLE, "Mark a block", "f mouse2"
    ORBIT_LEFT = PUZZLE, "Orbit left", "shift+arrow_left pad_right_x-"
    ORBIT_RIGHT = PUZZLE, "Orbit right", "shift+arrow_right pad_right_x+"
    ORBIT_UP = PUZZLE, "Orbit up", "shift+arrow_up pad_right_y+"
    ORBIT_DOWN = PUZZLE, "Orbit down", "shift+arrow_down pad_right_y-"
    ORBIT_DRAG = PUZZLE, "Hold and drag to orbit", "mouse3"

    PAINT = EDITOR, "Paint", "space enter pad_face_a"
    ERASE = EDITOR, "Erase", "delete c mouse2 pad_face_x"
    CURSOR_UP = EDITOR, "Up a layer", "page_up = wheel_up pad_dpad_up"
    CURSOR_DOWN = EDITOR, "Down a layer", "page_down - wheel_down pad_dpad_down"
    CURSOR_KATA = EDITOR, "The next slice kata", "[ pad_dpad_left"
    CURSOR_ANA = EDITOR, "The next slice ana", "] pad_dpad_right"
    TRY_LEVEL = EDITOR, "Play the level, and return", "t pad_back"
    SAVE_LEVEL = EDITOR, "Save the level", "control+s f5"
    COPY_LEVEL = EDITOR, "Copy the level's code", "control+c"
    LEVEL_DETAILS = EDITOR, "Name, hint and size", "n f2"
    TIP_YZ_MINUS = EDITOR, "A second key for yz −", ""
    TIP_YZ_PLUS = EDITOR, "A second key for yz +", ""
    NEXT_BRUSH = EDITOR, "Next brush", "tab pad_lstick"
    BRUSH_STONE = EDITOR, "Brush: stone", "shift+1"
    BRUSH_DIAL = EDITOR, "Brush: dial", "shift+2"
    BRUSH_GYRO = EDITOR, "Brush: gyro", "shift+3"
    BRUSH_CRATE = EDITOR, "Brush: crate", "shift+4"
    BRUSH_LOOSE_DIAL = EDITOR, "Brush: loose dial", "shift+5"
    BRUSH_GEM = EDITOR, "Brush: gem", "shift+6"
    BRUSH_START = EDITOR, "Brush: start", "shift+7"
    BRUSH_GOAL = EDITOR, "Brush: goal", "shift+8"
    BRUSH_ERASE = EDITOR, "Brush: erase", "shift+9"

    LAB_XY_MINUS = LAB, "Turn xy −", "o"
    LAB_XY_PLUS = LAB, "Turn xy +", "u"
    LAB_XZ_MINUS = LAB, "Turn xz −", "a"
    LAB_XZ_PLUS = LAB, "Turn xz +", "d"
    LAB_XW_MINUS = LAB, "Turn xw −", "j pad_right_x-"
    LAB_XW_PLUS = LAB, "Turn xw +", "l pad_right_x+"
    LAB_YZ_MINUS = LAB, "Turn yz −, or walk back", "s"
    LAB_YZ_PLUS = LAB, "Turn yz +, or walk on", "w"
    LAB_YW_MINUS = LAB, "Turn yw −", ", pad_right_y-"
    LAB_YW_PLUS = LAB, "Turn yw +", ". pad_right_y+"
    LAB_ZW_MINUS = LAB, "Turn zw −", "k pad_lstick"
    LAB_ZW_PLUS = LAB, "Turn zw +", "i pad_rstick"
    CUT_KATA = LAB, "Slide the cut or ray back", "q pad_ltrigger"
    CUT_ANA = LAB, "Slide the cut or ray on", "e pad_rtrigger"
    SPIN = LAB, "Spin or stop", "p pad_face_x"
    RESET = LAB, "Reset", "r pad_face_y"


ACTIONS = {action.setting: action for action in Action}
SLOTS = tuple(Action[f"SLOT_{number}"] for number in range(1, 10))
ITEMS = tuple(Action[f"ITEM_{number}"] for number in range(1, 10))
