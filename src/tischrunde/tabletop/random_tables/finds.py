"""Recognising the creatures and the loot that a result names, such as "1d3 wolves"."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from tischrunde.dice import Dice
from tischrunde.rulebook import BaseTables, Row
from tischrunde.rulebook.files.names import fold
from tischrunde.tabletop.random_tables.asides import LOOT_LABEL, aloud
from tischrunde.tabletop.random_tables.reading import dice_to_roll

Amount = Decimal | int
MAX_ADJECTIVES = 2
NUMBER_WORDS = {
    word: count
    for count, words in {
        1: "ein eine einen einem einer a an one",
        2: "zwei two",
        3: "drei three",
        4: "vier four",
        5: "fünf five",
        6: "sechs six",
        7: "sieben seven",
        8: "acht eight",
        9: "neun nine",
        10: "zehn ten",
        12: "zwölf twelve",
    }.items()
    for word in words.split()
}
ENDINGS = ("", "e", "n", "s", "y", "en", "er", "es", "em", "ys", "ern")
_JOINING = re.compile(
    r"und|oder|mit|ohne|von|vom|aus|auf|an|am|in|im|für|nach|vor|der|die|das|des|den|dem|kein\w*"
    r"|and|or|with|without|of|from|on|at|for|by|to|the|no"
)
_MONEY = re.compile(r"ss|silber(stücke?n?|münzen?|linge?n?)?|silver|sp", re.IGNORECASE)
_COINS = re.compile(r"pieces?|coins?", re.IGNORECASE)
_NOTHING = re.compile(r"(gar )?(nichts|kein\w*|nothing|none|no)\b|(leer|empty)\W*$", re.IGNORECASE)
_LOOT_LABEL = re.compile(LOOT_LABEL, re.IGNORECASE)
_LOOT_TABLE = re.compile(
    r"beute|sch[aä]tz|\bfund(e|stück|sache|\b)|truhe|tasche|loot|treasure|chest|pocket|trinket|finds",
    re.IGNORECASE,
)
_TOKEN = re.compile(r"[0-9]+(?:[.,][0-9]+)*|[^\W\d_]+(?:[-’'][^\W\d_]+)*|\S")
_WORTH = re.compile(r"[ ,]*\(?(?:im Wert von |Wert:? |worth |je |(?<=\())(?=[0-9])", re.IGNORECASE)


def sounds_like_loot(name: str) -> bool:
    return bool(_LOOT_TABLE.search(name))


@dataclass(frozen=True)
class Find:
    kind: Literal["creature", "ware", "thing", "money"]
    amount: Amount | Dice
    name: str = ""
    """The key of a creature or ware, or what a thing is called."""
    worth: Amount | Dice | None = None


@dataclass(frozen=True)
class _Token:
    text: str
    start: int
    end: int
    amount: Amount | Dice | None = None


class _Names:
    """Finds rows by their names in any number and case: "Wölfe", "wolves", "graue Zauberer"."""

    def __init__(self, rows: Iterable[Row]) -> None:
        self._by_first: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        for row in rows:
            for spelling in () if row.retired else row.spellings:
                words = re.sub(r"\(.*\)", "", spelling).replace("_", " ").split()
                stems = [self._stem(word, word is words[-1]) for word in words]
                if stems and not words[0].isdigit():
                    self._by_first[stems[0]].append((stems, row.key))

    @staticmethod
    def _stem(word: str, is_noun: bool) -> str:
        return fold(re.sub(r"(?<=\w{3})[ey]$" if is_noun else r"(?<=\w{3})(e[rs]?|y)$", "", word))

    @staticmethod
    def _stems(word: str) -> list[str]:
        cut = (word.removesuffix(ending) for ending in ENDINGS if word.endswith(ending))
        return [fold(stem) for stem in (*cut, re.sub("ves$", "f", word), re.sub("ies$", "", word))]

    def at(self, tokens: Sequence[_Token]) -> tuple[str, int] | None:
        """The key of the longest name with which the tokens begin, and how many it takes."""
        if not tokens:
            return None
        found = [
            (key, len(stems))
            for first in self._stems(tokens[0].text)
            for stems, key in self._by_first.get(first, ())
            if len(stems) <= len(tokens)
            and all(s in self._stems(t.text) for s, t in zip(stems, tokens, strict=False))
        ]
        return max(found, key=lambda match: match[1], default=None)


class Finder:
    """Reads results. Make one for many results, since it indexes the rules' names."""

    def __init__(self, tables: BaseTables) -> None:
        self._creatures = _Names(tables.by_table().get("creatures", {}).values())
        self._wares = _Names(tables.wares.values())

    def finds(self, text: str, *, loot: bool = False) -> list[Find]:
        """What a text names. In `loot`, and after "Loot:", whatever else it lists is a thing."""
        story, *listed = _LOOT_LABEL.split(text, maxsplit=1)
        if loot and not listed:
            story, listed = "", [story]
        found = [find for part in self._parts(story) for find in self._named(part)]
        for words in listed:
            found += (find for part in self._parts(words) for find in self._listed(part, words))
        return found

    def _parts(self, text: str) -> Iterator[list[_Token]]:
        """The entries of a list. "An old, rusty key" and "needle and thread" are one each."""
        tokens, part, depth = _tokens(text), list[_Token](), 0
        for place, token in enumerate(tokens):
            depth += (token.text in "([") - (token.text in ")]")
            rest = tokens[place + 1 :]
            joins = token.text in (",", "+", "&", "und", "and", "sowie", "plus")
            if depth <= 0 and (token.text == ";" or (joins and self._divides(part, token, rest))):
                yield part
                part = []
            else:
                part.append(token)
        yield part

    def _divides(self, before: list[_Token], sign: _Token, after: list[_Token]) -> bool:
        return not after or bool(
            after[0].amount is not None
            or self._wares.at(after)
            or self._whole(before)
            or (sign.text == "," and after[0].text[0].isupper() and after[0].text != "Wert")
        )

    def _at(self, tokens: Sequence[_Token], amount: Amount | Dice) -> tuple[Find, int] | None:
        if length := _money_at(tokens):
            return Find("money", amount), length
        creature, ware = self._creatures.at(tokens), self._wares.at(tokens)
        if creature and not (ware and ware[1] > creature[1]):
            return Find("creature", amount, creature[0]), creature[1]
        return (Find("ware", amount, ware[0]), ware[1]) if ware else None

    def _whole(self, part: list[_Token]) -> Find | None:
        """What a part names, if it holds nothing but a name and perhaps an amount."""
        amount, words = _counted(part)
        found = self._at(words, amount)
        return found[0] if found and found[1] == len(words) else None

    def _named(self, part: list[_Token]) -> Iterator[Find]:
        """Each name that follows an amount, perhaps after adjectives: "2 hungry wolves"."""
        if whole := self._whole(part):
            yield whole
            return
        for place, token in enumerate(part):
            amount, words = _counted(part[place:])
            for skipped in range(MAX_ADJECTIVES + 1) if token.amount is not None else ():
                found = self._at(words[skipped:], amount)
                if found and not (found[0].kind == "money" and (skipped or token.text.isalpha())):
                    yield found[0]
                    break
                word = words[skipped] if skipped < len(words) else None
                if (
                    not word
                    or word.amount
                    or not word.text.islower()
                    or _JOINING.fullmatch(word.text)
                ):
                    break

    def _listed(self, part: list[_Token], text: str) -> Iterator[Find]:
        named = list(self._named(part))
        if self._whole(part) or any(find.kind == "creature" for find in named):
            yield from named
            return
        amount, words = _counted(part)
        if not words or _NOTHING.match(text, part[0].start, part[-1].end):
            return
        name = aloud(text[words[0].start : words[-1].end]).rstrip(".")
        for price in _WORTH.finditer(name):
            worth, unit = _counted(_tokens(name[price.end() :]))
            if price.start() and _money_at(unit):
                yield Find("thing", amount, name[: price.start()], worth)
                return
        if money := [find for find in named if find.kind == "money"]:
            yield from money  # "A purse with 20 Ss"
        elif any(map(str.isalpha, name)):
            yield Find("thing", amount, name)


