"""The one reader for users' TOML files."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal, TypeAlias

from tischrunde.i18n import Refusal, Text, _
from tischrunde.rulebook.files.location import Location
from tischrunde.rulebook.files.names import fold, truncate

Document: TypeAlias = dict[str, Any]
Kind: TypeAlias = Literal["character", "house rules", "scenario", "adventure"]

MAX_FILE_BYTES = 1_000_000
RULES_KEYS = ("rules", "Regeln", "Regelwerk")
_KINDS: dict[Kind, Text] = {
    "character": _("a character file"),
    "house rules": _("a house-rules file"),
    "scenario": _("a scenario"),
    "adventure": _("an adventure"),
}


def read_toml(path: Path) -> Document:
    return parse_toml(read_bytes(path), str(path))


def read_bytes(path: Path, most: int = MAX_FILE_BYTES) -> bytes:
    """The file's content, but no more than it takes to tell that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except FileNotFoundError:
        raise Refusal(
            "no_file", "There is no file {path}. Check its name and folder.", path=str(path)
        ) from None
    except OSError:
        raise Refusal(
            "unreadable_file",
            "{path} cannot be read. Name a file, not a folder, that you are allowed to read.",
            path=str(path),
        ) from None


def write_bytes(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError:
        raise Refusal(
            "unwritable-file",
            "{path} cannot be written. Check its folder, and close it in other programs.",
            path=str(path),
        ) from None


def check_size(data: bytes, source: str) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(
            "file_too_large",
            "{source} is larger than 1 MB. Check that it is the right file, or shorten it.",
            source=source,
        )


def parse_toml(data: bytes, source: str) -> Document:
    """Parse a user's file. Numbers with a point become `Decimal`s with the digits as written."""
    check_size(data, source)
    return parse_long_toml(data, source)


def parse_long_toml(data: bytes, source: str) -> Document:
    """`parse_toml` for a caller with a limit of its own."""
    if source.lower().endswith((".csv", ".xlsx", ".ods", ".docx", ".odt")):
        raise Refusal(
            "other_kind",
            "{source} is a spreadsheet or a document, not a TOML file. "
            "A rule table comes in through “Upload a document” or the command “tables”.",
            source=source,
        )
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal(
            "not_utf8",
            "{source}, line {line}: This is not UTF-8 text. "
            "Check that it is the right file, and save it with the encoding UTF-8.",
            source=source,
            line=str(error.object.count(b"\n", 0, error.start) + 1),
        ) from None
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except tomllib.TOMLDecodeError as error:
        raise _syntax_refusal(str(error), text, source) from None
    except (ValueError, ArithmeticError, RecursionError):
        raise Refusal(
            "bad_toml",
            "{source} has a number that is too long or brackets nested too deeply. Remove them.",
            source=source,
        ) from None


def rules_of(document: Mapping[str, Any]) -> str:
    """The rule set that a file is for, in lower case."""
    for key, value in document.items():
        if _is_rules_key(key) and isinstance(value, str) and value.strip():
            return unicodedata.normalize("NFKC", value).strip().rstrip(".").casefold()
    raise Refusal(
        "no_rules", 'The file does not name its rules. Begin it with a line such as rules = "kerr".'
    )


def without_rules(document: Mapping[str, Any], rules: str, source: str, kind: Kind) -> Document:
    """The document without its `rules` key. A file of another kind or rule set is refused."""
    if not document:
        raise Refusal(
            "empty_file", "{source} is empty. Fill it in or save it again.", source=source
        )
    _check_kind(document, kind, source)
    for key in filter(_is_rules_key, document):
        with Location(source).prefix_refusals():
            if (named := rules_of({key: document[key]})) != rules:
                raise Refusal(
                    "other_rules",
                    "This file is for the rules “{named}”. Use one for “{rules}”.",
                    named=truncate(named),
                    rules=rules,
                )
    return {key: value for key, value in document.items() if not _is_rules_key(key)}


def _check_kind(document: Mapping[str, Any], wanted: Kind, source: str) -> None:
    """Refuse a file of another kind, before its keys are reported as misspellings."""
    keys = set(map(fold, document))
    plain = sum(not isinstance(value, Mapping) for value in document.values())
    found: Kind = wanted
    if "scenes" in keys or {"title", "format"} <= keys:
        found = "adventure"
    elif keys & {"sides", "seiten"}:
        found = "scenario"
    elif "name" in keys and plain > 3:
        found = "character"
    if found != wanted:
        raise Refusal(
            "other_kind",
            "{source} looks like {found}. Choose {wanted} instead.",
            source=source,
            found=_KINDS[found],
            wanted=_KINDS[wanted],
        )


def _is_rules_key(key: str) -> bool:
    return fold(key) in map(fold, RULES_KEYS)


def _syntax_refusal(error: str, text: str, source: str) -> Refusal:
    lines = text.rstrip().split("\n")
    position = re.search(r"\(at line (\d+), column (\d+)\)$", error)
    number = min(int(position[1]), len(lines)) if position else len(lines)
    line = lines[number - 1]
    rest = line[int(position[2]) - 1 :] if position else ""
    return Refusal(
        "bad_toml",
        "{source}, line {line}: “{content}” is not valid TOML. {fix}",
        source=source,
        line=str(number),
        content=truncate("".join(c if c.isprintable() else " " for c in line).strip()),
        fix=_advice(error, line, rest),
    )


def _advice(error: str, line: str, rest: str) -> Text:
    """Advice for a syntax error. `rest` is the line from where the parser gave up."""
    if re.match("Cannot (overwrite|declare|redefine|mutate)|Duplicate", error):
        return _("This key or heading is there twice. Keep one of them.")
    if "\r" in line.rstrip("\r"):
        return _("Save the file with Windows or Unix line endings.")
    if line.startswith("```"):
        return _("Remove the lines with backticks, which came along with copying.")
    if rest[:1].isspace() and rest[0] not in " \t\r":
        return _("It contains a special space. Type an ordinary one instead.")
    if re.search("[„“”‚‘’«»]", rest or line):
        return _('Use straight quotation marks: "Text".')
    if re.search(r"=\s*[+-]?[\d.]+,\d", line):
        return _('Put a number with a comma in quotation marks: "7,5".')
    if re.search(r"=\s*[−–]", line):
        return _("Type the minus as a plain hyphen: -2.")
    if error.startswith("Unclosed") or line.count('"') % 2 or line.count("[") > line.count("]"):
        return _("Close each quotation mark and bracket, and put commas between list entries.")
    if line.lstrip().startswith("[") or "=" in rest:
        return _('Put a key with spaces or umlauts in quotation marks: "Rüstung" = "Leder".')
    return _('Write key = value, with text and dice in quotation marks: damage = "1W6".')
