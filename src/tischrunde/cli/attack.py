"""The `attack` command."""

from pathlib import Path
from typing import Annotated

import typer

from tischrunde.cli.characters import read_characters
from tischrunde.cli.options import HouseRules, Json, Lang, language_of
from tischrunde.cli.output import print_bars, print_json, print_line
from tischrunde.lab.attack import Situation, attack_odds
from tischrunde.wording import Percent, _


def command(
    attacker: Annotated[Path, typer.Argument(metavar="A", help="The attacker's character file.")],
    target: Annotated[Path, typer.Argument(metavar="B", help="The target's character file.")],
    distance: Annotated[int, typer.Option(min=1, max=198, help="How many hexes apart.")] = 1,
    from_behind: Annotated[
        bool, typer.Option("--from-behind", help="From directly behind.")
    ] = False,
    dodging: Annotated[bool, typer.Option("--dodging", help="B dodges.")] = False,
    charge: Annotated[bool, typer.Option("--charge", help="A charges; spears double.")] = False,
    lang: Lang = None,
    as_json: Json = False,
    house_rules: HouseRules = None,
) -> None:
    """Show the exact odds of one attack by A on B, with A's first weapon.

    Example: tischrunde attack gropp.toml alrik.toml --dodging
    """
    ruleset, tables, (own, other) = read_characters(house_rules, attacker, target)
    situation = Situation(
        distance=distance, from_behind=from_behind, dodging=dodging, charge=charge
    )
    odds = attack_odds(ruleset, tables, own, other, situation)
    if as_json:
        print_json({"hit": odds.hit, "loss": odds.loss, "mean": odds.mean_loss, "down": odds.down})
        return
    language = language_of(lang, ruleset.id)
    print_line(language, _("{name} attacks {target}", name=own, target=other))
    print_line(language, odds.explained)
    summary = _(
        "Hits {hit} · mean loss {mean} · out of the fight {down}",
        hit=Percent(odds.hit),
        mean=round(float(odds.mean_loss), 2),
        down=Percent(odds.down),
    )
    print_line(language, summary)
    print_line(language)
    print_bars(language, odds.loss.items(), _("Loss"), _("Chance"))
