"""Reading dice expressions, in German and English notation.

expression = "(" expression ")" | sum ["vs" target | "save"]
sum        = [sign] term {sign term}
term       = "(" sum ")" | number | [number] "d" [number | "%"] [("kh" | "kl") [number]]
target     = a sum without dice, in which an attribute may stand for a number
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from tischrunde.dice.checks import THREE_DICE, Check
from tischrunde.dice.counting import Group
from tischrunde.dice.saves import SIX, Pool, Save
from tischrunde.dice.sums import Dice
from tischrunde.wording import Refusal, Text, _

MAX_LENGTH = 200
MAX_NUMBER = 10**9

_TOKEN = re.compile(r"(?P<number>[0-9]+)|(?:adj|vs)\.|[^\W\d_]+|\S", re.IGNORECASE)
_SPELLINGS = {
    "d": ("d", "w"),
    "vs": ("vs", "vs.", "gegen"),
    "save": ("save", "rettung", "rettungswurf"),
    "adj": ("adj", "adj."),
    "attribute": ("st", "dx", "iq"),
    "-": "-\u2010\u2011\u2012\u2013\u2014\u2212",
    **{kind: (kind,) for kind in ("+", "(", ")", "%", "kh", "kl")},
}
_KINDS = {spelling: kind for kind, spellings in _SPELLINGS.items() for spelling in spellings}


def parse(text: str, values: Mapping[str, int] | None = None) -> Dice | Check | Save:
    """Read a sum ("2W6+1"), a check ("3W6 vs 12") or a save ("4w6 Rettung").

    `values` holds a character's "st", "dx" and "iq", for checks such as "3W vs IQ+3". "DX" and
    "adj. DX" both read "dx". Only a check on plain 3d6 has criticals.
    """
    return _parse(text, tuple(values.items()) if values else ())


@lru_cache(maxsize=1024)
def _parse(text: str, values: tuple[tuple[str, int], ...]) -> Dice | Check | Save:
    if len(text) > MAX_LENGTH:
        raise Refusal(
            "dice.too_long",
            "The expression has {length} characters. Shorten it to at most {limit}.",
            length=len(text),
            limit=MAX_LENGTH,
        )
    if not text.strip():
        raise Refusal("dice.empty", "The expression is empty. Write dice such as 3d6 or 1d8+2.")
    return _Reader(text, dict(values)).expression()


class _Token(NamedTuple):
    kind: str
    text: str
    start: int


def _tokens(text: str) -> list[_Token]:
    tokens = [
        _Token(match.lastgroup or _KINDS.get(match[0].lower(), "unknown"), match[0], match.start())
        for match in _TOKEN.finditer(text)
    ]
    while _enclosed(tokens):
        tokens = tokens[1:-1]
    return [*tokens, _Token("end", "", len(text))]


def _enclosed(tokens: list[_Token]) -> bool:
    """Whether one pair of parentheses holds everything, as in "(4 W6 vs Dx)"."""
    depth = 0
    for place, token in enumerate(tokens, start=1):
        depth += (token.kind == "(") - (token.kind == ")")
        if depth <= 0:
            return tokens[0].kind == "(" and place == len(tokens)
    return False


class _Reader:
    def __init__(self, text: str, values: Mapping[str, int]) -> None:
        self.text = text
        self.values = values
        self.tokens = _tokens(text)
        self.place = 0
        self.groups: list[Group] = []
        self.in_target = False

    def expression(self) -> Dice | Check | Save:
        bonus = self.sum(1)
        dice = Dice(tuple(self.groups), bonus)
        if self.take("vs"):
            self.in_target = True
            check = Check(dice, self.sum(1), THREE_DICE if dice == Dice.of(3, SIX) else None)
            self.expect("end", _("Only + or − and a number can follow the target."))
            return check
        if word := self.take("save"):
            if dice != Dice.of(dice.count, SIX):
                raise self.fault(_("A save uses plain six-sided dice, as in 4d6 save."), word)
            self.expect("end", _("Nothing can follow a save."))
            return Save(Pool(dice.count))
        self.expect("end", _("Go on with +, −, “vs” or “save”, as in 2d6+1 or 3d6 vs 12."))
        return dice

    def sum(self, sign: int) -> int:
        """Collect the dice in `groups` and return the constant part."""
        constant = self.term(sign * (self.sign() or 1))
        while next_sign := self.sign():
            constant += self.term(sign * next_sign)
        return constant

    def sign(self) -> int:
        return 1 if self.take("+") else -1 if self.take("-") else 0

    def term(self, sign: int) -> int:
        if self.take("("):
            constant = self.sum(sign)
            self.expect(")", _("Close the parenthesis with )."))
            return constant
        number = self.take("number")
        if not self.in_target and self.take("d"):
            self.add(self.group(int(number.text) if number else 1, sign))
            return 0
        if number:
            if int(number.text) > MAX_NUMBER:
                raise self.fault(_("Use a number up to {limit}.", limit=MAX_NUMBER), number)
            return sign * int(number.text)
        if self.in_target:
            return sign * self.attribute()
        raise self.fault(_("Write a number or dice there, such as 2 or 3d6."))

    def group(self, count: int, sign: int) -> Group:
        written = self.take("number")
        sides = int(written.text) if written else 100 if self.take("%") else SIX
        kept = count
        if keep := self.take("kh") or self.take("kl"):
            written = self.take("number")
            kept = int(written.text) if written else 1
            if not 1 <= kept <= count:
                fix = _("Keep at least one die and no more than are rolled, as in 4d6kh3.")
                raise self.fault(fix, written or keep)
        lowest = keep is not None and keep.kind == "kl" and kept < count
        return Group(count, sides, kept, lowest, sign)

    def add(self, group: Group) -> None:
        """Like dice in a row become one group, so that 2d6+1d6 is 3d6 and has its criticals."""
        if self.groups and not group.drops:
            last = self.groups[-1]
            if not last.drops and (last.sides, last.sign) == (group.sides, group.sign):
                count = self.groups.pop().number + group.number
                group = group._replace(number=count, kept=count)
        self.groups.append(group)

    def attribute(self) -> int:
        if self.take("adj") and self.tokens[self.place].text.lower() != "dx":
            raise self.fault(_("Only DX is adjusted: write adj. DX."))
        name = self.expect("attribute", _("Write the target number there, as in 3d6 vs 12."))
        if name.text.lower() not in self.values:
            fix = _("No character is here to take this value from. Write it as a number.")
            raise self.fault(fix, name)
        return self.values[name.text.lower()]

    def take(self, kind: str) -> _Token | None:
        token = self.tokens[self.place]
        if token.kind != kind:
            return None
        self.place += 1
        return token

    def expect(self, kind: str, fix: Text) -> _Token:
        if token := self.take(kind):
            return token
        raise self.fault(fix)

    def fault(self, fix: Text, token: _Token | None = None) -> Refusal:
        token = token or self.tokens[self.place]
        if token.kind == "end":
            return Refusal(
                "dice.syntax", "“{text}” ends too early. {fix}", text=_visible(self.text), fix=fix
            )
        return Refusal(
            "dice.syntax",
            "In “{text}”, “{found}” at character {place} does not fit. {fix}",
            text=_visible(self.text),
            found=_visible(token.text),
            place=token.start + 1,
            fix=fix,
        )


def _visible(text: str) -> str:
    """One mark for each invisible character, so that the place can be counted off."""
    return "".join(" " if c.isspace() else c if c.isprintable() else "\ufffd" for c in text)