def _money_at(tokens: Sequence[_Token]) -> int:
    """How many of the first tokens name money. A silver ring is none."""
    if not (tokens and _MONEY.fullmatch(tokens[0].text)):
        return 0
    following = tokens[1].text if len(tokens) > 1 else ""
    if (
        tokens[0].text.lower() != "silver"
        or not following.isalpha()
        or _JOINING.fullmatch(following)
    ):
        return 1
    return 2 if _COINS.fullmatch(following) else 0


def _counted(part: Sequence[_Token]) -> tuple[Amount | Dice, list[_Token]]:
    """The amount with which a part begins, or else 1, and its words."""
    words = list(part)
    while words and words[-1].text in ".!":
        words.pop()
    if not words or (amount := words[0].amount) is None:
        return 1, words
    return amount, words[2:] if len(words) > 1 and words[1].text in "x×" else words[1:]


def _tokens(text: str) -> list[_Token]:
    tokens, start = list[_Token](), 0
    for found in (*dice_to_roll(text), None):
        for word in _TOKEN.finditer(text, start, found.start if found else len(text)):
            tokens.append(_Token(word[0], *word.span(), _amount(word[0])))
        if found:
            tokens.append(_Token(text[found.start : found.end], found.start, found.end, found.dice))
            start = found.end
    return tokens


def _amount(word: str) -> Amount | None:
    if not word[0].isdigit():
        return NUMBER_WORDS.get(word.lower())
    thousands = re.fullmatch(r"[1-9][0-9]{0,2}([.,][0-9]{3})+", word)
    number = re.sub("[.,]", "", word) if thousands else word.replace(",", ".")
    return Decimal(number) if re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,5})?", number) else None
