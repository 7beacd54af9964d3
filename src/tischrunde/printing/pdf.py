"""Turning a document into a PDF."""

import json
import os
from dataclasses import fields
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from tischrunde.i18n import Language, Refusal
from tischrunde.i18n.markdown import Markup
from tischrunde.printing.blocks import Document, Element
from tischrunde.rulebook.files.toml_files import write_bytes

_COUNTS = ("total", "crossed", "room")
"""The fields that the template calculates with."""


def render(document: Document, language: Language) -> bytes:
    """Typesets a PDF. Text reaches the template as JSON, so none of it is read as markup."""
    if not find_spec("typst"):
        raise Refusal(
            "no-typesetter",
            "This Python for Windows on ARM cannot make PDFs. Start with Tischrunde.cmd.",
        )
    import typst

    return typst.compile(
        (files(__package__) / "template.typ").read_bytes(),
        ignore_system_fonts=True,
        sys_inputs={
            "language": language.code,
            "document": json.dumps(_to_json(document, language)),
        },
    )


def save(document: Document, language: Language, path: Path) -> None:
    # Unlike `Path.is_file`, this does not raise for a name that no file can have.
    if path.suffix.lower() != ".pdf" and os.path.isfile(path):  # noqa: PTH113
        raise Refusal(
            "not-a-pdf",
            "{path} exists and is not a PDF. Choose a name that ends in .pdf.",
            path=str(path),
        )
    write_bytes(path, render(document, language))


def _to_json(value: Any, language: Language) -> Any:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, list | tuple):
        return [_to_json(each, language) for each in value]
    if callable(value):
        return _to_json(value(language), language)
    if isinstance(value, Element | Markup):
        values = {field.name: getattr(value, field.name) for field in fields(value)}
        converted = {k: v if k in _COUNTS else _to_json(v, language) for k, v in values.items()}
        return {"kind": type(value).__name__, **converted}
    return language(value)
