"""Bring the German catalogues in step with the source: `uv run scripts/catalogues.py`.

New messages are added with an empty translation, and unused ones are dropped. Each message stands
in the catalogue of the first package that uses it.
"""

import ast
from collections.abc import Iterator, Mapping
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import generate_po, read_po

SOURCE = Path(__file__).parents[1] / "src" / "tischrunde"
WORDING = SOURCE / "wording"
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


def packages_by_message() -> dict[Key, str]:
    found: dict[Key, str] = {}
    for path in sorted(SOURCE.rglob("*.py")):
        for key in messages_in(path):
            found.setdefault(key, ".".join(path.parent.relative_to(SOURCE).parts))
    return found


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


def update(used: Mapping[Key, str], german: Mapping[Key, str]) -> None:
    for path in (WORDING / "de").glob("*.po"):
        if path.stem not in used.values():
            path.unlink()
    for package in set(used.values()):
        own = {key: german.get(key, "") for key, home in used.items() if home == package}
        write(WORDING / "de" / f"{package}.po", own)
    for path in WORDING.glob("de-*.po"):
        write(path, {key: text for key, text in read(path).items() if key in used})


if __name__ == "__main__":
    update(packages_by_message(), read(*(WORDING / "de").glob("*.po")))
