"""Bring the German catalogues in step with the source: `uv run scripts/catalogues.py`.

New messages are added with an empty translation, and unused ones are dropped. A message of the
shared code stands in the catalogue of the first package that uses it. Each rule set has a catalogue
of its own with all its other messages, so that it does not depend on another rule set.
"""

import ast
from collections.abc import Iterator, Mapping
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import generate_po, read_po

SOURCE = Path(__file__).parents[1] / "src" / "tischrunde"
SHARED = SOURCE / "i18n" / "locale" / "de"
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
TEMPLATE_ARGUMENT = {"_": 0, "in_context": 1, "Refusal": 1, "Waivable": 1}

Key = tuple[str | None, str]
"""A message's context and its English template."""


def messages_in(path: Path) -> Iterator[Key]:
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        match node:
            case ast.Call(func=ast.Name(id=name), args=args) if name in TEMPLATE_ARGUMENT:
                template = ast.literal_eval(args[TEMPLATE_ARGUMENT[name]])
                yield (ast.literal_eval(args[0]) if name == "in_context" else None), template


def messages_by_catalogue() -> dict[Path, set[Key]]:
    """The messages that belong in each German catalogue."""
    found: dict[Path, set[Key]] = {}
    shared: set[Key] = set()
    for package in sorted(SOURCE.iterdir()):
        if package.name != "rulesets" and (own := _messages_under(package) - shared):
            found[SHARED / f"{package.stem}.po"] = own
            shared |= own
    for entry in sorted(SOURCE.glob("rulesets/*/ruleset.py")):
        found[entry.with_name("locale") / "de.po"] = _messages_under(entry.parent) - shared
    return found


def _messages_under(path: Path) -> set[Key]:
    files = [path] if path.suffix == ".py" else path.rglob("*.py")
    return {key for file in files for key in messages_in(file)}


def german_catalogues() -> list[Path]:
    return [*SHARED.glob("*.po"), *SOURCE.glob("rulesets/*/locale/de.po")]


def read(*paths: Path) -> dict[Key, str]:
    translations: dict[Key, str] = {}
    for path in paths:
        with path.open("rb") as file:
            translations |= {(m.context, str(m.id)): str(m.string) for m in read_po(file) if m.id}
    return translations


def write(path: Path, translations: Mapping[Key, str]) -> None:
    catalogue = Catalog()
    for (context, template), translation in translations.items():
        catalogue.add(template, translation, context=context).flags.clear()
    entries = "".join(generate_po(catalogue, omit_header=True, sort_by="message", width=100))
    path.write_text(HEADER + entries.rstrip() + "\n", encoding="utf-8")


def update() -> None:
    wanted, german = messages_by_catalogue(), read(*german_catalogues())
    for path in set(german_catalogues()) - set(wanted):
        path.unlink()
    for path, keys in wanted.items():
        path.parent.mkdir(exist_ok=True)
        write(path, {key: german.get(key, "") for key in keys})
    used = set().union(*wanted.values())
    for dialect in SOURCE.glob("rulesets/*/locale/de-*.po"):
        write(dialect, {key: text for key, text in read(dialect).items() if key in used})


if __name__ == "__main__":
    update()
