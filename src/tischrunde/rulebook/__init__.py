"""Rule tables in three layers (the text, our rulings, house rules), and reading users' files."""

from tischrunde.rulebook.files.fields import read_model
from tischrunde.rulebook.files.location import Place
from tischrunde.rulebook.files.names import find, fold
from tischrunde.rulebook.files.numbers import (
    parse_number,
    parse_whole,
    typed_number,
    written_number,
)
from tischrunde.rulebook.files.toml_files import (
    Document,
    parse_toml,
    read_toml,
    rules_of,
    without_rules,
)
from tischrunde.rulebook.tables.base import BaseTables, Layer, Origin
from tischrunde.rulebook.tables.goods import Good
from tischrunde.rulebook.tables.layers import built_in_tables, with_house_rules
from tischrunde.rulebook.tables.rows import (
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
