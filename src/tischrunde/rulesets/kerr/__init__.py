"""KERR: 3W6 under an attribute, hex combat and field magic."""

from pathlib import Path

from tischrunde.i18n import add_catalogues

add_catalogues(Path(__file__).with_name("locale"))
