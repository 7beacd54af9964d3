"""Commands, events and worlds as JSON, under explicit names and versions."""

import hashlib
import json
from collections.abc import Mapping
from functools import cache
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from tischrunde.engine.discovery import records_in
from tischrunde.engine.figure import Figure
from tischrunde.engine.records import Command, Event, Record, UnknownCommand
from tischrunde.engine.ruleset import RuleSet
from tischrunde.engine.world import W
from tischrunde.i18n import Refusal
from tischrunde.rulebook import BaseTables

R = TypeVar("R", bound=Record)
SHARED_PACKAGES = ("tischrunde.engine", "tischrunde.tabletop")


class Codec(Generic[W]):
    """Reads and writes the records and worlds of one rule set."""

    def __init__(self, ruleset: RuleSet[W]) -> None:
        packages = (*SHARED_PACKAGES, f"{ruleset.package}.rules")
        self.events = _by_kind([r for package in packages for r in records_in(package, Event)])
        self.commands = _by_kind([r for package in packages for r in records_in(package, Command)])
        self._world_type: Any = ruleset.world_type
        self._narrowed = {Figure: ruleset.figure_type, BaseTables: ruleset.tables_type}

    def adapter(self, record: Any) -> TypeAdapter[Any]:
        """A type's pydantic adapter, with the rule set's own figure and tables filled in."""
        narrowed = tuple(self._narrowed[p.__bound__] for p in record.__parameters__)
        return _adapter(record[narrowed] if narrowed else record)

    def write(self, record: Record) -> dict[str, Any]:
        adapter = self.adapter(type(record))
        data = adapter.dump_python(record, mode="json", by_alias=True, warnings=False)
        return {"kind": record.kind, "version": record.version, **data}

    def read_event(self, data: Mapping[str, Any]) -> Event[Any]:
        return self._read(self.events, data)

    def read_command(self, data: Mapping[str, Any]) -> Command[Any]:
        return self._read(self.commands, data)

    def as_stored(self, command: Command[Any]) -> Command[Any]:
        """The command as it will be read back, with its types checked."""
        # Half an emoji, cut by a phone's keyboard, cannot be stored.
        text = json.dumps(self.write(command), ensure_ascii=False).encode(errors="replace")
        return self.read_command(json.loads(text))

    def read_past_command(self, data: Mapping[str, Any]) -> Command[Any]:
        """Like `read_command`, but never refuses: the events alone say what has happened."""
        try:
            return self.read_command(data)
        except Refusal:
            figure = dict(data).get("figure")
            return UnknownCommand(figure if isinstance(figure, str) else None)

    @property
    def world_shape(self) -> str:
        """A hash that changes whenever a stored world would no longer read the same."""
        return _schema_hash(self._world_type)

    def write_world(self, world: W, *, tables: bool = True) -> bytes:
        exclude = None if tables else {"tables"}
        return _adapter(self._world_type).dump_json(world, by_alias=True, exclude=exclude)

    def read_world(self, data: bytes) -> W:
        world: W = _adapter(self._world_type).validate_json(data)
        return world

    def _read(self, known: Mapping[str, type[R]], data: Mapping[str, Any]) -> R:
        fields = dict(data)
        kind = str(fields.pop("kind", ""))
        record = known.get(kind)
        version = fields.pop("version", record and record.version)
        if record is None or version not in range(1, record.version + 1):
            raise Refusal(
                "unknown-record",
                "This version of Tischrunde does not know “{kind}”. A newer one may.",
                kind=kind,
            )
        for older in range(version, record.version):
            fields = record.upgrade(fields, older)
        try:
            result: R = self.adapter(record).validate_python(fields)
        except ValidationError as error:
            place = ".".join(map(str, error.errors()[0]["loc"]))
            raise Refusal(
                "malformed",
                "The value for “{place}” in “{kind}” is missing or not allowed.",
                place=place,
                kind=kind,
            ) from None
        return result


def _by_kind(records: list[type[R]]) -> dict[str, type[R]]:
    by_kind = {record.kind: record for record in records}
    if len(by_kind) != len(records):
        raise TypeError(f"Kinds used twice: {set(records) - set(by_kind.values())}")
    return by_kind


@cache
def _schema_hash(annotation: Any) -> str:
    return hashlib.sha256(repr(_adapter(annotation).json_schema()).encode()).hexdigest()


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)
