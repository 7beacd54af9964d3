"""Rule tables in three layers (the text, our rulings, house rules), and reading users' files."""

from tischrunde.rulebook.files.fields import read_model
from tischrunde.rulebook.files.location import Location
from tischrunde.rulebook.files.names import find, fold
from tischrunde.rulebook.files.numbers import (
    number_for_file,
    number_for_input,
    parse_number,
    parse_whole,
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
from tischrunde.rulebook.tables.layers import built_in_tables, tables_from_file, with_house_rules
from tischrunde.rulebook.tables.rows import (
    ChoiceLabels,
    Findable,
    Hint,
    Label,
    Model,
    OnlyFor,
    OnlyWith,
    Percentage,
    Price,
    RefersTo,
    Row,
    ShownAs,
    Spellings,
    Switches,
    Traits,
    Ware,
)
