"""Options that several commands share.

def command(lang: Lang = None, as_json: Json = False, house_rules: HouseRules = None) -> None:
    language = language_of(lang)
"""

import locale
import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tischrunde.wording import Language

LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")


class LanguageCode(StrEnum):
    DE = "de"
    EN = "en"


Lang = Annotated[
    LanguageCode | None,
    typer.Option("--lang", case_sensitive=False, help="The language. Default: the locale's."),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, for scripts.")]
HouseRules = Annotated[
    Path | None,
    typer.Option("--house-rules", metavar="FILE", help="A TOML file with the rules that differ."),
]


def language_of(code: str | None, dialect: str = "") -> Language:
    """The language that `--lang` names, or else the locale's."""
    return Language.preferred(code or _locale_name(), dialect)


def _locale_name() -> str | None:
    # The variables count even where their locale is not installed. Windows sets none of them.
    for variable in LOCALE_VARIABLES:
        if name := os.environ.get(variable):
            return name
    return locale.setlocale(locale.LC_CTYPE)
