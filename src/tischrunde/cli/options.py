"""The options that most commands take, and the language that `--lang` selects."""

import locale
import os
from pathlib import Path

from tischrunde.cli.parser import Option
from tischrunde.i18n import Language, _

LANG = Option(
    "--lang", "de|en", _("The language. Default: the system's."), str.lower, choices=("de", "en")
)
JSON = Option("--json", None, _("Print one JSON object, for scripts."))
HOUSE_RULES = Option("--house-rules", "FILE", _("A TOML file with the rules that differ."), Path)
COMMON = (LANG, JSON, HOUSE_RULES)


def language_of(code: str | None, dialect: str = "") -> Language:
    """The language that `--lang` names, or else the locale's."""
    return Language.preferred(code or _locale_name(), dialect)


def _locale_name() -> str | None:
    # The variables count even where their locale is not installed. Windows sets none of them.
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if name := os.environ.get(variable):
            return name
    return locale.setlocale(locale.LC_CTYPE)
