"""Ready skirmishes with their switches thrown and their figures changed at random."""

from typing import Literal, get_args, get_origin

from tests.play.mechanisms.any_mechanism import with_random_mechanisms, with_random_traits
from tests.rulesets.extra import EXTRA_RULE_SETS
from tischrunde.campaign import Campaign
from tischrunde.engine import evolve
from tischrunde.registry import RULE_SETS, ruleset_named
from tischrunde.rulesets.alpha.rules.character import derived
from tischrunde.rulesets.kerr.rules.character.gear import equipped
from tischrunde.tabletop.figures.roster import FigureAdded


def switches(tables):
    for name, field in type(tables.rulings).model_fields.items():
        if field.annotation is bool:
            yield name, (True, False)
        elif get_origin(field.annotation) is Literal:
            yield name, get_args(field.annotation)


def vary_kerr(figure, tables, rng):
    if figure.name.en == "Ghoul 3" and rng.random() < 0.3:
        return evolve(figure, side="party", master="f1", tricks=("Sitz", "Fass"))
    if figure.creature or rng.random() < 0.5:
        return figure
    weapon = rng.choice([w.key for w in tables.weapons.values() if w.min_st <= figure.st + 1])
    if rng.random() < 0.2:
        weapon, figure = "crossbow", evolve(figure, loading={"crossbow": rng.choice([1, 2])})
    armour = rng.choice([None, "cloth", "leather", "partial_metal"])
    items = {**figure.items, "arrows": 2, "bolts": 2, "torch": 1}
    items |= dict.fromkeys(rng.sample(list(tables.magic_items), 3), 1)
    skills = (*figure.skills, *rng.sample(["gather_energy", "shard_magic", "healing"], 2))
    changed = evolve(figure, weapon=weapon, armour=armour, items=items, iq=rng.choice([8, 20]))
    return equipped(tables, evolve(changed, skills=tuple(dict.fromkeys(skills))))


def vary_alpha(figure, tables, rng):
    if figure.creature or rng.random() < 0.5:
        return figure
    weapon, items = (
        rng.choice([*tables.weapons, "musket"]),
        {**figure.items, "torch": 1, "dagger": 1},
    )
    loading = {"musket": 1} if weapon == "musket" else {}
    changed = evolve(
        figure, weapon=weapon, items=items, loading=loading, xp=rng.choice([2500, 20000])
    )
    return derived.equipped(tables, changed)


VARY = {"kerr": vary_kerr, "alpha": vary_alpha}
ALL_RULE_SETS = list(RULE_SETS | EXTRA_RULE_SETS)


def random_campaign(rules, rng, path=None, *, mechanisms=False):
    ruleset = ruleset_named(rules)
    tables = ruleset.load_tables()
    thrown = {name: rng.choice(values) for name, values in switches(tables)}
    tables = tables.model_copy(update={"rulings": tables.rulings.model_copy(update=thrown)})
    tables = with_random_mechanisms(tables, rng) if mechanisms else tables
    name, events = ruleset.skirmish(tables)

    def varied(figure):
        secret = figure.creature and rng.random() < 0.2
        hidden = figure.creature and rng.random() < 0.15
        figure = VARY[rules](figure, tables, rng) if rules in VARY else figure
        figure = with_random_traits(figure, tables, rng) if mechanisms else figure
        return evolve(figure, secret=secret, hidden=hidden)

    events = [FigureAdded(varied(e.added)) if isinstance(e, FigureAdded) else e for e in events]
    return Campaign.create(path, ruleset, name, events, rng)
