"""A rule set's tables, and the layer that each value comes from."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache, cached_property
from typing import Annotated, Any, Self, TypeVar, get_args, get_origin

from pydantic import PrivateAttr, model_validator
from pydantic.fields import FieldInfo

from tischrunde.i18n import Language, Name, Refusal, _
from tischrunde.rulebook.tables.own_articles import OwnArticle, check_total_length
from tischrunde.rulebook.tables.rows import Findable, Label, Model, RefersTo, Row, Spellings, Ware


class Layer(StrEnum):
    TEXT = "text"
    RULING = "ruling"
    HOUSE = "house"

    def localize(self, language: Language) -> str:
        names = {
            Layer.TEXT: _("rule text"),
            Layer.RULING: _("our ruling"),
            Layer.HOUSE: _("house rule"),
        }
        return names[self].localize(language)


class Origin(Model):
    layer: Layer
    reason: Name | None = None


HOUSE_RULE = Origin(layer=Layer.HOUSE)
BESTIARY = "creatures"
TRAITS = "traits"
"""A table, and the field in which any row may list secret ones. Players get it without those."""


class BaseTables(Model):
    """All the data of a rule set.

    A subclass adds tables (`dict[str, SomeRow]`) and sections of switches (a `Model`).
    Declare a table after the tables that its rows refer to: house rules are read in that order.
    """

    origins: dict[str, Origin] = {}  # noqa: RUF012 (pydantic copies defaults)
    """By path, such as "weapons.club.price". What has no entry shares its parent's origin."""
    articles: Annotated[
        dict[str, OwnArticle], Spellings("Artikel"), Label("Eigene Artikel", "Own articles")
    ] = {}  # noqa: RUF012
    _unlisted: frozenset[str] = PrivateAttr(frozenset())

    @classmethod
    def built_in(cls) -> Self:
        """The rule text and our rulings, without house rules."""
        raise NotImplementedError

    @classmethod
    def ordered_fields(cls) -> dict[str, FieldInfo]:
        """A rule set's own sections in their order, and then those that every rule set has."""
        names = sorted(cls.model_fields, key=lambda name: name in BaseTables.model_fields)
        return {name: cls.model_fields[name] for name in names if name != "origins"}

    @classmethod
    @cache
    def row_types(cls) -> Mapping[str, type[Row]]:
        return {
            name: get_args(field.annotation)[1]
            for name, field in cls.ordered_fields().items()
            if get_origin(field.annotation) is dict
            and issubclass(get_args(field.annotation)[1], Row)
        }

    def by_table(self) -> dict[str, Mapping[str, Row]]:
        return {table: getattr(self, table) for table in self.row_types()}

    @cached_property
    def wares(self) -> dict[str, Ware]:
        rows = (row for table in self.by_table().values() for row in table.values())
        return {row.key: row for row in rows if isinstance(row, Ware)}

    @cached_property
    def ware_paths(self) -> dict[str, str]:
        """Each ware's path, such as "weapons.club", by its key."""
        tables = (name for name, model in self.row_types().items() if issubclass(model, Ware))
        return {key: f"{table}.{key}" for table in tables for key in getattr(self, table)}

    @cached_property
    def unknown_rows(self) -> dict[str, Findable]:
        """The rows that players have to find, by their paths."""
        return {
            f"{table}.{key}": row
            for table, rows in self.by_table().items()
            for key, row in rows.items()
            if isinstance(row, Findable) and row.unknown
        }

    def listed(self, table: str) -> list[Row]:
        """The rows that the rule book shows. A player's lacks those that are only in sight."""
        rows = self.by_table()[table].values()
        unlisted = self._unlisted
        return [row for row in rows if f"{table}.{row.key}" not in unlisted]

    def is_listed(self, path: str) -> bool:
        return path not in self._unlisted

    def unlisting(self, paths: frozenset[str]) -> Self:
        """A copy in which `listed` leaves these rows out."""
        copy = self.model_copy()
        copy._unlisted = paths
        return copy

    def layer(self, path: str) -> Layer:
        return self._origin(path).layer

    def reason(self, path: str) -> Name | None:
        """Why we ruled as we did, for a value whose layer is `RULING`."""
        return self._origin(path).reason

    def with_later_rulings(self) -> Self:
        """Stored tables, in which the switches that they predate are marked as in new ones."""
        rulings = getattr(self, "rulings", None)
        later = type(rulings).model_fields.keys() - rulings.model_fields_set if rulings else ()
        if not later:
            return self
        paths = sorted(f"rulings.{name}" for name in later)
        origins = {path: self.built_in()._origin(path) for path in paths}
        return self.model_copy(update={"origins": self.origins | origins})

    def _origin(self, path: str) -> Origin:
        while path and path not in self.origins:
            path = path.rpartition(".")[0]
        return self.origins[path] if path else Origin(layer=Layer.TEXT)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        copy = super().model_copy(update=update, deep=deep)
        for cached in vars(copy).keys() - type(self).model_fields.keys():
            del vars(copy)[cached]  # It describes the tables before the update.
        return copy

    @model_validator(mode="after")
    def _check_keys(self) -> Self:
        tables = self.by_table()
        for rows in tables.values():
            for key, row in rows.items():
                if row.key != key or (isinstance(row, Ware) and self.wares[key] is not row):
                    raise Refusal(
                        "invalid-rule",
                        "“{row}” needs a key of its own. Choose another one.",
                        row=row,
                    )
                for target, wanted in references(row):
                    if wanted not in tables[target]:
                        raise Refusal(
                            "invalid-rule",
                            "“{row}” refers to “{name}”, which does not exist. Add that first.",
                            row=row,
                            name=wanted[:100],
                        )
        return self

    @model_validator(mode="after")
    def _check_secrets(self) -> Self:
        """What players can read may not name what they must not know. The bestiary is secret."""
        unknown = self.unknown_rows
        for table, rows in self.by_table().items() if unknown else ():
            for key, row in rows.items():
                if table == BESTIARY or f"{table}.{key}" in unknown:
                    continue
                paths = map(".".join, references(row, but=TRAITS))
                for named in filter(None, map(unknown.get, paths)):
                    if not isinstance(row, Findable):
                        raise Refusal(
                            "invalid-rule",
                            "The players can read “{row}”, which names “{unknown}”. "
                            "Take it out there, or let the players know it.",
                            row=row,
                            unknown=named,
                        )
                    raise Refusal(
                        "invalid-rule",
                        "The players can read “{row}”, which names “{unknown}”. "
                        "Take it out there first, or make an unknown copy of it.",
                        row=row,
                        unknown=named,
                    )
        return self

    @model_validator(mode="after")
    def _check_articles(self) -> Self:
        check_total_length(self.articles.values())
        return self

    def users_of(self, table: str, key: str) -> list[Row]:
        """The rows still on offer that refer to this one."""
        rows = (row for rows in self.by_table().values() for row in rows.values())
        return [row for row in rows if not row.retired and (table, key) in references(row)]


T = TypeVar("T", bound=BaseTables)


def references(holder: Model, *, but: str = "") -> Iterator[tuple[str, str]]:
    """The table and key of each row that this one or a part of it names, `but` in that field."""
    for name, table in _naming_fields(type(holder)):
        value = getattr(holder, name) if name != but else None
        for each in value if isinstance(value, tuple) else [value] if value else ():
            yield from [(table, each)] if table else references(each)


@cache
def _naming_fields(model: type[Model]) -> list[tuple[str, str | None]]:
    """The fields that refer to a table, with that table, and those that hold parts."""
    found: list[tuple[str, str | None]] = []
    for name, field in model.model_fields.items():
        found += ((name, mark.table) for mark in field.metadata if isinstance(mark, RefersTo))
        held = (field.annotation, *get_args(field.annotation))
        if any(isinstance(each, type) and issubclass(each, Model) for each in held):
            found.append((name, None))
    return found
