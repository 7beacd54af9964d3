"""The game master's notes, and the Markdown that they share with scene texts and handouts."""

from tischrunde.web.notes.box import note_box
from tischrunde.web.notes.markdown import markdown_node
