"""Parsing a line from the chat field into a message or a dice roll."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from tischrunde.campaign.journal.posts import Person
from tischrunde.dice import parse, split_label
from tischrunde.engine import FigureId
from tischrunde.i18n import ENGLISH, GERMAN, Joined, Language, Refusal

COMMAND = re.compile(r"/([^\W\d]*)\s*(.*)", re.DOTALL)
DICE = re.compile(r"(\d+\s?[x×*]\s?)?\(?(\d+\s?)?[wd][\d%]", re.IGNORECASE)
SENTENCE = re.compile(
    r"""[?!,;]|\.$|\b(
    ist|sind|war|waren|wäre|wären|reicht|reichen|hat|habe|macht|ich|du|wir|ihr|nicht|oder|bitte
    |is|are|was|were|would|should|has|have|i|you|we|not|or|please
    )\b""",
    re.IGNORECASE | re.VERBOSE,
)
"""Tells talk about dice, such as "2d6 is too little", from a roll with a label."""
ROLL = {"w", "r", "würfeln", "roll"}
SECRET = {"g", "s", "geheim", "secret"}
WHISPER = {"f", "t", "flüstern", "whisper", "tell"}
TO_GAME_MASTER = {"sl", "gm"}


@dataclass(frozen=True)
class ChatRoll:
    expression: str
    secret: bool


@dataclass(frozen=True)
class ChatMessage:
    text: str
    to: str | None


def parse_line(
    line: str, people: Sequence[Person], to: str | None, say: Language
) -> ChatRoll | ChatMessage:
    """Parse a chat line. `to` is the seat being whispered to, which also makes rolls secret."""
    line = line.strip()
    command = COMMAND.fullmatch(line)
    if command is None:
        rolls = DICE.match(line) and _is_roll(line, whispering=to is not None)
        return ChatRoll(line, to is not None) if rolls else ChatMessage(line, to)
    word, rest = command[1].casefold(), command[2]
    if word in ROLL | SECRET:
        if rest[:1].isalpha() and not DICE.match(rest) and _label_of(rest) != "":
            raise Refusal(
                "not-dice",
                "/{command} rolls dice, as in /{command} 3d6+2. To whisper, write /t Name text.",
                command=word,
            )
        return ChatRoll(rest, word in SECRET or to is not None)
    if word in WHISPER | TO_GAME_MASTER:
        return _parse_whisper(rest if word in WHISPER else f"{word} {rest}", people, say)
    raise Refusal(
        "no-such-command",
        "The chat knows these commands: /r 3d6+2 rolls, /s 3d6 rolls in secret, "
        "/t Name text whispers, and /gm text whispers to the game master.",
    )


def figure_for_roll(expression: str, selected: FigureId | None) -> FigureId | None:
    """The figure for a game master's roll: none, unless it needs the selected one's values."""
    try:
        parse(split_label(expression)[0])
    except Refusal:
        return selected
    return None


def _is_roll(line: str, *, whispering: bool) -> bool:
    """Whether a line that begins with dice is a roll, and not talk about dice.

    The game master reads every roll, so the words of a whisper become a label only after a #.
    """
    label = _label_of(line)
    if not label:
        return label is not None
    marked = split_label(line)[0] == line.partition("#")[0].strip()
    return marked or not (whispering or SENTENCE.search(label))


def _label_of(text: str) -> str | None:
    """A roll's label, or `None` if it is no roll. Too many dice still count, to be refused."""
    try:
        return split_label(text)[1]
    except Refusal as refusal:
        return None if refusal.code in ("dice.syntax", "dice.too_long") else ""


def _parse_whisper(line: str, people: Sequence[Person], say: Language) -> ChatMessage:
    """Split a whisper into listener and text. The longest match of a name wins, if unique.

    A whole name comes before another's first word, and a colon or comma ends the name.
    """
    typed = line.casefold().split()
    languages = (say, GERMAN, ENGLISH)
    matches = {p: max(_name_match(typed, p, language) for language in languages) for p in people}
    longest = max(matches.values(), default=(0, False))
    best, count = {person.seat for person in matches if matches[person] == longest}, longest[0]
    if count and len(best) == 1:
        return ChatMessage("".join(line.split(maxsplit=count)[count:]), best.pop())
    if not people:
        raise Refusal("no-listener", "Nobody else has a seat yet. Invite the players first.")
    raise Refusal(
        "no-listener",
        "Begin with the name of whom you whisper to: {names}.",
        names=Joined(person.label for person in people),
    )


def _name_match(typed: list[str], person: Person, say: Language) -> tuple[int, bool]:
    """How many of the typed words name the person, and whether they are the whole name."""
    name = say(person.label).casefold().split()
    if person.game_master and typed and typed[0].strip(":,") in TO_GAME_MASTER:
        return 1, True
    count = 0
    for word, part in zip(typed, name, strict=False):
        if word.strip(":,") != part.strip(":,"):
            break
        count += 1
        if word.endswith((":", ",")) and word != part:
            break
    return (count, True) if count == len(name) else (min(count, 1), False)
