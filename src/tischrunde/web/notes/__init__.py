"""The game master's notes, and the Markdown that they share with scene texts and handouts."""

from tischrunde.web.kit import markdown_node
from tischrunde.web.notes.box import note_box
