"""The parts of a result that are for the game master alone."""

import re

LOOT_LABEL = r"\b(?:beute|schatz|fund|loot|treasure)[ ]?:"
_ASIDE = re.compile(
    rf"""(\[[^\]]*\]?
    | \( (?:(?:halb|teils|teilweise|half|partly)[ -]?)?
      (?:wahr|falsch|unwahr|stimmt|gelogen|lüge|true|false|untrue|lie)\b [^)]* \)
    | \([wft]\)
    | (?<=\S)[,;]?[ ]{LOOT_LABEL}.*
    | ^(?:wahr|falsch|true|false)[ ]?[:;]
    | (?:[;–-]|(?<=[.!?]))[ ](?:wahr|falsch|true|false|(?<=;[ ])[wft])\b[.!]?(?=$|;)
    )""",
    re.IGNORECASE | re.VERBOSE,
)


def split_asides(text: str) -> list[tuple[str, bool]]:
    """The text's pieces, and whether each is an aside.

    Those are all [in square brackets], whether a rumour is "(true)" or "(false)", and the
    "Loot: …" that follows an encounter.
    """
    return [(piece, place % 2 == 1) for place, piece in enumerate(_ASIDE.split(text)) if piece]


def aloud(text: str) -> str:
    """The text as the players hear it."""
    spoken = " ".join(_ASIDE.sub(" ", text).split())
    return re.sub(r" (?=[.,;](?: |$))", "", spoken)
