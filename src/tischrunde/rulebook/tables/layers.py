"""Building the tables: the rule text, then our rulings, then house rules on top."""

import re
import tomllib
from collections.abc import Container, Iterator, Mapping
from importlib.resources.abc import Traversable
from itertools import count
from pathlib import Path
from typing import Any

from tischrunde.i18n import Name, Refusal
from tischrunde.i18n.listing import without_litter
from tischrunde.rulebook.files.fields import (
    KnownTables,
    M,
    build_model,
    find_field,
    given_twice,
    match_keys,
    read_fields,
    section_entries,
    too_many,
)
from tischrunde.rulebook.files.location import Location
from tischrunde.rulebook.files.names import IndexedTable, fold, maybe_misspelled
from tischrunde.rulebook.files.toml_files import Document, read_toml, without_rules
from tischrunde.rulebook.files.values import read_text, too_long
from tischrunde.rulebook.tables.base import HOUSE_RULE, BaseTables, Layer, Origin, T
from tischrunde.rulebook.tables.rows import Model, Row, Ware

MAX_ROWS = 5_000
MAX_NAME_LENGTH = 100
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def built_in_tables(model: type[T], folder: Traversable) -> T:
    """Reads a rule set's own TOML files, one per topic, which use exact keys.

    What stands outside a `[[ruling]]` is from the rule text.
    Each `[[ruling]]` has a `reason` and the values that it sets. Its `from_text` lists paths
    inside a row of ours that the text does give.
    """
    values: dict[str, Any] = {}
    rulings = []
    for file in without_litter(folder.iterdir()):
        topic = tomllib.loads(file.read_text(encoding="utf-8"))
        rulings += topic.pop("ruling", [])
        for section, content in topic.items():
            values.setdefault(section, {}).update(content)
    origins: dict[str, Origin] = {}
    for ruling in rulings:
        origin = Origin(layer=Layer.RULING, reason=Name(**ruling.pop("reason")))
        origins |= dict.fromkeys(ruling.pop("from_text", ()), Origin(layer=Layer.TEXT))
        for section, changes in ruling.items():
            paths = _merge(values.setdefault(section, {}), changes, section)
            origins |= dict.fromkeys(paths, origin)
    for table in model.row_types():
        values[table] = {key: {"key": key, **row} for key, row in values.get(table, {}).items()}
    return model.model_validate({**values, "origins": origins})


def _merge(values: dict[str, Any], changes: Mapping[str, Any], path: str) -> Iterator[str]:
    """Changes `values` in place and yields the path of each change."""
    for key, change in changes.items():
        if isinstance(change, dict) and key in values:
            yield from _merge(values[key], change, f"{path}.{key}")
        else:
            values[key] = change
            yield f"{path}.{key}"


def tables_from_file(model: type[T], rules: str, house_rules: Path | None = None) -> T:
    """The built-in tables, with the changes of a house-rules file if one is given."""
    if house_rules is None:
        return model.built_in()
    return with_house_rules(model.built_in(), read_toml(house_rules), str(house_rules), rules)


def with_house_rules(tables: T, document: Document, source: str, rules: str) -> T:
    """New tables with the file's changes, or a refusal of the whole file."""
    body = without_rules(document, rules, source, "house rules")
    return with_sections(tables, body, Location(source))


def with_sections(tables: T, body: Document, location: Location) -> T:
    """New tables with the changes in `body`.

    An added row that `body` names is on offer again, unless `body` says that it is retired.
    """
    model = type(tables)
    sections = match_keys(model, body, location, hidden=["origins"])
    values = {name: getattr(tables, name) for name in model.model_fields}
    known = {name: IndexedTable(rows) for name, rows in tables.by_table().items()}
    for name, (key, section) in sections.items():
        if (ahead := model.row_types().get(name)) and ahead.named_ahead:
            known[name] = _with_future_rows(ahead, known[name], section, location / key, ())
    changed: list[str] = []
    for name in (name for name in model.model_fields if name in sections):
        key, section = sections[name]
        if row_type := model.row_types().get(name):
            rows = _updated_rows(model, name, section, location / key, known, values[name])
            with (location / key).prefix_refusals():
                values[name] = row_type.adjust_rows(values[name], rows)
            known[name] = IndexedTable(values[name])
        else:
            changes = read_fields(type(values[name]), section, location / key, known)
            values[name] = _updated(values[name], changes, location / key)
        changed += _changed_paths(getattr(tables, name), values[name], name)
    values["origins"] = tables.origins | dict.fromkeys(changed, HOUSE_RULE)
    return build_model(model, values, location)


def _updated(old: M, changes: Mapping[str, Any], location: Location) -> M:
    values = dict(old)
    for name, change in changes.items():
        part = values[name]
        nested = isinstance(part, Model) and isinstance(change, dict) and not part.given_whole
        values[name] = _updated(part, change, location / name) if nested else change
    return build_model(type(old), values, location)


