"""Printing the rulings that an exact result depends on, and what it leaves out."""

from collections.abc import Sequence

from tischrunde.cli.output import print_lines, print_table
from tischrunde.i18n import Language, _
from tischrunde.lab.basis import Ruling
from tischrunde.lab.exact.mechanisms import LeftOut, left_out_line


def print_rulings(
    language: Language, rulings: Sequence[Ruling], left_out: Sequence[LeftOut] = ()
) -> None:
    if line := left_out_line(left_out):
        print_lines(language, "", line)
    if rulings:
        print_lines(language, "", _("Beyond the rule text, this rests on:"))
        print_table(language, [(f"  {language(r.in_words)}", r.layer) for r in rulings])
