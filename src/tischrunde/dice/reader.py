"""The parser of dice expressions, in German and English notation.

line       = expression ["#" anything | words]
expression = "(" expression ")" | sum ["vs" target | "save"]
sum        = [sign] product {sign product}
product    = term {("*" | "/") term}, with dice in at most one term, which is no divisor
term       = "(" sum ")" | number | [number] "d" [number | "%"] [keep [number]]
keep       = "kh" | "kl" | "dh" | "dl" | "k" | "d"
target     = a sum without dice, in which an attribute may stand for a number
"""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from tischrunde.dice.counting import Group
from tischrunde.dice.terms import Scale, Scaled, Sum
from tischrunde.i18n import Refusal, Text, _

MAX_LENGTH = 200
MAX_NUMBER = 10**9

_TOKEN = re.compile(
    r"""(?P<number>[0-9]+)
    | (?P<kh>(?<=[0-9%])k(?=[0-9]))                     # 4d6k3
    | (?P<over>(?<!\s):(?=[0-9]) | (?<=\s):(?=\s*[0-9]))  # 1W6:2, but not "1W6: 2 goblins"
    | (?<=[0-9])[dw](?=x\s*[0-9]) | x(?=[dw][0-9%])     # 3Wx10 and 10xW6
    | (?:adj|vs)\. | <= | [^\W\d_]+ | \S""",
    re.IGNORECASE | re.VERBOSE,
)
_SPELLINGS = {
    "d": ("d", "w"),
    "vs": ("vs", "vs.", "gegen", "<=", "≤", "⩽"),
    "save": ("save", "rettung", "rettungswurf"),
    "adj": ("adj", "adj."),
    "attribute": ("st", "dx", "iq"),
    "-": "-\u2010\u2011\u2012\u2013\u2014\u2212",
    "times": "*x×·⋅∗✕",
    "over": "/÷∕",
    **{kind: (kind,) for kind in ("+", "(", ")", "%", "#", ":", "kh", "kl", "dh", "dl")},
}
_KINDS = {spelling: kind for kind, spellings in _SPELLINGS.items() for spelling in spellings}
# Compiled only when a roll has a label, which spares `roll` the time.
_OPENS_A_LABEL = r"""[^\W\d_]|[(\["'„“‚‘»«\u2600-\u27bf\U0001f000-\U0001faff]"""
_ARITHMETIC = r"""
    adv(antage)? | dis(adv(antage)?)? | drop | keep | lowest | highest | reroll | explod(e|ing)
    | plus | minus | times | half | halved | doubled?
    | vorteil | nachteil | mal | geteilt | halb(iert)? | (ver)?doppelt"""
"""Words with which a label would seem to change the roll."""


class Expression(NamedTuple):
    """A parsed sum, with the target of a check or the mark of a save."""

    dice: Sum
    target: int | None = None
    is_save: bool = False


def split_label(text: str) -> tuple[str, str]:
    """The expression and the label after it, which may be empty. Bad notation is refused.

    >>> split_label("3W6 vs DX Klettern"), split_label("2d8 # fall from 10 m")
    (('3W6 vs DX', 'Klettern'), ('2d8', 'fall from 10 m'))
    """
    reader = _Reader(text, None)
    reader.line()
    end = reader.next
    label = text[end.start + (end.kind in ("#", ":")) :]
    printable = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in label)
    return text[: end.start].strip(), " ".join("".join(printable).split())


_NO_LABEL = _("Only dice belong here, without a label.")


def read_expression(text: str, values: Mapping[str, int]) -> Expression:
    """Parse an expression without a label. `values` are the attributes that a target may name."""
    reader = _Reader(text, values)
    found = reader.line()
    reader.expect("end", _NO_LABEL)
    return found


class _Token(NamedTuple):
    kind: str
    text: str
    start: int


def _tokenize(text: str) -> list[_Token]:
    tokens = [
        _Token(match.lastgroup or _KINDS.get(match[0].lower(), "unknown"), match[0], match.start())
        for match in _TOKEN.finditer(text)
    ]
    return [*tokens, _Token("end", "", len(text))]


