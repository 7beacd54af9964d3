"""The Alpha test rules: old-school, with dice-pool saves and phased rounds."""

from pathlib import Path

from tischrunde.i18n import add_catalogues

add_catalogues(Path(__file__).with_name("locale"))
