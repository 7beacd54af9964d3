"""Choosing and running a command, and its help. A refusal is one message and exit status 2."""

import gc
import io
import os
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from itertools import takewhile
from types import ModuleType
from typing import NamedTuple

from tischrunde.cli.options import LANG, language_of
from tischrunde.cli.output import INTERRUPTED, print_error, print_lines, print_table
from tischrunde.cli.parser import Argument, parse, split_options
from tischrunde.i18n import Joined, Language, Localizable, Refusal, Text, _
from tischrunde.version import VERSION

BAD_INPUT = 2
NEGATIVE_EXPRESSION = re.compile(r"-([\s\d(dw]|$)", re.IGNORECASE)


class Entry(NamedTuple):
    module: str
    summary: Text
    takes_expression: bool = False

    def load(self) -> ModuleType:
        """Importing makes many objects and no garbage, so the collector rests meanwhile."""
        gc.disable()
        try:
            return import_module(f"{__package__}.{self.module}")
        finally:
            gc.enable()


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
    "sweep": Entry(
        "lab.sweep", _("Vary one number, and find where a fight is even."), takes_expression=True
    ),
    "rules": Entry("rules.lookup", _("Look something up in the rule book.")),
    "tables": Entry("rules.tables", _("Turn rule tables into spreadsheets, and back.")),
    "print": Entry("rules.print_", _("Make sheets, summaries and tables as PDF.")),
    "map": Entry("maps.map_", _("Show what a map file becomes.")),
    "adventure": Entry("campaigns.adventure", _("Check an adventure file, or try its fights.")),
    "report": Entry("campaigns.report", _("Show what a campaign's evenings say about the rules.")),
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
    # `--lang` is read first: it may precede the command, and a faulty line needs its language too.
    early, rest = split_options([LANG], arguments)
    code = str(early.lang).lower()
    language = language_of(code if code in LANG.choices else None)
    wants_help = not {"-h", "--help"}.isdisjoint(takewhile("--".__ne__, arguments))
    name, words = "serve", list(arguments)
    if rest and not rest[0].startswith("-"):
        name = rest[0]
        words.remove(name)
    elif wants_help:
        _print_overview(language)
        return 0
    elif "--version" in rest:
        print_lines(language, f"tischrunde {VERSION}")
        return 0
    try:
        if wants_help:
            _print_help(language, name)
            return 0
        return _invoke(name, words)
    except Refusal as refusal:
        print_error(language, refusal)
        return BAD_INPUT


def _entry(name: str) -> Entry:
    if name in COMMANDS:
        return COMMANDS[name]
    from difflib import get_close_matches  # Slow to load, and only needed for mistakes.

    raise Refusal(
        "cli.command",
        "There is no command “{name}”. Try: {commands}.",
        name=name,
        commands=Joined(get_close_matches(name.lower(), COMMANDS, n=1) or COMMANDS),
    )


def _invoke(name: str, words: list[str]) -> int:
    entry = _entry(name)
    if entry.takes_expression:
        # A leading space keeps "-1d6" from being read as an option.
        words = [f" {word}" if NEGATIVE_EXPRESSION.match(word) else word for word in words]
    if name != "roll":  # It logs nothing, and should not wait for `logging` to load.
        from tischrunde.cli.logs import log_to_terminal

        log_to_terminal()
    module = entry.load()
    try:
        args = parse(module.PARAMETERS, words)
    except Refusal as problem:
        raise Refusal(
            problem.code,
            "{problem} See “{command} --help”.",
            problem=problem,
            command=f"tischrunde {name}",
        ) from problem
    return module.command(args) or 0


def _print_help(language: Language, name: str) -> None:
    entry = _entry(name)
    module, usage = entry.load(), f"tischrunde {name}"
    rows: list[tuple[str, Localizable]] = []
    for one in module.PARAMETERS:
        if isinstance(one, Argument):
            usage += f" {one.metavar}"
            rows.append((f"  {one.metavar}", one.help))
        else:
            label = f"{one.name} {one.metavar}" if one.metavar else one.name
            default = "" if one.default is None else _("Default: {value}.", value=str(one.default))
            rows.append((f"  {label}", Joined((one.help, default), " ")))
    print_lines(language, _("Usage: {command} [OPTIONS]", command=usage), "", entry.summary, "")
    print_table(language, [*rows, ("  -h, --help", _("Show this help."))])
    print_lines(language, "", _("Example: {command}", command=module.EXAMPLE))


def _print_overview(language: Language) -> None:
    print_lines(language, _("Usage: tischrunde [COMMAND] [OPTIONS]"), "")
    print_table(language, [(f"  {name}", entry.summary) for name, entry in COMMANDS.items()])
    print_lines(
        language,
        "",
        _('Example: tischrunde odds "3d6 vs 12"'),
        _("“tischrunde COMMAND --help” lists the options of a command."),
        _("“tischrunde --version” prints the version."),
    )
