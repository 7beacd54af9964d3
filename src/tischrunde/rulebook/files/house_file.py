"""Writing house rules as a file, and replacing the present ones by a file's."""

from decimal import Decimal
from typing import Any

import tomli_w

from tischrunde.dice import Dice
from tischrunde.i18n import ENGLISH, Language, Name
from tischrunde.rulebook.files.numbers import number_for_file
from tischrunde.rulebook.files.toml_files import Document
from tischrunde.rulebook.files.values import means_nothing
from tischrunde.rulebook.tables.base import BaseTables, T
from tischrunde.rulebook.tables.changes import apply_changes, resetting_changes
from tischrunde.rulebook.tables.layers import key_from, with_house_rules
from tischrunde.rulebook.tables.outline import Column, columns, sections
from tischrunde.rulebook.tables.rows import Model, Row, Ware


def house_rules_toml(tables: T, built_in: T, rules: str, language: Language = ENGLISH) -> str:
    """A file of what differs from the built-in tables. Rows go by their names in `language`."""
    document = {"rules": rules} | _Writer(tables, language).differences(built_in)
    return tomli_w.dumps(document, multiline_strings=True)


def house_rule_sections(tables: T, built_in: T, *, defaults: bool = False) -> Document:
    """What differs from the built-in tables. With `defaults`, an added row lists every field."""
    return _Writer(tables, ENGLISH, defaults=defaults).differences(built_in)


def replace_house_rules(tables: T, built_in: T, document: Document, source: str, rules: str) -> T:
    """The tables with the file's house rules and no others. Added rows that it lacks retire."""
    wanted = with_house_rules(built_in, document, source, rules)
    cleared = apply_changes(tables, resetting_changes(tables, sections(type(tables))))
    # The campaign may have an added row already, with other values where the file has defaults.
    spelled_out = house_rule_sections(wanted, built_in, defaults=True)
    return with_house_rules(cleared, {"rules": rules} | spelled_out, source, rules)


def format_dice(dice: Dice, language: Language) -> str:
    """The dice as text, with a plain hyphen, which every keyboard and encoding has."""
    return language(dice).replace("−", "-")


class _Writer:
    def __init__(self, tables: BaseTables, language: Language, *, defaults: bool = False) -> None:
        self.tables, self.language, self.defaults = tables, language, defaults

    def differences(self, built_in: BaseTables) -> Document:
        document = {}
        for name, section in sections(type(built_in)).items():
            old, new = getattr(built_in, name), getattr(self.tables, name)
            if old != new:
                document[name] = self._rows(old, new) if section.is_table else self._part(old, new)
        return document

    def _rows(self, old: dict[str, Row], new: dict[str, Row]) -> Document:
        return dict(
            self._changed(old[key], row) if key in old else self._added(row)
            for key, row in new.items()
            if row != old.get(key)
        )

    def _changed(self, old: Row, new: Row) -> tuple[str, Document]:
        fields = self._part(old, new)
        former = (old.name.de, old.name.en) if old.name != new.name else ()
        fields.pop("aliases", None)
        aliases = [alias for alias in new.aliases if alias not in old.aliases]
        if aliases and new.aliases != tuple(dict.fromkeys((*old.aliases, *former))):
            fields["aliases"] = aliases
        # A new price alone would take the label away.
        if isinstance(new, Ware) and new.price_label and "price" in fields:
            fields["price_label"] = name_in_file(new.price_label)
        heading = self.language(old)
        return heading if heading in new.spellings else old.key, fields

    def _added(self, row: Row) -> tuple[str, Document]:
        """A new row's heading and fields. The heading decides the key that others refer to."""
        fields = self._part(None, row)
        heading = next((n for n in (row.name.de, row.name.en) if key_from(n) == row.key), row.key)
        if row.name == Name(heading, heading):
            del fields["name"]
        return heading, fields

    def _part(self, old: Model | None, new: Model) -> Document:
        fields: Document = {}
        for name, column in columns(type(new)).items():
            before, value = getattr(old, name, column.default), getattr(new, name)
            if value == before and (old is not None or not self.defaults):
                continue
            key = name.removesuffix("_")  # Python keeps "from" to itself.
            if column.many:
                fields[key] = [self._value(column, None, each) for each in value]
            else:
                fields[key] = self._value(column, before, value)
        return fields

    def _value(self, column: Column, before: Any, value: Any) -> object:
        match value:
            case None:
                return False
            case Model():
                return self._part(None if self.defaults or value.given_whole else before, value)
            case Name():
                return name_in_file(value)
            case Dice():
                return format_dice(value, self.language)
            case Decimal():
                return number_for_file(value)
        if column.refers_to:
            return self.language(getattr(self.tables, column.refers_to)[value])
        return value


def name_in_file(name: Name) -> str | Document:
    plain = name.de == name.en and not means_nothing(name.de)
    return name.de if plain else {"de": name.de, "en": name.en}
