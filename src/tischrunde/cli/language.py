"""The language of a command's output."""

import locale
import os

from tischrunde.i18n import Language

CODES = ("de", "en")
LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")


def language_of(code: str | None, dialect: str = "") -> Language:
    """The language that `--lang` names, or else the locale's."""
    return Language.preferred(code or _locale_name(), dialect)


def _locale_name() -> str | None:
    # The variables count even where their locale is not installed. Windows sets none of them.
    for variable in LOCALE_VARIABLES:
        if name := os.environ.get(variable):
            return name
    return locale.setlocale(locale.LC_CTYPE)
