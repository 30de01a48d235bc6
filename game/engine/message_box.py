"""The system's own error dialog, for when the game has no window to speak in. It needs no OpenGL."""

import ctypes
import shutil
import subprocess
import sys

TITLE = "Anakata"
MB_ICONERROR = 0x10
# The text is passed as an argument, so that nothing in it is read as AppleScript.
APPLESCRIPT = ("on run argv", f'display alert "{TITLE}" message (item 1 of argv) as critical', "end run")


def show_message_box(text: str) -> None:
    """Show the text and wait for the player to close it. A Linux with no dialog program shows nothing."""
    if sys.platform == "win32":
        ctypes.windll.user32.MessageBoxW(None, text, TITLE, MB_ICONERROR)
    elif sys.platform == "darwin":
        script = [word for line in APPLESCRIPT for word in ("-e", line)]
        subprocess.run(["osascript", *script, "--", text], check=False)
    else:
        dialogs = (
            ["zenity", "--error", "--no-markup", f"--title={TITLE}", f"--text={text}"],
            ["xmessage", "-center", f"{TITLE}: {text}"],
        )
        if command := next((each for each in dialogs if shutil.which(each[0])), None):
            subprocess.run(command, check=False)
