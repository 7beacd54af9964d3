"""Ready skirmishes with their switches thrown and their figures changed at random."""

from typing import Literal, get_args, get_origin

from tischrunde.campaign import Campaign
from tischrunde.engine import evolve
from tischrunde.rulesets import ruleset_named
from tischrunde.tabletop.figures import FigureAdded


def switches(tables):
    for name, field in type(tables.rulings).model_fields.items():
        if field.annotation is bool:
            yield name, (True, False)
        elif get_origin(field.annotation) is Literal:
            yield name, get_args(field.annotation)


def vary_kerr(figure, tables, rng):
    from tischrunde.rulesets.kerr.gear import equipped

    if figure.creature or rng.random() < 0.5:
        return figure
    weapon = rng.choice([w.key for w in tables.weapons.values() if w.min_st <= figure.st + 1])
    armour = rng.choice([None, "cloth", "leather", "partial_metal"])
    return equipped(tables, evolve(figure, weapon=weapon, armour=armour))


VARY = {"kerr": vary_kerr}


def random_campaign(rules, rng, path=None):
    ruleset = ruleset_named(rules)
    tables = ruleset.load_tables()
    thrown = {name: rng.choice(values) for name, values in switches(tables)}
    tables = tables.model_copy(update={"rulings": tables.rulings.model_copy(update=thrown)})
    name, events = ruleset.skirmish(tables)

    def varied(figure):
        secret = figure.creature and rng.random() < 0.2
        hidden = figure.creature and rng.random() < 0.15
        return evolve(VARY[rules](figure, tables, rng), secret=secret, hidden=hidden)

    events = [FigureAdded(varied(e.added)) if isinstance(e, FigureAdded) else e for e in events]
    return Campaign.found(path, ruleset, name, events, rng)
