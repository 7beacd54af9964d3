"""Choosing the command, and turning whatever it refuses into one message and exit status 2."""

import io
import os
import re
import sys
from collections.abc import Sequence
from difflib import get_close_matches
from importlib import import_module
from itertools import takewhile
from typing import NamedTuple

from tischrunde.cli.dice import rolling
from tischrunde.cli.help_page import print_help
from tischrunde.cli.language import CODES, language_of
from tischrunde.cli.output import print_error, print_line, print_table
from tischrunde.i18n import Joined, Language, Refusal, Text, _

PROGRAM = "tischrunde"
BAD_INPUT = 2
INTERRUPTED = 130
HELP_OPTIONS = ("-h", "--help")
NEGATIVE_EXPRESSION = re.compile(r"-([\s\d(dw]|$)", re.IGNORECASE)


class Entry(NamedTuple):
    module: str
    summary: Text
    takes_expression: bool = False


COMMANDS = {
    "serve": Entry("campaigns.serve", _("Start the table. This is the default.")),
    "roll": Entry("dice.roll", _("Roll dice, or read dice thrown by hand."), takes_expression=True),
    "odds": Entry("dice.odds", _("Show the exact odds of a roll."), takes_expression=True),
    "sheet": Entry("rules.sheet", _("Show a character's derived values.")),
    "attack": Entry("lab.attack", _("Show the exact odds of one attack.")),
    "duel": Entry("lab.duel", _("Show the exact odds of a stand-up duel.")),
    "builds": Entry("lab.builds", _("Rank starting characters by exact duels.")),
    "charts": Entry("lab.charts", _("Show checks, learning and hit points over all values.")),
    "simulate": Entry("lab.simulate", _("Let bots play whole fights on the map.")),
    "compare": Entry("lab.compare", _("Show what house rules change in a fight.")),
    "rules": Entry("rules.lookup", _("Look something up in the rule book.")),
    "tables": Entry("rules.tables", _("Turn rule tables into spreadsheets, and back.")),
    "print": Entry("rules.print_", _("Make sheets, summaries and tables as PDF.")),
    "export": Entry("campaigns.export", _("Write a campaign into one archive.")),
    "import": Entry("campaigns.import_", _("Add the campaign from an archive.")),
}
"""A module is imported only when its command runs, so `roll` never loads the web stack."""


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe on Windows would otherwise use a code page without bars or a minus sign.
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:
        # The reader has left, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run a command line and return its exit status."""
    language = _language_in(arguments)
    name, rest = _split(arguments)
    try:
        if name is None and _asks_for_help(rest):
            _print_overview(language)
            return 0
        return _invoke("serve" if name is None else name, rest, language)
    except Refusal as refusal:
        print_error(language, refusal)
        return BAD_INPUT


def _split(arguments: Sequence[str]) -> tuple[str | None, list[str]]:
    """The command's name, if there is one, and its arguments. `--lang` may come first."""
    rest = list(arguments)
    first = rest[0] if rest else ""
    place = 2 if first == "--lang" else 1 if first.startswith("--lang=") else 0
    if place < len(rest) and not rest[place].startswith("-"):
        return rest.pop(place), rest
    return None, rest


def _language_in(arguments: Sequence[str]) -> Language:
    """Found ahead of parsing, because a line that cannot be parsed needs its message too."""
    words = [word for argument in arguments for word in argument.lower().split("=", 1)]
    named = [words[place + 1] for place, word in enumerate(words[:-1]) if word == "--lang"]
    return language_of(named[-1] if named and named[-1] in CODES else None)


def _asks_for_help(arguments: Sequence[str]) -> bool:
    return any(word in HELP_OPTIONS for word in takewhile("--".__ne__, arguments))


def _invoke(name: str, arguments: list[str], language: Language) -> int:
    if name not in COMMANDS:
        raise Refusal(
            "cli.command",
            "There is no command “{name}”. Try: {commands}.",
            name=name,
            commands=Joined(get_close_matches(name.lower(), COMMANDS, n=1) or COMMANDS),
        )
    entry = COMMANDS[name]
    if entry.takes_expression:
        # A leading space keeps "-1d6" from being read as an option.
        arguments = [f" {word}" if NEGATIVE_EXPRESSION.match(word) else word for word in arguments]
    if name == "roll" and (order := rolling.plain_order(arguments)):
        rolling.carry_out(order)
        return 0
    # A plain roll does without Typer and logging.
    from tischrunde.cli.logs import log_to_terminal
    from tischrunde.cli.usage import call, declared

    log_to_terminal()
    module, command = import_module(f"{__package__}.{entry.module}"), f"{PROGRAM} {name}"
    if _asks_for_help(arguments):
        parameters = declared(module.command).params
        print_help(language, command, entry.summary, module.EXAMPLE, module.command, parameters)
        return 0
    return call(module.command, command, arguments)


def _print_overview(language: Language) -> None:
    print_line(language, _("Usage: tischrunde [COMMAND] [OPTIONS]"))
    print_line(language)
    print_table(language, [(f"  {name}", entry.summary) for name, entry in COMMANDS.items()])
    print_line(language)
    print_line(language, _('Example: tischrunde odds "3d6 vs 12"'))
    print_line(language, _("“tischrunde COMMAND --help” lists the options of a command."))
