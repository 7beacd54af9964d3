"""Text on its way to a terminal."""

import re

CONTROL = re.compile(r"(?!\r\n)[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""All that a terminal obeys instead of showing it, but for tabs and line ends."""


def without_controls(text: str) -> str:
    """A mark stands for each, so that a name can neither recolour nor rewrite the screen."""
    return CONTROL.sub("\ufffd", text)
