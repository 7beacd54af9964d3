"""The `attack` command."""

from argparse import Namespace
from dataclasses import fields

from tischrunde.cli.characters import file_or_creature, read_characters
from tischrunde.cli.options import COMMON, language_of
from tischrunde.cli.output import print_bars, print_json, print_lines
from tischrunde.cli.parser import Argument, Option
from tischrunde.i18n import Percent, Refusal, _
from tischrunde.lab.exact.attack import attack_odds
from tischrunde.lab.exact.situation import MAX_DISTANCE, Situation

PARAMETERS = (
    Argument(
        "attacker",
        "A",
        _("Who attacks, with their first weapon: a character file or a creature's name."),
    ),
    Argument("target", "B", _("The target: a character file or a creature's name.")),
    Option(
        "--distance",
        "N",
        _("How many hexes apart."),
        int,
        default=1,
        minimum=1,
        maximum=MAX_DISTANCE,
    ),
    Option("--from-behind", None, _("From directly behind.")),
    Option("--from-side", None, _("From the side, for traits that ask for it.")),
    Option("--unaware", None, _("B is unaware, for traits that ask for it.")),
    Option("--dodging", None, _("B dodges.")),
    Option("--charge", None, _("A charges; spears double.")),
    Option("--throw", None, _("A throws the weapon.")),
    Option("--spell", "NAME", _("A releases this spell.")),
    Option("--charges", "N", _("With how much gathered energy."), int, default=1),
    Option(
        "--parry",
        "N",
        _("B parries, in turn or out of turn (Alpha)."),
        choices=("regular", "out-of-turn"),
    ),
    *COMMON,
)
EXAMPLE = _("tischrunde attack examples/gropp.toml Ghoul --from-behind")


def command(args: Namespace) -> None:
    ruleset, tables, (own, other) = read_characters(
        args.house_rules, file_or_creature(args.attacker), file_or_creature(args.target)
    )
    situation = Situation(**{field.name: getattr(args, field.name) for field in fields(Situation)})
    try:
        odds = attack_odds(ruleset, tables, own, other, situation)
    except Refusal as refusal:
        if refusal.code == "in-contact":
            raise Refusal(
                refusal.code, "{reason} Set --distance to 2 or more.", reason=refusal
            ) from refusal
        if refusal.code != "out-of-reach" or args.spell:
            raise
        raise Refusal(
            refusal.code, "{reason} For melee, leave out --distance or set it to 1.", reason=refusal
        ) from refusal
    if args.json:
        print_json({"hit": odds.hit, "loss": odds.loss, "mean": odds.mean_loss, "down": odds.down})
        return
    language = language_of(args.lang, ruleset.id)
    print_lines(language, _("{name} attacks {target}", name=own, target=other), odds.explained)
    summary = _(
        "Hits {hit} · mean loss {mean} · out of the fight {down}",
        hit=Percent(odds.hit),
        mean=round(float(odds.mean_loss), 2),
        down=Percent(odds.down),
    )
    print_lines(language, summary, "")
    print_bars(language, odds.loss.items(), _("Loss"), _("Chance"))
