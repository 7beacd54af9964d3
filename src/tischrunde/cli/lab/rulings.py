"""The last lines of an exact result: the rulings that it rests on."""

from collections.abc import Sequence

from tischrunde.cli.output import print_line, print_table
from tischrunde.i18n import Language, _
from tischrunde.lab.basis import Ruling


def print_rulings(language: Language, rulings: Sequence[Ruling]) -> None:
    if rulings:
        print_line(language)
        print_line(language, _("Beyond the rule text, this rests on:"))
        print_table(language, [(f"  {language(r.in_words)}", r.layer) for r in rulings])
