"""Short codes, for links that someone has to type."""

import hashlib

ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
"""Without i, l, o, 0 and 1, which are taken for one another."""
HALF = 4
MAX_WRONG_TRIES = 100
PAUSE_MINUTES = 10


def short_code(token: str) -> str:
    """A code derived from the token. It expires with the token, and does not give it away."""
    number = int.from_bytes(hashlib.sha256(token.encode()).digest())
    base = len(ALPHABET)
    characters = "".join(ALPHABET[number // base**place % base] for place in range(2 * HALF))
    return f"{characters[:HALF]}-{characters[HALF:]}"


def normalize_code(typed: str) -> str:
    """Normalise a typed code: case, hyphens and spaces do not matter."""
    characters = "".join(filter(str.isalnum, typed.lower()))
    return f"{characters[:HALF]}-{characters[HALF:]}"
