"""How a command declares its parameters, and reading a command line by them with argparse.

argparse's own help and errors are English, so nothing here lets it print or exit.
"""

import re
from argparse import ArgumentError, ArgumentParser, HelpFormatter, Namespace
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from tischrunde.i18n import Joined, Refusal, Text

USAGE = "cli.usage"
"""The code of every refusal of a command line."""


class Argument(NamedTuple):
    """A positional parameter. With `many` it is a list of all the remaining words."""

    name: str
    metavar: str
    help: Text
    type: Callable[[str], object] = str
    required: bool = True
    many: bool = False


class Option(NamedTuple):
    """A parameter such as `--seed N`. Without a `metavar` it is a flag, which takes no value."""

    name: str
    metavar: str | None
    help: Text
    type: Callable[[str], object] = str
    default: object = None
    minimum: int | None = None
    maximum: int | None = None
    choices: Sequence[str] = ()


def parse(parameters: Sequence[Argument | Option], words: Sequence[str]) -> Namespace:
    """Each parameter's value, as an attribute: `house_rules` for `--house-rules`."""
    options = [one for one in parameters if isinstance(one, Option)]
    args, rest = split_options(options, words)
    positional = _without_options(rest, options)
    for option in options:
        if option.metavar:
            name = option.name.removeprefix("--").replace("-", "_")
            setattr(args, name, _convert(option, getattr(args, name)))
    for argument in (one for one in parameters if isinstance(one, Argument)):
        if argument.required and not positional:
            raise Refusal(USAGE, "{name} is missing.", name=argument.metavar)
        if argument.many:
            setattr(args, argument.name, positional)
            return args
        setattr(args, argument.name, argument.type(positional.pop(0)) if positional else None)
    if positional:
        raise Refusal(USAGE, "There are too many arguments: {extra}.", extra=" ".join(positional))
    return args


def split_options(options: Sequence[Option], words: Sequence[str]) -> tuple[Namespace, list[str]]:
    """The options as written, and all other words. An option that lacks its value is `True`."""
    parser = ArgumentParser(
        add_help=False,
        allow_abbrev=False,
        exit_on_error=False,
        formatter_class=partial(HelpFormatter, width=80),  # Spares `roll` the import of shutil.
    )
    for option in options:
        if option.metavar:
            parser.add_argument(option.name, nargs="?", const=True)
        else:
            parser.add_argument(option.name, action="store_true")
    try:
        return parser.parse_known_args(list(_with_values_joined(options, words)))
    except ArgumentError as error:
        raise Refusal(USAGE, "{option} takes no value.", option=str(error.argument_name)) from error


def _with_values_joined(options: Sequence[Option], words: Sequence[str]) -> Iterator[str]:
    """`--out -a.zip` as `--out=-a.zip`, because argparse takes such a value for an option."""
    with_value, rest = {option.name for option in options if option.metavar}, iter(words)
    for word in rest:
        value = next(rest, None) if word in with_value else None
        yield word if value is None else f"{word}={value}"
        if word == "--":
            yield from rest


def _without_options(words: list[str], options: Sequence[Option]) -> list[str]:
    """The positional words. Before a `--`, a word that looks like an option is an unknown one."""
    end = words.index("--") if "--" in words else len(words)
    for word in words[:end]:
        if unknown := re.match("--[^=]*|-.", word):
            from difflib import get_close_matches  # Slow to load, and only needed for mistakes.

            name = unknown[0]
            if near := get_close_matches(name, [option.name for option in options]):
                raise Refusal(
                    USAGE,
                    "There is no option {option}. Try {near}.",
                    option=name,
                    near=Joined(near),
                )
            raise Refusal(USAGE, "There is no option {option}.", option=name)
    return words[:end] + words[end + 1 :]


def _convert(option: Option, text: str | bool | None) -> object:
    name = option.name
    if text is None:
        return option.default
    if isinstance(text, bool):
        raise Refusal(USAGE, "{option} needs a value.", option=name)
    if option.type is int:
        return _whole_number(option, text.strip())
    value = option.type(text)
    if option.choices and value not in option.choices:
        choices = Joined(option.choices)
        raise Refusal(USAGE, "{name} takes one of: {choices}.", name=name, choices=choices)
    return value


def _whole_number(option: Option, text: str) -> int:
    name, minimum, maximum = option.name, option.minimum, option.maximum
    try:
        number = int(re.sub(r"\.0+$", "", text))
    except ValueError:
        raise Refusal(
            USAGE, "{name} takes a whole number, not “{given}”.", name=name, given=text
        ) from None
    if minimum is not None and number < minimum:
        raise Refusal(USAGE, "{name} must be at least {limit}.", name=name, limit=str(minimum))
    if maximum is not None and number > maximum:
        raise Refusal(USAGE, "{name} must be at most {limit}.", name=name, limit=str(maximum))
    return number