def _changed_paths(old: object, new: object, path: str) -> Iterator[str]:
    """The paths of the values that differ. One that a file merely repeats keeps its layer."""
    if old == new:
        return
    if isinstance(old, Model | dict) and isinstance(new, Model | dict):
        before = dict(old)
        for key, value in dict(new).items():
            yield from _changed_paths(before.get(key), value, f"{path}.{key}")
    else:
        yield path


def _updated_rows(
    model: type[BaseTables],
    table: str,
    section: object,
    location: Location,
    known: KnownTables,
    present: Mapping[str, Row],
) -> dict[str, Row]:
    row_type, listed = model.row_types()[table], section_entries(section, location)
    rows, keys = dict(present), _keys_by_name(present)
    others = () if row_type.named_ahead else known.values()
    taken = {row.key for other in others for row in other.values() if isinstance(row, Ware)}
    # A row may refer to a row of its own table that the file adds or renames.
    within = {**known, table: _with_future_rows(row_type, rows, listed, location, taken)}
    headings: dict[str, str] = {}
    for heading, fields in listed.items():
        here = location / heading
        changes = read_fields(row_type, fields, here, within, hidden=["key"])
        if key := keys.get(fold(heading)):
            if rows[key].retired and key not in model.built_in().by_table()[table]:
                # Reverting a file retires its rows, and reading it again has to bring them back.
                changes = {"retired": False} | changes
            row = _updated_row(rows[key], changes, here)
        else:
            key = _free_key(heading, taken, keys)
            row = _new_row(row_type, {"key": key, **changes}, heading, here, present)
        if key in headings:
            raise location.refusal(given_twice(headings[key], heading))
        with here.prefix_refusals():
            claim_names(row, keys, rows)
        rows[key], headings[key] = row, heading
    return rows


def _keys_by_name(rows: Mapping[str, Row]) -> dict[str, str]:
    return {fold(spelling): row.key for row in rows.values() for spelling in row.spellings}


def _with_future_rows(
    row_type: type[Row],
    rows: Mapping[str, Row],
    section: object,
    location: Location,
    taken: Container[str],
) -> IndexedTable[Row]:
    """The rows, and stand-ins with the keys and names that the section's rows will have."""
    if len(listed := section_entries(section, location)) > MAX_ROWS:
        raise location.refusal(too_many(MAX_ROWS))
    future, keys = IndexedTable(rows), _keys_by_name(rows)
    for heading, fields in listed.items():
        given = section_entries(fields, location / heading).items()
        naming = {k: v for k, v in given if find_field(row_type, k) in ("name", "aliases")}
        names = read_fields(row_type, naming, location / heading, {})
        key = keys.get(fold(heading)) or _free_key(heading, taken, keys)
        future[f".{key}"] = Row.model_construct(
            key=key,
            name=names.get("name", Name(heading, heading)),
            aliases=(heading, *names.get("aliases", ())),
        )
    return future


def _updated_row(old: Row, changes: dict[str, Any], location: Location) -> Row:
    # Character files may use the names that the row had, so those go on working.
    former = (old.name.de, old.name.en) if changes.get("name", old.name) != old.name else ()
    aliases = dict.fromkeys((*old.aliases, *changes.get("aliases", ()), *former))
    repriced = isinstance(old, Ware) and changes.get("price", old.price) != old.price
    implied = {"price_label": None} if repriced else {}
    return _updated(old, implied | changes | {"aliases": tuple(aliases)}, location)


def _new_row(
    row_type: type[Row],
    values: dict[str, Any],
    heading: str,
    location: Location,
    rows: Mapping[str, Row],
) -> Row:
    with location.prefix_refusals():
        name = read_text(heading)
    if (given := values.get("name")) and name not in (given.de, given.en, values["key"]):
        values["aliases"] = (*values.get("aliases", ()), name)
    try:
        return build_model(row_type, {"name": Name(name, name), **values}, location)
    except Refusal as problem:
        if problem.code != "missing_key":
            raise
        raise maybe_misspelled(problem, name, rows) from None


def key_from(heading: str) -> str:
    return re.sub(r"[\W_]+", "_", heading.casefold().translate(_UMLAUTS)).strip("_")


def _free_key(heading: str, wares: Container[str], folded: Container[str]) -> str:
    stem = key_from(heading)
    candidates = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
    return next(key for key in candidates if key not in wares and fold(key) not in folded)


def claim_names(row: Row, keys: dict[str, str], rows: Mapping[str, Row]) -> None:
    for spelling in row.spellings:
        if not fold(spelling):
            raise Refusal("empty", "A name needs a letter or a digit. Add one.")
        if len(spelling) > MAX_NAME_LENGTH:
            raise too_long(MAX_NAME_LENGTH)
        if (owner := keys.setdefault(fold(spelling), row.key)) != row.key:
            raise name_taken(spelling, rows[owner])


def name_taken(name: str, row: Row) -> Refusal:
    return Refusal(
        "name_taken", "“{name}” already stands for {row}. Choose another name.", name=name, row=row
    )
