"""The `duel` command."""

from argparse import Namespace
from collections import defaultdict

from tischrunde.cli.characters import file_or_creature, read_characters
from tischrunde.cli.lab.options import CSV, check_csv
from tischrunde.cli.lab.rulings import print_rulings
from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import print_bars, print_json, print_lines
from tischrunde.cli.parser import Argument
from tischrunde.i18n import Joined, Localizable, Percent, _
from tischrunde.lab.exact.duel import DuelOdds, duel
from tischrunde.lab.exact.reports import duel_json, duel_rows
from tischrunde.rulebook.spreadsheets.grid import save_csv

PARAMETERS = (
    Argument("first", "A", _("One fighter: a character file or a creature's name.")),
    Argument("second", "B", _("The other fighter.")),
    CSV,
    *COMMON,
)
EXAMPLE = _("tischrunde duel examples/gropp.toml Ghoul")
MAX_BARS = 15


def command(args: Namespace) -> None:
    check_csv(args.csv)
    ruleset, tables, figures = read_characters(
        args.house_rules, file_or_creature(args.first), file_or_creature(args.second)
    )
    odds, language = duel(ruleset, tables, *figures), language_of(args.lang, ruleset.id)
    if args.csv:
        save_csv(args.csv, duel_rows(odds), language)
    if args.json:
        print_json(duel_json(odds))
        return
    for figure, attack in zip(figures, odds.attacks, strict=True):
        print_lines(language, Joined((figure, attack), ": "))
    print_lines(language, "")
    for index, figure in enumerate(figures):
        wins = _("{name} wins {chance}", name=figure, chance=Percent(odds.wins[index]))
        mean, left = odds.mean_remaining(index), None
        if mean is not None:
            left = _(
                "then has {mean} of {all} left on average", mean=round(mean, 1), all=figure.health
            )
        print_lines(language, Joined((wins, left), " · "))
    if odds.stalemate:
        print_lines(language, _("Neither ever falls: {chance}", chance=Percent(odds.stalemate)))
    if odds.mean_turns is not None:
        print_lines(language, _("Turns on average: {mean}", mean=round(odds.mean_turns, 1)), "")
        print_bars(language, _turn_bars(odds), _("Ends in turn"), _("Chance"))
    print_rulings(language, odds.rulings, odds.left_out)


def _turn_bars(odds: DuelOdds) -> list[tuple[Localizable, float]]:
    """The chance of each last turn. Long duels share bars, and the last holds the rarest."""
    last = odds.turn_by_which(0.98 * (1 - odds.stalemate)) or max(odds.turns, default=1)
    width = -(-last // MAX_BARS)
    beyond = -(-last // width) * width + 1
    bars: dict[str, float] = defaultdict(float)
    for turn, chance in (*odds.turns.items(), (beyond, odds.longer)):
        start = turn - (turn - 1) % width
        label = f"{start}–{start + width - 1}" if width > 1 else str(turn)
        bars[f"≥ {beyond}" if turn >= beyond else label] += chance
    return list(bars.items())
