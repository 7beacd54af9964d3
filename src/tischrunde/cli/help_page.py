"""A command's help in the reader's language. Typer's own has English words built in."""

from collections.abc import Callable, Iterable
from typing import Any, get_type_hints

from tischrunde.cli.output import print_line, print_table
from tischrunde.i18n import Joined, Language, Localizable, Text, _


def print_help(
    language: Language,
    command: str,
    summary: Text,
    example: Text,
    function: Callable[..., object],
    parameters: Iterable[Any],
) -> None:
    """`parameters` are those that Typer made of `function`."""
    hints = get_type_hints(function, include_extras=True)
    arguments: list[tuple[str, Localizable]] = []
    options: list[tuple[str, Localizable]] = []
    for parameter in parameters:
        (meaning,) = (note for note in hints[parameter.name].__metadata__ if isinstance(note, Text))
        if parameter.opts[0].startswith("-"):
            value = "" if parameter.is_flag else f" {parameter.metavar or 'N'}"
            options.append((parameter.opts[0] + value, _with_default(meaning, parameter)))
        else:
            arguments.append((parameter.metavar, meaning))
    options.append(("-h, --help", _("Show this help.")))
    line = " ".join([command, *(name for name, _meaning in arguments)])
    print_line(language, _("Usage: {command} [OPTIONS]", command=line))
    print_line(language)
    print_line(language, summary)
    print_line(language)
    print_table(language, [(f"  {name}", meaning) for name, meaning in (*arguments, *options)])
    print_line(language)
    print_line(language, _("Example: {command}", command=example))


def _with_default(meaning: Text, option: Any) -> Localizable:
    if option.is_flag or option.default is None:
        return meaning
    return Joined([meaning, _("Default: {value}.", value=str(option.default))], " ")
