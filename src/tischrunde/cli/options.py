"""Options that several commands share.

def command(lang: Lang = None, as_json: Json = False, house_rules: HouseRules = None) -> None:
    language = language_of(lang)
"""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tischrunde.cli.language import language_of
from tischrunde.i18n import _

__all__ = ["Expression", "HouseRules", "Json", "Lang", "language_of"]


class LanguageCode(StrEnum):
    DE = "de"
    EN = "en"


Lang = Annotated[
    LanguageCode | None,
    typer.Option("--lang", metavar="de|en", case_sensitive=False),
    _("The language. Default: the system's."),
]
Json = Annotated[bool, typer.Option("--json"), _("Print one JSON object, for scripts.")]
HouseRules = Annotated[
    Path | None,
    typer.Option("--house-rules", metavar="FILE"),
    _("A TOML file with the rules that differ."),
]
Expression = Annotated[
    list[str],
    typer.Argument(metavar="EXPR"),
    _("A sum (2d6+1), a check (3d6 vs 12) or a save (4d6 save)."),
]
