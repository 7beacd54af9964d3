"""Short codes, for links that someone has to type."""

import hashlib

ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
"""Without i, l, o, 0 and 1, which are taken for one another."""
HALF = 4
MOST_WRONG = 100
PAUSE_MINUTES = 10


def short_code(token: str) -> str:
    """It follows from the token, so it ends with it, and does not give it away."""
    number = int.from_bytes(hashlib.sha256(token.encode()).digest())
    base = len(ALPHABET)
    signs = "".join(ALPHABET[number // base**place % base] for place in range(2 * HALF))
    return f"{signs[:HALF]}-{signs[HALF:]}"


def tidy_code(typed: str) -> str:
    """Case, hyphens and spaces do not matter."""
    signs = "".join(filter(str.isalnum, typed.lower()))
    return f"{signs[:HALF]}-{signs[HALF:]}"
