"""Making text safe to print in a terminal."""

import re

CONTROL = re.compile(r"(?!\r\n)[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""Control characters, except tabs and line ends."""


def without_controls(text: str) -> str:
    """Replace control characters, so that a name can neither recolour nor rewrite the screen."""
    return CONTROL.sub("\ufffd", text)
