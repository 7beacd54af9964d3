"""Running one command through Typer, with its complaints in the reader's language."""

from collections.abc import Callable, Sequence
from typing import cast

import typer
from pydantic import ValidationError
from typer.core import TyperCommand

from tischrunde.i18n import Joined, Refusal, Text, _


def declared(function: Callable[..., object]) -> TyperCommand:
    app = typer.Typer(add_completion=False, rich_markup_mode=None)
    app.command(add_help_option=False)(function)
    return cast(TyperCommand, typer.main.get_command(app))


def call(function: Callable[..., object], command: str, arguments: Sequence[str]) -> int:
    try:
        status = declared(function).main(arguments, command, standalone_mode=False)
    except typer.TyperException as error:
        raise Refusal(
            "cli.usage",
            "{problem} See “{command} --help”.",
            problem=_problem(error),
            command=command,
        ) from error
    return status if isinstance(status, int) else 0


def _problem(error: typer.TyperException) -> Text:
    # Typer exports only `BadParameter`, so its other errors are told apart by name and message.
    kind = type(error).__name__
    option = getattr(error, "option_name", "")
    if kind == "NoSuchOption":
        if near := getattr(error, "possibilities", None):
            return _("There is no option {option}. Try {near}.", option=option, near=Joined(near))
        return _("There is no option {option}.", option=option)
    if kind == "BadOptionUsage":
        if "does not take" in error.message:
            return _("{option} takes no value.", option=option)
        return _("{option} needs a value.", option=option)
    if isinstance(error, typer.BadParameter) and error.param:
        name = error.param.get_error_hint().replace("'", "")
        if kind == "MissingParameter":
            return _("{name} is missing.", name=name)
        return _wrong_value(name, error)
    if extra := error.message.partition("extra argument(s) ")[2]:
        return _("There are too many arguments: {extra}.", extra=extra[1:-1])
    return _("The command line is not valid: {reason}.", reason=error.message.rstrip("."))


def _wrong_value(name: str, error: typer.BadParameter) -> Text:
    """Typer checks values with pydantic, whose errors say what was expected."""
    if isinstance(error.__cause__, ValidationError):
        detail = error.__cause__.errors()[0]
        given, context = str(detail["input"]).strip(), detail.get("ctx", {})
        if detail["type"].startswith("int_"):
            return _("{name} takes a whole number, not “{given}”.", name=name, given=given)
        if "ge" in context:
            return _("{name} must be at least {limit}.", name=name, limit=str(context["ge"]))
        if "le" in context:
            return _("{name} must be at most {limit}.", name=name, limit=str(context["le"]))
    if choices := error.message.partition(" is not one of ")[2]:
        return _(
            "{name} takes one of: {choices}.",
            name=name,
            choices=choices.replace("'", "").rstrip("."),
        )
    return _("{name} has a wrong value: {reason}.", name=name, reason=error.message.rstrip("."))