def _negate(dice: Sum) -> Sum:
    groups = (
        replace(g, sign=-g.sign) if isinstance(g, Scaled) else g._replace(sign=-g.sign)
        for g in dice.groups
    )
    return Sum(tuple(groups), -dice.bonus)


def _add(first: Sum, second: Sum) -> Sum:
    """Like dice in a row become one group, so that 2d6+1d6 is 3d6 and has its criticals."""
    groups = list(first.groups)
    for group in second.groups:
        last = groups[-1] if groups else None
        if (
            isinstance(last, Group)
            and isinstance(group, Group)
            and not (last.drops or group.drops)
            and (last.sides, last.sign) == (group.sides, group.sign)
        ):
            count = last.number + group.number
            groups[-1] = group._replace(number=count, kept=count)
        else:
            groups.append(group)
    return Sum(tuple(groups), first.bonus + second.bonus)


class _Reader:
    """A recursive-descent parser. Without `values` it checks only the form."""

    def __init__(self, text: str, values: Mapping[str, int] | None) -> None:
        if len(text) > MAX_LENGTH:
            raise Refusal(
                "dice.too_long",
                "The expression has {length} characters. Shorten it to at most {limit}.",
                length=len(text),
                limit=MAX_LENGTH,
            )
        if not text.strip():
            raise Refusal("dice.empty", "The expression is empty. Write dice such as 3d6 or 1d8+2.")
        self.text = text
        self.values = values
        self.tokens = _tokenize(text)
        self.position = 0
        self.in_target = False

    @property
    def next(self) -> _Token:
        return self.tokens[self.position]

    def line(self) -> Expression:
        """Read the expression, and stop where its label or the end begins."""
        found = self.expression()
        read = self.tokens[: self.position]
        has_dice = any(token.kind == "d" for token in read)
        if not has_dice and (x := next((t for t in read if t.text.lower() == "x"), None)):
            raise self.error(_("Write dice with d or W, as in 3d6."), x)
        if self.next.kind not in ("end", "#"):
            first = self.tokens[self.position + (self.next.kind == ":")]
            apart = self.next.kind == ":" or self.text[first.start - 1].isspace()
            if not (has_dice and apart and re.match(_OPENS_A_LABEL, first.text)):
                raise self.error(_what_may_follow(found))
            self.check_label()
        return found

    def check_label(self) -> None:
        """Refuse a label without a # that might be meant as part of the roll."""
        if re.fullmatch(_ARITHMETIC, self.next.text, re.IGNORECASE | re.VERBOSE):
            fix = _(
                "Words do not change a roll. Write 4d6dl1, 2d20kh1, 1d6/2 or 1d6+2, "
                "or put a # before a label."
            )
            raise self.error(fix)
        for token, following in pairwise(self.tokens[self.position :]):
            if token.kind == "#":
                return
            if (
                token.text[0].isnumeric()
                or token.kind in ("kh", "kl", "dh", "dl")
                or (token.kind == "d" and (token is self.next or following.kind in ("number", "%")))
                or (token.kind in ("vs", "+", "-") and following.kind in ("attribute", "adj"))
            ):
                fix = _(
                    "Join it to the dice with + or “vs”, before the label. "
                    "A label that holds numbers or dice needs a #, as in 2d8 # fall from 10 m."
                )
                raise self.error(fix, token)

    def expression(self) -> Expression:
        if self.encloses_a_check_or_save():
            self.take("(")
            found = self.expression()
            self.expect(")", _("Close the parenthesis with )."))
            return found
        dice = self.sum()
        if self.take("vs"):
            self.in_target = True
            return Expression(dice, target=self.sum().bonus)
        if word := self.take("save"):
            if dice != Sum((Group(dice.count, 6, dice.count),)):
                raise self.error(_("A save uses plain six-sided dice, as in 4d6 save."), word)
            return Expression(dice, is_save=True)
        return Expression(dice)

    def encloses_a_check_or_save(self) -> bool:
        """Whether a parenthesis opens here that holds more than a sum, as in "(4 W6 vs Dx)"."""
        depth = 0
        for token in self.tokens[self.position :]:
            depth += (token.kind == "(") - (token.kind == ")")
            if depth <= 0:
                break
            if token.kind in ("vs", "save"):
                return True
        return False

    def sum(self) -> Sum:
        total = self.signed_product(self.sign() or 1)
        while sign := self.sign():
            total = _add(total, self.signed_product(sign))
        return total

    def signed_product(self, sign: int) -> Sum:
        product = self.product()
        return product if sign > 0 else _negate(product)

    def sign(self) -> int:
        return 1 if self.take("+") else -1 if self.take("-") else 0

    def product(self) -> Sum:
        base = self.term()
        scales: list[Scale] = []
        while operator := self.take("times") or self.take("over"):
            start, divides = self.next, operator.kind == "over"
            other = self.term()
            if other.groups and not (base.groups or divides):
                base, other = other, base
            if other.groups or other.bonus < 0:
                raise self.error(_("Multiply or divide by a whole number, as in 3d6×10."), start)
            if divides and not other.bonus:
                raise Refusal("dice.zero", "Nothing can be divided by 0. Use a divisor from 1 up.")
            scale = Scale(other.bonus, divides)
            if base.groups:
                scales.append(scale)
            else:
                base = self.constant(scale.apply(base.bonus), start)
        return Sum((Scaled(base, tuple(scales)),)) if scales else base

    def term(self) -> Sum:
        if self.take("("):
            inner = self.sum()
            self.expect(")", _("Close the parenthesis with )."))
            return inner
        number = self.take("number")
        if not self.in_target and self.take("d"):
            return Sum((self.group(int(number.text) if number else 1),))
        if number:
            return self.constant(int(number.text), number)
        if self.in_target:
            return Sum(bonus=self.attribute())
        raise self.error(_("Write a number or dice there, such as 2 or 3d6."))

    def constant(self, value: int, token: _Token) -> Sum:
        if abs(value) > MAX_NUMBER:
            raise self.error(_("Use a number up to {limit}.", limit=MAX_NUMBER), token)
        return Sum(bonus=value)

    def group(self, count: int) -> Group:
        written = self.take("number")
        sides = int(written.text) if written else 100 if self.take("%") else 6
        keep = self.take("kh") or self.take("kl") or self.take("dh") or self.take("dl")
        if written and self.next.start == written.start + len(written.text):
            keep = keep or self.short_drop()
        if keep is None:
            return Group(count, sides, count)
        written = self.take("number")
        named = int(written.text) if written else 1
        kept = named if keep.kind in ("kh", "kl") else count - named
        if not 1 <= kept <= count:
            fix = _("Keep at least one die and no more than are rolled, as in 4d6kh3 or 4d6dl1.")
            raise self.error(fix, written or keep)
        return Group(count, sides, kept, lowest=keep.kind in ("kl", "dh") and kept < count)

    def short_drop(self) -> _Token | None:
        """The second d of 4d6d1."""
        if self.next.text.lower() == "d" and self.tokens[self.position + 1].kind == "number":
            return self.take("d")
        return None

    def attribute(self) -> int:
        if self.take("adj") and self.next.text.lower() != "dx":
            raise self.error(_("Only DX is adjusted: write adj. DX."))
        name = self.expect("attribute", _("Write the target number there, as in 3d6 vs 12."))
        if self.values is None:
            return 10
        if name.text.lower() not in self.values:
            fix = _("No character is here to take this value from. Write it as a number.")
            raise self.error(fix, name)
        return self.values[name.text.lower()]

    def take(self, kind: str) -> _Token | None:
        token = self.tokens[self.position]
        if token.kind != kind:
            return None
        self.position += 1
        return token

    def expect(self, kind: str, fix: Text) -> _Token:
        if token := self.take(kind):
            return token
        raise self.error(fix)

    def error(self, fix: Text, token: _Token | None = None) -> Refusal:
        token = token or self.next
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


def _what_may_follow(found: Expression) -> Text:
    if found.target is not None:
        return _("Only arithmetic or a label can follow the target.")
    if found.is_save:
        return _("Only a label can follow a save.")
    return _("Go on with +, −, ×, /, “vs”, “save” or a label, as in 2d6+1 or 3d6 vs 12.")


def _visible(text: str) -> str:
    """One mark for each invisible character, so that the position can be counted off."""
    return "".join(" " if c.isspace() else c if c.isprintable() else "\ufffd" for c in text)
