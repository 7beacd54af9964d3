"""What is stored, as flat lines of `path: facts`, so that two formats can be compared.

Class names, titles and descriptions are no part of a shape.
"""

import json
import re
import tempfile
from pathlib import Path
from zipfile import ZipFile

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from tischrunde.campaign import Seat
from tischrunde.campaign.history.commits import Commit, write_body
from tischrunde.campaign.journal.posts import Post
from tischrunde.campaign.seats.petitions import ANSWERS, PETITION
from tischrunde.campaign.seats.reclaims import RECLAIM
from tischrunde.campaign.storage.archive import read_archive, write_archive
from tischrunde.campaign.storage.store import Store
from tischrunde.dice import Throw
from tischrunde.engine import Roll, Step
from tischrunde.engine.codec import Codec
from tischrunde.registry import DEFAULT_RULE_SET, RULE_SETS, ruleset_named
from tischrunde.rulesets.alpha.web.builder.draft import Draft as AlphaDraft
from tischrunde.rulesets.kerr.web.builder.draft import Draft as KerrDraft
from tischrunde.tabletop.kept_throws import stored_name
from tischrunde.web.sheet.versions import NOT_STORED, StoredVersions

PROSE = {"title", "description", "examples", "$defs"}
STRUCTURE = {"properties", "required", "items", "prefixItems", "enum", "anyOf", "oneOf", "$ref"}
UPGRADES = re.compile(r" upgrades=(\d+)")
MAPS = {"additionalProperties": "{}", "propertyNames": "{key}"}


def flat(schema):
    """A choice of an enum and an arm of a union count as optional parts of their own."""
    lines = {}

    def walk(node, path, required, within):
        if (target := node.get("$ref")) and target not in within:
            definition = schema["$defs"][target.rpartition("/")[2]]
            rest = {key: value for key, value in node.items() if key != "$ref"}
            return walk(definition | rest, path, required, (*within, target))
        facts = {
            key: value
            for key, value in sorted(node.items())
            if key not in PROSE | STRUCTURE and not isinstance(value, dict)
        }
        told = "".join(f" {key}={json.dumps(value)}" for key, value in facts.items())
        lines[path] = ("required" if required else "optional") + told
        for name, part in node.get("properties", {}).items():
            walk(part, f"{path}.{name}", name in node.get("required", ()), within)
        for place, part in enumerate(node.get("prefixItems", ())):
            walk(part, f"{path}[{place}]", True, within)
        for key, mark in {"items": "[]", **MAPS}.items():
            if isinstance(node.get(key), dict):
                walk(node[key], path + mark, True, within)
        for place, arm in enumerate(node.get("anyOf", node.get("oneOf", ()))):
            walk(arm, f"{path}|{place}", False, within)
        lines.update({f"{path}={choice}": "optional" for choice in node.get("enum", ())})
        return None

    walk(schema, "$", True, ())
    return lines


class _Generator(GenerateJsonSchema):
    def function_before_schema(self, schema):
        """Notes how many steps a type has that is `upgraded_by` some."""
        found, metadata = super().function_before_schema(schema), schema.get("metadata", {})
        return found | ({"upgrades": metadata["upgrades"]} if "upgrades" in metadata else {})


def shape_of(adapter):
    return flat(adapter.json_schema(schema_generator=_Generator))


def still_reads(old, new):
    """Whether data of the old shape fits the new one.

    It does if only optional parts were added, outside the nested types that gained an upgrade.
    """
    upgraded = [path for path in old if _upgrades(new.get(path, "")) > _upgrades(old[path])]
    inside = tuple(f"{path}." for path in upgraded)
    old, new = (
        {p: UPGRADES.sub("", facts) for p, facts in shape.items() if not p.startswith(inside)}
        for shape in (old, new)
    )
    added = (path for path in new.keys() - old.keys() if _parent(path) in old)
    return old.items() <= new.items() and all(new[p].startswith("optional") for p in added)


def _upgrades(facts):
    return sum(map(int, UPGRADES.findall(facts)))


