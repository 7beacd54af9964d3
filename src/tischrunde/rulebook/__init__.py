"""Rule tables in three layers (the text, our rulings, house rules), and reading users' files."""

from tischrunde.rulebook.fields import read_model
from tischrunde.rulebook.files import Document, parse_toml, read_toml, rules_of, without_rules
from tischrunde.rulebook.goods import Good
from tischrunde.rulebook.layers import built_in_tables, with_house_rules
from tischrunde.rulebook.names import find, fold
from tischrunde.rulebook.numbers import parse_number, parse_whole, typed_number, written_number
from tischrunde.rulebook.place import Place
from tischrunde.rulebook.rows import (
    Called,
    Hint,
    Model,
    Offering,
    OnlyFor,
    OnlyWith,
    Price,
    RefersTo,
    Row,
    Share,
    ShownAs,
    Spelled,
    Switches,
    Ware,
)
from tischrunde.rulebook.tables import BaseTables, Layer, Origin

__all__ = [
    "BaseTables",
    "Called",
    "Document",
    "Good",
    "Hint",
    "Layer",
    "Model",
    "Offering",
    "OnlyFor",
    "OnlyWith",
    "Origin",
    "Place",
    "Price",
    "RefersTo",
    "Row",
    "Share",
    "ShownAs",
    "Spelled",
    "Switches",
    "Ware",
    "built_in_tables",
    "find",
    "fold",
    "parse_number",
    "parse_toml",
    "parse_whole",
    "read_model",
    "read_toml",
    "rules_of",
    "typed_number",
    "with_house_rules",
    "without_rules",
    "written_number",
]
