"""What a line typed into the chat field asks for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tischrunde.campaign.journal import Person
from tischrunde.dice import parse
from tischrunde.engine import FigureId
from tischrunde.wording import Joined, Language, Refusal

COMMAND = re.compile(r"/([^\W\d]*)\s*(.*)", re.DOTALL)
DICE = re.compile(r"\(?(\d+\s?)?[wd][\d%]", re.IGNORECASE)
ANY_VALUES = {"st": 10, "dx": 10, "iq": 10}
ROLL = {"w", "r", "würfeln", "roll"}
SECRET = {"g", "s", "geheim", "secret"}
WHISPER = {"f", "t", "flüstern", "whisper", "tell"}
TO_GAME_MASTER = {"sl", "gm"}


@dataclass(frozen=True)
class Rolled:
    expression: str
    secret: bool


@dataclass(frozen=True)
class Said:
    text: str
    to: str | None


def read_line(line: str, company: Sequence[Person], to: str | None, say: Language) -> Rolled | Said:
    """`to` is the seat that the field is set to whisper to. Rolls are secret meanwhile."""
    line = line.strip()
    command = COMMAND.fullmatch(line)
    if command is None:
        rolls = DICE.match(line) and _is_expression(line)
        return Rolled(line, to is not None) if rolls else Said(line, to)
    word, rest = command[1].casefold(), command[2]
    if word in ROLL | SECRET:
        if rest[:1].isalpha() and not DICE.match(rest) and not _is_expression(rest):
            raise Refusal(
                "not-dice",
                "/{command} rolls dice, as in /{command} 3d6+2. To whisper, write /t Name text.",
                command=word,
            )
        return Rolled(rest, word in SECRET or to is not None)
    if word in WHISPER | TO_GAME_MASTER:
        return _whispered(rest if word in WHISPER else f"{word} {rest}", company, say)
    raise Refusal(
        "no-such-command",
        "The chat knows these commands: /r 3d6+2 rolls, /s 3d6 rolls in secret, "
        "/t Name text whispers, and /gm text whispers to the game master.",
    )


def roller(expression: str, selected: FigureId | None) -> FigureId | None:
    """The game master's rolls are their own, unless they need the selected figure's values."""
    try:
        parse(expression)
    except Refusal:
        return selected
    return None


def _is_expression(text: str) -> bool:
    """Too many dice are still dice, so that the roll is refused with its reason."""
    try:
        parse(text, ANY_VALUES)
    except Refusal as refusal:
        return refusal.code not in ("dice.syntax", "dice.too_long")
    return True


def _whispered(line: str, company: Sequence[Person], say: Language) -> Said:
    """The listener is whoever's name the line follows furthest, if that is only one person."""
    words = [word.strip(":,").casefold() for word in line.split()]
    reach = {person.seat: _reach(words, person, say) for person in company}
    most = max(reach.values(), default=0)
    best = [seat for seat, count in reach.items() if count == most]
    if most and len(best) == 1:
        return Said("".join(line.split(maxsplit=most)[most:]), best[0])
    if not company:
        raise Refusal("no-listener", "Nobody else has a seat yet. Invite the players first.")
    raise Refusal(
        "no-listener",
        "Begin with the name of whom you whisper to: {names}.",
        names=Joined(person.label for person in company),
    )


def _reach(words: list[str], person: Person, say: Language) -> int:
    """How many of the words name the person: the whole name, or its first word."""
    name = [word.strip(":,") for word in say(person.label).casefold().split()]
    if words[: len(name)] == name:
        return len(name)
    short = TO_GAME_MASTER if person.game_master else name[:1]
    return int(bool(words) and words[0] in short)
