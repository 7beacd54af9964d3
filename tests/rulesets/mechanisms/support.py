"""Arenas under the ready examples, and a procedure's exact results for comparing with previews."""

from collections import defaultdict
from fractions import Fraction

from tischrunde.engine import Runner
from tischrunde.engine.drivers import outcomes
from tischrunde.rulebook.mechanisms.examples import examples_of

NO_RETREATS = {"forced_retreats": False}


def with_examples(arena_type, rules, *keys):
    """A kind of arena whose tables have these examples."""

    def tables_with(**rulings):
        tables = arena_type.tables_with(**rulings)
        for key in keys:
            tables = examples_of(f"tischrunde.rulesets.{rules}")[key].added_to(tables)
        return tables

    return type("Arena", (arena_type,), {"tables_with": staticmethod(tables_with)})


def after(world, command):
    """The world after a command that rolls nothing, before whatever is due then."""
    runner = Runner(world)
    runner.start("0", command)
    assert not runner.pending
    return runner.world


def chances_of(result, world, command):
    """The chance of each `result(world)` over every throw of the command's procedure."""
    found = defaultdict(Fraction)
    for chance, end in outcomes(world, command):
        found[result(end)] += chance
    return dict(found)


def loss_of(letter, before):
    return lambda world: before.figures[letter].health - world.figures[letter].health


def conditions_of(figure):
    return [condition.name.en for condition in figure.conditions]


def mean(chances):
    return sum(value * chance for value, chance in chances.items())


def offer_named(offers, label):
    return next(offer for offer in offers if getattr(offer.label, "key", None) == label)


def next_turn(table, dice=()):
    """In KERR, nobody does any more until the next turn has begun."""
    turn = table.fight.turn
    while table.fight.turn == turn:
        table.rest()
    return table.roll(*dice)
