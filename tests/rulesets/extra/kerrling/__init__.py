"""Kerrling, the smallest useful rule set: one attribute and one attack."""

from pathlib import Path

from tischrunde.i18n import add_catalogues

add_catalogues(Path(__file__).with_name("locale"))