def _parent(path):
    return re.sub(r"(=.*|[.|\[{][^.|\[{]*)$", "", path, count=1)


def today(folder):
    """All that `shapes.json` holds. `folder` is a frozen one, whose archive is written anew."""
    with tempfile.TemporaryDirectory() as scratch:
        campaign = read_archive(folder / f"{DEFAULT_RULE_SET}.zip", Path(scratch))
        write_archive(campaign, archive := Path(scratch) / "today.zip")
        found = {"containers": containers(archive), "records": records()}
    return found | {"internal": internal_commands(), "rolls": roll_names()}


def internal_commands():
    """The commands that only the rules send, so that the API has never accepted them."""
    return [
        f"{rules} command {kind}"
        for rules in RULE_SETS
        for kind, command in Codec(ruleset_named(rules)).commands.items()
        if command.sender == "rules"
    ]


def roll_names():
    """The names under which throws are kept, for the rolls of all rule sets."""
    for rules in RULE_SETS:
        Codec(ruleset_named(rules))  # It imports every module of the rules.
    rolls = [Roll]
    for roll in rolls:
        rolls += roll.__subclasses__()
    return sorted({stored_name(r) for r in rolls if r.__module__.startswith("tischrunde.")})


def records():
    """Each under its rule set, role and kind, with its version among its lines."""
    found = {}
    for rules in RULE_SETS:
        codec = Codec(ruleset_named(rules))
        for role, kinds in (("event", codec.events), ("command", codec.commands)):
            for kind, record in kinds.items():
                shape = shape_of(codec.adapter(record))
                found[f"{rules} {role} {kind}"] = {"version": record.version, "shape": shape}
    return found


def containers(archive):
    """What holds the records. `archive` is one that today's code has written."""
    step = Step("1-1", (), open=False, request="r", answer=Throw(1))
    body = json.loads(write_body(Commit(id=1, parent=None, steps=(step,)), None))
    tables = Store(None, create=True).execute("SELECT name, sql FROM sqlite_master WHERE sql > ''")
    with ZipFile(archive) as zipped:
        entries = {
            name: _outline(json.loads(zipped.read(name).splitlines()[0]))
            for name in zipped.namelist()
            if name.endswith(".jsonl")
        }
        entries["manifest.json"] = _outline(json.loads(zipped.read("manifest.json")))
    return {
        "sql": {name: " ".join(sql.split()) for name, sql in tables.fetchall()},
        "archive": entries,
        "commit": {"body": _outline(body)},
        "seat": shape_of(TypeAdapter(Seat)),
        "post": shape_of(TypeAdapter(Post)),
        "petition": shape_of(TypeAdapter(PETITION.shape)),
        "answers": shape_of(TypeAdapter(ANSWERS.shape)),
        "reclaim": shape_of(TypeAdapter(RECLAIM.shape)),
        "character drafts": shape_of(TypeAdapter(StoredVersions)),
        "kerr draft": _choices(KerrDraft),
        "alpha draft": _choices(AlphaDraft),
    }


def _choices(draft):
    schema = TypeAdapter(draft).json_schema(schema_generator=_Generator)
    stored = {name: part for name, part in schema["properties"].items() if name not in NOT_STORED}
    return flat(schema | {"properties": stored})


def _outline(value):
    if isinstance(value, list):
        return f"[{''.join(map(_outline, value[:1]))}]"
    if isinstance(value, dict):
        return "{" + " ".join(key + _outline(value[key]) for key in sorted(value)) + "}"
    return ""


def differences(old, new, place=""):
    """A line for each path at which two nested dictionaries differ."""
    for key in sorted(old.keys() | new.keys()):
        before, after = old.get(key), new.get(key)
        if isinstance(before, dict) and isinstance(after, dict):
            yield from differences(before, after, f"{place}{key} ")
        elif before != after:
            change = "new" if before is None else "gone" if after is None else f"{before} → {after}"
            yield f"{place}{key}: {change}"
