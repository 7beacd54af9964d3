"""Printing the rulings that an exact result depends on."""

from collections.abc import Sequence

from tischrunde.cli.output import print_lines, print_table
from tischrunde.i18n import Language, _
from tischrunde.lab.basis import Ruling


def print_rulings(language: Language, rulings: Sequence[Ruling]) -> None:
    if rulings:
        print_lines(language, "", _("Beyond the rule text, this rests on:"))
        print_table(language, [(f"  {language(r.in_words)}", r.layer) for r in rulings])
