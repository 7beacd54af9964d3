"""Typer's complaints about a command line, in the reader's language."""

import typer

from tischrunde.wording import Joined, Refusal, Text, _


def explain(error: typer.TyperException, command: str) -> Refusal:
    return Refusal(
        "cli.usage",
        "{problem} See “{command} --help”.",
        problem=_problem(error),
        command=command,
    )


def _problem(error: typer.TyperException) -> Text:
    # Typer exports only `BadParameter`, so its other errors are told apart by name.
    kind = type(error).__name__
    option = getattr(error, "option_name", "")
    if kind == "NoSuchOption":
        return unknown_option(option, getattr(error, "possibilities", None) or [])
    if kind == "BadOptionUsage":
        if "does not take" in error.message:
            return _("{option} takes no value.", option=option)
        return _("{option} needs a value.", option=option)
    if isinstance(error, typer.BadParameter) and error.param and error.ctx:
        name = error.param.get_error_hint().replace("'", "")
        if kind == "MissingParameter":
            return _("{name} is missing.", name=name)
        return _("The value of {name} is not valid: {reason}", name=name, reason=error.message)
    return _("The command line is not valid: {reason}.", reason=error.message.rstrip("."))


def unknown_option(option: str, near: list[str]) -> Text:
    if near:
        return _(
            "There is no option {option}. Did you mean {near}?", option=option, near=Joined(near)
        )
    return _("There is no option {option}.", option=option)
