"""The OpenAPI description, with each rule set's commands and world taken from their types."""

from typing import Any

from fastapi import FastAPI
from fastapi.openapi.utils import get_openapi
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode

from tischrunde.dice import Dice
from tischrunde.engine import RuleSet
from tischrunde.engine.codec import Codec
from tischrunde.registry import RULE_SETS, ruleset_named
from tischrunde.version import VERSION

SCHEMAS = "#/components/schemas/"
PER_RULESET = {"Command": "command", "World": "world"}
"""The schemas that differ by rule set, and the field that holds each."""


def describe(api: FastAPI) -> dict[str, Any]:
    document = get_openapi(
        title="Tischrunde",
        version=VERSION,
        summary="Play at a running table, with a seat's token and that seat's permissions.",
        routes=api.routes,
        servers=[{"url": "/api"}],
    )
    schemas = document["components"]["schemas"]
    for name, field in PER_RULESET.items():
        for schema in schemas.values():
            if field in schema.get("properties", ()):
                schema["properties"][field] = {"$ref": f"{SCHEMAS}{name}"}
        schemas[name] = {"anyOf": [{"$ref": f"{SCHEMAS}{rules}.{name}"} for rules in RULE_SETS]}
    for rules in RULE_SETS:
        schemas.update(_schemas_of(ruleset_named(rules)))
    return document


class _Generator(GenerateJsonSchema):
    def encode_default(self, dft: Any) -> Any:
        """Pydantic would write a default `Dice` field by field, though its schema is a string."""
        return str(dft) if isinstance(dft, Dice) else super().encode_default(dft)


def _schemas_of(ruleset: RuleSet[Any]) -> dict[str, Any]:
    codec, prefix = Codec(ruleset), f"{ruleset.id}."
    commands = {kind: c for kind, c in sorted(codec.commands.items()) if c.sender != "rules"}
    wanted: list[tuple[Any, JsonSchemaMode, TypeAdapter[Any]]] = [
        (None, "validation", TypeAdapter(ruleset.world_type)),
        *((kind, "validation", codec.adapter(command)) for kind, command in commands.items()),
    ]
    roots, shared = TypeAdapter.json_schemas(
        wanted, ref_template=f"{SCHEMAS}{prefix}{{model}}", schema_generator=_Generator
    )
    schemas = {prefix + name: schema for name, schema in shared["$defs"].items()}

    def root_schema(key: str | None) -> dict[str, Any]:
        root = roots[key, "validation"]
        return dict(schemas[root["$ref"].removeprefix(SCHEMAS)] if "$ref" in root else root)

    world = root_schema(None)
    world["required"] = [field for field in world["required"] if field != "tables"]
    named = {}
    for kind, command in commands.items():
        schema = named[f"{prefix}command.{kind}"] = root_schema(kind)
        tag = {"kind": {"const": kind}, "version": {"type": "integer", "default": command.version}}
        schema["properties"] = {**tag, **schema["properties"]}
        schema["required"] = ["kind", *schema.get("required", ())]
    for key in (None, *commands):
        schemas.pop(roots[key, "validation"].get("$ref", "").removeprefix(SCHEMAS), None)
    mapping = {kind: f"{SCHEMAS}{prefix}command.{kind}" for kind in commands}
    union = {
        "oneOf": [{"$ref": reference} for reference in mapping.values()],
        "discriminator": {"propertyName": "kind", "mapping": mapping},
    }
    return {**schemas, **named, f"{prefix}Command": union, f"{prefix}World": world}
