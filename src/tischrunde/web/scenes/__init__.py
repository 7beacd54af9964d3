"""The game master's scenes, and the pictures on maps and tokens."""

from tischrunde.web.scenes.pictures import portrait_button, register
from tischrunde.web.scenes.tab import scenes_tab

__all__ = ["portrait_button", "register", "scenes_tab"]
