"""The game master's side of exploring: what waits for a word, and the panel of an object."""

from pathlib import Path

STYLE = Path(__file__).parent / "exploring.css"
