"""Turning a document into a PDF."""

import json
from dataclasses import fields
from importlib.resources import files
from pathlib import Path
from typing import Any

import typst

from tischrunde.printing.blocks import Document, Piece
from tischrunde.wording import Language, Refusal

_COUNTS = ("total", "crossed", "room")
"""The fields that the template calculates with."""


def render(document: Document, language: Language) -> bytes:
    """Text reaches the template as JSON, so none of it is ever read as markup."""
    return typst.compile(
        (files(__package__) / "template.typ").read_bytes(),
        ignore_system_fonts=True,
        sys_inputs={"language": language.code, "document": json.dumps(_plain(document, language))},
    )


def save(document: Document, language: Language, path: Path) -> None:
    try:
        if path.suffix.lower() != ".pdf" and path.is_file():
            raise Refusal(
                "not-a-pdf",
                "{path} exists and is not a PDF. Choose a name that ends in .pdf.",
                path=str(path),
            )
        path.write_bytes(render(document, language))
    except OSError:
        raise Refusal(
            "unwritable-file",
            "{path} cannot be written. Check its folder, and close it in other programs.",
            path=str(path),
        ) from None


def _plain(value: Any, language: Language) -> Any:
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, list | tuple):
        return [_plain(each, language) for each in value]
    if isinstance(value, Piece):
        held = {field.name: getattr(value, field.name) for field in fields(value)}
        worded = {k: v if k in _COUNTS else _plain(v, language) for k, v in held.items()}
        return {"kind": type(value).__name__, **worded}
    return language(value)
